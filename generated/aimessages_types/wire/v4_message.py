# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from aimessages_types.wire.common import ProviderMetadata


class V4Attachment(TypedDict):
    """A file sent with a message."""

    url: str
    """Where it is, or a data URL."""
    name: NotRequired[str]
    """The name of the file."""
    contentType: NotRequired[str]
    """Its media type."""


class V4ToolInvocation(TypedDict):
    """A tool call, and its result once there is one."""

    state: Literal["partial-call", "call", "result"]
    """How far the call has come."""
    toolCallId: str
    """Identifies the call."""
    toolName: str
    """The tool that is called."""
    step: NotRequired[int]
    """The step that made the call, counted from 0."""
    args: NotRequired[Any]
    """The arguments. Absent until they begin to stream."""
    result: NotRequired[Any]
    """What the tool returned. Absent if that was `undefined`."""


class V4TextPart(TypedDict):
    """Text."""

    type: Literal["text"]
    """The kind of part."""
    text: str
    """The text."""


class V4ReasoningText(TypedDict):
    """Readable reasoning."""

    type: Literal["text"]
    """The kind of part."""
    text: str
    """The text."""
    signature: NotRequired[str]
    """The provider's proof that it wrote the text."""


class V4RedactedReasoning(TypedDict):
    """Reasoning that the provider encrypted."""

    type: Literal["redacted"]
    """The kind of part."""
    data: str
    """The encrypted block."""


V4ReasoningDetail: TypeAlias = V4ReasoningText | V4RedactedReasoning
"""One block of reasoning."""


class V4ReasoningPart(TypedDict):
    """The reasoning of one step."""

    type: Literal["reasoning"]
    """The kind of part."""
    reasoning: str
    """The text of all its blocks."""
    details: NotRequired[list[V4ReasoningDetail]]
    """The blocks, as the provider sent them."""


class V4ToolInvocationPart(TypedDict):
    """A tool call in its place among the parts."""

    type: Literal["tool-invocation"]
    """The kind of part."""
    toolInvocation: V4ToolInvocation
    """The call."""


class V4Source(TypedDict):
    """A web page that the model used."""

    sourceType: Literal["url"]
    """The kind of source."""
    id: str
    """Identifies the source."""
    url: str
    """The address of the page."""
    title: NotRequired[str]
    """Its title."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider adds."""


class V4SourcePart(TypedDict):
    """A source in its place among the parts."""

    type: Literal["source"]
    """The kind of part."""
    source: V4Source
    """The source."""


class V4FilePart(TypedDict):
    """A file that the model made."""

    type: Literal["file"]
    """The kind of part."""
    mimeType: str
    """Its media type."""
    data: str
    """Its bytes in base64."""


class V4StepStartPart(TypedDict):
    """The start of a step."""

    type: Literal["step-start"]
    """The kind of part."""


V4Part: TypeAlias = (
    V4TextPart
    | V4ReasoningPart
    | V4ToolInvocationPart
    | V4SourcePart
    | V4FilePart
    | V4StepStartPart
)
"""One piece of an SDK 4 message."""


class V4Message(TypedDict):
    """A message as AI SDK 4 stores or posts it."""

    role: Literal["system", "user", "assistant", "data"]
    """Who wrote the message. A `data` message never reaches a model."""
    id: NotRequired[str]
    """Identifies the message. A page posts it only with `sendExtraMessageFields`."""
    content: NotRequired[str]
    """The text. Required if there are no parts."""
    createdAt: NotRequired[Any]
    """When the message was made, usually as an ISO 8601 string."""
    reasoning: NotRequired[str]
    """The text of the reasoning."""
    experimental_attachments: NotRequired[list[V4Attachment]]
    """The files sent with the message."""
    data: NotRequired[Any]
    """The application's own value."""
    annotations: NotRequired[list[Any]]
    """The application's own notes on the message."""
    toolInvocations: NotRequired[list[V4ToolInvocation]]
    """The tool calls, which the parts repeat."""
    parts: NotRequired[list[V4Part]]
    """The content, in order. Early releases have none."""
