"""LangChain's standard blocks: what they carry for a provider, and their files."""

import mimetypes
from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from aimessages_types import wire

from ..._adapters.attachments import text_of
from ..._adapters.files import File
from ..._core.fields import not_none
from ..._core.file_data import declared_media_type

Block: TypeAlias = dict[str, Any]

_PROVIDERS = {
    "anthropic": "anthropic",
    "anthropic-bedrock": "anthropic",
    "bedrock": "bedrock",
    "bedrock_converse": "bedrock",
    "google_genai": "google",
    "google_vertexai": "google",
    "openai": "openai",
}
# By provider and type of block: the key in provider metadata, and the block's own name for it.
_FIELDS = {
    ("anthropic", "reasoning"): {"signature": "signature"},
    ("bedrock", "reasoning"): {"signature": "signature"},
    ("google", "reasoning"): {"thoughtSignature": "signature"},
    ("google", "text"): {"thoughtSignature": "signature"},
    ("google", "tool_call"): {"thoughtSignature": "signature"},
    ("openai", "reasoning"): {"itemId": "id", "reasoningEncryptedContent": "encrypted_content"},
    ("openai", "text"): {"itemId": "id", "phase": "phase"},
    ("openai", "tool_call"): {"itemId": "item_id", "namespace": "namespace", "async": "async"},
}
# LangChain reads the others from a block's `extras`.
_AT_THE_TOP = ("id", "phase")

Api: TypeAlias = Literal["anthropic", "openai_chat", "openai_responses"]

_MEDIA = ("image", "audio", "video")
FILE_BLOCKS = (*_MEDIA, "file")
_PDF = "application/pdf"
_COMMON_TYPES = (_PDF, "image/jpeg", "image/png", "image/gif", "image/webp")
_CHAT_AUDIO = {"audio/wav": "audio/wav", "audio/mpeg": "audio/mp3", "audio/mp3": "audio/mp3"}
_DOCUMENT_SETTINGS = ("title", "context", "citations")


def block_metadata(block: Mapping[str, Any], model_provider: object) -> wire.ProviderMetadata:
    """Of a text, a reasoning or a call, whole or streamed. Empty if it carries nothing.

    `model_provider` is the one in the message's `response_metadata`.
    """
    if (data := redacted_data(block)) is not None:
        return {"anthropic": {"redactedData": data}}
    provider = provider_key(model_provider) or ""
    kind = "tool_call" if block["type"].endswith(("tool_call", "_chunk")) else block["type"]
    given = {**block, **(block.get("extras") or {})}
    if str(given.get("id")).startswith("lc_"):  # LangChain made it up, and no provider knows it.
        del given["id"]
    names = _FIELDS.get((provider, kind), {})
    found = {ours: given[theirs] for ours, theirs in names.items() if given.get(theirs)}
    return {provider: found} if found else {}


def redacted_data(block: Mapping[str, Any]) -> str | None:
    """Anthropic's redacted thinking has no standard block. It is reasoning with no text."""
    inner = block.get("value", {}) if block["type"] == "non_standard" else block
    return inner.get("data") if inner.get("type") == "redacted_thinking" else None


def block_fields(kind: str, options: wire.ProviderOptions, provider: str) -> Block:
    """The reverse of `block_metadata`: what a block of this type takes from a part's options."""
    own = options.get(provider, {})
    names = _FIELDS.get((provider, kind), {})
    extras = not_none(**{theirs: own.get(ours) for ours, theirs in names.items()})
    fields = {name: extras.pop(name) for name in _AT_THE_TOP if name in extras}
    return {**fields, "extras": extras} if extras else fields


def token_counts(usage_metadata: Mapping[str, Any] | None) -> dict[str, int]:
    """A message's `usage_metadata` under the names of `Usage`. Both count cached input as input."""
    usage = usage_metadata or {}
    read, written = usage.get("input_token_details") or {}, usage.get("output_token_details") or {}
    # langchain-anthropic sets the sum to 0 where it knows the writes by lifetime.
    by_lifetime = sum(count or 0 for name, count in read.items() if name.startswith("ephemeral_"))
    return not_none(
        inputTokens=usage.get("input_tokens"),
        outputTokens=usage.get("output_tokens"),
        totalTokens=usage.get("total_tokens"),
        reasoningTokens=_detail(written, "reasoning"),
        cachedInputTokens=_detail(read, "cache_read"),
        cacheWriteTokens=by_lifetime or _detail(read, "cache_creation"),
    )


def _detail(details: Mapping[str, int], name: str) -> int | None:
    """langchain-openai puts a service tier before the name, as in `flex_cache_read`."""
    return next((count for key, count in details.items() if key.endswith(name)), None)


