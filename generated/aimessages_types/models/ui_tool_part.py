# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Discriminator

from aimessages_types.models._base import WireModel
from aimessages_types.models._rules import not_a_number, starts_with
from aimessages_types.models.common import InputEncoding, JSONObject, ProviderMetadata


class GrantedApproval(WireModel):
    """An approval that was granted."""

    __keeps_null__ = frozenset({"descriptor", "input_schema_input"})

    id: str
    """Identifies the approval."""
    approved: Annotated[Literal[True], not_a_number]
    """The call may run."""
    descriptor: Any = None
    """The application's account of what is to be approved."""
    request_reason: str | None = None
    """Why approval is asked for."""
    is_automatic: bool | None = None
    """Whether a rule decides instead of the user."""
    signature: str | None = None
    """The server's signature over the request."""
    input_schema_input: Any = None
    """The arguments before the tool's schema transformed them."""
    reason: str | None = None
    """Why it was answered so."""


class ToolUIPartOutputAvailable(WireModel):
    """A call of a tool that the application declares. The tool returned a result."""

    type: Annotated[str, starts_with("tool-")]
    """tool- and then the name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["output-available"] = "output-available"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    output: Any
    """The result. May be null."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    result_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the result."""
    preliminary: bool | None = None
    """Whether a later result will replace this one."""
    approval: GrantedApproval | None = None
    """The approval, if the call needed one."""
    error_text: None = None
    """Not allowed here."""


class ToolUIPartInputStreaming(WireModel):
    """A call of a tool that the application declares. The model is still writing the arguments."""

    __keeps_null__ = frozenset({"input"})

    type: Annotated[str, starts_with("tool-")]
    """tool- and then the name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["input-streaming"] = "input-streaming"
    """How far the call has come."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    input: Any = None
    """The arguments so far."""
    raw_input: str | None = None
    """The text of the arguments so far."""
    input_encoding: InputEncoding | None = None
    """How to read that text."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""
    approval: None = None
    """Not allowed here."""


class ToolUIPartInputAvailable(WireModel):
    """A call of a tool that the application declares. The arguments are complete, and there is
    no result yet.
    """

    type: Annotated[str, starts_with("tool-")]
    """tool- and then the name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["input-available"] = "input-available"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""
    approval: None = None
    """Not allowed here."""


class RequestedApproval(WireModel):
    """An approval with no answer yet."""

    __keeps_null__ = frozenset({"descriptor", "input_schema_input"})

    id: str
    """Identifies the approval."""
    descriptor: Any = None
    """The application's account of what is to be approved."""
    request_reason: str | None = None
    """Why approval is asked for."""
    is_automatic: bool | None = None
    """Whether a rule decides instead of the user."""
    signature: str | None = None
    """The server's signature over the request."""
    input_schema_input: Any = None
    """The arguments before the tool's schema transformed them."""
    approved: None = None
    """Not allowed here."""
    reason: None = None
    """Not allowed here."""


class ToolUIPartApprovalRequested(WireModel):
    """A call of a tool that the application declares. The call waits for approval."""

    type: Annotated[str, starts_with("tool-")]
    """tool- and then the name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["approval-requested"] = "approval-requested"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: RequestedApproval
    """The open request."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""


class RespondedApproval(WireModel):
    """An approval with its answer."""

    __keeps_null__ = frozenset({"descriptor", "input_schema_input"})

    id: str
    """Identifies the approval."""
    approved: bool
    """Whether the call may run."""
    descriptor: Any = None
    """The application's account of what is to be approved."""
    request_reason: str | None = None
    """Why approval is asked for."""
    is_automatic: bool | None = None
    """Whether a rule decides instead of the user."""
    signature: str | None = None
    """The server's signature over the request."""
    input_schema_input: Any = None
    """The arguments before the tool's schema transformed them."""
    reason: str | None = None
    """Why it was answered so."""


class ToolUIPartApprovalResponded(WireModel):
    """A call of a tool that the application declares. The approval is answered, and the server
    has yet to act on it.
    """

    type: Annotated[str, starts_with("tool-")]
    """tool- and then the name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["approval-responded"] = "approval-responded"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: RespondedApproval
    """The request and its answer."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""


class ToolUIPartOutputError(WireModel):
    """A call of a tool that the application declares. The call failed."""

    __keeps_null__ = frozenset({"input", "raw_input"})

    type: Annotated[str, starts_with("tool-")]
    """tool- and then the name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["output-error"] = "output-error"
    """How far the call has come."""
    error_text: str
    """What went wrong."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    input: Any = None
    """The arguments of the call, if it had any."""
    raw_input: Any = None
    """Arguments that did not parse. Current SDKs put them in input."""
    result_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the result."""
    approval: GrantedApproval | None = None
    """The approval, if the call needed one."""
    output: None = None
    """Not allowed here."""


class DeniedApproval(WireModel):
    """An approval that was refused."""

    __keeps_null__ = frozenset({"descriptor", "input_schema_input"})

    id: str
    """Identifies the approval."""
    approved: Annotated[Literal[False], not_a_number]
    """The call may not run."""
    descriptor: Any = None
    """The application's account of what is to be approved."""
    request_reason: str | None = None
    """Why approval is asked for."""
    is_automatic: bool | None = None
    """Whether a rule decides instead of the user."""
    signature: str | None = None
    """The server's signature over the request."""
    input_schema_input: Any = None
    """The arguments before the tool's schema transformed them."""
    reason: str | None = None
    """Why it was answered so."""


class ToolUIPartOutputDenied(WireModel):
    """A call of a tool that the application declares. The call was refused and never ran."""

    type: Annotated[str, starts_with("tool-")]
    """tool- and then the name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["output-denied"] = "output-denied"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: DeniedApproval
    """The request and its refusal."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""


