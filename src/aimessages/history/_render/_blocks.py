"""What a reader sees of a chat, in either format. No string here is escaped yet."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

Tone: TypeAlias = Literal["good", "bad", "waiting"]


@dataclass(frozen=True)
class Prose:
    markdown: str


@dataclass(frozen=True)
class Code:
    text: str
    language: str = ""


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class Step:
    """The boundary between two model calls."""


@dataclass(frozen=True)
class Fold:
    label: str
    blocks: list["Block"]


@dataclass(frozen=True)
class Reference:
    """A file or a source."""

    name: str
    detail: str
    link: str | None = None
    image: str | None = None


@dataclass(frozen=True)
class Sources:
    references: list[Reference]


@dataclass(frozen=True)
class Call:
    name: str
    status: str
    tone: Tone
    blocks: list["Block"]


@dataclass(frozen=True)
class Turn:
    role: str
    label: str
    blocks: list["Block"]


Block: TypeAlias = Prose | Code | Note | Step | Fold | Reference | Sources | Call | Turn
