"""Reads the many spellings of a file's data, and reads and writes URLs as JavaScript does."""

import re
from base64 import b64decode, b64encode
from typing import Any, NamedTuple
from urllib.parse import quote, unquote, unquote_to_bytes

from .surrogates import well_formed

_SCHEME = re.compile(r"\s*[A-Za-z][A-Za-z0-9+.-]*:")
_DATA_URL = re.compile(r"\s*data:([^;,]*)([^,]*)(,?)", re.IGNORECASE)
_PLAIN_HTTPS = re.compile(
    r"https://(?:(?!xn--)[a-z0-9-]++\.)++[a-z]++(?:/[A-Za-z0-9_-][A-Za-z0-9_.-]*+)++"
)
_DATA_URL_START = re.compile(r"data:[a-z]")
# The only ASCII characters that parsing may remove, escape or act on in a data URL.
_SPECIAL_IN_DATA_URL = [*map(chr, range(0x20)), *" #?\x7f"]
_CACHE_SIZED = 32 * 1024


class DataUrl(NamedTuple):
    media_type: str
    """Without its parameters. Empty if the URL names none."""
    base64: str | None
    """None if the URL has no comma, and so no content."""


def tagged(data: Any) -> Any:
    """File data in the form that has a `type`: data (bare base64), url, text or reference."""
    if isinstance(data, str):
        return {"type": "url", "url": data} if has_scheme(data) else {"type": "data", "data": data}
    if "type" not in data:
        return {"type": "reference", "reference": data}
    if data["type"] == "data" and is_data_url(data["data"]):
        return {"type": "url", "url": data["data"]}
    return data


def has_scheme(text: str) -> bool:
    """Whether the text is meant as a URL. Base64 has no colon."""
    return _SCHEME.match(text, endpos=100) is not None


def is_url(text: str) -> bool:
    """Whether the text is an absolute URL that parses."""
    if ":" not in text:  # Spares the parser megabytes of base64.
        return False
    if _DATA_URL_START.match(text):  # It has no host, and nothing else can fail to parse.
        return True
    try:
        normalize_url(text)
    except ValueError:
        return False
    return True


def is_data_url(text: str) -> bool:
    return _DATA_URL.match(text, endpos=100) is not None


def declared_media_type(url: str) -> str:
    """The type that a data URL names, without reading its content. Otherwise empty."""
    return header[1] if (header := _DATA_URL.match(url)) else ""


def read_data_url(url: str) -> DataUrl | None:
    """None for any other URL. Percent-encoded content becomes base64 too."""
    if not (header := _DATA_URL.match(url)):
        return None
    media_type, parameters, comma = header.groups()
    content = url[header.end() :]
    if not comma:
        return DataUrl(media_type, None)
    if parameters.lower().endswith(";base64"):
        return DataUrl(media_type, unquote(content))
    return DataUrl(media_type, b64encode(unquote_to_bytes(well_formed(content))).decode())


def data_url(media_type: str, base64: str) -> str:
    return f"data:{quote(media_type, safe='/+*;=', errors='replace')};base64,{base64}"


def in_standard_alphabet(base64: str) -> str:
    return base64.replace("-", "+").replace("_", "/")


def decode_base64(text: str) -> bytes:
    """Takes either alphabet, line breaks and missing padding. Raises ValueError."""
    try:
        return b64decode(text, validate=True)  # The usual form needs none of the copies below.
    except ValueError:
        pass
    digits = in_standard_alphabet("".join(text.split())).rstrip("=")
    return b64decode(digits + "=" * (-len(digits) % 4), validate=True)


def normalize_url(url: str) -> str:
    """The href that `new URL(url)` gives. Raises ValueError where that would throw."""
    # Parsing would leave the URLs of most attachments as they are, after copying megabytes.
    if _PLAIN_HTTPS.fullmatch(url) or _is_plain_data_url(url):
        return url
    # Imported here because it takes as long to load as the rest of the library.
    import ada_url

    return ada_url.normalize_url(well_formed(url))


def _is_plain_data_url(url: str) -> bool:
    if not (_DATA_URL_START.match(url) and url.isascii()):
        return False
    # A search for one character is vectorized: all of these take a tenth of one pattern's time.
    for start in range(0, len(url), _CACHE_SIZED):
        block = url[start : start + _CACHE_SIZED]
        for character in _SPECIAL_IN_DATA_URL:
            if character in block:
                return False
    return True
