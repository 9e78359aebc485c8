"""Decides what a request comes to, given the stored chat. It does no I/O."""

from dataclasses import dataclass, field
from typing import Any

from aimessages_types import wire

from ..._core.boundary import as_json
from ..._core.errors import InvalidJSONError, Issue, MessageValidationError
from ..._core.options import wrong_option
from ..._core.parts import is_tool_part
from ..._core.states import ANSWERED, DENIED, is_closed
from ..._core.validation import find_issues
from ..._json.extent import (
    DEEPEST_MESSAGE,
    MAX_REQUEST_VALUES,
    excess_of_request,
    extent_of,
    is_deeper,
    too_deep,
)
from ..._json.text import MAX_DOCUMENT_BYTES, parse_json
from ...history import (
    MergeError,
    last_assistant_message_is_complete_with_tool_calls,
    screen_messages,
)
from ...history._internal import merge_valid, same_in_browser
from .._errors import ChatError, busy, chat_full, out_of_date, refused, too_large
from .._store.records import StoredChat, is_key
from .._store.tables import LONGEST_KEY
from .contract import require_fit
from .ending import BROKEN, mark_of
from .types import Settings

# The model reads this.
_TOO_LATE = "The approval came after the chat had gone on, so the call was not run."

# Each turn and each load handles the whole chat, while the worker's other replies wait.
MAX_CHAT_VALUES = 2 * MAX_REQUEST_VALUES
MAX_CHAT_CHARACTERS = MAX_DOCUMENT_BYTES
MAX_CHAT_MESSAGES = 20_000


@dataclass
class Plan:
    """A turn to begin."""

    messages: list[wire.UIMessage]
    kept: int
    """How many stored messages stay in their rows. The other rows are cut."""
    continues: bool
    changed: list[int] = field(default_factory=list)
    """The positions of the kept messages that the page's answers have changed."""
    weight: int = 0
    """The chat's, with the new messages."""
    brought_along: list[str] = field(default_factory=list)
    """The ids of the questions that the store lacks, apart from one that is being asked now."""


def read_request(request: object) -> wire.ChatRequest:
    """Takes the posted bytes, or what they were parsed to."""
    given = as_json(request)
    if issue := excess_of_request(given):
        raise too_large(issue) if issue.code == "too-large" else refused([issue])
    try:
        body: wire.ChatRequest = (
            parse_json(given) if isinstance(given, bytes | bytearray) else given
        )
    except InvalidJSONError as error:
        raise refused([Issue("", "not-json", str(error))]) from None
    if issues := find_issues("chat-request", body):
        raise refused(issues)
    # Among `messages` it lies one level deeper, and a page may post it there next.
    if is_deeper(body.get("message"), DEEPEST_MESSAGE):
        raise refused([too_deep(DEEPEST_MESSAGE, "/message")])
    return body


def plan_turn(
    chat: StoredChat | None, request: wire.ChatRequest, settings: Settings
) -> Plan | None:
    """None if the request repeats a question whose reply is the last message. Raises ChatError."""
    stored = chat.messages if chat else []
    _require_last_reply_named(request, stored)
    body = _without_outdated(request, stored, set(chat.tree.versions if chat else ()))
    try:
        merged = merge_valid(stored, body, settings.client_tools)
    except MergeError as error:
        raise refused(error.issues) from None
    messages, codes = merged.messages, {change.code for change in merged.changes}
    kept = len(stored) - len(merged.set_aside) - ("message-edited" in codes)
    _screen(messages[kept:], settings)
    plan = Plan(messages, kept, continues=False)
    last_sent = posted_messages(body)[-1]
    is_new = body.get("trigger") != "regenerate-message" and "messageId" not in body
    taken = {message["id"] for message in messages[kept : -1 if is_new else None]}
    plan.brought_along = sorted(taken - {message["id"] for message in stored})
    if chat and kept == len(messages) and body.get("trigger") != "regenerate-message":
        if last_sent["role"] != "user":
            if (last_sent["id"], last_sent["role"]) != (stored[-1]["id"], "assistant"):
                raise out_of_date()
            plan.continues = True
            if not _is_changed(stored[-1], messages[-1]):
                _require_unanswered(chat, last_sent)
            elif not chat.head.is_running and _progress(messages[-1]) != _progress(last_sent):
                raise out_of_date()  # The stream would only add to a copy that lacks something.
        elif merged.set_aside and _is_answered(chat, merged.set_aside):
            return None
    plan.changed = [n for n in range(kept) if _is_changed(stored[n], messages[n])]
    for n in plan.changed:
        if not (plan.continues and n == kept - 1):
            messages[n] = _with_late_answers_closed(stored[n], messages[n])
    _require_room(request["id"], chat, plan)
    if settings.app:
        for n in (*plan.changed, *range(kept, len(messages))):
            require_fit(settings.app, messages[n], stored[n] if n < kept else None)
    return plan


def read_reply_id(chosen: str) -> str:
    if not is_key(chosen):
        expected = f"a string of 1 to {LONGEST_KEY} ordinary characters"
        raise wrong_option("turn.message_id", expected, chosen)
    return chosen


def new_reply(reply_id: str, chat: StoredChat | None, plan: Plan) -> wire.UIMessage:
    """Only a reply's id tells two branches apart, so no branch may have it."""
    if (chat and reply_id in chat.tree.versions) or any(m["id"] == reply_id for m in plan.messages):
        raise ChatError(409, "exists", "The chat already has a message with the reply's id.")
    return {"id": reply_id, "role": "assistant", "parts": []}


