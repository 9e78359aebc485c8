"""Bedrock's provider options, which the SDK files under two names, and its files and call ids."""

import re
import string
import struct
from collections import Counter
from collections.abc import Mapping
from typing import Any, Protocol, TypeAlias, TypeVar

from aimessages_types import wire

from ..._adapters.attachments import Attachments, text_of
from ..._adapters.files import OFFICE, File
from ..._adapters.notices import refuse
from ..._adapters.prompt import JAVASCRIPT_SPACE
from ..._core.errors import Path
from ..._core.issues import describe_value
from .._shared.passes import Written

Block: TypeAlias = dict[str, Any]
_Value = TypeVar("_Value")

NAMES = ("amazonBedrock", "bedrock")
_FORMATS = {
    "image": {f"image/{name}": name for name in ("png", "jpeg", "gif", "webp")},
    "video": {
        **{f"video/{name}": name for name in ("mp4", "webm", "mpeg", "mpg", "wmv")},
        "video/3gpp": "three_gp",
        "video/quicktime": "mov",
        "video/x-flv": "flv",
        "video/x-matroska": "mkv",
        "video/x-ms-wmv": "wmv",
    },
    "audio": {
        **{f"audio/{name}": name for name in ("mp3", "opus", "wav", "aac", "flac", "ogg", "webm")},
        **{f"audio/{name}": name for name in ("mp4", "mpeg", "x-aac", "m4a", "pcm")},
        "audio/x-wav": "wav",
        "audio/x-m4a": "m4a",
    },
    "document": {
        "application/pdf": "pdf",
        "text/plain": "txt",
        "text/markdown": "md",
        "text/html": "html",
        "text/csv": "csv",
        "application/msword": "doc",
        "application/vnd.ms-excel": "xls",
        f"{OFFICE}.wordprocessingml.document": "docx",
        f"{OFFICE}.spreadsheetml.sheet": "xlsx",
    },
}
_MOST_IN_A_MESSAGE = {"image": 20, "document": 5}
_MEGABYTES = {"image": 3.75, "document": 4.5, "video": 18.75}  # A video may be 25 MB as base64.
_LONGEST_SIDE = 8000
_LONGEST_NAME = 200
_SPACES = re.compile(f"[{JAVASCRIPT_SPACE}]+")
_NOT_IN_NAMES = re.compile(r"[^A-Za-z0-9 ()\[\]-]")
_BASE_62 = string.digits + string.ascii_uppercase + string.ascii_lowercase
_MISTRAL_ID_LENGTH = 9


class HasOptions(Protocol):
    options: wire.ProviderOptions
    path: Path


def option(holder: HasOptions, key: str, kind: type[_Value]) -> _Value | None:
    """As in the SDK, the first name that is present hides the other."""
    for name in NAMES:
        if name in holder.options:
            return _checked(holder, name, key, kind)
    return None


def cache_point(holder: HasOptions) -> list[Written]:
    """The block, if any, that follows a marked part or message. Either name may hold the mark."""
    for name in NAMES:
        if name in holder.options and holder.options[name].get("cachePoint"):
            point = _checked(holder, name, "cachePoint", dict)
            return [Written({"cachePoint": point}, holder.path, "cache")]
    return []


def has_cache_point(options: wire.ProviderOptions) -> bool:
    return any(options.get(name, {}).get("cachePoint") for name in NAMES)


def as_metadata(**fields: str) -> wire.ProviderMetadata:
    return {name: dict(fields) for name in NAMES}


def _checked(holder: HasOptions, name: str, key: str, kind: type[_Value]) -> _Value | None:
    given: Mapping[str, Any] = holder.options[name]
    value = given.get(key)
    if value is not None and not isinstance(value, kind):
        message = f"{key} must be a {kind.__name__}, not {describe_value(value)}"
        refuse((*holder.path, "providerOptions", name, key), "invalid-option", message)
    return value


