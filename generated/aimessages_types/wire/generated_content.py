# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from aimessages_types.wire.common import Citation, JSONObject, ProviderMetadata, Source


class TextOutput(TypedDict):
    """Generated text."""

    type: Literal["text"]
    """Marks the kind of part."""
    text: str
    """The text."""
    citations: NotRequired[list[Citation]]
    """The sources behind spans of the text."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class ReasoningOutput(TypedDict):
    """Generated reasoning."""

    type: Literal["reasoning"]
    """Marks the kind of part."""
    text: str
    """The reasoning."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class ToolCallOutput(TypedDict):
    """A call of a tool."""

    type: Literal["tool-call"]
    """Marks the kind of part."""
    toolCallId: str
    """Identifies the call."""
    toolName: str
    """Name of the tool."""
    invalid: NotRequired[bool]
    """Whether the tool is unknown or the arguments did not parse."""
    error: NotRequired[Any]
    """Why the call is invalid."""
    input: NotRequired[Any]
    """The arguments of the call."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    dynamic: NotRequired[bool]
    """Whether the tool is known only at run time."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class ToolCallResultOutput(TypedDict):
    """What a tool returned."""

    type: Literal["tool-result"]
    """Marks the kind of part."""
    toolCallId: str
    """Identifies the call."""
    toolName: str
    """Name of the tool."""
    output: NotRequired[Any]
    """The result."""
    preliminary: NotRequired[bool]
    """Whether a later result will replace this one."""
    input: NotRequired[Any]
    """The arguments of the call."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    dynamic: NotRequired[bool]
    """Whether the tool is known only at run time."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class ToolCallErrorOutput(TypedDict):
    """The failure of a tool."""

    type: Literal["tool-error"]
    """Marks the kind of part."""
    toolCallId: str
    """Identifies the call."""
    toolName: str
    """Name of the tool."""
    error: NotRequired[Any]
    """What went wrong."""
    input: NotRequired[Any]
    """The arguments of the call."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    dynamic: NotRequired[bool]
    """Whether the tool is known only at run time."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class GeneratedFile(TypedDict):
    """The bytes of a generated file."""

    base64: str
    """The bytes in base64."""
    mediaType: str
    """IANA media type, such as image/png."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the file."""


class FileOutput(TypedDict):
    """A generated file."""

    type: Literal["file"]
    """Marks the kind of part."""
    file: GeneratedFile
    """The file."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class ReasoningFileOutput(TypedDict):
    """A file that the model made while it reasoned."""

    type: Literal["reasoning-file"]
    """Marks the kind of part."""
    file: GeneratedFile
    """The file."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class CustomOutput(TypedDict):
    """Content that only one provider understands."""

    type: Literal["custom"]
    """Marks the kind of part."""
    kind: str
    """What it is, written as provider.name."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class ToolApprovalRequestOutput(TypedDict):
    """Asks whether a call may run."""

    type: Literal["tool-approval-request"]
    """Marks the kind of part."""
    approvalId: str
    """Identifies the approval."""
    toolCall: ToolCallOutput
    """The call in question."""
    reason: NotRequired[str]
    """Why approval is asked for."""
    isAutomatic: NotRequired[bool]
    """Whether a rule decides instead of the user."""
    signature: NotRequired[str]
    """The server's signature over the request."""


class ToolApprovalResponseOutput(TypedDict):
    """Answers an approval request."""

    type: Literal["tool-approval-response"]
    """Marks the kind of part."""
    approvalId: str
    """Identifies the approval."""
    toolCall: ToolCallOutput
    """The call in question."""
    approved: bool
    """Whether the call may run."""
    reason: NotRequired[str]
    """Why it was answered so."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""


ContentPart: TypeAlias = (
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
    | ToolApprovalResponseOutput
)
"""One piece of what a model call returned."""


GeneratedContent: TypeAlias = list[ContentPart]
"""All that one model call returned, in order."""
