# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Any, Literal

from aimessages_types.models._base import WireModel
from aimessages_types.models._rules import starts_with
from aimessages_types.models.common import Citation, ProviderMetadata
from aimessages_types.models.ui_part import SteeringContentUIPart


class TextStartChunk(WireModel):
    """Opens a text part."""

    type: Literal["text-start"] = "text-start"
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one text part together."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class TextDeltaChunk(WireModel):
    """Adds to an open text part."""

    type: Literal["text-delta"] = "text-delta"
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one text part together."""
    delta: str
    """The text to append."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class TextEndChunk(WireModel):
    """Closes a text part."""

    type: Literal["text-end"] = "text-end"
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one text part together."""
    citations: list[Citation] | None = None
    """The sources behind spans of the text."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ReasoningStartChunk(WireModel):
    """Opens a reasoning part."""

    type: Literal["reasoning-start"] = "reasoning-start"
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one reasoning part together."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ReasoningDeltaChunk(WireModel):
    """Adds to an open reasoning part."""

    type: Literal["reasoning-delta"] = "reasoning-delta"
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one reasoning part together."""
    delta: str
    """The text to append."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ReasoningEndChunk(WireModel):
    """Closes a reasoning part."""

    type: Literal["reasoning-end"] = "reasoning-end"
    """Marks the kind of chunk."""
    id: str
    """Ties the chunks of one reasoning part together."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class CustomChunk(WireModel):
    """Adds content that only one provider understands."""

    type: Literal["custom"] = "custom"
    """Marks the kind of chunk."""
    kind: str
    """What it is, written as provider.name."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class SourceUrlChunk(WireModel):
    """Adds a web page that the model drew on."""

    type: Literal["source-url"] = "source-url"
    """Marks the kind of chunk."""
    source_id: str
    """Identifies the source."""
    url: str
    """Address of the page."""
    title: str | None = None
    """Title of the page."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class SourceDocumentChunk(WireModel):
    """Adds a document that the model drew on."""

    type: Literal["source-document"] = "source-document"
    """Marks the kind of chunk."""
    source_id: str
    """Identifies the source."""
    media_type: str
    """IANA media type, such as image/png."""
    title: str
    """Title of the document."""
    filename: str | None = None
    """Name of the file."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class FileChunk(WireModel):
    """Adds a file that the model made."""

    type: Literal["file"] = "file"
    """Marks the kind of chunk."""
    url: str
    """Address of the file, or a data URL that holds it."""
    media_type: str
    """IANA media type, such as image/png."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class ReasoningFileChunk(WireModel):
    """Adds a file that the model made while it reasoned."""

    type: Literal["reasoning-file"] = "reasoning-file"
    """Marks the kind of chunk."""
    url: str
    """Address of the file, or a data URL that holds it."""
    media_type: str
    """IANA media type, such as image/png."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached. It replaces what earlier chunks of the part gave."""


class SteeringMessageChunk(WireModel):
    """Adds a user message that arrived between two steps."""

    type: Literal["steering-message"] = "steering-message"
    """Marks the kind of chunk."""
    id: str
    """Identifies the user message."""
    parts: list[SteeringContentUIPart]
    """What the user sent."""


class DataUIMessageChunk(WireModel):
    """Adds or replaces a part with the application's own data."""

    type: Annotated[str, starts_with("data-")]
    """data- and then the name of the data."""
    data: Any
    """The payload."""
    id: str | None = None
    """An earlier part with this type and id is replaced."""
    transient: bool | None = None
    """Whether the page sees the data once, and the message does not keep it."""
