"""What a browser demands of a backend on another origin, after the Fetch standard."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .exchange import Response
from .findings import Finding, quoted

_BLOCKED = (
    "The browser blocks the request or hides its answer, and the client gets a network error."
)
# A browser sets these itself, or lets a client send them without asking.
_NOT_ASKED = {
    *("accept", "accept-encoding", "accept-language", "content-language"),
    *("cookie", "host", "origin", "referer", "user-agent"),
}


@dataclass(frozen=True)
class CrossOrigin:
    origin: str
    has_cookies: bool
    """Whether the client has `credentials: "include"`, with which `*` is no wildcard."""

    def names_to_ask(self, headers: Iterable[str], *, is_json: bool) -> list[str]:
        """The headers that need a preflight. Without any, a GET or a POST has none."""
        names = {name for name in headers if not name.startswith(("sec-", "proxy-"))} - _NOT_ASKED
        return sorted(names | {"content-type"} if is_json else names)

    def preflight_headers(self, method: str, names: list[str]) -> dict[str, str]:
        return {
            "origin": self.origin,
            "access-control-request-method": method,
            "access-control-request-headers": ",".join(names),
        }

    def preflight_findings(self, response: Response, names: list[str]) -> Iterator[Finding]:
        """GET and POST need no access-control-allow-methods."""
        if response.failure is not None:
            yield response.failure
            return
        if response.status not in range(200, 300):
            remedy = "Allow this origin, and answer OPTIONS with 204 before any login is checked."
            yield Finding(f"the status is {response.status}", _BLOCKED, remedy)
            return
        yield from self.answer_findings(response)
        listed = _header(response, "access-control-allow-headers").lower()
        allowed = {name.strip() for name in listed.split(",")}
        for name in (name for name in names if name not in allowed):
            what = f"access-control-allow-headers does not name {name}"
            remedy = f"Add {name} to that header."
            if "*" not in allowed or self.has_cookies:
                yield Finding(what, _BLOCKED, remedy)
            elif name == "authorization":
                client = "By the standard, * does not cover this header, so a browser may block it."
                yield Finding(what, client, remedy, is_fault=False)

    def answer_findings(self, response: Response) -> Iterator[Finding]:
        needed = {"access-control-allow-origin": [self.origin]}
        if self.has_cookies:
            needed["access-control-allow-credentials"] = ["true"]
        else:
            needed["access-control-allow-origin"].append("*")
        for name, values in needed.items():
            if (found := _header(response, name)) not in values:
                yield Finding(
                    f"the header {name} is {quoted(found) if found else 'missing'}",
                    _BLOCKED,
                    f"Send {name}: {values[0]} once on every answer, also on a stream or an error.",
                )


def _header(response: Response, name: str) -> str:
    return ", ".join(response.headers.get_all(name, [])).strip()
