# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from aimessages_types.wire.content_chunk import (
    CustomChunk,
    DataUIMessageChunk,
    FileChunk,
    ReasoningDeltaChunk,
    ReasoningEndChunk,
    ReasoningFileChunk,
    ReasoningStartChunk,
    SourceDocumentChunk,
    SourceUrlChunk,
    SteeringMessageChunk,
    TextDeltaChunk,
    TextEndChunk,
    TextStartChunk,
)
from aimessages_types.wire.tool_chunk import (
    ToolApprovalRequestChunk,
    ToolApprovalResponseChunk,
    ToolInputAvailableChunk,
    ToolInputDeltaChunk,
    ToolInputErrorChunk,
    ToolInputStartChunk,
    ToolOutputAvailableChunk,
    ToolOutputDeniedChunk,
    ToolOutputErrorChunk,
)


class StartChunk(TypedDict):
    """Opens the reply."""

    type: Literal["start"]
    """Marks the kind of chunk."""
    messageId: NotRequired[str]
    """The id that the message takes."""
    messageMetadata: NotRequired[Any]
    """Merged into the message's metadata."""


FinishReason: TypeAlias = Literal[
    "stop", "length", "content-filter", "tool-calls", "error", "interrupted", "other"
]
"""Why a model stopped."""


class FinishChunk(TypedDict):
    """Closes the reply."""

    type: Literal["finish"]
    """Marks the kind of chunk."""
    finishReason: NotRequired[FinishReason]
    """Why the reply ended."""
    messageMetadata: NotRequired[Any]
    """Merged into the message's metadata."""


class AbortChunk(TypedDict):
    """Says that the reply was stopped."""

    type: Literal["abort"]
    """Marks the kind of chunk."""
    reason: NotRequired[str]
    """Why it was stopped."""


class ErrorChunk(TypedDict):
    """Tells the page of a failure."""

    type: Literal["error"]
    """Marks the kind of chunk."""
    errorText: str
    """What the page is told."""


class MessageMetadataChunk(TypedDict):
    """Updates the message's metadata."""

    type: Literal["message-metadata"]
    """Marks the kind of chunk."""
    messageMetadata: Any
    """Merged into the message's metadata."""


class StartStepChunk(TypedDict):
    """Opens a step: one model call within the reply."""

    type: Literal["start-step"]
    """Marks the kind of chunk."""


class FinishStepChunk(TypedDict):
    """Closes a step."""

    type: Literal["finish-step"]
    """Marks the kind of chunk."""


class ResetStepChunk(TypedDict):
    """Takes back what the current step has added, so that it can be tried again."""

    type: Literal["reset-step"]
    """Marks the kind of chunk."""


UIMessageChunk: TypeAlias = (
    TextStartChunk
    | TextDeltaChunk
    | TextEndChunk
    | ReasoningStartChunk
    | ReasoningDeltaChunk
    | ReasoningEndChunk
    | CustomChunk
    | SourceUrlChunk
    | SourceDocumentChunk
    | FileChunk
    | ReasoningFileChunk
    | SteeringMessageChunk
    | DataUIMessageChunk
    | ToolInputStartChunk
    | ToolInputDeltaChunk
    | ToolInputAvailableChunk
    | ToolInputErrorChunk
    | ToolApprovalRequestChunk
    | ToolApprovalResponseChunk
    | ToolOutputAvailableChunk
    | ToolOutputErrorChunk
    | ToolOutputDeniedChunk
    | StartChunk
    | FinishChunk
    | AbortChunk
    | ErrorChunk
    | MessageMetadataChunk
    | StartStepChunk
    | FinishStepChunk
    | ResetStepChunk
)
"""One event of a UI message stream."""