def _require_room(chat_id: str, chat: StoredChat | None, plan: Plan) -> None:
    """Only a request is refused. A reply is saved whole, even if it takes the chat past a limit."""
    added = plan.messages[plan.kept :]
    if (
        len(chat.tree.nodes if chat else ()) + len(added) > MAX_CHAT_MESSAGES
    ):  # Cut ones are read too.
        raise chat_full(chat_id, f"{MAX_CHAT_MESSAGES} messages")
    new = extent_of(added, MAX_CHAT_VALUES)
    changed = extent_of([plan.messages[n] for n in plan.changed], MAX_CHAT_VALUES)
    # JSON has no more values or characters than its text is long, so few chats need a walk.
    length = chat.length if chat else 0
    if (
        length + new.values + changed.values > MAX_CHAT_VALUES
        or length + new.characters + changed.characters > MAX_CHAT_CHARACTERS
    ):
        extent = extent_of(plan.messages, MAX_CHAT_VALUES)
        if extent.values > MAX_CHAT_VALUES:
            raise chat_full(chat_id, f"{MAX_CHAT_VALUES} values")
        if extent.characters > MAX_CHAT_CHARACTERS:
            raise chat_full(chat_id, f"{MAX_CHAT_CHARACTERS} characters")
    share = new.characters + new.values * MAX_CHAT_CHARACTERS // MAX_CHAT_VALUES
    plan.weight = share + (chat.head.weight if chat else 0)
    if plan.weight > 2 * MAX_CHAT_CHARACTERS:  # The tree and an export read every branch.
        raise chat_full(chat_id, "the questions on all its branches")


def _without_outdated(
    body: wire.ChatRequest, stored: list[wire.UIMessage], all_ids: set[str]
) -> wire.ChatRequest:
    """A page may hold a reply that failed and was cut, or one that was never saved."""
    known = {message["id"] for message in stored}
    gone = all_ids - known
    *earlier, last = posted_messages(body)
    if last["id"] in gone or (last["role"] == "assistant" and last["id"] not in known):
        raise out_of_date()
    body = body.copy()
    if body.get("messageId") in gone:
        del body["messageId"]
    if "messages" in body:
        current = (m for m in earlier if m["id"] in known or _may_be_new(m, gone))
        body["messages"] = [*current, last]
    return body


def posted_messages(body: wire.ChatRequest) -> list[wire.UIMessage]:
    return body["messages"] if "messages" in body else [body["message"]]


def _may_be_new(message: wire.UIMessage, gone: set[str]) -> bool:
    return message["role"] != "assistant" and message["id"] not in gone


def _screen(taken: list[wire.UIMessage], settings: Settings) -> None:
    if taken:
        try:
            screen_messages(taken, allow=settings.allow)
        except MessageValidationError as error:
            issue = error.issues[0]
            raise ChatError(422, issue.code, issue.message) from None


def _require_last_reply_named(body: wire.ChatRequest, stored: list[wire.UIMessage]) -> None:
    """A page writes the response into the reply that it names, and only the last can go on."""
    sent, named = posted_messages(body), body.get("messageId")
    if body.get("trigger") == "regenerate-message" or named in (None, sent[-1]["id"]):
        return
    if any(m["id"] == named and m["role"] == "assistant" for m in [*sent, *stored]):
        raise out_of_date()


def _require_unanswered(chat: StoredChat, sent: wire.UIMessage) -> None:
    """With no new answer, a reply goes on only if the page has all of it and it is unfinished."""
    if chat.head.is_running:
        raise busy()
    reply = chat.messages[-1]
    # Going on with a completed turn would undo its limit of steps.
    is_unfinished = _is_broken(chat)
    if not (chat.head.turn or is_unfinished):  # The chat may have been imported.
        is_unfinished = last_assistant_message_is_complete_with_tool_calls([reply]) or any(
            is_tool_part(part) and part["state"] == ANSWERED for part in reply["parts"]
        )
    if not (is_unfinished and same_in_browser(reply["parts"], sent["parts"])):
        raise out_of_date()


def _progress(reply: wire.UIMessage) -> list[bool]:
    return [is_tool_part(part) and is_closed(part) for part in reply["parts"]]


def _is_answered(chat: StoredChat, later: list[wire.UIMessage]) -> bool:
    """A question that is sent again gets a new reply only in place of a broken one."""
    if len(later) > 1 or later[0]["role"] != "assistant":
        raise out_of_date()
    return chat.head.is_running or not _is_broken(chat)


def _is_broken(chat: StoredChat) -> bool:
    """After a switch or an import, only its mark says how the last reply ended."""
    return (chat.head.outcome if chat.head.turn else mark_of(chat.messages[-1])) in BROKEN


def _is_changed(stored: wire.UIMessage, merged: wire.UIMessage) -> bool:
    """Merging shares every part that it leaves alone."""
    if stored is merged:
        return False
    return any(old is not new for old, new in zip(stored["parts"], merged["parts"], strict=True))


def _with_late_answers_closed(stored: wire.UIMessage, merged: wire.UIMessage) -> wire.UIMessage:
    """No turn will run these calls, so none may be stored as approved."""
    parts = list(merged["parts"])
    for n, (old, new) in enumerate(zip(stored["parts"], parts, strict=True)):
        if old is not new and is_tool_part(new) and new["state"] == ANSWERED:
            approval: wire.DeniedApproval = {**new["approval"], "approved": False}
            if new["approval"]["approved"]:
                approval["reason"] = _TOO_LATE
            denied: Any = {**new, "state": DENIED, "approval": approval}  # Either kind of call.
            parts[n] = denied
    return {**merged, "parts": parts}
