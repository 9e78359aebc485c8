# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Literal, TypeAlias

from pydantic import Discriminator

from aimessages_types.models._base import WireModel
from aimessages_types.models.common import ProviderOptions
from aimessages_types.models.model_part import (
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


class SystemModelMessage(WireModel):
    """Instructions for the model."""

    role: Literal["system"] = "system"
    """Who the message is from."""
    content: str
    """The instructions."""
    provider_options: ProviderOptions | None = None
    """Settings for the provider that apply to the whole message."""
    summary: bool | None = None
    """Whether the message stands in for earlier history that was compacted."""


UserContentPart: TypeAlias = Annotated[TextPart | ImagePart | FilePart, Discriminator("type")]
"""One piece of a user message."""


UserContent: TypeAlias = str | list[UserContentPart]
"""The content of a user message."""


class UserModelMessage(WireModel):
    """What the user said."""

    role: Literal["user"] = "user"
    """Who the message is from."""
    content: UserContent
    """Text, or a list of parts."""
    provider_options: ProviderOptions | None = None
    """Settings for the provider that apply to the whole message."""
    summary: bool | None = None
    """Whether the message stands in for earlier history that was compacted."""


AssistantContentPart: TypeAlias = Annotated[
    TextPart
    | ReasoningPart
    | ToolCallPart
    | ToolResultPart
    | FilePart
    | ReasoningFilePart
    | CustomPart
    | ToolApprovalRequest,
    Discriminator("type"),
]
"""One piece of an assistant message."""


AssistantContent: TypeAlias = str | list[AssistantContentPart]
"""The content of an assistant message."""


class AssistantModelMessage(WireModel):
    """What the model said in one step."""

    role: Literal["assistant"] = "assistant"
    """Who the message is from."""
    content: AssistantContent
    """Text, or a list of parts."""
    provider_options: ProviderOptions | None = None
    """Settings for the provider that apply to the whole message."""
    summary: bool | None = None
    """Whether the message stands in for earlier history that was compacted."""


ToolContentPart: TypeAlias = Annotated[ToolResultPart | ToolApprovalResponse, Discriminator("type")]
"""One piece of a tool message."""


ToolContent: TypeAlias = list[ToolContentPart]
"""The content of a tool message."""


class ToolModelMessage(WireModel):
    """Answers to the tool calls and approval requests before it."""

    role: Literal["tool"] = "tool"
    """Who the message is from."""
    content: ToolContent
    """The answers."""
    provider_options: ProviderOptions | None = None
    """Settings for the provider that apply to the whole message."""
    summary: bool | None = None
    """Whether the message stands in for earlier history that was compacted."""


ModelMessage: TypeAlias = Annotated[
    SystemModelMessage | UserModelMessage | AssistantModelMessage | ToolModelMessage,
    Discriminator("role"),
]
"""One message of a prompt."""


ModelMessages: TypeAlias = list[ModelMessage]
"""A prompt, oldest message first."""
