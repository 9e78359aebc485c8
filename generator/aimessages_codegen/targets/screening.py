"""How Go, Java and C# screen a file's URL, in patterns that their three engines read alike.

None of them has a parser for WHATWG URLs, and the URL goes to a provider as it is written. So
they take only a plainly written host, which is the same host to every parser.
"""

from typing import NamedTuple

_USER = r"(?:[^/\\?#]*@)?"
_BYTE = "(?:25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])"
# A browser reads a name whose last label is a number as an IPv4 address.
_HOST = rf"(?:(?:[A-Za-z0-9._-]*\.)?[A-Za-z_][A-Za-z0-9_-]*\.?|(?:{_BYTE}\.){{3}}{_BYTE})"
_PORT = "(?:[0-5]?[0-9]{0,4}|6[0-4][0-9]{3}|65[0-4][0-9]{2}|655[0-2][0-9]|6553[0-5])"
_END = rf"(?::{_PORT})?(?:[/?#]|\z)"


class UrlRule(NamedTuple):
    pattern: str
    """For the start of a URL that has a scheme, less the characters that a browser ignores."""
    fault: str
    """The code that Python's `screen_messages` gives. Empty if the URL passes."""
    reason: str


# The first rule that matches decides, and a URL that matches none is invalid.
URL_RULES = (
    UrlRule(
        "(?i:data:(?:[^/,][^,]*)?;base64),(?:f|%66)(?:i|%69)(?:l|%6[Cc])(?:e|%65)(?:-|%2[Dd])",
        "provider-reference",
        'For OpenAI, the SDK sends base64 that begins with "file-" as the id of an uploaded file.',
    ),
    UrlRule(
        "(?i:data):(?:[^/,][^,]*)?,",
        "",
        "After a first slash, a parser would look for a host and resolve the path.",
    ),
    UrlRule(
        rf"(?i:https?://{_USER}generativelanguage\.googleapis\.com)\.?{_END}",
        "provider-reference",
        "Gemini reads these addresses with the operator's key.",
    ),
    UrlRule(
        f"(?i:https?)://{_USER}{_HOST}{_END}",
        "",
        "Only a plainly written host is the same host to every parser.",
    ),
    UrlRule(
        f"(?i:ftp|wss?)://{_USER}{_HOST}{_END}|(?i:file)://(?:{_HOST})?/",
        "file-url",
        "A browser reads these hosts as it does those of the web.",
    ),
    UrlRule(
        "(?i:data|https?|ftp|wss?|file):",
        "invalid-url",
        "These schemes have no other form.",
    ),
    UrlRule(
        rf"[^:]*:(?://(?:{_USER}[A-Za-z0-9._~-]+{_END}|/)|/?(?:[^/]|\z))",
        "file-url",
        "Any other scheme has a plain host, or none.",
    ),
)
