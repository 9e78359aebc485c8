# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Discriminator

from aimessages_types.models._base import WireModel
from aimessages_types.models._rules import starts_with
from aimessages_types.models.common import Citation, ProviderMetadata, ProviderReference

StreamingState: TypeAlias = Literal["streaming", "done"]
"""Whether a text is still arriving."""


class TextUIPart(WireModel):
    """Text from the user, the system or the model."""

    type: Literal["text"] = "text"
    """Marks the kind of part."""
    text: str
    """The text."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""
    citations: list[Citation] | None = None
    """The sources behind spans of the text."""
    state: StreamingState | None = None
    """Whether more text is to come."""


class StepStartUIPart(WireModel):
    """Opens a step: one model call within a reply."""

    type: Literal["step-start"] = "step-start"
    """Marks the kind of part."""


class ReasoningUIPart(WireModel):
    """The model's reasoning."""

    type: Literal["reasoning"] = "reasoning"
    """Marks the kind of part."""
    text: str
    """The reasoning. Empty when the provider keeps it in its metadata."""
    id: str | None = None
    """The id that the reasoning had in its stream."""
    state: StreamingState | None = None
    """Whether more text is to come."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class DataUIPart(WireModel):
    """The application's own data."""

    type: Annotated[str, starts_with("data-")]
    """data- and then the name of the data."""
    data: Any
    """The payload."""
    id: str | None = None
    """Lets a later chunk replace this part."""


class FileUIPart(WireModel):
    """A file that the user attached or the model made."""

    type: Literal["file"] = "file"
    """Marks the kind of part."""
    media_type: str
    """IANA media type, such as image/png."""
    url: str
    """Address of the file, or a data URL that holds it."""
    filename: str | None = None
    """Name of the file."""
    provider_reference: ProviderReference | None = None
    """The file's ids at providers. Conversion prefers them to the URL."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class ReasoningFileUIPart(WireModel):
    """A file that the model made while it reasoned."""

    type: Literal["reasoning-file"] = "reasoning-file"
    """Marks the kind of part."""
    media_type: str
    """IANA media type, such as image/png."""
    url: str
    """Address of the file, or a data URL that holds it."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class SourceUrlUIPart(WireModel):
    """A web page that the model drew on."""

    type: Literal["source-url"] = "source-url"
    """Marks the kind of part."""
    source_id: str
    """Identifies the source."""
    url: str
    """Address of the page."""
    title: str | None = None
    """Title of the page."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class SourceDocumentUIPart(WireModel):
    """A document that the model drew on."""

    type: Literal["source-document"] = "source-document"
    """Marks the kind of part."""
    source_id: str
    """Identifies the source."""
    media_type: str
    """IANA media type, such as image/png."""
    title: str
    """Title of the document."""
    filename: str | None = None
    """Name of the file."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class CustomContentUIPart(WireModel):
    """Content that only one provider understands."""

    type: Literal["custom"] = "custom"
    """Marks the kind of part."""
    kind: str
    """What it is, written as provider.name."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class SteeringTextUIPart(WireModel):
    """Text in a steering message, where the SDK checks neither state nor citations."""

    type: Literal["text"] = "text"
    """Marks the kind of part."""
    text: str
    """The text."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


SteeringContentUIPart: TypeAlias = Annotated[SteeringTextUIPart | FileUIPart, Discriminator("type")]
"""One piece of a steering message."""


class SteeringMessageUIPart(WireModel):
    """A user message that arrived between two steps of a reply."""

    type: Literal["steering-message"] = "steering-message"
    """Marks the kind of part."""
    id: str
    """Identifies the user message."""
    parts: list[SteeringContentUIPart]
    """What the user sent."""
