# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal, Never, NotRequired, TypeAlias

from typing_extensions import TypedDict

from aimessages_types.wire.common import InputEncoding, JSONObject, ProviderMetadata


class GrantedApproval(TypedDict):
    """An approval that was granted."""

    id: str
    """Identifies the approval."""
    approved: Literal[True]
    """The call may run."""
    descriptor: NotRequired[Any]
    """The application's account of what is to be approved."""
    requestReason: NotRequired[str]
    """Why approval is asked for."""
    isAutomatic: NotRequired[bool]
    """Whether a rule decides instead of the user."""
    signature: NotRequired[str]
    """The server's signature over the request."""
    inputSchemaInput: NotRequired[Any]
    """The arguments before the tool's schema transformed them."""
    reason: NotRequired[str]
    """Why it was answered so."""


class ToolUIPartOutputAvailable(TypedDict):
    """A call of a tool that the application declares. The tool returned a result."""

    type: str
    """tool- and then the name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["output-available"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    output: Any
    """The result. May be null."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    resultProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the result."""
    preliminary: NotRequired[bool]
    """Whether a later result will replace this one."""
    approval: NotRequired[GrantedApproval]
    """The approval, if the call needed one."""
    errorText: NotRequired[Never]
    """Not allowed here."""


class ToolUIPartInputStreaming(TypedDict):
    """A call of a tool that the application declares. The model is still writing the arguments."""

    type: str
    """tool- and then the name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["input-streaming"]
    """How far the call has come."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    input: NotRequired[Any]
    """The arguments so far."""
    rawInput: NotRequired[str]
    """The text of the arguments so far."""
    inputEncoding: NotRequired[InputEncoding]
    """How to read that text."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""
    approval: NotRequired[Never]
    """Not allowed here."""


class ToolUIPartInputAvailable(TypedDict):
    """
    A call of a tool that the application declares. The arguments are complete, and there is
    no result yet.
    """

    type: str
    """tool- and then the name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["input-available"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""
    approval: NotRequired[Never]
    """Not allowed here."""


class RequestedApproval(TypedDict):
    """An approval with no answer yet."""

    id: str
    """Identifies the approval."""
    descriptor: NotRequired[Any]
    """The application's account of what is to be approved."""
    requestReason: NotRequired[str]
    """Why approval is asked for."""
    isAutomatic: NotRequired[bool]
    """Whether a rule decides instead of the user."""
    signature: NotRequired[str]
    """The server's signature over the request."""
    inputSchemaInput: NotRequired[Any]
    """The arguments before the tool's schema transformed them."""
    approved: NotRequired[Never]
    """Not allowed here."""
    reason: NotRequired[Never]
    """Not allowed here."""


class ToolUIPartApprovalRequested(TypedDict):
    """A call of a tool that the application declares. The call waits for approval."""

    type: str
    """tool- and then the name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["approval-requested"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: RequestedApproval
    """The open request."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""


class RespondedApproval(TypedDict):
    """An approval with its answer."""

    id: str
    """Identifies the approval."""
    approved: bool
    """Whether the call may run."""
    descriptor: NotRequired[Any]
    """The application's account of what is to be approved."""
    requestReason: NotRequired[str]
    """Why approval is asked for."""
    isAutomatic: NotRequired[bool]
    """Whether a rule decides instead of the user."""
    signature: NotRequired[str]
    """The server's signature over the request."""
    inputSchemaInput: NotRequired[Any]
    """The arguments before the tool's schema transformed them."""
    reason: NotRequired[str]
    """Why it was answered so."""


class ToolUIPartApprovalResponded(TypedDict):
    """
    A call of a tool that the application declares. The approval is answered, and the server
    has yet to act on it.
    """

    type: str
    """tool- and then the name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["approval-responded"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: RespondedApproval
    """The request and its answer."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""


class ToolUIPartOutputError(TypedDict):
    """A call of a tool that the application declares. The call failed."""

    type: str
    """tool- and then the name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["output-error"]
    """How far the call has come."""
    errorText: str
    """What went wrong."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    input: NotRequired[Any]
    """The arguments of the call, if it had any."""
    rawInput: NotRequired[Any]
    """Arguments that did not parse. Current SDKs put them in input."""
    resultProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the result."""
    approval: NotRequired[GrantedApproval]
    """The approval, if the call needed one."""
    output: NotRequired[Never]
    """Not allowed here."""


class DeniedApproval(TypedDict):
    """An approval that was refused."""

    id: str
    """Identifies the approval."""
    approved: Literal[False]
    """The call may not run."""
    descriptor: NotRequired[Any]
    """The application's account of what is to be approved."""
    requestReason: NotRequired[str]
    """Why approval is asked for."""
    isAutomatic: NotRequired[bool]
    """Whether a rule decides instead of the user."""
    signature: NotRequired[str]
    """The server's signature over the request."""
    inputSchemaInput: NotRequired[Any]
    """The arguments before the tool's schema transformed them."""
    reason: NotRequired[str]
    """Why it was answered so."""


class ToolUIPartOutputDenied(TypedDict):
    """A call of a tool that the application declares. The call was refused and never ran."""

    type: str
    """tool- and then the name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["output-denied"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: DeniedApproval
    """The request and its refusal."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""


ToolUIPart: TypeAlias = (
    ToolUIPartOutputAvailable
    | ToolUIPartInputStreaming
    | ToolUIPartInputAvailable
    | ToolUIPartApprovalRequested
    | ToolUIPartApprovalResponded
    | ToolUIPartOutputError
    | ToolUIPartOutputDenied
)
"""A call of a tool that the application declares."""


class DynamicToolUIPartOutputAvailable(TypedDict):
    """A call of a tool that is known only at run time. The tool returned a result."""

    type: Literal["dynamic-tool"]
    """Marks the kind of part."""
    toolName: str
    """Name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["output-available"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    output: Any
    """The result. May be null."""
    dynamic: NotRequired[Literal[False]]
    """Present when this was a declared tool that the application has since removed or changed."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    resultProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the result."""
    preliminary: NotRequired[bool]
    """Whether a later result will replace this one."""
    approval: NotRequired[GrantedApproval]
    """The approval, if the call needed one."""
    errorText: NotRequired[Never]
    """Not allowed here."""


class DynamicToolUIPartInputStreaming(TypedDict):
    """A call of a tool that is known only at run time. The model is still writing the arguments."""

    type: Literal["dynamic-tool"]
    """Marks the kind of part."""
    toolName: str
    """Name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["input-streaming"]
    """How far the call has come."""
    dynamic: NotRequired[Literal[False]]
    """Present when this was a declared tool that the application has since removed or changed."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    input: NotRequired[Any]
    """The arguments so far."""
    rawInput: NotRequired[str]
    """The text of the arguments so far."""
    inputEncoding: NotRequired[InputEncoding]
    """How to read that text."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""
    approval: NotRequired[Never]
    """Not allowed here."""


class DynamicToolUIPartInputAvailable(TypedDict):
    """
    A call of a tool that is known only at run time. The arguments are complete, and there is
    no result yet.
    """

    type: Literal["dynamic-tool"]
    """Marks the kind of part."""
    toolName: str
    """Name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["input-available"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    dynamic: NotRequired[Literal[False]]
    """Present when this was a declared tool that the application has since removed or changed."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""
    approval: NotRequired[Never]
    """Not allowed here."""


class DynamicToolUIPartApprovalRequested(TypedDict):
    """A call of a tool that is known only at run time. The call waits for approval."""

    type: Literal["dynamic-tool"]
    """Marks the kind of part."""
    toolName: str
    """Name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["approval-requested"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: RequestedApproval
    """The open request."""
    dynamic: NotRequired[Literal[False]]
    """Present when this was a declared tool that the application has since removed or changed."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""


class DynamicToolUIPartApprovalResponded(TypedDict):
    """
    A call of a tool that is known only at run time. The approval is answered, and the server
    has yet to act on it.
    """

    type: Literal["dynamic-tool"]
    """Marks the kind of part."""
    toolName: str
    """Name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["approval-responded"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: RespondedApproval
    """The request and its answer."""
    dynamic: NotRequired[Literal[False]]
    """Present when this was a declared tool that the application has since removed or changed."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""


class DynamicToolUIPartOutputError(TypedDict):
    """A call of a tool that is known only at run time. The call failed."""

    type: Literal["dynamic-tool"]
    """Marks the kind of part."""
    toolName: str
    """Name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["output-error"]
    """How far the call has come."""
    errorText: str
    """What went wrong."""
    dynamic: NotRequired[Literal[False]]
    """Present when this was a declared tool that the application has since removed or changed."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    input: NotRequired[Any]
    """The arguments of the call, if it had any."""
    rawInput: NotRequired[Any]
    """Arguments that did not parse. Current SDKs put them in input."""
    resultProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the result."""
    approval: NotRequired[GrantedApproval]
    """The approval, if the call needed one."""
    output: NotRequired[Never]
    """Not allowed here."""


class DynamicToolUIPartOutputDenied(TypedDict):
    """A call of a tool that is known only at run time. The call was refused and never ran."""

    type: Literal["dynamic-tool"]
    """Marks the kind of part."""
    toolName: str
    """Name of the tool."""
    toolCallId: str
    """Identifies the call within its step."""
    state: Literal["output-denied"]
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: DeniedApproval
    """The request and its refusal."""
    dynamic: NotRequired[Literal[False]]
    """Present when this was a declared tool that the application has since removed or changed."""
    title: NotRequired[str]
    """A name to show for the tool."""
    toolMetadata: NotRequired[JSONObject]
    """The application's data about the tool."""
    providerExecuted: NotRequired[bool]
    """Whether the provider runs the tool itself."""
    callProviderMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to the call."""
    output: NotRequired[Never]
    """Not allowed here."""
    errorText: NotRequired[Never]
    """Not allowed here."""


DynamicToolUIPart: TypeAlias = (
    DynamicToolUIPartOutputAvailable
    | DynamicToolUIPartInputStreaming
    | DynamicToolUIPartInputAvailable
    | DynamicToolUIPartApprovalRequested
    | DynamicToolUIPartApprovalResponded
    | DynamicToolUIPartOutputError
    | DynamicToolUIPartOutputDenied
)
"""A call of a tool that is known only at run time."""
