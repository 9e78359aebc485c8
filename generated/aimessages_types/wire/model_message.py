# Written by `make generate` from schemas/. Do not edit.

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from aimessages_types.wire.common import ProviderOptions
from aimessages_types.wire.model_part import (
    CustomPart,
    FilePart,
    ImagePart,
    ReasoningFilePart,
    ReasoningPart,
    TextPart,
    ToolApprovalRequest,
    ToolApprovalResponse,
    ToolCallPart,
    ToolResultPart,
)


class SystemModelMessage(TypedDict):
    """Instructions for the model."""

    role: Literal["system"]
    """Who the message is from."""
    content: str
    """The instructions."""
    providerOptions: NotRequired[ProviderOptions]
    """Settings for the provider that apply to the whole message."""
    summary: NotRequired[bool]
    """Whether the message stands in for earlier history that was compacted."""


UserContentPart: TypeAlias = TextPart | ImagePart | FilePart
"""One piece of a user message."""


UserContent: TypeAlias = str | list[UserContentPart]
"""The content of a user message."""


class UserModelMessage(TypedDict):
    """What the user said."""

    role: Literal["user"]
    """Who the message is from."""
    content: UserContent
    """Text, or a list of parts."""
    providerOptions: NotRequired[ProviderOptions]
    """Settings for the provider that apply to the whole message."""
    summary: NotRequired[bool]
    """Whether the message stands in for earlier history that was compacted."""


AssistantContentPart: TypeAlias = (
    TextPart
    | ReasoningPart
    | ToolCallPart
    | ToolResultPart
    | FilePart
    | ReasoningFilePart
    | CustomPart
    | ToolApprovalRequest
)
"""One piece of an assistant message."""


AssistantContent: TypeAlias = str | list[AssistantContentPart]
"""The content of an assistant message."""


class AssistantModelMessage(TypedDict):
    """What the model said in one step."""

    role: Literal["assistant"]
    """Who the message is from."""
    content: AssistantContent
    """Text, or a list of parts."""
    providerOptions: NotRequired[ProviderOptions]
    """Settings for the provider that apply to the whole message."""
    summary: NotRequired[bool]
    """Whether the message stands in for earlier history that was compacted."""


ToolContentPart: TypeAlias = ToolResultPart | ToolApprovalResponse
"""One piece of a tool message."""


ToolContent: TypeAlias = list[ToolContentPart]
"""The content of a tool message."""


class ToolModelMessage(TypedDict):
    """Answers to the tool calls and approval requests before it."""

    role: Literal["tool"]
    """Who the message is from."""
    content: ToolContent
    """The answers."""
    providerOptions: NotRequired[ProviderOptions]
    """Settings for the provider that apply to the whole message."""
    summary: NotRequired[bool]
    """Whether the message stands in for earlier history that was compacted."""


ModelMessage: TypeAlias = (
    SystemModelMessage | UserModelMessage | AssistantModelMessage | ToolModelMessage
)
"""One message of a prompt."""


ModelMessages: TypeAlias = list[ModelMessage]
"""A prompt, oldest message first."""
