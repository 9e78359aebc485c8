# Written by `make generate` from schemas/. Do not edit.

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from aimessages_types.wire.common import ProviderReference

BareProviderReference: TypeAlias = dict[str, str]
"""
The ids of an uploaded file, by provider name. Having no type key sets it apart from the
tagged forms.
"""


class FileDataUrl(TypedDict):
    """A file given by URL."""

    type: Literal["url"]
    """Marks the kind of file data."""
    url: str
    """Address of the file, or a data URL that holds it."""
    originalUrl: NotRequired[str]
    """The URL as it was written, where parsing changed it."""


class FileDataData(TypedDict):
    """A file given as bytes."""

    type: Literal["data"]
    """Marks the kind of file data."""
    data: str
    """The bytes in base64."""


class FileDataReference(TypedDict):
    """A file that was uploaded to providers."""

    type: Literal["reference"]
    """Marks the kind of file data."""
    reference: ProviderReference
    """The file's ids."""


class FileDataText(TypedDict):
    """A file given as text."""

    type: Literal["text"]
    """Marks the kind of file data."""
    text: str
    """The content."""


FileData: TypeAlias = FileDataUrl | FileDataData | FileDataReference | FileDataText
"""A file's content or its whereabouts."""


ReasoningFileData: TypeAlias = FileDataUrl | FileDataData
"""A reasoning file's content or its whereabouts."""
