"""What a page asks of a backend, for any async web framework."""

import asyncio
import time
from collections.abc import AsyncGenerator, Callable, Collection, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from aimessages_types import wire

from .._app import AppSchema
from .._core.errors import InvalidOptionError
from .._core.options import read_names, require_function, require_type
from .._core.shutdown import before_exit
from .._core.tasks import call_hook, spawn
from ..history import ScreenedKind
from ..history._internal import read_allowed
from ..stream import OnError
from ..stream._internal import Encoder, Reply
from ._errors import ChatError, busy, deleted, out_of_date
from ._store import ChatStore, TreeNode, journal_of
from ._store.records import ChatKey, StoredChat
from ._tools.loop import Loop
from ._turn.branches import shown_branch
from ._turn.ending import closing_of_earlier_approvals
from ._turn.intake import Plan, new_reply, plan_turn, read_reply_id, read_request
from ._turn.replay import SECONDS_BETWEEN_LOOKS, replayed
from ._turn.supervisor import SECONDS_TO_WAIT, Supervisor
from ._turn.types import ReplyEnd, ReplyFunction, Settings, Turn

_SECONDS_TO_OVERTAKE = 0.5
_SECONDS_TO_REPLAY = 30


@dataclass
class _Sending:
    """A posted request, and what one try at its turn leaves for the next."""

    key: ChatKey
    body: wire.ChatRequest
    user: object
    deadline: float = field(default_factory=lambda: time.monotonic() + SECONDS_TO_WAIT)
    reply_id: str | None = None
    """Set once the application has admitted the request."""
    may_be_saved: bool = False
    """Whether a write has been tried, whose answer may have been lost."""


