# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal

from aimessages_types.models._base import WireModel
from aimessages_types.models.common import InputEncoding, JSONObject, ProviderMetadata


class ToolInputStartChunk(WireModel):
    """Opens a call whose arguments will stream."""

    type: Literal["tool-input-start"] = "tool-input-start"
    """Marks the kind of chunk."""
    tool_name: str
    """Name of the tool."""
    tool_call_id: str
    """Identifies the call within its step."""
    title: str | None = None
    """A name to show for the tool."""
    input_encoding: InputEncoding | None = None
    """How to read the deltas."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    dynamic: bool | None = None
    """Whether the tool is known only at run time."""


class ToolInputDeltaChunk(WireModel):
    """Adds to the arguments of an open call."""

    type: Literal["tool-input-delta"] = "tool-input-delta"
    """Marks the kind of chunk."""
    tool_call_id: str
    """Identifies the call within its step."""
    input_text_delta: str
    """The text to append."""


class ToolInputAvailableChunk(WireModel):
    """Gives the complete arguments of a call."""

    type: Literal["tool-input-available"] = "tool-input-available"
    """Marks the kind of chunk."""
    tool_name: str
    """Name of the tool."""
    input: Any
    """The arguments."""
    tool_call_id: str
    """Identifies the call within its step."""
    title: str | None = None
    """A name to show for the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    dynamic: bool | None = None
    """Whether the tool is known only at run time."""


class ToolInputErrorChunk(WireModel):
    """Says that the arguments of a call cannot be used."""

    type: Literal["tool-input-error"] = "tool-input-error"
    """Marks the kind of chunk."""
    tool_name: str
    """Name of the tool."""
    input: Any
    """The arguments, or their text if it did not parse."""
    error_text: str
    """What is wrong with them."""
    tool_call_id: str
    """Identifies the call within its step."""
    title: str | None = None
    """A name to show for the tool."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    dynamic: bool | None = None
    """Whether the tool is known only at run time."""


class ToolApprovalRequestChunk(WireModel):
    """Asks whether a call may run."""

    __keeps_null__ = frozenset({"approval_descriptor", "input_schema_input"})

    type: Literal["tool-approval-request"] = "tool-approval-request"
    """Marks the kind of chunk."""
    approval_id: str
    """Identifies the approval."""
    tool_call_id: str
    """Identifies the call within its step."""
    approval_descriptor: Any = None
    """The application's account of what is to be approved."""
    input_schema_input: Any = None
    """The arguments before the tool's schema transformed them."""
    reason: str | None = None
    """Why approval is asked for."""
    is_automatic: bool | None = None
    """Whether a rule decides instead of the user."""
    signature: str | None = None
    """The server's signature over the request."""


class ToolApprovalResponseChunk(WireModel):
    """Answers an approval request."""

    type: Literal["tool-approval-response"] = "tool-approval-response"
    """Marks the kind of chunk."""
    approval_id: str
    """Identifies the approval."""
    approved: bool
    """Whether the call may run."""
    reason: str | None = None
    """Why it was answered so."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ToolOutputAvailableChunk(WireModel):
    """Gives the result of a call."""

    type: Literal["tool-output-available"] = "tool-output-available"
    """Marks the kind of chunk."""
    output: Any
    """The result. May be null."""
    tool_call_id: str
    """Identifies the call within its step."""
    preliminary: bool | None = None
    """Whether a later result will replace this one."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    dynamic: bool | None = None
    """Whether the tool is known only at run time."""


class ToolOutputErrorChunk(WireModel):
    """Says that a call failed."""

    type: Literal["tool-output-error"] = "tool-output-error"
    """Marks the kind of chunk."""
    error_text: str
    """What went wrong."""
    tool_call_id: str
    """Identifies the call within its step."""
    provider_executed: bool | None = None
    """Whether the provider runs the tool itself."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""
    tool_metadata: JSONObject | None = None
    """The application's data about the tool."""
    dynamic: bool | None = None
    """Whether the tool is known only at run time."""


class ToolOutputDeniedChunk(WireModel):
    """Says that a call was refused and will not run."""

    type: Literal["tool-output-denied"] = "tool-output-denied"
    """Marks the kind of chunk."""
    tool_call_id: str
    """Identifies the call within its step."""
