# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Literal, TypeAlias

from pydantic import Discriminator

from aimessages_types.models._base import WireModel
from aimessages_types.models._rules import without_keys
from aimessages_types.models.common import ProviderReference

BareProviderReference: TypeAlias = Annotated[dict[str, str], without_keys("type")]
"""The ids of an uploaded file, by provider name. Having no type key sets it apart from the
tagged forms.
"""


class FileDataUrl(WireModel):
    """A file given by URL."""

    type: Literal["url"] = "url"
    """Marks the kind of file data."""
    url: str
    """Address of the file, or a data URL that holds it."""
    original_url: str | None = None
    """The URL as it was written, where parsing changed it."""


class FileDataData(WireModel):
    """A file given as bytes."""

    type: Literal["data"] = "data"
    """Marks the kind of file data."""
    data: str
    """The bytes in base64."""


class FileDataReference(WireModel):
    """A file that was uploaded to providers."""

    type: Literal["reference"] = "reference"
    """Marks the kind of file data."""
    reference: ProviderReference
    """The file's ids."""


class FileDataText(WireModel):
    """A file given as text."""

    type: Literal["text"] = "text"
    """Marks the kind of file data."""
    text: str
    """The content."""


FileData: TypeAlias = Annotated[
    FileDataUrl | FileDataData | FileDataReference | FileDataText, Discriminator("type")
]
"""A file's content or its whereabouts."""


ReasoningFileData: TypeAlias = Annotated[FileDataUrl | FileDataData, Discriminator("type")]
"""A reasoning file's content or its whereabouts."""
