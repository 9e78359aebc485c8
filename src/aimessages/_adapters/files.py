"""One form for the many ways in which a model message holds a file."""

import base64
import mimetypes
import re
import struct
from dataclasses import dataclass
from typing import Any, Literal, NoReturn, TypeAlias, assert_never, final

from aimessages_types import wire

from .._core.errors import Path
from .._core.file_data import data_url, decode_base64, normalize_url, read_data_url, tagged
from .._core.issues import describe_value
from .notices import refuse

OFFICE = "application/vnd.openxmlformats-officedocument"

# Only the kinds that some provider takes.
_SIGNATURES = {
    media_type: re.compile(signature, re.DOTALL)
    for media_type, signature in {
        "image/png": rb"\x89PNG",
        "image/jpeg": rb"\xff\xd8",
        "image/gif": rb"GIF8[79]a",
        "image/webp": rb"RIFF....WEBP",
        "image/heic": rb"\0\0\0.ftypheic",
        "application/pdf": rb"%PDF",
        "audio/wav": rb"RIFF....WAVE",
        "audio/mpeg": rb"ID3|\xff[\xe2\xe3\xf2\xf3\xfa\xfb]",
        "audio/ogg": rb"OggS",
        "audio/flac": rb"fLaC",
        "video/mp4": rb"\0\0\0.ftyp",
        "video/webm": rb"\x1a\x45\xdf\xa3",
    }.items()
}

_FileHolder: TypeAlias = (
    wire.FilePart
    | wire.ImagePart
    | wire.ReasoningFilePart
    | wire.FileItem
    | wire.FileDataItem
    | wire.FileUrlItem
    | wire.FileIdItem
    | wire.FileReferenceItem
    | wire.ImageDataItem
    | wire.ImageUrlItem
    | wire.ImageFileIdItem
    | wire.ImageFileReferenceItem
)


@final
@dataclass(slots=True)
class File:
    """A file or image. A data URL has become base64, and an image has its true media type."""

    form: Literal["base64", "url", "text", "reference"]
    content: Any
    """A string, or for a reference the file's ids by provider name."""
    media_type: str
    """It may lack a subtype, as "image" does."""
    filename: str | None
    options: wire.ProviderOptions
    path: Path
    original_url: str | None = None
    """The URL as it was written, where parsing changed it."""
    is_reasoning: bool = False

    @property
    def top_level_type(self) -> str:
        return self.media_type.partition("/")[0]

    @property
    def bare_type(self) -> str:
        """In lower case, and without parameters such as a charset."""
        return self.media_type.partition(";")[0].strip().lower()

    @property
    def has_subtype(self) -> bool:
        return self.media_type.partition("/")[2] not in ("", "*")

    @property
    def size(self) -> int:
        """The bytes of base64 content, without decoding it. 0 for any other form."""
        if self.form != "base64":
            return 0
        return int(len(self.content) * 3 // 4 - self.content[-2:].count("="))

    @property
    def longest_side(self) -> int:
        """A PNG's, in pixels, since screenshots are what grows too long. 0 for any other file."""
        try:
            header = decode_base64(self.content[:32]) if self.form == "base64" else b""
        except ValueError:
            return 0
        is_png = len(header) == 24 and header[12:16] == b"IHDR"
        return int(max(struct.unpack(">II", header[16:]))) if is_png else 0

    def full_media_type(self) -> str:
        if self.has_subtype:
            return self.media_type
        found = _sniff(self.content, self.top_level_type) if self.form == "base64" else None
        return found or self.refuse("give its full media type, such as image/png")

    def id_at(self, *provider_names: str) -> str:
        """The id in a reference, under the first of the names that it has."""
        ids = [self.content[name] for name in provider_names if name in self.content]
        if not ids:
            self.refuse(f"its reference has no id under {provider_names[0]}, so upload it there")
        return str(ids[0])

    def as_bytes(self) -> bytes:
        if self.form == "text":
            return str(self.content).encode(errors="replace")
        try:
            return decode_base64(self.content)
        except ValueError:
            self.refuse("its data is neither a URL nor base64")

    def as_base64(self) -> str:
        return self.content if self.form == "base64" else base64.b64encode(self.as_bytes()).decode()

    def as_data_url(self) -> str:
        return data_url(self.full_media_type(), self.as_base64())

    def refuse(self, remedy: str) -> NoReturn:
        kind = describe_value(self.media_type)
        refuse(self.path, "unsupported-file", f"cannot send this file of type {kind}: {remedy}")

    def refuse_url(self) -> NoReturn:
        self.refuse("the provider does not fetch it, so download it and give it as a data URL")


def read_file(part: _FileHolder, path: Path, provider: str) -> File:
    """Read any part or tool output item that holds a file, deprecated ones included."""
    media_type = "image" if part["type"].startswith("image") else "application"
    filename = None
    data: object
    match part["type"]:
        case "file" | "file-data":
            data, media_type, filename = part["data"], part["mediaType"], part.get("filename")
        case "reasoning-file" | "image-data":
            data, media_type = part["data"], part["mediaType"]
        case "image":
            data, media_type = part["image"], part.get("mediaType", media_type)
        case "file-url":
            data = {"type": "url", "url": part["url"]}
            guess = mimetypes.guess_type(re.split("[?#]", part["url"])[0])[0]
            media_type = part.get("mediaType", guess or "application/octet-stream")
        case "image-url":
            data = {"type": "url", "url": part["url"]}
        case "file-reference" | "image-file-reference":
            data = {"type": "reference", "reference": part["providerReference"]}
        case "file-id" | "image-file-id":
            ids = part["fileId"]
            data = {
                "type": "reference",
                "reference": {provider: ids} if isinstance(ids, str) else ids,
            }
        case _:
            assert_never(part)
    file = File("base64", None, media_type, filename, part.get("providerOptions", {}), path)
    file.is_reasoning = part["type"] == "reasoning-file"
    _fill(file, tagged(data))
    if file.form == "base64":
        file.media_type = _sniff(file.content, "image") or file.media_type
    return file


def _fill(file: File, data: wire.FileData) -> None:
    match data["type"]:
        case "data":
            file.content = data["data"]
        case "text":
            file.form, file.content = "text", data["text"]
        case "reference":
            file.form, file.content = "reference", data["reference"]
        case "url":
            _fill_from_url(file, data)
        case _:
            assert_never(data)


def _fill_from_url(file: File, data: wire.FileDataUrl) -> None:
    try:
        url = normalize_url(data["url"])
    except ValueError:
        file.refuse("its URL does not parse, so give an absolute URL or a data URL")
    if (inline := read_data_url(url)) is None:
        file.form, file.content = "url", url
        file.original_url = data.get("originalUrl", None if data["url"] == url else data["url"])
    elif inline.base64 is None:
        file.refuse("write its URL as data:MEDIA-TYPE;base64,CONTENT")
    else:
        file.content, file.media_type = inline.base64, inline.media_type or file.media_type


def _sniff(content: str, top_level_type: str) -> str | None:
    try:
        start = decode_base64(content[:24])
    except ValueError:
        return None
    for media_type, signature in _SIGNATURES.items():
        if media_type.startswith(f"{top_level_type}/") and signature.match(start):
            return media_type
    return None
