# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Discriminator

from aimessages_types.models._base import WireModel
from aimessages_types.models.common import Citation, JSONObject, ProviderMetadata, Source


class TextOutput(WireModel):
    """Generated text."""

    type: Literal["text"] = "text"
    """Marks the kind of part."""
    text: str
    """The text."""
    citations: list[Citation] | None = None
    """The sources behind spans of the text."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class ReasoningOutput(WireModel):
    """Generated reasoning."""

    type: Literal["reasoning"] = "reasoning"
    """Marks the kind of part."""
    text: str
    """The reasoning."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class ToolCallOutput(WireModel):
    """A call of a tool."""

    __keeps_null__ = frozenset({"error", "input"})

    type: Literal["tool-call"] = "tool-call"
    """Marks the kind of part."""
    tool_call_id: str
    """Identifies the call."""
    tool_name: str
    """Name of the tool."""
    invalid: bool | None = None
    """Whether the tool is unknown or the arguments did not parse."""
    error: Any = None
    """Why the call is invalid."""
    input: Any = None
    """The arguments of the call."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    dynamic: bool | None = None
    """Whether the tool is known only at run time."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class ToolCallResultOutput(WireModel):
    """What a tool returned."""

    __keeps_null__ = frozenset({"output", "input"})

    type: Literal["tool-result"] = "tool-result"
    """Marks the kind of part."""
    tool_call_id: str
    """Identifies the call."""
    tool_name: str
    """Name of the tool."""
    output: Any = None
    """The result."""
    preliminary: bool | None = None
    """Whether a later result will replace this one."""
    input: Any = None
    """The arguments of the call."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    dynamic: bool | None = None
    """Whether the tool is known only at run time."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class ToolCallErrorOutput(WireModel):
    """The failure of a tool."""

    __keeps_null__ = frozenset({"error", "input"})

    type: Literal["tool-error"] = "tool-error"
    """Marks the kind of part."""
    tool_call_id: str
    """Identifies the call."""
    tool_name: str
    """Name of the tool."""
    error: Any = None
    """What went wrong."""
    input: Any = None
    """The arguments of the call."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    dynamic: bool | None = None
    """Whether the tool is known only at run time."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class GeneratedFile(WireModel):
    """The bytes of a generated file."""

    base64: str
    """The bytes in base64."""
    media_type: str
    """IANA media type, such as image/png."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the file."""


class FileOutput(WireModel):
    """A generated file."""

    type: Literal["file"] = "file"
    """Marks the kind of part."""
    file: GeneratedFile
    """The file."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class ReasoningFileOutput(WireModel):
    """A file that the model made while it reasoned."""

    type: Literal["reasoning-file"] = "reasoning-file"
    """Marks the kind of part."""
    file: GeneratedFile
    """The file."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class CustomOutput(WireModel):
    """Content that only one provider understands."""

    type: Literal["custom"] = "custom"
    """Marks the kind of part."""
    kind: str
    """What it is, written as provider.name."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class ToolApprovalRequestOutput(WireModel):
    """Asks whether a call may run."""

    type: Literal["tool-approval-request"] = "tool-approval-request"
    """Marks the kind of part."""
    approval_id: str
    """Identifies the approval."""
    tool_call: ToolCallOutput
    """The call in question."""
    reason: str | None = None
    """Why approval is asked for."""
    is_automatic: bool | None = None
    """Whether a rule decides instead of the user."""
    signature: str | None = None
    """The server's signature over the request."""


class ToolApprovalResponseOutput(WireModel):
    """Answers an approval request."""

    type: Literal["tool-approval-response"] = "tool-approval-response"
    """Marks the kind of part."""
    approval_id: str
    """Identifies the approval."""
    tool_call: ToolCallOutput
    """The call in question."""
    approved: bool
    """Whether the call may run."""
    reason: str | None = None
    """Why it was answered so."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""


ContentPart: TypeAlias = Annotated[
    TextOutput
    | ReasoningOutput
    | ToolCallOutput
    | ToolCallResultOutput
    | ToolCallErrorOutput
    | Source
    | FileOutput
    | ReasoningFileOutput
    | CustomOutput
    | ToolApprovalRequestOutput
    | ToolApprovalResponseOutput,
    Discriminator("type"),
]
"""One piece of what a model call returned."""


GeneratedContent: TypeAlias = list[ContentPart]
"""All that one model call returned, in order."""
