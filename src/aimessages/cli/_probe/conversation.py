"""The requests of a probe, in the order in which a user would cause them."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote
from uuid import uuid4

from ada_url import URL

from aimessages_types import wire

from ..._app import AppSchema
from ..._core.fields import changed
from ..._core.parts import ToolPart, is_tool_part
from ..._core.states import ANSWERED, ASKED, CALLED, is_approved
from ..._json.text import dumps
from .._io.captures import Expectations
from .cors import CrossOrigin
from .exchange import (
    Exchange,
    Response,
    buffering_warnings,
    first_remedy,
    header_warnings,
    status_fault,
)
from .findings import Finding, Reply, read_reply
from .routes import load_findings, resume_findings, route_fault

Report = tuple[str, list[Finding]]
"""The heading of a request, and what was found."""

# A browser accepts gzip, and middleware that compresses a stream often holds it back.
_BROWSER_HEADERS = {"accept": "*/*", "accept-encoding": "gzip", "user-agent": "aimessages-probe"}
_GRACE_SECONDS = 1  # To check what had arrived when the time ran out.
_FIRST_QUESTION = "Please count from one to ten, in words."
_SECOND_QUESTION = "Thank you. Now count back to one."

_ACCEPT_HISTORY = "Make the backend accept its own reply in the history, with every part it sent."
_ACCEPT_DENIAL = (
    'Accept a last message of the assistant with a call in the state "approval-responded", '
    "and send tool-output-denied for that call."
)
_ACCEPT_REGENERATION = 'Accept the trigger "regenerate-message", and answer the question again.'


@dataclass(frozen=True)
class Options:
    url: URL
    headers: dict[str, str]
    client_version: str | None
    app: AppSchema | None
    seconds: int
    max_bytes: int
    has_routes: bool
    origin: str | None


def calls_in(messages: list[wire.UIMessage]) -> list[ToolPart]:
    return [part for message in messages for part in message["parts"] if is_tool_part(part)]


def holds_approval(messages: list[wire.UIMessage]) -> bool:
    """Whether a backend could run a call because these messages say that it is approved."""
    return any(map(is_approved, calls_in(messages)))


def history_of(request: Mapping[str, Any]) -> list[wire.UIMessage]:
    if "messages" in request:
        return list(request["messages"])
    return [request["message"]] if "message" in request else []


class Conversation:
    """One chat, as a client would hold it. `fields` go into every posted body."""

    def __init__(self, options: Options, fields: Mapping[str, Any]) -> None:
        self._options = options
        self._deadline = time.monotonic() + options.seconds
        self._fields = {"id": f"probe-{uuid4().hex}", **fields}
        if not history_of(fields):
            self._fields["messages"] = [_question(_FIRST_QUESTION)]
        self._given = history_of(fields)
        self._messages = history_of(self._fields)
        self._headers = _BROWSER_HEADERS | options.headers
        self._cors = None
        if options.origin not in (None, options.url.origin):
            self._cors = CrossOrigin(str(options.origin), "cookie" in options.headers)
        self._preflights: set[str] = set()
        self._warned: set[str] = set()
        self._count = 0
        self._can_go_on = True
        self._has_denied = self._has_regenerated = self._has_compared_calls = False

    def reports(self) -> Iterator[Report]:
        first: dict[str, str] = {
            key: self._fields[key] for key in ("trigger", "messageId") if key in self._fields
        }
        yield from self._turn("a question", first, None)
        if self._can_go_on:
            self._messages.append(self._second_question())
            yield from self._turn("a question after that reply", {}, _ACCEPT_HISTORY)
        if self._can_go_on:
            self._messages.pop()
            self._has_regenerated = True
            regenerate = {"trigger": "regenerate-message"}
            yield from self._turn("a regeneration", regenerate, _ACCEPT_REGENERATION)
        if self._can_go_on and self._options.has_routes:
            yield from self._routes()

    def not_exercised(self) -> Iterator[str]:
        """What the requests so far say nothing about."""
        if not self._can_go_on:
            yield f"anything after request {self._count}, which left no reply to send back"
        if not self._has_regenerated:
            yield "a regeneration"
        if not self._has_compared_calls:
            yield "tool calls in two replies (ask for a tool with --body)"
        if not self._has_denied:
            yield "a denied approval (ask for a tool that needs one with --body)"
        yield "a granted approval, a result of the client's own tool, and an edit"
        if self._options.has_routes and self._can_go_on:
            yield "resuming or stopping a reply that still runs"
        else:
            hint = "" if self._options.has_routes else " (--routes)"
            yield f"the routes that load, resume and stop a chat{hint}"
        if self._cors is None:
            yield "CORS (--origin, with another origin than the URL's)"
        elif not self._cors.has_cookies:
            yield "CORS with cookies (--header 'Cookie: ...')"

    def _second_question(self) -> wire.UIMessage:
        """A user's own question is asked again, since only it is known to call a tool."""
        own = [message for message in self._given if message["role"] == "user"]
        return {**own[-1], "id": str(uuid4())} if own else _question(_SECOND_QUESTION)

    def _turn(self, name: str, action: Mapping[str, str], remedy: str | None) -> Iterator[Report]:
        yield from self._post(name, action, remedy)
        last = self._messages[-1]
        states = {call["state"] for call in calls_in([last]) if not _is_put_off(call)}
        # A client posts its answers only once its own tools have run too.
        if self._can_go_on and not self._has_denied and ASKED in states and CALLED not in states:
            self._has_denied = True
            self._messages[-1] = {**last, "parts": list(map(_denied, last["parts"]))}
            yield from self._post("a denied approval", {"messageId": last["id"]}, _ACCEPT_DENIAL)

    def _post(self, name: str, action: Mapping[str, str], remedy: str | None) -> Iterator[Report]:
        history = self._messages
        request = {key: value for key, value in self._fields.items() if key != "messageId"}
        request |= {"trigger": "submit-message", **action}
        for key, value in ("messages", history), ("message", history[-1]):
            if key in request:
                request[key] = value
        yield from self._preflight("POST", "", is_json=True)
        response = self._send("POST", "", dumps(request).encode())
        before, continued, after = _around_reply(history, request)
        if fault := status_fault(response, remedy or first_remedy(response.status)):
            reply = Reply(findings=[fault], is_refused=response.status is not None)
        else:
            # The reader continues the last message, and begins a new one after a question.
            reply = self._read(response, [*before, *after, continued or _question("")])
            if reply.message is not None:
                reply.findings += buffering_warnings(response)
            reply.findings += header_warnings(response)
        if reply.is_refused and remedy == _ACCEPT_HISTORY and _waits(history[-2]):
            reply.findings[0] = _as_unanswered_call(reply.findings[0])
        if reply.message is not None:
            self._messages = [*before, reply.message, *after]
            self._has_compared_calls |= bool(calls_in(before) and calls_in([reply.message]))
        self._can_go_on = reply.message is not None and not holds_approval(self._messages)
        yield self._report(name, response, reply.findings, f", chunks: {reply.chunk_count}")

    def _routes(self) -> Iterator[Report]:
        chat = f"/{quote(str(self._fields['id']), safe='', errors='replace')}"
        yield from self._preflight("GET", chat)
        loaded = self._send("GET", chat)
        yield self._report("loading the chat", loaded, load_findings(loaded, self._messages))

        yield from self._preflight("GET", f"{chat}/stream")
        resumed = self._send("GET", f"{chat}/stream")
        findings = route_fault(resumed, "Answer GET {id}/stream with 204 if no reply runs.")
        if not findings and resumed.status != 204:
            findings = resume_findings(self._read(resumed, self._messages[:-1]), self._messages[-1])
        yield self._report("resuming", resumed, findings)

        yield from self._preflight("POST", f"{chat}/stop")
        stopped = self._send("POST", f"{chat}/stop")
        findings = route_fault(stopped, "Answer POST {id}/stop with 204, also if no reply runs.")
        yield self._report("stopping", stopped, findings)

    def _read(self, response: Response, history: list[wire.UIMessage]) -> Reply:
        expectations = Expectations(self._options.client_version, self._options.app, history[-1])
        is_whole = response.failure is None
        until = self._deadline + _GRACE_SECONDS
        reply = read_reply(
            bytes(response.body), history, expectations, until=until, is_whole=is_whole
        )
        if response.failure is not None:
            reply.findings.append(response.failure)
        return reply

    def _preflight(self, method: str, path: str, *, is_json: bool = False) -> Iterator[Report]:
        if self._cors is None or path in self._preflights:
            return
        self._preflights.add(path)
        if names := self._cors.names_to_ask(self._options.headers, is_json=is_json):
            headers = _BROWSER_HEADERS | self._cors.preflight_headers(method, names)
            response = self._exchange(path).send("OPTIONS", headers, None)
            heading = f"Preflight of request {self._count + 1}: {_outcome(response)}"
            yield heading, list(self._cors.preflight_findings(response, names))

    def _send(self, method: str, path: str, body: bytes | None = None) -> Response:
        self._count += 1
        headers = ({"content-type": "application/json"} if body else {}) | self._headers
        if self._options.origin is not None:
            headers["origin"] = self._options.origin
        response = self._exchange(path).send(method, headers, body)
        self._headers = _with_cookies(self._headers, response)
        return response

    def _exchange(self, path: str) -> Exchange:
        return Exchange(self._options.url, path, self._deadline, self._options.max_bytes)

    def _report(
        self, name: str, response: Response, findings: list[Finding], detail: str = ""
    ) -> Report:
        if self._cors is not None and response.status is not None:
            findings = [*findings, *self._cors.answer_findings(response)]
        news = [each for each in findings if each.is_fault or each.remedy not in self._warned]
        self._warned.update(each.remedy for each in findings if not each.is_fault)
        return f"Request {self._count}, {name}: {_outcome(response, detail)}", news


