"""Sorts the pieces of streamed tool calls into calls, however a server labels them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Any

from ..._json.text import is_json_text


@dataclass(slots=True)
class Call:
    call_id: str
    given_id: str | None
    name: str = ""
    """Empty until the server has named the tool."""
    pieces: list[str] = field(default_factory=list)
    signatures: dict[str, Any] = field(default_factory=dict)
    opening: dict[str, Any] | None = None
    """The first piece of a call that is not a function's."""

    @property
    def arguments(self) -> str:
        return "".join(self.pieces)

    def as_item(self) -> dict[str, Any]:
        """A call that has an `opening`, as it would have come in one piece."""
        item = {key: value for key, value in (self.opening or {}).items() if key != "index"}
        key = body_key(item)
        if self.pieces:
            item[key] = {**item.get(key, {}), text_key(key): self.arguments}
        return item

    def has_whole_arguments(self) -> bool:
        return is_json_text(self.arguments)


def body_key(piece: Mapping[str, Any]) -> str:
    """Where a piece has its name and arguments. Only a call's first piece states the type."""
    keys = ("function", "custom", piece.get("type"))
    return next((str(key) for key in keys if piece.get(key or "")), "function")


def text_key(body: str) -> str:
    return "input" if body == "custom" else "arguments"


class Calls:
    """OpenAI gives each call an id and an index. Other servers omit, repeat or change either."""

    def __init__(self) -> None:
        self.by_id: dict[str, Call] = {}
        self._latest: dict[tuple[str | None, int | None], Call] = {}
        """By id and index together, by either alone, and by neither."""

    def owner(self, call_id: str | None, index: int | None, name: str | None, piece: str) -> Call:
        """The call that a piece belongs to, which may be a new one."""
        call = self._latest.get((call_id, index)) or self._latest.get((None, index))
        if index is None and call_id:
            call = self._latest.get((call_id, None), None if name else call)
        elif call is None and call_id and not name:
            call = self._latest.get((call_id, None))
        if call is None or (name and _starts_another(call, call_id, name, piece)):
            is_usable = call_id and call_id not in self.by_id
            own_id = str(call_id) if is_usable else f"call_{token_urlsafe(12)}"
            call = self.by_id[own_id] = Call(own_id, call_id)
        for labels in ((call_id, index), (call_id, None), (None, index), (None, None)):
            self._latest[labels] = call
        return call


def _starts_another(call: Call, call_id: str | None, name: str, piece: str) -> bool:
    """Some servers repeat the name with every piece, so a name alone starts nothing."""
    if not call.name:
        return False
    if name != call.name:
        return True
    opens = piece.lstrip().startswith("{")
    if call_id and call_id != call.given_id:
        return opens or (not piece.strip() and call.has_whole_arguments())
    return opens and call.has_whole_arguments()
