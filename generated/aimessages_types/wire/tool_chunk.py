# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from aimessages_types.wire.common import InputEncoding, JSONObject, ProviderMetadata


class ToolInputStartChunk(TypedDict):
    """Opens a call whose arguments will stream."""

    type: Literal["tool-input-start"]
    """Marks the kind of chunk."""
    toolName: str
    """Name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    title: NotRequired[str]
    """A name to show for the tool."""
    inputEncoding: NotRequired[InputEncoding]
    """How to read the deltas."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    dynamic: NotRequired[bool]
    """Whether the tool is known only at run time."""


class ToolInputDeltaChunk(TypedDict):
    """Adds to the arguments of an open call."""

    type: Literal["tool-input-delta"]
    """Marks the kind of chunk."""
    toolCallId: str
    """Identifies the call within its step."""
    inputTextDelta: str
    """The text to append."""


class ToolInputAvailableChunk(TypedDict):
    """Gives the complete arguments of a call."""

    type: Literal["tool-input-available"]
    """Marks the kind of chunk."""
    toolName: str
    """Name of the tool."""
    input: Any
    """The arguments."""
    toolCallId: str
    """Identifies the call within its step."""
    title: NotRequired[str]
    """A name to show for the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    dynamic: NotRequired[bool]
    """Whether the tool is known only at run time."""


class ToolInputErrorChunk(TypedDict):
    """Says that the arguments of a call cannot be used."""

    type: Literal["tool-input-error"]
    """Marks the kind of chunk."""
    toolName: str
    """Name of the tool."""
    input: Any
    """The arguments, or their text if it did not parse."""
    errorText: str
    """What is wrong with them."""
    toolCallId: str
    """Identifies the call within its step."""
    title: NotRequired[str]
    """A name to show for the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    dynamic: NotRequired[bool]
    """Whether the tool is known only at run time."""


class ToolApprovalRequestChunk(TypedDict):
    """Asks whether a call may run."""

    type: Literal["tool-approval-request"]
    """Marks the kind of chunk."""
    approvalId: str
    """Identifies the approval."""
    toolCallId: str
    """Identifies the call within its step."""
    approvalDescriptor: NotRequired[Any]
    """The application's account of what is to be approved."""
    inputSchemaInput: NotRequired[Any]
    """The arguments before the tool's schema transformed them."""
    reason: NotRequired[str]
    """Why approval is asked for."""
    isAutomatic: NotRequired[bool]
    """Whether a rule decides instead of the user."""
    signature: NotRequired[str]
    """The server's signature over the request."""


class ToolApprovalResponseChunk(TypedDict):
    """Answers an approval request."""

    type: Literal["tool-approval-response"]
    """Marks the kind of chunk."""
    approvalId: str
    """Identifies the approval."""
    approved: bool
    """Whether the call may run."""
    reason: NotRequired[str]
    """Why it was answered so."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ToolOutputAvailableChunk(TypedDict):
    """Gives the result of a call."""

    type: Literal["tool-output-available"]
    """Marks the kind of chunk."""
    output: Any
    """The result. May be null."""
    toolCallId: str
    """Identifies the call within its step."""
    preliminary: NotRequired[bool]
    """Whether a later result will replace this one."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    dynamic: NotRequired[bool]
    """Whether the tool is known only at run time."""


class ToolOutputErrorChunk(TypedDict):
    """Says that a call failed."""

    type: Literal["tool-output-error"]
    """Marks the kind of chunk."""
    errorText: str
    """What went wrong."""
    toolCallId: str
    """Identifies the call within its step."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    dynamic: NotRequired[bool]
    """Whether the tool is known only at run time."""


class ToolOutputDeniedChunk(TypedDict):
    """Says that a call was refused and will not run."""

    type: Literal["tool-output-denied"]
    """Marks the kind of chunk."""
    toolCallId: str
    """Identifies the call within its step."""
