# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from aimessages_types.wire.common import Citation, ProviderMetadata, ProviderReference

StreamingState: TypeAlias = Literal["streaming", "done"]
"""Whether a text is still arriving."""


class TextUIPart(TypedDict):
    """Text from the user, the system or the model."""

    type: Literal["text"]
    """Marks the kind of part."""
    text: str
    """The text."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""
    citations: NotRequired[list[Citation]]
    """The sources behind spans of the text."""
    state: NotRequired[StreamingState]
    """Whether more text is to come."""


class StepStartUIPart(TypedDict):
    """Opens a step: one model call within a reply."""

    type: Literal["step-start"]
    """Marks the kind of part."""


class ReasoningUIPart(TypedDict):
    """The model's reasoning."""

    type: Literal["reasoning"]
    """Marks the kind of part."""
    text: str
    """The reasoning. Empty when the provider keeps it in its metadata."""
    id: NotRequired[str]
    """The id that the reasoning had in its stream."""
    state: NotRequired[StreamingState]
    """Whether more text is to come."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class DataUIPart(TypedDict):
    """The application's own data."""

    type: str
    """data- and then the name of the data."""
    data: Any
    """The payload."""
    id: NotRequired[str]
    """Lets a later chunk replace this part."""


class FileUIPart(TypedDict):
    """A file that the user attached or the model made."""

    type: Literal["file"]
    """Marks the kind of part."""
    mediaType: str
    """IANA media type, such as image/png."""
    url: str
    """Address of the file, or a data URL that holds it."""
    filename: NotRequired[str]
    """Name of the file."""
    providerReference: NotRequired[ProviderReference]
    """The file's ids at providers. Conversion prefers them to the URL."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class ReasoningFileUIPart(TypedDict):
    """A file that the model made while it reasoned."""

    type: Literal["reasoning-file"]
    """Marks the kind of part."""
    mediaType: str
    """IANA media type, such as image/png."""
    url: str
    """Address of the file, or a data URL that holds it."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class SourceUrlUIPart(TypedDict):
    """A web page that the model drew on."""

    type: Literal["source-url"]
    """Marks the kind of part."""
    sourceId: str
    """Identifies the source."""
    url: str
    """Address of the page."""
    title: NotRequired[str]
    """Title of the page."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class SourceDocumentUIPart(TypedDict):
    """A document that the model drew on."""

    type: Literal["source-document"]
    """Marks the kind of part."""
    sourceId: str
    """Identifies the source."""
    mediaType: str
    """IANA media type, such as image/png."""
    title: str
    """Title of the document."""
    filename: NotRequired[str]
    """Name of the file."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class CustomContentUIPart(TypedDict):
    """Content that only one provider understands."""

    type: Literal["custom"]
    """Marks the kind of part."""
    kind: str
    """What it is, written as provider.name."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class SteeringTextUIPart(TypedDict):
    """Text in a steering message, where the SDK checks neither state nor citations."""

    type: Literal["text"]
    """Marks the kind of part."""
    text: str
    """The text."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


SteeringContentUIPart: TypeAlias = SteeringTextUIPart | FileUIPart
"""One piece of a steering message."""


class SteeringMessageUIPart(TypedDict):
    """A user message that arrived between two steps of a reply."""

    type: Literal["steering-message"]
    """Marks the kind of part."""
    id: str
    """Identifies the user message."""
    parts: list[SteeringContentUIPart]
    """What the user sent."""
