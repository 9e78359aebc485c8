"""Applies a useChat request to the stored chat, believing only what a user may say."""

from collections.abc import Collection, Sequence
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from aimessages_types import wire

from ..._core.boundary import as_json, is_model, read_field
from ..._core.errors import InvalidOptionError
from ..._core.options import read_names
from ..._core.parts import is_data_part, is_text_part, is_tool_part
from ..._core.validation import find_issues
from .._shared import Change, HistoryResult, in_given_class, unique_ids, valid_chat
from .calls import SETTLED, MergeError, ReplyMerger, match_ids, refuse
from .compare import (
    has_other_text,
    is_equal,
    resent_or_edited,
    same_in_browser,
    says_something_else,
)

_Message = TypeVar("_Message")


def merge_request(
    stored: Sequence[_Message], request: object, *, client_tools: Collection[str] = ()
) -> HistoryResult[_Message]:
    """Return the stored chat with what the request may add to it, or raise MergeError.

    It takes new and edited user messages, a regeneration, answers to open approvals, and results
    of the tools that `client_tools` names. In all else the stored copy wins. Messages that an edit
    or a regeneration cuts off are in `set_aside`.
    """
    if isinstance(client_tools, str):
        raise InvalidOptionError("client_tools must be a collection of names, not one string")
    history, body = valid_chat(stored), as_json(request)
    if issues := find_issues("chat-request", body):
        raise MergeError(issues)
    merge = _Merge(history, body, read_names("client_tools", client_tools))
    result = merge.run()
    given = stored
    if not stored and is_model(request):
        given = read_field(request, "messages") or [read_field(request, "message")]

    def as_given(messages: wire.UIMessages) -> list[Any]:
        return in_given_class(messages, given, lambda n: merge.path_of(messages[n]), MergeError)

    return HistoryResult(as_given(result.messages), result.changes, as_given(result.set_aside))


def merge_valid(
    stored: wire.UIMessages, body: wire.ChatRequest, client_tools: frozenset[str]
) -> HistoryResult[wire.UIMessage]:
    """`merge_request` for JSON that has been validated already."""
    return _Merge(stored, body, client_tools).run()


class Sent(NamedTuple):
    message: wire.UIMessage
    path: str
    position: int | None
    """Where the stored chat has this message."""


class _Merge:
    def __init__(
        self, stored: wire.UIMessages, body: wire.ChatRequest, client_tools: frozenset[str]
    ) -> None:
        self.stored = stored
        self.sent = sent_messages(stored, body)
        self.named_id = body.get("messageId")
        self.named = named_position(stored, self.sent, self.named_id)
        self.edits = False
        self.regenerates = body.get("trigger") == "regenerate-message"
        self.messages = list(stored)
        self.changes: list[Change] = []
        self.replies = ReplyMerger(client_tools, self.changes)

    @cached_property
    def call_ids(self) -> set[str]:
        return {p["toolCallId"] for m in self.stored for p in m["parts"] if is_tool_part(p)}

    def path_of(self, message: wire.UIMessage) -> str:
        return {sent.message["id"]: sent.path for sent in self.sent}.get(message["id"], "")

    def run(self) -> HistoryResult[wire.UIMessage]:
        last_known = max((n for n, s in enumerate(self.sent) if s.position is not None), default=-1)
        added: dict[str, wire.UIMessage] = {}
        for n, sent in enumerate(self.sent):
            if sent.position is not None:
                self._known(sent, sent.position)
            elif n > last_known and sent.message["role"] == "user":
                self._add(sent, added)
            else:
                self._leave_out(sent)
        end = self._end_of_kept()
        self._require_intent_to_cut(self.stored[end:])
        self.changes += [
            Change(f"/{n}", "message-removed", "An edit or a regeneration cut this message off.")
            for n in range(end, len(self.stored))
        ]
        messages = [*self.messages[:end], *added.values()]
        if not messages:
            refuse("", "nothing-to-answer", "the request leaves the chat without a message")
        return HistoryResult(messages, self.changes, self.stored[end:])

    def _known(self, sent: Sent, position: int) -> None:
        ours, theirs, is_last = self.messages[position], sent.message, sent is self.sent[-1]
        is_subject = is_last or position == self.named
        if not is_subject and is_equal(ours, theirs):
            return  # There is nothing to take from it.
        if ours["role"] != theirs["role"]:
            message = f"the stored message of this id has the role {ours['role']}"
            refuse(f"{sent.path}/role", "changed-role", message)
        theirs = {**theirs, "id": ours["id"]}  # A repair may have replaced the page's.
        if same_in_browser(ours, theirs):
            return
        # Many pages edit by changing the text in place and then calling regenerate().
        may_edit = is_last and (not self.regenerates or has_other_text(ours, theirs))
        if ours["role"] == "user" and may_edit:
            edited = resent_or_edited(ours, theirs)
            if not same_in_browser(ours, edited):
                _require_user_content(sent)
                self.messages[position], self.edits = edited, says_something_else(ours, theirs)
                self.changes.append(Change(sent.path, "message-edited", "Took the edited message."))
                return
        if ours["role"] == "assistant":
            submitted = is_subject and not self.regenerates
            ours = self.replies.merge(ours, theirs, sent.path, submitted=submitted)
            self.messages[position] = ours
        if not same_in_browser(ours, theirs):
            message = "The page's copy differs from the stored message, which was kept."
            self.changes.append(Change(sent.path, "stored-copy-kept", message))

    def _require_intent_to_cut(self, cut_off: wire.UIMessages) -> None:
        """A late retry, or regenerate() in an old tab, ends early only because it knows no more."""
        if self.named_id is None and not self.edits and any(m["role"] == "user" for m in cut_off):
            message = "the chat has gone on since this page loaded it: reload the page"
            refuse(self.sent[-1].path, "out-of-date", message)

    def _add(self, sent: Sent, added: dict[str, wire.UIMessage]) -> None:
        _require_user_content(sent)
        if sent.message["id"] in added:
            refuse(f"{sent.path}/id", "duplicate-id", "an earlier message has this id")
        added[sent.message["id"]] = sent.message
        self.changes.append(Change(sent.path, "message-added", "Took the new user message."))

    def _leave_out(self, sent: Sent) -> None:
        """A page can still hold a message that a repair has since removed as empty."""
        role, parts = sent.message["role"], sent.message["parts"]
        if role == "system":
            refuse(sent.path, "system-message", "a page may not add a system message")
        # A reply without an id cannot be found again in a page that sends only its latest messages.
        is_named = sent.message["id"] or sent is self.sent[-1]
        if role == "assistant" and is_named and any(map(self._says_something, parts)):
            refuse(sent.path, "invented-assistant-message", "the stored chat has no such reply")
        message = "Left out a message that the stored chat does not have."
        self.changes.append(Change(sent.path, "message-ignored", message))

    def _says_something(self, part: wire.UIMessagePart) -> bool:
        if is_text_part(part):
            return bool(part["text"].strip())
        if is_tool_part(part):
            return part["state"] in SETTLED and part["toolCallId"] not in self.call_ids
        return part["type"] in ("file", "steering-message")

    def _end_of_kept(self) -> int:
        """How many stored messages stay. Those that the page merely lacks all do."""
        last = self.sent[-1]
        is_users = last.message["role"] == "user"
        named = self.named
        if last.position is not None:
            # With messageId on a reply, the page answers an approval there, and edits nothing.
            continues = named is not None and self.stored[named]["role"] == "assistant"
            cuts = self.regenerates or (is_users and not continues)
            return last.position + 1 if cuts else len(self.stored)
        replaced_role = "assistant" if self.regenerates else "user"
        if named is not None and is_users and self.stored[named]["role"] == replaced_role:
            return named
        return len(self.stored)


