"""What an application's functions are given."""

import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeAlias

from typing_extensions import TypeVar

from aimessages_types import wire

from ..._app import AppSchema
from ...history import ScreenedKind
from ...stream import Batch, OnError

User = TypeVar("User", default=Any)
"""What the `user` dependency returns."""

Outcome: TypeAlias = Literal["completed", "stopped", "interrupted", "failed"]
"""A user stops a reply, a crash or a shutdown interrupts it, and an error fails it."""


@dataclass
class Turn(Generic[User]):
    """What a reply answers."""

    messages: list[wire.UIMessage]
    """The chat. It ends with the question, or with the reply that is continued."""
    continued: wire.UIMessage | None = None
    """The reply that goes on after an approval or a result from the page. None for a new one."""
    message_id: str = field(default_factory=lambda: secrets.token_hex(12))
    """The id of the reply."""
    user: User = None  # type: ignore[assignment]
    """What the `user` dependency returned."""
    chat_id: str = ""
    request: Mapping[str, Any] = field(default_factory=dict)
    """The posted body, with the page's own fields. It is user input."""
    _save_later: Callable[[Awaitable[wire.UIMessageChunk]], object] | None = field(
        default=None, init=False, repr=False
    )
    """Takes a call's result, or a data part's last value, that comes too late for the reply."""
    _read_reply: Callable[[], wire.UIMessage] | None = field(default=None, init=False, repr=False)
    """Gives the reply so far. Only for a loop whose chunks reach the page as they are."""


@dataclass(frozen=True)
class ReplyEnd(Generic[User]):
    """How a reply ended. It is saved by now."""

    chat_id: str
    user: User
    message: wire.UIMessage
    outcome: Outcome
    finish_reason: wire.FinishReason | None
    """The model's, if the reply completed and gave one."""
    usage: dict[str, Any] = field(default_factory=dict)
    """This request's token counts, under the keys of `metadata.usage`."""
    error: Exception | str | None = None
    """Why the reply failed: the exception, or the provider's own text. It is not masked."""


ReplyFunction: TypeAlias = Callable[[Turn], AsyncIterator[Batch]]
"""An async generator of the reply's chunks, such as `tool_loop` makes."""


@dataclass(frozen=True)
class Settings:
    reply: ReplyFunction
    resumable: bool
    branching: bool
    client_tools: frozenset[str]
    allow: frozenset[ScreenedKind]
    app: AppSchema | None
    before_turn: Callable[[Turn], object] | None
    on_end: Callable[[ReplyEnd], object] | None
    on_error: OnError | None
    client_version: str | int | None
