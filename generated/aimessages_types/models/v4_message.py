# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Any, Literal, Self, TypeAlias

from pydantic import ConfigDict, Discriminator, Field, model_validator

from aimessages_types.models._base import WireModel
from aimessages_types.models._rules import integer
from aimessages_types.models.common import ProviderMetadata


class V4Attachment(WireModel):
    """A file sent with a message."""

    url: str
    """Where it is, or a data URL."""
    name: str | None = None
    """The name of the file."""
    content_type: str | None = None
    """Its media type."""


class V4ToolInvocation(WireModel):
    """A tool call, and its result once there is one."""

    __keeps_null__ = frozenset({"args", "result"})

    state: Literal["partial-call", "call", "result"]
    """How far the call has come."""
    tool_call_id: str
    """Identifies the call."""
    tool_name: str
    """The tool that is called."""
    step: Annotated[int | None, Field(ge=None, le=None), integer] = None
    """The step that made the call, counted from 0."""
    args: Any = None
    """The arguments. Absent until they begin to stream."""
    result: Any = None
    """What the tool returned. Absent if that was `undefined`."""


class V4TextPart(WireModel):
    """Text."""

    type: Literal["text"] = "text"
    """The kind of part."""
    text: str
    """The text."""


class V4ReasoningText(WireModel):
    """Readable reasoning."""

    type: Literal["text"] = "text"
    """The kind of part."""
    text: str
    """The text."""
    signature: str | None = None
    """The provider's proof that it wrote the text."""


class V4RedactedReasoning(WireModel):
    """Reasoning that the provider encrypted."""

    type: Literal["redacted"] = "redacted"
    """The kind of part."""
    data: str
    """The encrypted block."""


V4ReasoningDetail: TypeAlias = Annotated[
    V4ReasoningText | V4RedactedReasoning, Discriminator("type")
]
"""One block of reasoning."""


class V4ReasoningPart(WireModel):
    """The reasoning of one step."""

    type: Literal["reasoning"] = "reasoning"
    """The kind of part."""
    reasoning: str
    """The text of all its blocks."""
    details: list[V4ReasoningDetail] | None = None
    """The blocks, as the provider sent them."""


class V4ToolInvocationPart(WireModel):
    """A tool call in its place among the parts."""

    type: Literal["tool-invocation"] = "tool-invocation"
    """The kind of part."""
    tool_invocation: V4ToolInvocation
    """The call."""


class V4Source(WireModel):
    """A web page that the model used."""

    source_type: Literal["url"] = "url"
    """The kind of source."""
    id: str
    """Identifies the source."""
    url: str
    """The address of the page."""
    title: str | None = None
    """Its title."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider adds."""


class V4SourcePart(WireModel):
    """A source in its place among the parts."""

    type: Literal["source"] = "source"
    """The kind of part."""
    source: V4Source
    """The source."""


class V4FilePart(WireModel):
    """A file that the model made."""

    type: Literal["file"] = "file"
    """The kind of part."""
    mime_type: str
    """Its media type."""
    data: str
    """Its bytes in base64."""


class V4StepStartPart(WireModel):
    """The start of a step."""

    type: Literal["step-start"] = "step-start"
    """The kind of part."""


V4Part: TypeAlias = Annotated[
    V4TextPart
    | V4ReasoningPart
    | V4ToolInvocationPart
    | V4SourcePart
    | V4FilePart
    | V4StepStartPart,
    Discriminator("type"),
]
"""One piece of an SDK 4 message."""


class V4Message(WireModel):
    """A message as AI SDK 4 stores or posts it."""

    model_config = ConfigDict(
        json_schema_extra={
            "allOf": [{"anyOf": [{"required": ["content"]}, {"required": ["parts"]}]}]
        }
    )

    __keeps_null__ = frozenset({"created_at", "data"})

    role: Literal["system", "user", "assistant", "data"]
    """Who wrote the message. A `data` message never reaches a model."""
    id: str | None = None
    """Identifies the message. A page posts it only with `sendExtraMessageFields`."""
    content: str | None = None
    """The text. Required if there are no parts."""
    created_at: Any = None
    """When the message was made, usually as an ISO 8601 string."""
    reasoning: str | None = None
    """The text of the reasoning."""
    experimental_attachments: Annotated[
        list[V4Attachment] | None, Field(alias="experimental_attachments")
    ] = None
    """The files sent with the message."""
    data: Any = None
    """The application's own value."""
    annotations: list[Any] | None = None
    """The application's own notes on the message."""
    tool_invocations: list[V4ToolInvocation] | None = None
    """The tool calls, which the parts repeat."""
    parts: list[V4Part] | None = None
    """The content, in order. Early releases have none."""

    @model_validator(mode="after")
    def _require_content(self) -> Self:
        if self.content is None and self.parts is None:
            raise ValueError("needs content or parts")
        return self
