"""Refuses what would let a visitor speak as the operator, or name the operator's files."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, Literal, TypeAlias, TypeVar, get_args
from urllib.parse import urlsplit

from .._core.errors import Issue, MessageValidationError, Path, pointer
from .._core.file_data import normalize_url, read_data_url
from .._core.options import read_names, require_choice, wrong_option
from ._shared import valid_chat

ScreenedKind: TypeAlias = Literal[
    "system-message", "provider-reference", "provider-metadata", "file-url"
]
"""What `screen_messages` refuses unless it is allowed. Each is also the code of its issues."""

_Messages = TypeVar("_Messages", bound=Sequence[Any])

_SENTENCES = {
    "system-message": "This chat does not accept system messages.",
    "provider-reference": (
        "This chat does not accept files that are stored at a model provider. "
        "Attach the file itself."
    ),
    "provider-metadata": "This chat does not accept provider settings in a message.",
    "file-url": "This chat accepts a file only as an attachment, or as an http or https address.",
    "invalid-url": "The address of an attached file is not valid. Attach the file again.",
}
# Gemini reads these addresses with the operator's key.
_GEMINI_FILES_HOST = "generativelanguage.googleapis.com"
# For OpenAI, the SDK sends "base64" that begins like this as the id of an uploaded file.
_OPENAI_FILE_ID = "file-"


def screen_messages(messages: _Messages, *, allow: Collection[ScreenedKind] = ()) -> _Messages:
    """Return UI messages from a page unchanged, or raise MessageValidationError.

    Refused are system messages, provider metadata in what a user writes, and in any message a
    provider's stored file or a file URL other than data:, http: and https:. The `message` of each
    such issue is a sentence that a page can show, and its `code` in `allow` lets it through.
    """
    allowed = read_allowed(allow)
    issues = [
        Issue(pointer(path), code, _SENTENCES[code])
        for index, message in enumerate(valid_chat(messages))
        for path, code in _in_message(message, index)
        if code not in allowed
    ]
    if issues:
        raise MessageValidationError(issues)
    return messages


def read_allowed(allow: object) -> frozenset[ScreenedKind]:
    if isinstance(allow, str):
        raise wrong_option("allow", "a collection of names", allow)
    allowed = read_names("allow", allow)
    for kind in allowed:
        require_choice("each of allow", kind, get_args(ScreenedKind))
    return frozenset(kind for kind in get_args(ScreenedKind) if kind in allowed)


def _in_message(message: Any, index: int) -> Iterator[tuple[Path, str]]:
    if message["role"] == "system":
        yield (index, "role"), "system-message"
    yield from _in_parts(message, (index,), is_reply=message["role"] == "assistant")


def _in_parts(holder: Any, path: Path, *, is_reply: bool) -> Iterator[tuple[Path, str]]:
    for index, part in enumerate(holder["parts"]):
        place = (*path, "parts", index)
        # A reply needs its metadata, such as the signatures of its reasoning, to be sent again.
        if not is_reply and part.get("providerMetadata"):
            yield (*place, "providerMetadata"), "provider-metadata"
        if part["type"] == "steering-message":
            yield from _in_parts(part, place, is_reply=False)
        elif part["type"] in ("file", "reasoning-file"):
            if has_reference := "providerReference" in part:
                yield (*place, "providerReference"), "provider-reference"
            code = _fault_of_url(part["url"])
            # Beside a reference, the URL is often a mere placeholder.
            if code and not (has_reference and code == "invalid-url"):
                yield (*place, "url"), code


def _fault_of_url(url: str) -> str | None:
    """Judges the URL as it is after parsing, which is what a provider gets."""
    try:
        href = normalize_url(url)
        if href.startswith(("http:", "https:")):
            host = (urlsplit(href).hostname or "").rstrip(".")
            return "provider-reference" if host == _GEMINI_FILES_HOST else None
    except ValueError:
        return "invalid-url"
    # The start of the content is enough, even if each character is written as an escape.
    inline = read_data_url(href[: href.find(",") + 1 + 3 * len(_OPENAI_FILE_ID)])
    if inline is None:
        return "file-url"
    if inline.base64 is None:
        return "invalid-url"
    return "provider-reference" if inline.base64.startswith(_OPENAI_FILE_ID) else None
