"""Judges the routes that load, resume and stop a chat, against what the client was sent."""

from aimessages_types import wire

from ..._app.validation import safe_validate_ui_messages
from ..._core.errors import AIMessagesError
from ..._core.parts import is_text_part, is_tool_part
from ..._json.text import loads
from .exchange import Response
from .findings import Finding, Reply, quoted

_LOAD = "Answer GET {id} with the chat's messages, as a JSON list."


def route_fault(response: Response, remedy: str) -> list[Finding]:
    if response.status is None or response.status in range(200, 300):
        return [] if response.failure is None else [response.failure]
    body = quoted(response.body.decode(errors="replace"))
    what = f"the status is {response.status}, with the body {body}"
    return [Finding(what, "Its request fails.", remedy)]


def load_findings(response: Response, shown: list[wire.UIMessage]) -> list[Finding]:
    if faults := route_fault(response, _LOAD):
        return faults
    try:
        stored = loads(bytes(response.body))
        if stored != [] and (invalid := safe_validate_ui_messages(stored).error):
            raise invalid
    except AIMessagesError as error:
        what = f"the body is not a list of messages: {quoted(str(error))}"
        return [Finding(what, "It cannot show the chat after a reload.", _LOAD)]
    client = "After a reload, it shows another chat than before."
    # A store may hold older messages, or refuse those that the first request brought along.
    if list(map(_content, stored[-2:])) != list(map(_content, shown[-2:])):
        what = "the stored chat does not end with the last question and its regenerated reply"
        remedy = "Save a reply before its stream ends, in place of the one that it regenerates."
        return [Finding(what, client, remedy)]
    if stored[-1]["id"] != shown[-1]["id"]:
        what = f"the reply is stored with the id {quoted(stored[-1]['id'])}, which was not sent"
        client = "Until a reload, it names the reply by an id that the store does not know."
        return [Finding(what, client, "Put the stored id in the start chunk.", is_fault=False)]
    return []


def resume_findings(replay: Reply, shown: wire.UIMessage) -> list[Finding]:
    """The replay's warnings are those of the reply, which have been given."""
    faults = [finding for finding in replay.findings if finding.is_fault]
    remedy = "Replay the last reply from its start, with its messageId, or answer 204."
    if replay.message is None:
        return faults
    if replay.message["id"] != shown["id"]:
        what = f"the resumed reply does not have the id {quoted(shown['id'])}"
        return [Finding(what, "It shows the reply twice.", remedy)]
    if _content(replay.message) != _content(shown):
        what = "the resumed reply has other text or calls than the reply had"
        return [Finding(what, "It shows this in place of the whole reply.", remedy)]
    return faults


def _content(message: wire.UIMessage) -> object:
    """What every store must keep. It may add metadata, join texts or leave out reasoning."""
    parts = message["parts"]
    words = "".join(part["text"] for part in parts if is_text_part(part))
    calls = [(part["toolCallId"], part["state"]) for part in parts if is_tool_part(part)]
    return message["role"], "".join(filter(str.isalnum, words)), calls