def usage_metadata(counts: Mapping[str, Any]) -> Any:
    """The reverse of `token_counts`. None without the three sums, which LangChain requires."""
    known = {name: count for name, count in counts.items() if type(count) is int}
    if not known.keys() >= {"inputTokens", "outputTokens", "totalTokens"}:
        return None
    return {
        "input_tokens": known["inputTokens"],
        "output_tokens": known["outputTokens"],
        "total_tokens": known["totalTokens"],
        "input_token_details": not_none(
            cache_read=known.get("cachedInputTokens"), cache_creation=known.get("cacheWriteTokens")
        ),
        "output_token_details": not_none(reasoning=known.get("reasoningTokens")),
    }


def provider_key(model_provider: object) -> str | None:
    """The key in provider metadata for one of LangChain's names of a provider."""
    return _PROVIDERS.get(str(model_provider))


def provider_name(key: str) -> str:
    return {"bedrock": "bedrock_converse", "google": "google_genai"}.get(key, key)


def file_block(file: File, api: Api | None, *, from_tool: bool) -> Block:
    """Refuses a text file too, which then goes as text: langchain-openai has no block for it."""
    settings = file.options.get("anthropic", {})
    extras = not_none(**{name: settings.get(name) for name in _DOCUMENT_SETTINGS})
    if (text := text_of(file)) is not None:
        if not (text.strip() and (api == "anthropic" or (api is None and extras))):
            file.refuse("give it as text")
        extras = not_none(title=file.filename) | extras
        return {"type": "text-plain", "text": text, "mime_type": "text/plain", "extras": extras}
    if from_tool and api == "openai_chat":
        file.refuse("Chat Completions takes only text from a tool")
    kind = file.top_level_type if file.top_level_type in _MEDIA else "file"
    block = {"type": kind, **_source(file, api)}
    if kind == "file" and file.form == "base64":  # OpenAI needs a name.
        extras["filename"] = f"file{mimetypes.guess_extension(block['mime_type']) or ''}"
    extras |= not_none(
        filename=file.filename or None, detail=file.options.get("openai", {}).get("imageDetail")
    )
    return {**block, "extras": extras} if extras else block


def _source(file: File, api: Api | None) -> Block:
    is_image = file.top_level_type == "image"
    known_type = {"mime_type": file.bare_type} if file.has_subtype else {}
    if file.form == "reference":
        if is_image and api not in (None, "anthropic"):
            file.refuse("langchain-openai takes no image by its id, so give it as a data URL")
        names = [api.partition("_")[0]] if api else [*file.content, "any provider"]
        return {"file_id": file.id_at(*names), **known_type}
    if file.form == "url":
        is_fetched = is_image or (file.bare_type == _PDF and api != "openai_chat")
        if api and not (is_fetched and file.content.startswith(("http://", "https://"))):
            file.refuse_url()
        return {"url": file.content, **known_type}
    media_type = known_type.get("mime_type") or file.full_media_type()
    if not file.content:
        file.refuse("it is empty, so leave it out")
    if api == "openai_chat" and media_type in _CHAT_AUDIO:
        media_type = _CHAT_AUDIO[media_type]  # langchain-openai sends the subtype as the format.
    elif api and media_type not in _COMMON_TYPES:
        file.refuse("convert it to JPEG, PNG, GIF, WebP or PDF")
    return {"base64": file.content, "mime_type": media_type}


def file_part(block: Mapping[str, Any]) -> dict[str, Any] | None:
    """None for a block that holds no file."""
    kind, given = block["type"], {**(block.get("extras") or {}), **block}
    if kind not in (*FILE_BLOCKS, "text-plain"):
        return None
    media_type = given.get("mime_type") or declared_media_type(given.get("url") or "")
    data: dict[str, Any]
    if given.get("base64") is not None:
        data = {"type": "data", "data": given["base64"]}
    elif given.get("url"):
        data = {"type": "url", "url": given["url"]}
    elif file_id := given.get("file_id"):
        # LangChain does not say whose id it is, but the two spell theirs differently.
        owner = "anthropic" if file_id.startswith("file_") else "openai"
        data = {"type": "reference", "reference": {owner: file_id}}
    elif given.get("text") is not None:
        data, media_type = {"type": "text", "text": given["text"]}, media_type or "text/plain"
    else:
        return None
    # Without a type, LangChain's providers take a file for a PDF.
    media_type = media_type or {"file": _PDF, "text-plain": "text/plain"}.get(kind, kind)
    options = {
        "anthropic": not_none(**{name: given.get(name) for name in _DOCUMENT_SETTINGS}),
        "openai": not_none(imageDetail=given.get("detail")),
    }
    return not_none(
        type="file",
        mediaType=media_type,
        filename=given.get("filename"),
        data=data,
        providerOptions={name: found for name, found in options.items() if found} or None,
    )