class FileBlocks:
    """Writes the files of one request, in which no two documents may share a name."""

    def __init__(self, attachments: Attachments, *, hears: bool) -> None:
        self._attachments = attachments
        self._hears = hears
        self.in_message: Counter[str] = Counter()
        """The files of each kind since the assistant last spoke."""
        self._unnamed = 0
        self._taken: set[str] = set()
        self._copies: dict[str, int] = {}

    def write(self, file: File) -> Block:
        source = _source(file)
        kind, file_format = _kind_and_format(file)
        if kind == "audio" and not self._hears:
            file.refuse("of Bedrock's models, only Voxtral and Nova Omni are sent audio")
        if limit := self._limit_passed(file, kind, len(source.get("bytes", b""))):
            if text_of(file) is not None:
                file.refuse(limit)  # It goes as text then, and the model loses nothing.
            self._attachments.over_limit(file, limit)
        self.in_message[kind] += 1
        block: Block = {"format": file_format, "source": source}
        if kind == "document":
            block["name"] = self._name(file.filename or "")
            if (option(file, "citations", dict) or {}).get("enabled"):
                block["citations"] = {"enabled": True}
        return {kind: block}

    def _limit_passed(self, file: File, kind: str, size: int) -> str | None:
        if kind in _MEGABYTES and size > _MEGABYTES[kind] * 2**20:
            return f"Bedrock takes at most {_MEGABYTES[kind]} MB for each {kind}"
        if kind in _MOST_IN_A_MESSAGE and self.in_message[kind] >= _MOST_IN_A_MESSAGE[kind]:
            return f"Bedrock takes at most {_MOST_IN_A_MESSAGE[kind]} {kind}s in a message"
        if file.longest_side > _LONGEST_SIDE:
            return f"Bedrock takes at most {_LONGEST_SIDE} pixels a side"
        return None

    def _name(self, filename: str) -> str:
        stem = _NOT_IN_NAMES.sub("", _SPACES.sub(" ", filename.partition(".")[0]))
        stem = " ".join(stem.split())[:_LONGEST_NAME].strip()
        if not stem:
            self._unnamed += 1
            stem = f"document-{self._unnamed}"
        name = stem
        while name in self._taken:
            self._copies[stem] = self._copies.get(stem, 1) + 1
            suffix = f" ({self._copies[stem]})"
            name = stem[: _LONGEST_NAME - len(suffix)].strip() + suffix
        self._taken.add(name)
        return name


def _source(file: File) -> Block:
    if file.form == "reference":
        file.refuse("Bedrock has no file ids, so give it as a data URL or an s3:// URL")
    if file.form != "url":
        return {"bytes": file.as_bytes() or file.refuse("it is empty, so leave it out")}
    if not file.content.startswith("s3:"):
        file.refuse_url()
    return {"s3Location": {"uri": file.content}}


def _kind_and_format(file: File) -> tuple[str, str]:
    if file.form == "text" and not file.has_subtype:
        return "document", "txt"
    media_type = file.bare_type if file.has_subtype else file.full_media_type()
    if media_type == "application/vnd.ms-excel" and (file.filename or "").lower().endswith(".csv"):
        media_type = "text/csv"  # Browsers on Windows give a CSV file Excel's type.
    kind = file.top_level_type if file.top_level_type in _FORMATS else "document"
    if media_type not in _FORMATS[kind]:
        file.refuse(f"convert it to one of {', '.join(_FORMATS[kind])}")
    return kind, _FORMATS[kind][media_type]


def mistral_id(call_id: str) -> str:
    """Mistral takes nine letters and digits. The SDK gets them from FNV-1a over UTF-16 units."""
    if len(call_id) == _MISTRAL_ID_LENGTH and call_id.isascii() and call_id.isalnum():
        return call_id
    digest = 0xCBF29CE484222325
    for (unit,) in struct.iter_unpack("<H", call_id.encode("utf-16-le", "surrogatepass")):
        digest = (digest ^ unit) * 0x100000001B3 % 2**64
    places = reversed(range(_MISTRAL_ID_LENGTH))
    return "".join(_BASE_62[digest // 62**place % 62] for place in places)
