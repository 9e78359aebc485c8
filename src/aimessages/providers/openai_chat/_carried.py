"""The fields that a compatible server wants back: from its stream to metadata, and back again."""

from collections.abc import Iterable, Mapping
from typing import Any

from ..._adapters.openai.options import Item
from ..._adapters.prompt import Reasoning, Text, ToolCall
from .._shared.families import Needs
from .._shared.stream import Event, Metadata

# Not "openaiCompatible", all of which the SDK copies into its requests, for any server.
PROVIDER = "openaiChat"
BLOCK_FIELDS = ("reasoning_details", "thinking_blocks")
"""OpenRouter's and LiteLLM's."""
SIGNATURE_FIELDS = ("extra_content", "provider_specific_fields")
"""Gemini's and LiteLLM's."""
_PROSE_KEYS = ("text", "summary", "thinking")


def prose_in(blocks: Iterable[Event]) -> str:
    return "".join(block.get(key) or "" for block in blocks for key in _PROSE_KEYS)


def join_blocks(blocks: list[Item], pieces: Iterable[Event]) -> None:
    """A signature covers a whole block, so the pieces of a stream must become one again."""
    for piece in pieces:
        if not blocks or not _continues(blocks[-1], piece):
            blocks.append(dict(piece))
            continue
        block = blocks[-1]
        for key, value in piece.items():
            if key not in _PROSE_KEYS or not all(
                isinstance(v, str) for v in (value, block.get(key))
            ):
                block[key] = block.get(key) or value
            elif not (piece.get("signature") and value == block[key]):  # Some repeat it all there.
                block[key] += value


def _continues(block: Event, piece: Event) -> bool:
    if block.get("signature") or "data" in block or "data" in piece:
        return False
    return all(piece.get(key) in (None, block.get(key)) for key in ("type", "index", "id"))


def signatures_in(delta: Event) -> Item:
    """LiteLLM's field also mirrors much that is read elsewhere."""
    found = {"extra_content": delta["extra_content"]} if delta.get("extra_content") else {}
    fields = delta.get("provider_specific_fields") or {}
    if signatures := {key: value for key, value in fields.items() if "signature" in key and value}:
        found["provider_specific_fields"] = signatures
    return found


def call_metadata(fields: Item) -> Metadata:
    """Gemini's signature also goes where its native API looks for it."""
    metadata = {PROVIDER: fields} if fields else None
    signature = (fields.get("extra_content", {}).get("google") or {}).get("thought_signature")
    signature = signature or fields.get("provider_specific_fields", {}).get("thought_signature")
    if metadata and signature:
        metadata["google"] = {"thoughtSignature": signature}
    return metadata


def call_fields(call: ToolCall, needs: Needs) -> Item:
    kept = call.options.get(PROVIDER, {})
    signature = call.options.get("google", {}).get("thoughtSignature")
    if fields := {name: kept[name] for name in SIGNATURE_FIELDS if name in kept}:
        return fields if needs.takes_fields_of("gemini" if signature else None) else {}
    return signed(signature) if signature and needs.google_signatures else {}


def signed(signature: object) -> Item:
    return {"extra_content": {"google": {"thought_signature": signature}}}


def kept_for(part: Reasoning | Text, needs: Needs) -> Mapping[str, Any]:
    kept = part.options.get(PROVIDER)
    return kept if kept and needs.takes_fields_of(kept.get("model")) else {}


def message_fields(all_kept: list[Mapping[str, Any]]) -> Item:
    """Only known names, since metadata may have come from a page."""
    fields = {name: kept[name] for kept in all_kept for name in SIGNATURE_FIELDS if name in kept}
    for name in BLOCK_FIELDS:
        blocks: list[Item] = []
        for kept in all_kept:
            if isinstance(pieces := kept.get(name), list):
                join_blocks(blocks, (piece for piece in pieces if isinstance(piece, dict)))
        if whole := [block for block in blocks if not _lacks_signature(block)]:
            fields[name] = whole
    return fields


def _lacks_signature(block: Item) -> bool:
    """Claude refuses the thinking of a reply that ended before the signature came."""
    is_claudes = block.get("type") == "reasoning.text" and "anthropic" in str(block.get("format"))
    return (is_claudes or block.get("type") == "thinking") and not block.get("signature")
