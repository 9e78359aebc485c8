"""What the probe has to say of a body, read as a client does: its framing, chunks and message."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import Any
from uuid import uuid4

from aimessages_types import wire

from ..._app.validation import safe_validate_ui_messages
from ..._core.errors import Issue, shorten
from ..._core.parts import is_text_part, is_tool_part, tool_name
from ..._core.states import ASKED, RESULT_STATES, STREAMING, SUCCEEDED, is_closed, is_refused
from ...history import last_assistant_message_is_complete_with_approval_responses
from ...stream import MessageAccumulator, StreamError, decode_sse
from .._io.captures import Expectations
from .._io.report import reworded

THROWS = "It throws, calls onError, and drops the rest of the reply."
_LONGEST_QUOTE = 300

_FRAMING = 'Write each chunk as "data: ", its JSON on one line, and a blank line.'
_REFUSED_LATER = "a backend that validates the history refuses the chat's next request."


@dataclass(frozen=True)
class Finding:
    what: str
    client: str
    """What a useChat client would do."""
    remedy: str
    is_fault: bool = True

    def lines(self) -> list[str]:
        kind = "Fault" if self.is_fault else "Warning"
        return [
            f"  {kind}: {self.what}",
            f"    Client: {self.client}",
            f"    Remedy: {self.remedy}",
        ]


def quoted(text: str) -> str:
    return f'"{shorten(text.strip(), _LONGEST_QUOTE)}"'


def printable(line: str) -> str:
    """A server's text must not move the cursor, start a line or turn the text around."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)


@dataclass
class Reply:
    chunk_count: int = 0
    findings: list[Finding] = field(default_factory=list)
    message: Any = None
    """What the client would send back, or None if the reply did not come to a usable end."""
    is_refused: bool = False
    """Whether the first finding is an error status or an error chunk."""


def read_reply(
    body: bytes, history: Sequence[Any], expectations: Expectations, *, until: float, is_whole: bool
) -> Reply:
    """`is_whole` is false if the transfer failed, which already explains an early end."""
    reply = Reply()
    accumulator: MessageAccumulator[Any] = MessageAccumulator(history[-1])
    steps = _Steps()
    has_finish = False
    stop = None
    try:
        for index, chunk in enumerate(decode_sse(body)):
            reply.chunk_count += 1
            accumulator.add(chunk)
            expectations.add(index, chunk)
            steps.add(chunk)
            has_finish |= chunk["type"] == "finish"
            if accumulator.error_text is not None:
                reply.is_refused = True
                stop = Finding(
                    f"chunk {index} is an error: {quoted(accumulator.error_text)}",
                    "It calls onError with this text, and drops the rest of the reply.",
                    "Look in the backend's log for the cause.",
                )
                break
            if time.monotonic() > until:
                stop = Finding(
                    f"the time limit was reached while chunk {index} was being checked",
                    "It may read the reply, but the rest is unchecked.",
                    "Raise --timeout.",
                )
                break
    except StreamError as error:
        if is_whole or error.issues[0].code not in ("cut-off", "not-sse"):
            stop = _refusal(error)
    if stop is not None:
        reply.findings.append(stop)
    elif is_whole:
        message = accumulator.message
        message["id"] = message["id"] or uuid4().hex  # As the client does.
        earlier = history[-1]["parts"] if history[-1]["role"] == "assistant" else []
        aborted = accumulator.aborted
        reply.findings += _ending(message["parts"], earlier, has_finish=has_finish, aborted=aborted)
        reply.findings += _identity(message, history)
        reply.findings += _reused_ids(message["parts"][len(earlier) :], history)
        reply.findings += _denials(message, earlier)
        if steps.lacks_start or _continues_step(message["parts"], earlier):
            reply.findings.append(_NO_STEP)
        if invalid := safe_validate_ui_messages([message]).error:
            reply.findings += map(_invalid_message, invalid.issues)
        else:
            reply.message = message
    reply.findings += _unmet(expectations)
    return reply