class ChatService:
    """Runs the turns of stored chats. A request that is refused raises ChatError.

    Without `resumable`, a disconnect stops the reply. With `branching`, a message follows what its
    page shows, which need not be the current branch. `client_tools` names the tools whose results
    a page may post; those of a `tool_loop` are known already. `allow` is as for `screen_messages`.
    What a page sends and what a reply writes must fit `app`.
    `before_turn` may refuse a turn with a ChatError, or set its `message_id`. `on_end` learns how
    each reply ended. `on_error` gives the page a text for an exception.
    """

    def __init__(
        self,
        store: ChatStore,
        reply: ReplyFunction,
        *,
        resumable: bool = False,
        branching: bool = False,
        client_tools: Collection[str] = (),
        allow: Collection[ScreenedKind] = (),
        app: AppSchema | None = None,
        before_turn: Callable[[Turn], object] | None = None,
        on_end: Callable[[ReplyEnd], object] | None = None,
        on_error: OnError | None = None,
        client_version: str | int | None = None,
    ) -> None:
        require_type("store", store, ChatStore, "a ChatStore")
        require_type("reply", reply, Callable, "an async generator function")  # type: ignore[arg-type]
        require_function("reply", reply)
        require_type("app", app, AppSchema | None, "an AppSchema")
        require_function("before_turn", before_turn, may_be_async=True)
        require_function("on_end", on_end, may_be_async=True)
        require_function("on_error", on_error)
        Encoder(client_version)  # A wrong one should fail now, and not on the first request.
        named = [client_tools] if isinstance(client_tools, str) else client_tools
        page_tools = read_names("client_tools", named).union(getattr(reply, "client_tools", ()))
        self._settings = Settings(
            reply=reply,
            resumable=resumable,
            branching=branching,
            client_tools=page_tools,
            allow=read_allowed(allow),
            app=app,
            before_turn=before_turn,
            on_end=on_end,
            on_error=on_error,
            client_version=client_version,
        )
        if "system-message" in self._settings.allow:
            raise InvalidOptionError("a page may not add a system message: use `instructions`")
        if app and isinstance(reply, Loop):
            for name in sorted(
                (reply.client_tools | reply.tools.server_tools) - reply.tools.dynamic_tools
            ):
                if not app._rules.knows_tool(name):
                    raise InvalidOptionError(
                        f"app lacks the loop's tool {name!r}: add it to `tools`"
                    )
        self._store, self._journal = store, journal_of(store)
        self._turns = Supervisor(self._journal, self._settings)

    async def send(self, request: object, user: object) -> AsyncGenerator[bytes, None]:
        """Take a posted body, and return that of the response. Close it if the client leaves."""
        body = read_request(request)
        before_exit(self.aclose)
        sending = _Sending(ChatKey.of(body["id"], user), body, user)
        while True:
            began = time.monotonic()  # A try that an outage has drawn out is not the last.
            if stream := await self._try(sending):
                return stream
            if began > sending.deadline:
                raise busy()

    async def load(
        self, chat_id: str, user: object, *, limit: int | None = None, before: str | None = None
    ) -> list[wire.UIMessage]:
        """The messages for a page to start from. The options are those of `ChatStore.load`."""
        if before is not None:  # No reply runs in an earlier message.
            return await self._store.load(chat_id, owner=user, limit=limit, before=before)
        page = partial(self._journal.read_page, limit=limit, before=None)
        read = partial(self._turns.settled, page, ChatKey.of(chat_id, user), user)
        chat, deadline = await read(), time.monotonic() + _SECONDS_TO_OVERTAKE
        # A reload stops such a reply, and can ask for it before that stop is saved.
        while chat and chat.head.is_running and not self._settings.resumable:
            if time.monotonic() > deadline:
                break
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            chat = await read()
        return chat.messages if chat else []

    async def resume(self, chat_id: str, user: object) -> AsyncGenerator[bytes, None] | None:
        """The body of a reply that runs or has just ended, or None for the status 204."""
        chat = await self._turns.settled(self._journal.read_reply, ChatKey.of(chat_id, user), user)
        if not (chat and chat.head.turn and self._settings.resumable):
            return None
        is_recent = chat.head.is_running or chat.head.silence < _SECONDS_TO_REPLAY
        return self._replay(chat, user) if is_recent else None

    async def stop(self, chat_id: str, user: object) -> None:
        """Stop the running reply, on whichever worker it runs, and return once it is saved."""
        chat = await self._journal.read_reply(ChatKey.of(chat_id, user))
        if chat and chat.head.is_running:
            await self._turns.stop(chat.head, user)

    async def load_tree(self, chat_id: str, user: object) -> list[TreeNode]:
        """The messages of all branches, as `ChatStore.load_tree` gives them."""
        key = ChatKey.of(chat_id, user)
        await self._turns.settled(self._journal.read_reply, key, user)
        return await self._store.load_tree(key.id, owner=key.owner)

    async def switch_branch(
        self, chat_id: str, message_id: str, user: object
    ) -> list[wire.UIMessage]:
        """Make the branch through a message current, and stop a reply that runs on another."""
        require_type("message_id", message_id, str, "a string")
        key = ChatKey.of(chat_id, user)
        deadline = time.monotonic() + SECONDS_TO_WAIT
        while True:
            try:
                return await self._journal.switch(key, message_id)
            except ChatError as error:
                if error.code != "busy" or time.monotonic() > deadline:
                    raise
            await self.stop(chat_id, user)  # Another turn may begin before the next try.

    async def aclose(self) -> None:
        """Save this worker's replies as interrupted, and wait a little for tools that still run."""
        await self._turns.aclose()
        await self._store.aclose()

    async def _try(self, sending: _Sending) -> AsyncGenerator[bytes, None] | None:
        """The response, or None if another turn was in the way and the chat must be read again."""
        key, body, user = sending.key, sending.body, sending.user
        chat = await self._turns.settled(self._journal.read, key, user)
        shown = chat and await shown_branch(chat, body, self._settings.branching, self._journal)
        if (plan := plan_turn(shown, body, self._settings)) is None:
            if chat and shown is chat and (stream := self._replay(chat, user)):
                return stream
            raise out_of_date()
        # An earlier try may have stored even the new question before a deletion.
        added = [message["id"] for message in plan.messages[plan.kept :]]
        if await self._journal.has_erased(
            key, added if sending.may_be_saved else plan.brought_along
        ):
            raise deleted()
        if chat and chat.head.is_running and plan.continues and shown is chat:
            await asyncio.sleep(SECONDS_BETWEEN_LOOKS)
            return None
        if sending.reply_id is None:
            sending.reply_id = await self._admit(sending, plan)
        new = [] if plan.continues else [new_reply(sending.reply_id, chat, plan)]
        if chat and chat.head.is_running:
            await self._turns.stop(chat.head, user)
            return None
        sending.may_be_saved = True
        return await _finished(self._begin(sending, shown, plan, [*plan.messages, *new]))

    async def _admit(self, sending: _Sending, plan: Plan) -> str:
        """Ask the application, and return the id for a new reply."""
        turn = Turn(
            list(plan.messages), user=sending.user, chat_id=sending.key.id, request=sending.body
        )
        unused_id = turn.message_id
        if plan.continues:
            turn.continued, turn.message_id = plan.messages[-1], plan.messages[-1]["id"]
        if before_turn := self._settings.before_turn:
            await call_hook(before_turn, turn)
            sending.deadline = time.monotonic() + SECONDS_TO_WAIT  # The hook may have been slow.
        return unused_id if plan.continues else read_reply_id(turn.message_id)

    async def _begin(
        self, sending: _Sending, chat: StoredChat | None, plan: Plan, saved: list[wire.UIMessage]
    ) -> AsyncGenerator[bytes, None] | None:
        """Save the request and take the turn, in one write. None if another came first."""
        settings = self._settings
        reply = Reply(saved[-1:], None, settings.on_error, settings.client_version)
        reply.add({"type": "start"})
        if chat and plan.continues:
            reply.add(closing_of_earlier_approvals(chat.saved[-1], settings.client_tools))
        opening = reply.take()
        lease = await self._journal.begin(
            sending.key,
            chat,
            saved,
            kept=plan.kept,
            changed=plan.changed,
            weight=plan.weight,
            opening=opening,
        )
        if lease is None:
            return None
        continued = reply.history()[-1] if plan.continues else None
        messages = [*plan.messages[:-1], continued] if continued else plan.messages
        body = _sharing(sending.body, plan.messages)
        turn = Turn(messages, continued, lease.message_id, sending.user, lease.chat.id, body)
        if isinstance(settings.reply, Loop) and settings.client_version is None:
            turn._read_reply = lambda: reply.history()[-1]
        return await self._turns.start(turn, reply, lease).read(opening)

    def _replay(self, chat: StoredChat, user: object) -> AsyncGenerator[bytes, None] | None:
        settle = partial(self._turns.settled, self._journal.read_reply, chat.head.key, user)
        return replayed(self._journal, chat, self._settings, settle)


def _sharing(body: wire.ChatRequest, stored: list[wire.UIMessage]) -> wire.ChatRequest:
    """A running reply would otherwise hold the chat twice, and bring on more full collections."""
    if "messages" not in body:
        return body
    by_id = {message["id"]: message for message in stored}
    shared = [by_id[m["id"]] if by_id.get(m["id"]) == m else m for m in body["messages"]]
    return {**body, "messages": shared}


async def _finished(
    beginning: Coroutine[None, None, AsyncGenerator[bytes, None] | None],
) -> AsyncGenerator[bytes, None] | None:
    """Cancelled halfway, it would leave a turn that nobody runs. So that counts as a disconnect."""
    task = spawn(beginning)

    async def disconnect() -> None:
        with suppress(ChatError):
            if stream := await task:
                await stream.aclose()

    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        spawn(disconnect())
        raise