def _require_user_content(sent: Sent) -> None:
    """The schema lets any role hold any part, even an approved tool call."""
    for n, part in enumerate(sent.message["parts"]):
        if part["type"] not in ("text", "file") and not is_data_part(part):
            message = "a user message may hold only text, files and data parts"
            refuse(f"{sent.path}/parts/{n}", "not-user-content", message)


def sent_messages(stored: wire.UIMessages, body: wire.ChatRequest) -> list[Sent]:
    """Either side may hold the empty or repeated ids that a repair has replaced in the other."""
    stored_ids = [message["id"] for message in stored]
    repaired = {key: n for n, key in enumerate(unique_ids(stored)) if key != stored_ids[n]}
    if "messages" not in body:
        return [Sent(body["message"], "/message", _single(stored, repaired, body["message"]))]
    messages = body["messages"]
    positions = {key: n for n, key in enumerate(stored_ids)} | repaired
    sent, sent_ids = [], [message["id"] for message in messages]
    matches = match_ids(stored_ids, sent_ids) if repaired else map(positions.get, sent_ids)
    for n, (key, position) in enumerate(zip(unique_ids(messages), matches, strict=True)):
        if position is None or key != sent_ids[n]:
            position = positions.get(key, position)
        sent.append(Sent(messages[n], f"/messages/{n}", position))
    *earlier, last = sent
    # Read as an edit, a reused id would cut off the chat.
    reused = last.position is not None and any(s.position == last.position for s in earlier)
    if reused and last.message["role"] == "user":
        refuse(f"{last.path}/id", "duplicate-id", "an earlier message has this id")
    return sent


def named_position(stored: wire.UIMessages, sent: list[Sent], named_id: str | None) -> int | None:
    held = (s.position for s in sent if s.message["id"] == named_id and s.position is not None)
    return next(held, next((n for n, m in enumerate(stored) if m["id"] == named_id), None))


def _single(
    stored: wire.UIMessages, repaired: dict[str, int], message: wire.UIMessage
) -> int | None:
    positions = {each["id"]: n for n, each in enumerate(stored)} | repaired
    latest = max((n for n, m in enumerate(stored) if m["role"] == message["role"]), default=0)
    as_repaired = unique_ids([*stored[:latest], message])[-1]
    return positions.get(as_repaired, positions.get(message["id"]))