def _refusal(error: StreamError) -> Finding:
    what, issue = reworded(str(error)), error.issues[0]
    match issue.code:
        case "not-sse":
            return Finding(what, "It shows no reply, and no error.", _FRAMING)
        case "cut-off":
            client = "It shows the events that were whole, and no error."
            return Finding(what, client, f"{_FRAMING} End with a finish chunk and data: [DONE].")
        case "not-json" if issue.message.startswith("not UTF-8"):
            client = "It shows a replacement character for each wrong byte."
            return Finding(what, client, "Encode the stream as UTF-8.")
        case "not-json" if "blank line" in issue.message:
            client = "It takes these lines for one event, and throws on it or never sees it end."
            return Finding(what, client, _FRAMING)
        case "not-json" if issue.message.startswith(("a number", "an integer")):
            client = "It reads the number as Infinity, and sends it back as null."
            return Finding(what, client, "Send such a number as a string.")
        case "not-json":
            return Finding(what, THROWS, _FRAMING)
        case "out-of-order":
            return Finding(
                what, THROWS, "Send the chunk that opens a part first, with the same id."
            )
        case _:
            remedy = "Correct the chunk: `aimessages schema ui-message-chunk` prints its schema."
            return Finding(what, THROWS, remedy)


def _ending(
    parts: list[Any], earlier: list[Any], *, has_finish: bool, aborted: bool
) -> Iterator[Finding]:
    """`earlier` has the parts of the message that the reply continues."""
    if aborted:
        yield Finding(
            "the backend aborted the reply",
            "It shows the reply so far, and no error.",
            "Send abort only when the user has stopped the reply.",
        )
        return
    written = {at for at, part in enumerate(parts) if earlier[at : at + 1] != [part]}
    if all(_is_blank(parts[at]) for at in written):
        yield Finding(
            "the reply has no content",
            "It shows an empty reply, or none.",
            "Send the answer as text-start, text-delta and text-end, or send an error chunk.",
        )
    # An empty text keeps a client from posting by itself while a provider's call awaits approval.
    is_held = any(part.get("providerExecuted") and part.get("state") == ASKED for part in parts)
    for index, part in enumerate(parts):
        if is_held and part["type"] == "text" and not part["text"]:
            continue
        # A stream can finish an earlier call, but not an earlier text.
        if (index in written or is_tool_part(part)) and (finding := _unfinished(index, part)):
            yield finding
    if not has_finish:
        yield Finding(
            "the stream has no finish chunk",
            "It shows the reply, but onFinish gets no finish reason.",
            "Send a finish chunk before [DONE].",
            is_fault=False,
        )


def _is_blank(part: Any) -> bool:
    if part["type"] in ("text", "reasoning"):
        return not part["text"].strip()
    return bool(part["type"] == "step-start")


def _unfinished(index: int, part: Any) -> Finding | None:
    kind, state = part["type"], part.get("state")
    if kind in ("text", "reasoning") and state == "streaming":
        return Finding(
            f"part {index}, the {kind} {quoted(part['text'])}, never ends",
            'It keeps the part in the state "streaming" for good.',
            f"Send one {kind}-end for each {kind}-start, with the same id.",
        )
    if not is_tool_part(part) or is_closed(part) or state == ASKED or is_refused(part):
        return None
    call = f"part {index}, the call of {quoted(tool_name(part))},"
    if state == STREAMING:
        return Finding(
            f"{call} never gets its whole input",
            "It shows the call as loading for good, and never runs onToolCall.",
            "Send tool-input-available or tool-input-error for it.",
        )
    if state == SUCCEEDED:
        return Finding(
            f"{call} has only a preliminary output",
            "It shows that output as unfinished for good.",
            "Send a last tool-output-available without preliminary.",
        )
    return Finding(
        f"{call} has no output",
        "It shows the call as running until its own code adds an output.",
        "Unless the client runs this tool, send its output, its error or its denial.",
        is_fault=False,
    )


def _identity(message: Any, history: Sequence[Any]) -> Iterator[Finding]:
    what = f"the reply has the id {quoted(message['id'])}"
    if history[-1]["role"] == "assistant":
        if message["id"] != history[-1]["id"]:
            yield Finding(
                f"{what}, but continues the message {quoted(history[-1]['id'])}",
                "It shows the earlier parts twice.",
                "Put the continued message's id in the start chunk, or leave messageId out.",
            )
    elif any(earlier["id"] == message["id"] for earlier in history):
        yield Finding(
            f"{what}, which an earlier message has too",
            "It overwrites that message with this reply.",
            "Put a new messageId in the start chunk of each reply.",
        )


