"""What each API and each family of models needs of a request. No other module reads a model's name.

Every row whose pattern is found in the name applies, and a later row overrides an earlier one.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Literal, NamedTuple

from ..._adapters.names import NameRule
from ..._adapters.stop_reasons import Api

COMBINATORS = frozenset({"allOf", "anyOf", "oneOf"})
NOT_FIELDS = COMBINATORS | {"$ref", "const", "enum", "not"}


@dataclass(frozen=True)
class Needs:
    """The table's columns."""

    # Calls and results
    call_ids: NameRule | None = None
    distinct_ids: Literal["chat", "step"] | None = "chat"
    hashed_ids: bool = False
    tool_names: NameRule | None = None
    joins_replies: bool = False  # Assistant messages in a row count as one.
    most_calls: int | None = None  # In one step.
    calls_need_tools: bool = False
    signed_calls: bool = False

    # The order of roles
    no_empty_user: bool = False
    no_silent_reply: bool = False
    user_first: bool = False
    user_last: bool = False
    alternates: bool = False
    no_system_after: tuple[str, ...] = ()
    no_user_after_result: bool = False
    no_system_role: bool = False

    # Reasoning
    reasons: bool = False
    always_reasons: bool = False
    reasoning_leads: bool = False  # It opens its message, and does not end it.
    reasoning_in_each_step: bool = False
    no_signed_reasoning: bool = False

    # Tools on offer. A schema always needs the type "object" at its root.
    no_tools: bool = False
    tools_without_reasoning: bool = False
    most_tools: int | None = None
    doubtful_tools: int | None = None  # More than these give only a warning.
    not_at_root: frozenset[str] = frozenset()
    draft_2020: bool = False
    refuses_invalid: bool = False  # A schema that is valid in no draft is known to fail.
    properties_and_items: bool = False  # The root has `properties`, and every array `items`.
    plain_patterns: bool = False  # No `propertyNames`, lookaround or Unicode property.
    argument_names: NameRule | None = None

    # What one API's encoder asks
    no_cache: bool = False
    hears: bool = False
    nova_tools: bool = False
    fetches_urls: bool = False
    files_in_results: bool = False
    served_by_openai: bool = False  # It has custom calls, and limits on images and names.
    google_signatures: bool = False
    no_extra_fields: bool = False
    lineages: frozenset[str] = frozenset()  # Not a column: `needs_of` reads them off the name.

    def takes_fields_of(self, author: object) -> bool:
        """Whether the extra fields that the model `author` wrote may be this server's own.

        Gateways have aliases, so they are held back only where both names tell otherwise.
        """
        if self.no_extra_fields:
            return False
        theirs = _lineages(author) if isinstance(author, str) else None
        return not (theirs and self.lineages and theirs.isdisjoint(self.lineages))


class Family(NamedTuple):
    name: str
    pattern: str
    needs: dict[str, Any]
    """Fields of `Needs`."""


_PLAIN = "a-zA-Z0-9_-"
_PLAIN_NAMES = NameRule(_PLAIN, 64)
_MISTRAL_NAME = r"(mi[sx]|minis|magis|codes|devs|pix|vox)tral"
_LINEAGES = re.compile(
    rf"claude|deepseek|gemini|gemma|glm|gpt-oss|grok|kimi|llama|minimax|openai/|qwen|sonar"
    rf"|{_MISTRAL_NAME}"
)
_DATE = r"(-[-0-9]{10})?$"

# What holds for a family on every API that serves it.
_CLAUDE = {
    "refuses_invalid": True,
    "argument_names": NameRule("a-zA-Z0-9_.-", 64),
    "distinct_ids": "chat",
    "reasoning_leads": True,
}
_MISTRAL = {"distinct_ids": "chat", "no_user_after_result": True}
_CLAUDE_SCHEMAS = {"not_at_root": COMBINATORS, "draft_2020": True}
_OPENAI_SCHEMAS = {
    "not_at_root": NOT_FIELDS,
    "draft_2020": True,
    "properties_and_items": True,
    "plain_patterns": True,
}
_USER_AT_BOTH_ENDS = {"user_first": True, "user_last": True, "no_silent_reply": True}
_OPENAI_IDS = {"call_ids": NameRule(r"\s\S", 40), "tool_names": _PLAIN_NAMES}
_GEMINI_3 = ("signed_calls", "files_in_results", "user_last")
_REASONING = Family(
    "The o-series, and GPT from 5 on, but for gpt-5-chat-latest and Azure's gpt-35-turbo",
    r"^o[0-9]+(-|$)|^gpt-(?!35-)([5-9]|[1-9][0-9]+)(\.[0-9]+(-.+)?|-(?!chat).+)?$",
    {"reasons": True},
)

