# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Any, Literal, TypeAlias

from pydantic import Discriminator, Field

from aimessages_types.models._base import WireModel
from aimessages_types.models._rules import integer

JSONObject: TypeAlias = dict[str, Any]
"""An object with any keys and values."""


ProviderMetadata: TypeAlias = dict[str, JSONObject]
"""What providers attached to a value, by provider name."""


class UrlSource(WireModel):
    """A web page that the model drew on."""

    type: Literal["source"] = "source"
    """Marks the kind of part."""
    source_type: Literal["url"] = "url"
    """Marks the kind of source."""
    id: str
    """Identifies the source."""
    url: str
    """Address of the page."""
    title: str | None = None
    """Title of the page."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


class DocumentSource(WireModel):
    """A document that the model drew on."""

    type: Literal["source"] = "source"
    """Marks the kind of part."""
    source_type: Literal["document"] = "document"
    """Marks the kind of source."""
    id: str
    """Identifies the source."""
    media_type: str
    """IANA media type, such as image/png."""
    title: str
    """Title of the document."""
    filename: str | None = None
    """Name of the file."""
    provider_metadata: ProviderMetadata | None = None
    """What the provider attached to this part."""


Source: TypeAlias = Annotated[UrlSource | DocumentSource, Discriminator("source_type")]
"""Something that the model drew on."""


TextOffset: TypeAlias = Annotated[int, Field(ge=0, le=9007199254740991), integer]
"""A position in a text, within the integers that JavaScript holds exactly."""


class Citation(WireModel):
    """Ties a span of text to its source."""

    source: Source
    """What is cited."""
    start_index: TextOffset | None = None
    """Where the span starts."""
    end_index: TextOffset | None = None
    """Where the span ends."""
    cited_text: str | None = None
    """The passage of the source that is cited."""


InputEncoding: TypeAlias = Literal["json", "text"]
"""Whether streamed tool input is JSON, the default, or free text."""


ProviderReference: TypeAlias = dict[str, str]
"""The ids of an uploaded file, by provider name."""


ProviderOptions: TypeAlias = ProviderMetadata
"""Settings for providers, by provider name. Conversion fills them from provider metadata."""