def _question(text: str) -> wire.UIMessage:
    return {"id": str(uuid4()), "role": "user", "parts": [{"type": "text", "text": text}]}


def _around_reply(
    history: list[wire.UIMessage], request: Mapping[str, object]
) -> tuple[list[wire.UIMessage], wire.UIMessage | None, list[wire.UIMessage]]:
    """The messages before the reply, the one that it continues, and those after it (rule M1)."""
    named = (at for at, message in enumerate(history) if message["id"] == request.get("messageId"))
    at = next(named, len(history) - 1)
    if request["trigger"] == "regenerate-message" or history[at]["role"] != "assistant":
        return history, None, []
    return history[:at], history[at], history[at + 1 :]


def _denied(part: wire.UIMessagePart) -> wire.UIMessagePart:
    if is_tool_part(part) and part["state"] == ASKED:
        return changed(part, state=ANSWERED, approval={**part["approval"], "approved": False})
    return part


def _is_put_off(call: ToolPart) -> bool:
    return call["state"] == CALLED and bool(call.get("providerExecuted"))


def _waits(reply: wire.UIMessage) -> bool:
    return any(c["state"] in (ASKED, CALLED) and not _is_put_off(c) for c in calls_in([reply]))


def _as_unanswered_call(refusal: Finding) -> Finding:
    """The SDK's own server refuses such a history, so a client may be built never to send one."""
    remedy = "Accept a question while a call still waits, or keep the client from sending one."
    return replace(refusal, remedy=remedy, is_fault=False)


def _with_cookies(headers: dict[str, str], response: Response) -> dict[str, str]:
    """A backend may know the owner of a chat only by a cookie that it has just set."""
    given = headers.get("cookie", "").split(";")
    received = [line.partition(";")[0] for line in response.headers.get_all("set-cookie", [])]
    pairs = [pair.strip() for pair in given + received if "=" in pair and pair.isprintable()]
    by_name = {pair.partition("=")[0]: pair for pair in pairs}
    return headers | {"cookie": "; ".join(by_name.values())} if received and pairs else headers


def _outcome(response: Response, detail: str = "") -> str:
    return "no response" if response.status is None else f"status {response.status}{detail}"