ToolUIPart: TypeAlias = Annotated[
    ToolUIPartOutputAvailable
    | ToolUIPartInputStreaming
    | ToolUIPartInputAvailable
    | ToolUIPartApprovalRequested
    | ToolUIPartApprovalResponded
    | ToolUIPartOutputError
    | ToolUIPartOutputDenied,
    Discriminator("state"),
]
"""A call of a tool that the application declares."""


class DynamicToolUIPartOutputAvailable(WireModel):
    """A call of a tool that is known only at run time. The tool returned a result."""

    type: Literal["dynamic-tool"] = "dynamic-tool"
    """Marks the kind of part."""
    tool_name: str
    """Name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["output-available"] = "output-available"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    output: Any
    """The result. May be null."""
    dynamic: Annotated[Literal[False] | None, not_a_number] = None
    """Present when this was a declared tool that the application has since removed or changed."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    result_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the result."""
    preliminary: bool | None = None
    """Whether a later result will replace this one."""
    approval: GrantedApproval | None = None
    """The approval, if the call needed one."""
    error_text: None = None
    """Not allowed here."""


class DynamicToolUIPartInputStreaming(WireModel):
    """A call of a tool that is known only at run time. The model is still writing the arguments."""

    __keeps_null__ = frozenset({"input"})

    type: Literal["dynamic-tool"] = "dynamic-tool"
    """Marks the kind of part."""
    tool_name: str
    """Name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["input-streaming"] = "input-streaming"
    """How far the call has come."""
    dynamic: Annotated[Literal[False] | None, not_a_number] = None
    """Present when this was a declared tool that the application has since removed or changed."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    input: Any = None
    """The arguments so far."""
    raw_input: str | None = None
    """The text of the arguments so far."""
    input_encoding: InputEncoding | None = None
    """How to read that text."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""
    approval: None = None
    """Not allowed here."""


class DynamicToolUIPartInputAvailable(WireModel):
    """A call of a tool that is known only at run time. The arguments are complete, and there is
    no result yet.
    """

    type: Literal["dynamic-tool"] = "dynamic-tool"
    """Marks the kind of part."""
    tool_name: str
    """Name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["input-available"] = "input-available"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    dynamic: Annotated[Literal[False] | None, not_a_number] = None
    """Present when this was a declared tool that the application has since removed or changed."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""
    approval: None = None
    """Not allowed here."""


class DynamicToolUIPartApprovalRequested(WireModel):
    """A call of a tool that is known only at run time. The call waits for approval."""

    type: Literal["dynamic-tool"] = "dynamic-tool"
    """Marks the kind of part."""
    tool_name: str
    """Name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["approval-requested"] = "approval-requested"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: RequestedApproval
    """The open request."""
    dynamic: Annotated[Literal[False] | None, not_a_number] = None
    """Present when this was a declared tool that the application has since removed or changed."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""


class DynamicToolUIPartApprovalResponded(WireModel):
    """A call of a tool that is known only at run time. The approval is answered, and the server
    has yet to act on it.
    """

    type: Literal["dynamic-tool"] = "dynamic-tool"
    """Marks the kind of part."""
    tool_name: str
    """Name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["approval-responded"] = "approval-responded"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: RespondedApproval
    """The request and its answer."""
    dynamic: Annotated[Literal[False] | None, not_a_number] = None
    """Present when this was a declared tool that the application has since removed or changed."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""


class DynamicToolUIPartOutputError(WireModel):
    """A call of a tool that is known only at run time. The call failed."""

    __keeps_null__ = frozenset({"input", "raw_input"})

    type: Literal["dynamic-tool"] = "dynamic-tool"
    """Marks the kind of part."""
    tool_name: str
    """Name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["output-error"] = "output-error"
    """How far the call has come."""
    error_text: str
    """What went wrong."""
    dynamic: Annotated[Literal[False] | None, not_a_number] = None
    """Present when this was a declared tool that the application has since removed or changed."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    input: Any = None
    """The arguments of the call, if it had any."""
    raw_input: Any = None
    """Arguments that did not parse. Current SDKs put them in input."""
    result_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the result."""
    approval: GrantedApproval | None = None
    """The approval, if the call needed one."""
    output: None = None
    """Not allowed here."""


class DynamicToolUIPartOutputDenied(WireModel):
    """A call of a tool that is known only at run time. The call was refused and never ran."""

    type: Literal["dynamic-tool"] = "dynamic-tool"
    """Marks the kind of part."""
    tool_name: str
    """Name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    state: Literal["output-denied"] = "output-denied"
    """How far the call has come."""
    input: Any
    """The arguments of the call."""
    approval: DeniedApproval
    """The request and its refusal."""
    dynamic: Annotated[Literal[False] | None, not_a_number] = None
    """Present when this was a declared tool that the application has since removed or changed."""
    title: str | None = None
    """A name to show for the tool."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    call_provider_metadata: ProviderMetadata | None = None
    """What the provider attached to the call."""
    output: None = None
    """Not allowed here."""
    error_text: None = None
    """Not allowed here."""


DynamicToolUIPart: TypeAlias = Annotated[
    DynamicToolUIPartOutputAvailable
    | DynamicToolUIPartInputStreaming
    | DynamicToolUIPartInputAvailable
    | DynamicToolUIPartApprovalRequested
    | DynamicToolUIPartApprovalResponded
    | DynamicToolUIPartOutputError
    | DynamicToolUIPartOutputDenied,
    Discriminator("state"),
]
"""A call of a tool that is known only at run time."""