# fmt: off
FAMILIES: dict[Api, tuple[Family, ...]] = {
    "anthropic": (
        Family("Any model", "", {
            **_CLAUDE, **_CLAUDE_SCHEMAS, "joins_replies": True,
            "call_ids": NameRule(_PLAIN, 2**16), "tool_names": NameRule(_PLAIN, 128),
        }),
    ),
    "bedrock": (
        # An ARN may stand for Claude, so every model gets schemas that Claude takes.
        Family("Any model", "", {
            **_CLAUDE_SCHEMAS, "joins_replies": True, "calls_need_tools": True,
            "call_ids": NameRule("a-zA-Z0-9_.:-", 64), "tool_names": NameRule(_PLAIN, 64, cut=True),
        }),
        Family("An ARN", "^arn:", {"call_ids": _PLAIN_NAMES}),
        Family("Claude", r"anthropic\.", {**_CLAUDE, "call_ids": _PLAIN_NAMES}),
        Family("Mistral", r"mistral\.", {
            **_MISTRAL, "no_cache": True, "call_ids": None, "hashed_ids": True,
        }),
        Family("Llama", r"meta\.llama", {"no_user_after_result": True, "no_cache": True}),
        Family("Nova", "nova", {"nova_tools": True}),
        Family("Voxtral and Nova Omni", "voxtral|omni", {"hears": True}),
        Family("Makers without signatures", r"(amazon|meta|mistral|deepseek|openai|qwen)\.", {
            "no_signed_reasoning": True,
        }),
    ),
    "gemini": (
        Family("Any model", "", {
            "distinct_ids": None, "most_tools": 512,
            "tool_names": NameRule("a-zA-Z0-9_.:-", 128, first="a-zA-Z_"),
        }),
        Family("Gemini", "(?i)(^|[/.])gemini-", {
            **dict.fromkeys(_GEMINI_3, True), "fetches_urls": True,
        }),
        Family(
            "Gemini before 3",
            r"(?i)gemini-([12]\b|pro(-vision)?$|robotics-er-1\.5|nano-banana)",
            dict.fromkeys(_GEMINI_3, False),
        ),
        Family("Gemini 2.0", r"gemini-2\.0", {"fetches_urls": False}),
        Family("Gemini 3 that continues its text", r"(?i)gemini-3(-|\.1-|\.5-flash(?!-lite))", {
            "user_last": False,
        }),
        Family("Gemma", "(?i)^gemma-", {"no_system_role": True}),
    ),
    "openai_chat": (
        # An alias may stand for OpenAI, so every model gets schemas that OpenAI takes.
        Family("Any model", "", {**_OPENAI_SCHEMAS, "distinct_ids": "step", "no_empty_user": True}),
        Family("Claude", "(?i)claude", {
            **_CLAUDE, "call_ids": _PLAIN_NAMES, "tool_names": _PLAIN_NAMES,
        }),
        Family("DeepSeek", "(?i)deepseek", {"distinct_ids": "chat", "tool_names": _PLAIN_NAMES}),
        Family("DeepSeek that reasons", "(?i)(^|deepseek/)deepseek-(reasoner|v[4-9])", {
            "reasoning_in_each_step": True,
        }),
        Family("Gemini", "(?i)gemini", {"google_signatures": True}),
        Family("Gemini 3", r"(?i)^(models/|google/)?gemini-([3-9]|\D*latest)", {
            "signed_calls": True,
        }),
        Family("Perplexity", "(?i)^(perplexity/)?sonar", {
            **_USER_AT_BOTH_ENDS, "alternates": True,
            "no_system_after": ("user", "assistant", "tool"),
        }),
        Family("OpenAI through a gateway", "(?i)^(openai|azure)/", _OPENAI_IDS),
        Family("OpenAI", r"(?i)^(ft:)?(gpt-(?!oss)|chatgpt-|o[0-9]+\b|codex-|chat-latest)", {
            **_OPENAI_IDS, "refuses_invalid": True, "argument_names": None, "most_calls": 128,
            "doubtful_tools": 128, "served_by_openai": True, "no_extra_fields": True,
        }),
        _REASONING,
        Family(
            "GPT that takes tools only with reasoning off",
            rf"^gpt-(5\.4(-mini|-nano)?|5\.5|5\.6(-luna|-sol|-terra)?|6-luna|6-sol|6\.1-terra){_DATE}",
            {"tools_without_reasoning": True},
        ),
        Family(
            "GPT that takes no tools, since its reasoning cannot be turned off",
            rf"^gpt-(6-astra|6\.1-sol|6\.[23]-astra|6\.2-sol){_DATE}",
            {"no_tools": True},
        ),
        Family("Mistral", f"(?i){_MISTRAL_NAME}", {
            **_MISTRAL, **_USER_AT_BOTH_ENDS, "no_system_after": ("assistant", "tool"),
            "call_ids": NameRule("a-zA-Z0-9", 9, shortest=9), "tool_names": _PLAIN_NAMES,
        }),
        # A slash or a colon shows that somebody else serves the model.
        Family("Mistral's own server", f"(?i)^(?!.*[/:]).*{_MISTRAL_NAME}", {
            "no_extra_fields": True,
        }),
    ),
    "openai_responses": (
        Family("Any model", "", {
            **_OPENAI_SCHEMAS, "refuses_invalid": True, "joins_replies": True,
            "call_ids": NameRule(r"\s\S", 64), "tool_names": NameRule(_PLAIN, 128),
        }),
        _REASONING,
        # From GPT-5.1 on, the effort can be "none", and a reply then has no reasoning.
        Family("The o-series and GPT-5", r"^o[0-9]+(-|$)|^gpt-5(-(?!chat).+)?$", {
            "always_reasons": True,
        }),
    ),
}
# fmt: on


@lru_cache(maxsize=256)
def needs_of(api: Api, model: str) -> Needs:
    fields: dict[str, Any] = {}
    for family in FAMILIES[api]:
        if re.search(family.pattern, model):
            fields |= family.needs
    return Needs(**fields, lineages=_lineages(model))


def _lineages(model: str) -> frozenset[str]:
    return frozenset(found[0] for found in _LINEAGES.finditer(model.lower()))
