"""Call ids and tool names that fit an API's pattern."""

import hashlib
import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable

from .._core.issues import describe_value
from .notices import Notices
from .prompt import PromptMessage, ToolCall, ToolResult

_DIGEST_LENGTH = 9


class NameRule:
    """The characters, as the inside of a regular expression's [...], and the length of a name."""

    def __init__(
        self,
        characters: str,
        longest: int,
        *,
        shortest: int = 1,
        first: str = "",
        cut: bool = False,
    ) -> None:
        """With `cut`, a name only loses what does not fit, as in the SDK's requests to Bedrock."""
        self._cuts = cut
        pattern = f"[{first or characters}][{characters}]{{{shortest - 1},{longest - 1}}}"
        self.pattern = re.compile(pattern)
        self._forbidden = re.compile(f"[^{characters}]")
        self._longest = longest

    def fit(self, name: str) -> str:
        """The name, or else a readable likeness that a digest keeps apart from all others."""
        if self.pattern.fullmatch(name):
            return name
        if self._cuts:
            return self._forbidden.sub("", name)[: self._longest] or "_"
        digest = hashlib.sha256(name.encode(errors="surrogatepass")).hexdigest()[:_DIGEST_LENGTH]
        stem = self._forbidden.sub("_", name)[: max(self._longest - _DIGEST_LENGTH - 1, 0)]
        likeness = f"{stem}_{digest}"
        return likeness if self.pattern.fullmatch(likeness) else f"t{digest[1:]}"


def mend_calls(
    turns: list[PromptMessage],
    notices: Notices,
    *,
    ids: NameRule | None = None,
    names: NameRule | None = None,
    unique: bool = True,
) -> None:
    """Rename the application's calls, and their results with them.

    Some servers count calls from zero in every reply, which `unique` mends. A new id depends only
    on what came before it, so caches still hit as the chat grows.
    """
    taken: set[str] = set()
    copies: Counter[str] = Counter()
    waiting: defaultdict[str, deque[ToolCall]] = defaultdict(deque)
    for turn in turns:
        for part in turn.parts:
            if isinstance(part, ToolCall) and not part.provider_executed:
                given = part.call_id
                waiting[given].append(part)
                part.call_id = fitted = ids.fit(given) if ids else given
                while unique and part.call_id in taken:
                    copies[given] += 1
                    numbered = f"{given}_{copies[given] + 1}"
                    part.call_id = ids.fit(numbered) if ids else numbered
                taken.add(part.call_id)
                if part.call_id != given:
                    why = "an earlier call has" if fitted == given else "the API refuses"
                    message = f"sent as {describe_value(part.call_id)}: {why} its id"
                    notices.warn(part.path, "renamed-call", message)
                if names and (name := names.fit(part.name)) != part.name:
                    part.name = name
                    message = f"sent as {describe_value(name)}: the API refuses the tool's name"
                    notices.warn(part.path, "renamed-tool", message)
            elif turn.role == "tool" and isinstance(part, ToolResult) and waiting[part.call_id]:
                call = waiting[part.call_id].popleft()
                part.call_id, part.name = call.call_id, call.name


def are_sound(calls: list[ToolCall], ids: NameRule | None, names: NameRule | None) -> bool:
    """Whether each id is used once, and everything fits."""
    tools = {call.call_id: call.name for call in calls}
    return len(tools) == len(calls) and _all_fit(tools, ids) and _all_fit({*tools.values()}, names)


def _all_fit(names: Iterable[str], rule: NameRule | None) -> bool:
    return rule is None or all(map(rule.pattern.fullmatch, names))