def _reused_ids(
    added: list[wire.UIMessagePart], history: Sequence[wire.UIMessage]
) -> Iterator[Finding]:
    """Ids may repeat between the steps of one reply, where a chunk means the latest call."""
    others = history[:-1] if history[-1]["role"] == "assistant" else history
    taken = {part["toolCallId"] for each in others for part in each["parts"] if is_tool_part(part)}
    for part in added:
        if is_tool_part(part) and part["toolCallId"] in taken:
            yield Finding(
                f"the call id {quoted(part['toolCallId'])} is that of a call in an earlier reply",
                "It shows both calls, but what finds a call by its id can take the wrong one, "
                "and a provider may refuse the history.",
                "Give every call an id of its own, such as a random one.",
            )


def _denials(message: wire.UIMessage, earlier: list[wire.UIMessagePart]) -> Iterator[Finding]:
    remedy = "Do not run a denied call, and send tool-output-denied for it."
    for before, now in zip(earlier, message["parts"], strict=False):
        if not (is_tool_part(before) and is_refused(before) and is_tool_part(now)):
            continue
        call = f"the denied call of {quoted(tool_name(now))}"
        if now["state"] in RESULT_STATES:
            yield Finding(f"{call} got a result", "It shows the call as if it had run.", remedy)
        elif is_refused(now):
            loops = last_assistant_message_is_complete_with_approval_responses([message])
            client = (
                "With sendAutomaticallyWhen, it posts the denial again and again."
                if loops
                else "It never shows the call as denied."
            )
            yield Finding(f"{call} is never closed", client, remedy, is_fault=loops)


_NO_STEP = Finding(
    "the reply goes on after a call's result or denial without a start-step",
    "It keeps both in one step, so the model later reads the answer before the result. "
    "With sendAutomaticallyWhen, it may post the reply again and again.",
    "Send start-step before the chunks of each model call.",
)


class _Steps:
    """Finds a last step whose text begins after a result of the backend's own tool.

    A quick tool can also end while its model call still writes. But then another step
    follows, or the reply ends for its tool calls.
    """

    def __init__(self) -> None:
        self.lacks_start = False
        self._has_result = False
        self._of_provider: set[str] = set()
        self._late_texts: set[str] = set()

    def add(self, chunk: Any) -> None:
        if chunk.get("providerExecuted") and isinstance(chunk.get("toolCallId"), str):
            self._of_provider.add(chunk["toolCallId"])
        match chunk["type"]:
            case "start-step" | "reset-step":
                self.lacks_start = self._has_result = False
                self._late_texts.clear()
            case "tool-output-available" | "tool-output-error" if not chunk.get("preliminary"):
                self._has_result |= chunk["toolCallId"] not in self._of_provider
            case "text-start" if self._has_result:
                self._late_texts.add(chunk["id"])
            case "text-delta" if chunk["id"] in self._late_texts and chunk["delta"].strip():
                self.lacks_start = True
            case "finish" if chunk.get("finishReason") == "tool-calls":
                self.lacks_start = False


def _continues_step(parts: list[wire.UIMessagePart], earlier: list[wire.UIMessagePart]) -> bool:
    """Whether a continued reply writes into the step whose calls the client has answered."""
    has_call = False
    for index, part in enumerate(parts):
        if part["type"] == "step-start":
            has_call = False
        elif index < len(earlier):
            has_call |= is_tool_part(part) and not part.get("providerExecuted")
        elif has_call and (is_tool_part(part) or (is_text_part(part) and not _is_blank(part))):
            return True
    return False


def _invalid_message(issue: Issue) -> Finding:
    return Finding(
        f"in the resulting message, {replace(issue, path=issue.path.removeprefix('/0'))}",
        f"It shows the reply, but {_REFUSED_LATER}",
        "Send a call's chunks in order: its input, any approval, and then one result.",
    )


def _unmet(expectations: Expectations) -> Iterator[Finding]:
    for issue in expectations.of_client:
        remedy = "Upgrade the client, or adapt the stream. In Python, pass client_version."
        yield Finding(str(issue), THROWS, remedy)
    for issue in expectations.of_app:
        yield Finding(
            str(issue),
            f"It throws if it checks this schema. If not, {_REFUSED_LATER}",
            "Send what the app declares, or change the app.",
        )
