"""The types of OpenAI's options, and what Chat Completions and Responses have in common."""

from collections.abc import Mapping
from typing import Any, Literal, TypeAlias

from aimessages_types import wire

from ..._json.javascript import stringify
from ..notices import refuse
from ..prompt import Part, Text, ToolResult

Item: TypeAlias = dict[str, Any]
SystemRole: TypeAlias = Literal["system", "developer"]
ReasoningField: TypeAlias = Literal["reasoning_content", "reasoning"]
ToolFiles: TypeAlias = Literal["json", "attach"]

IMAGE_TYPES = ("image/png", "image/jpeg", "image/jpg", "image/gif", "image/webp")


def openai_options(options: wire.ProviderOptions) -> Mapping[str, Any]:
    return options.get("openai", {})


def cache_breakpoint(*candidates: wire.ProviderOptions) -> dict[str, Any]:
    """The field that marks the end of a cached prefix, from the first options that ask for it."""
    for options in candidates:
        if options and (marker := openai_options(options).get("promptCacheBreakpoint")) is not None:
            return {"prompt_cache_breakpoint": marker}
    return {}


def text_part(kind: str, part: Text) -> dict[str, Any]:
    written = {"type": kind, "text": part.text}
    return written | cache_breakpoint(part.options) if part.options else written


def marked_text(kind: str, text: str, *options: wire.ProviderOptions) -> str | list[dict[str, Any]]:
    """The text alone, or in a part of this kind: only a part can carry a cache breakpoint."""
    marker = cache_breakpoint(*options) if any(options) else None
    return [{"type": kind, "text": text, **marker}] if marker else text


def result_text(result: ToolResult) -> str:
    """Any result but content. OpenAI has no flag for a failed tool, so the text says it."""
    if result.kind in ("error-text", "error-json"):
        return stringify({"error": result.value})
    return result.as_text()


def string_option(part: Part, name: str) -> str | None:
    value = part.options["openai"].get(name) if "openai" in part.options else None
    if value is not None and not isinstance(value, str):
        path = (*part.path, "providerOptions", "openai", name)
        refuse(path, "invalid-option", f"{name} must be a string: correct it or remove it")
    return value
