# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Tag

from aimessages_types.models._base import WireModel
from aimessages_types.models._rules import by_tag
from aimessages_types.models.content_chunk import (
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
from aimessages_types.models.tool_chunk import (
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


class StartChunk(WireModel):
    """Opens the reply."""

    __keeps_null__ = frozenset({"message_metadata"})

    type: Literal["start"] = "start"
    """Marks the kind of chunk."""
    message_id: str | None = None
    """The id that the message takes."""
    message_metadata: Any = None
    """Merged into the message's metadata."""


FinishReason: TypeAlias = Literal[
    "stop", "length", "content-filter", "tool-calls", "error", "interrupted", "other"
]
"""Why a model stopped."""


class FinishChunk(WireModel):
    """Closes the reply."""

    __keeps_null__ = frozenset({"message_metadata"})

    type: Literal["finish"] = "finish"
    """Marks the kind of chunk."""
    finish_reason: FinishReason | None = None
    """Why the reply ended."""
    message_metadata: Any = None
    """Merged into the message's metadata."""


class AbortChunk(WireModel):
    """Says that the reply was stopped."""

    type: Literal["abort"] = "abort"
    """Marks the kind of chunk."""
    reason: str | None = None
    """Why it was stopped."""


class ErrorChunk(WireModel):
    """Tells the page of a failure."""

    type: Literal["error"] = "error"
    """Marks the kind of chunk."""
    error_text: str
    """What the page is told."""


class MessageMetadataChunk(WireModel):
    """Updates the message's metadata."""

    type: Literal["message-metadata"] = "message-metadata"
    """Marks the kind of chunk."""
    message_metadata: Any
    """Merged into the message's metadata."""


class StartStepChunk(WireModel):
    """Opens a step: one model call within the reply."""

    type: Literal["start-step"] = "start-step"
    """Marks the kind of chunk."""


class FinishStepChunk(WireModel):
    """Closes a step."""

    type: Literal["finish-step"] = "finish-step"
    """Marks the kind of chunk."""


class ResetStepChunk(WireModel):
    """Takes back what the current step has added, so that it can be tried again."""

    type: Literal["reset-step"] = "reset-step"
    """Marks the kind of chunk."""


UIMessageChunk: TypeAlias = Annotated[
    Annotated[TextStartChunk, Tag("text-start")]
    | Annotated[TextDeltaChunk, Tag("text-delta")]
    | Annotated[TextEndChunk, Tag("text-end")]
    | Annotated[ReasoningStartChunk, Tag("reasoning-start")]
    | Annotated[ReasoningDeltaChunk, Tag("reasoning-delta")]
    | Annotated[ReasoningEndChunk, Tag("reasoning-end")]
    | Annotated[CustomChunk, Tag("custom")]
    | Annotated[SourceUrlChunk, Tag("source-url")]
    | Annotated[SourceDocumentChunk, Tag("source-document")]
    | Annotated[FileChunk, Tag("file")]
    | Annotated[ReasoningFileChunk, Tag("reasoning-file")]
    | Annotated[SteeringMessageChunk, Tag("steering-message")]
    | Annotated[DataUIMessageChunk, Tag("data-*")]
    | Annotated[ToolInputStartChunk, Tag("tool-input-start")]
    | Annotated[ToolInputDeltaChunk, Tag("tool-input-delta")]
    | Annotated[ToolInputAvailableChunk, Tag("tool-input-available")]
    | Annotated[ToolInputErrorChunk, Tag("tool-input-error")]
    | Annotated[ToolApprovalRequestChunk, Tag("tool-approval-request")]
    | Annotated[ToolApprovalResponseChunk, Tag("tool-approval-response")]
    | Annotated[ToolOutputAvailableChunk, Tag("tool-output-available")]
    | Annotated[ToolOutputErrorChunk, Tag("tool-output-error")]
    | Annotated[ToolOutputDeniedChunk, Tag("tool-output-denied")]
    | Annotated[StartChunk, Tag("start")]
    | Annotated[FinishChunk, Tag("finish")]
    | Annotated[AbortChunk, Tag("abort")]
    | Annotated[ErrorChunk, Tag("error")]
    | Annotated[MessageMetadataChunk, Tag("message-metadata")]
    | Annotated[StartStepChunk, Tag("start-step")]
    | Annotated[FinishStepChunk, Tag("finish-step")]
    | Annotated[ResetStepChunk, Tag("reset-step")],
    by_tag("type", "data-"),
]
"""One event of a UI message stream."""
