# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal, NotRequired

from typing_extensions import TypedDict

from aimessages_types.wire.common import Citation, ProviderMetadata
from aimessages_types.wire.ui_part import SteeringContentUIPart


class TextStartChunk(TypedDict):
    """Opens a text part."""

    type: Literal["text-start"]
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one text part together."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class TextDeltaChunk(TypedDict):
    """Adds to an open text part."""

    type: Literal["text-delta"]
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one text part together."""
    delta: str
    """The text to append."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class TextEndChunk(TypedDict):
    """Closes a text part."""

    type: Literal["text-end"]
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one text part together."""
    citations: NotRequired[list[Citation]]
    """The sources behind spans of the text."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ReasoningStartChunk(TypedDict):
    """Opens a reasoning part."""

    type: Literal["reasoning-start"]
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one reasoning part together."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ReasoningDeltaChunk(TypedDict):
    """Adds to an open reasoning part."""

    type: Literal["reasoning-delta"]
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one reasoning part together."""
    delta: str
    """The text to append."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ReasoningEndChunk(TypedDict):
    """Closes a reasoning part."""

    type: Literal["reasoning-end"]
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one reasoning part together."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class CustomChunk(TypedDict):
    """Adds content that only one provider understands."""

    type: Literal["custom"]
    """Marks the kind of chunk."""
    kind: str
    """What it is, written as provider.name."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class SourceUrlChunk(TypedDict):
    """Adds a web page that the model drew on."""

    type: Literal["source-url"]
    """Marks the kind of chunk."""
    sourceId: str
    """Identifies the source."""
    url: str
    """Address of the page."""
    title: NotRequired[str]
    """Title of the page."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class SourceDocumentChunk(TypedDict):
    """Adds a document that the model drew on."""

    type: Literal["source-document"]
    """Marks the kind of chunk."""
    sourceId: str
    """Identifies the source."""
    mediaType: str
    """IANA media type, such as image/png."""
    title: str
    """Title of the document."""
    filename: NotRequired[str]
    """Name of the file."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class FileChunk(TypedDict):
    """Adds a file that the model made."""

    type: Literal["file"]
    """Marks the kind of chunk."""
    url: str
    """Address of the file, or a data URL that holds it."""
    mediaType: str
    """IANA media type, such as image/png."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ReasoningFileChunk(TypedDict):
    """Adds a file that the model made while it reasoned."""

    type: Literal["reasoning-file"]
    """Marks the kind of chunk."""
    url: str
    """Address of the file, or a data URL that holds it."""
    mediaType: str
    """IANA media type, such as image/png."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class SteeringMessageChunk(TypedDict):
    """Adds a user message that arrived between two steps."""

    type: Literal["steering-message"]
    """Marks the kind of chunk."""
    id: str
    """Identifies the user message."""
    parts: list[SteeringContentUIPart]
    """What the user sent."""


class DataUIMessageChunk(TypedDict):
    """Adds or replaces a part with the application's own data."""

    type: str
    """data- and then the name of the data."""
    data: Any
    """The payload."""
    id: NotRequired[str]
    """An earlier part with this type and id is replaced."""
    transient: NotRequired[bool]
    """Whether the page sees the data once, and the message does not keep it."""
