# Written by `make generate` from schemas/. Do not edit.

from typing import Any, Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

JSONObject: TypeAlias = dict[str, Any]
"""An object with any keys and values."""


ProviderMetadata: TypeAlias = dict[str, JSONObject]
"""What providers attached to a value, by provider name."""


class UrlSource(TypedDict):
    """A web page that the model drew on."""

    type: Literal["source"]
    """Marks the kind of part."""
    sourceType: Literal["url"]
    """Marks the kind of source."""
    id: str
    """Identifies the source."""
    url: str
    """Address of the page."""
    title: NotRequired[str]
    """Title of the page."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


class DocumentSource(TypedDict):
    """A document that the model drew on."""

    type: Literal["source"]
    """Marks the kind of part."""
    sourceType: Literal["document"]
    """Marks the kind of source."""
    id: str
    """Identifies the source."""
    mediaType: str
    """IANA media type, such as image/png."""
    title: str
    """Title of the document."""
    filename: NotRequired[str]
    """Name of the file."""
    providerMetadata: NotRequired[ProviderMetadata]
    """What the provider attached to this part."""


Source: TypeAlias = UrlSource | DocumentSource
"""Something that the model drew on."""


TextOffset: TypeAlias = int
"""A position in a text, within the integers that JavaScript holds exactly."""


class Citation(TypedDict):
    """Ties a span of text to its source."""

    source: Source
    """What is cited."""
    startIndex: NotRequired[TextOffset]
    """Where the span starts."""
    endIndex: NotRequired[TextOffset]
    """Where the span ends."""
    citedText: NotRequired[str]
    """The passage of the source that is cited."""


InputEncoding: TypeAlias = Literal["json", "text"]
"""Whether streamed tool input is JSON, the default, or free text."""


ProviderReference: TypeAlias = dict[str, str]
"""The ids of an uploaded file, by provider name."""


ProviderOptions: TypeAlias = ProviderMetadata
"""Settings for providers, by provider name. Conversion fills them from provider metadata."""
