"""What a turn knows of a stored chat."""

import math
import unicodedata
from dataclasses import dataclass, field
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple
from uuid import UUID

from aimessages_types import wire

from ..._core.boundary import read_field
from ..._core.options import require_type, wrong_option
from ..._core.parts import is_text_part
from ..._core.surrogates import well_formed
from ..._core.validation import find_issues
from ..._json.extent import DEEPEST_MESSAGE, is_deeper
from ..._json.text import dumps, parse_json
from ...history import repair
from ...stream import accumulate
from .._errors import ChatError
from .tables import LONGEST_KEY
from .tree import Tree

LEASE_SECONDS = 10
"""A turn that has been silent for this long may have died."""

_VALIDITY_RULES = ("null-field", "call-state", "empty-message")
_LONGEST_TITLE = 80
LONGEST_SET_TITLE = 500


class ChatKey(NamedTuple):
    """Taken once from the user, which may be an object that expires with its request."""

    id: str
    owner: str

    @classmethod
    def of(cls, chat_id: str, owner: object) -> "ChatKey":
        key = owner_key(owner)
        if not is_key(chat_id):
            sentence = f"A chat's id must be a text of 1 to {LONGEST_KEY} ordinary characters."
            raise ChatError(422, "invalid-id", sentence)
        return cls(chat_id, key)

    def hash_with(self, message_id: str) -> str:
        return sha256(dumps([*self, message_id]).encode()).hexdigest()[:32]


class Head(NamedTuple):
    """A chat's own row, and the time at which it was read."""

    id: str
    owner: str
    title: str
    created_at: float
    updated_at: float
    revision: str
    """Changes whenever a message or the current branch does. Empty until the first write."""
    turn: str
    """Names the latest turn, whose reply is the last message. Empty if there is no such turn."""
    outcome: str | None
    """How that turn ended, or None while it runs."""
    logged: int
    """The number of that turn's rows of events."""
    stop_asked: bool
    alive_at: float
    """That turn's latest sign of life, or its end."""
    is_titled: bool
    """Whether the application has set the title. Otherwise it follows the first question."""
    fallback: int | None
    """The leaf that is current again if that turn ends early with nothing to show."""
    weight: int
    """What the user's messages on all branches cost to read."""
    now: float

    @property
    def key(self) -> ChatKey:
        return ChatKey(self.id, self.owner)

    @property
    def is_running(self) -> bool:
        return self.outcome is None

    @property
    def silence(self) -> float:
        return self.now - self.alive_at

    @property
    def is_overdue(self) -> bool:
        return self.is_running and self.silence > LEASE_SECONDS

    def runs(self, turn: str) -> bool:
        return self.is_running and self.turn == turn

    def without_turn(self) -> "Head":
        """For a branch whose last message is not the latest turn's."""
        return self._replace(turn="", outcome="completed", fallback=None)

    def titled_by(self, messages: list[wire.UIMessage]) -> "Head":
        return self if self.is_titled else self._replace(title=title_of(messages))

    def with_title(self, title: str, messages: list[wire.UIMessage]) -> "Head":
        """An empty one stands for the automatic title."""
        return self._replace(title=title, is_titled=bool(title)).titled_by(messages)


@dataclass
class StoredChat:
    """One branch of a chat, which is the current one when it is read."""

    head: Head
    seqs: list[int] = field(default_factory=list)
    saved: list[wire.UIMessage] = field(default_factory=list)
    """The messages as their rows have them. A running reply is as it was before its turn."""
    tree: Tree = field(default_factory=Tree)
    cut: dict[int, wire.UIMessage] = field(default_factory=dict)
    """The messages of the other branches, if they were read. An imported one may be invalid."""
    log: list[wire.UIMessageChunk] = field(default_factory=list)
    """The chunks of the running turn."""
    data: str = "{}"
    """The application's JSON, if the whole tree was read."""
    length: float = math.inf
    """That of the JSON text from which the messages were read, if it is known."""

    @cached_property
    def positions(self) -> dict[str, int]:
        """Where each id last stands."""
        return {message["id"]: n for n, message in enumerate(self.saved)}

    @cached_property
    def messages(self) -> list[wire.UIMessage]:
        if not self.log:
            return self.saved
        return [*self.saved[:-1], storable(accumulate(self.log, self.saved[-1]))]


@dataclass
class Lease:
    """A worker's right to write one reply, until another ends its turn."""

    chat: ChatKey
    turn: str
    seq: int
    message_id: str
    fallback: int | None


class LogPlace(NamedTuple):
    chat_id: str
    turn: str
    n: int


def owner_key(owner: object) -> str:
    key = owner if isinstance(owner, str | int | UUID) else read_field(owner, "id")
    if isinstance(key, bool) or not (isinstance(key, str | int | UUID) and is_key(str(key))):
        raise wrong_option(
            "the owner", "a short string, an integer, a UUID, or have such an id", key
        )
    return str(key)


def is_key(text: object) -> bool:
    if not isinstance(text, str) or not 0 < len(text) <= LONGEST_KEY:
        return False
    return "\0" not in text and well_formed(text) == text


def title_of(messages: list[wire.UIMessage]) -> str:
    parts = (part for message in messages if message["role"] == "user" for part in message["parts"])
    text = next((part["text"] for part in parts if is_text_part(part)), "")
    words = text[: 10 * _LONGEST_TITLE].replace("\0", " ").split()
    return well_formed(" ".join(words)[:_LONGEST_TITLE])


def checked_title(title: str) -> str:
    require_type("title", title, str, "a string")
    if len(title) > LONGEST_SET_TITLE:
        sentence = f"A title may have at most {LONGEST_SET_TITLE} characters."
        raise ChatError(422, "invalid-title", sentence)
    return well_formed(title).replace("\0", " ").strip()


def data_text(data: object) -> str:
    text = dumps(data, ensure_ascii=False)
    if not text.startswith("{") or is_deeper(data, DEEPEST_MESSAGE):
        raise wrong_option("data", f"a JSON object of at most {DEEPEST_MESSAGE} levels", data)
    return text


def folded(text: str) -> str:
    """Texts that differ only in case or in the form of a character come out the same."""
    plain = unicodedata.normalize("NFKC", well_formed(text).replace("\0", " ")).casefold()
    # Turkish pairs the dotted and the dotless i in another way.
    return plain.replace("i\u0307", "i").replace("\u0131", "i")


def searchable_text(message: wire.UIMessage) -> str:
    return folded("\n".join(part["text"] for part in message["parts"] if is_text_part(part)))


def is_blank(message: wire.UIMessage) -> bool:
    """Whether it is a reply with nothing to show."""
    return message["role"] == "assistant" and all(
        part["type"] == "step-start"
        or (part["type"] in ("text", "reasoning") and not part.get("text"))
        for part in message["parts"]
    )


def chunks_of(events: str) -> list[wire.UIMessageChunk]:
    """Read events that we wrote ourselves: each is one line."""
    lines = (line.removeprefix("data: ") for line in events.split("\n\n")[:-1])
    chunks: list[wire.UIMessageChunk] = parse_json(f"[{','.join(lines)}]")
    return chunks


def mended(message: object) -> wire.UIMessage | None:
    """The same object if it is valid, and None if it cannot be made so."""
    if not find_issues("ui-message", message):
        return message  # type: ignore[return-value]
    return next(iter(repair([message], rules=_VALIDITY_RULES).messages), None)


def storable(reply: wire.UIMessage) -> wire.UIMessage:
    """One bad row would block its whole chat."""
    return mended(reply) or {"id": reply["id"], "role": reply["role"], "parts": []}
