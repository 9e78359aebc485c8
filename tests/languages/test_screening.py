"""Go, Java and C# refuse all that Python's `screen_messages` refuses, and take usual input."""

from itertools import product

import pytest

from aimessages import MessageValidationError
from aimessages.contract._protocol import ask
from aimessages.history import screen_messages
from contract.runners.toolchains import TypesRunner
from languages.toolchains import LANGUAGES

pytestmark = [pytest.mark.languages, pytest.mark.parametrize("language", LANGUAGES)]
with_each_allow = pytest.mark.parametrize(
    "allow",
    [[], ["system-message", "file-url"], ["provider-reference", "provider-metadata"]],
    ids="+".join,
)

HI = {"type": "text", "text": "Hi"}
METADATA = {"providerMetadata": {"openai": {"itemId": "i"}}}
REFERENCE = {"providerReference": {"openai": "file-1"}}
GEMINI = "generativelanguage.googleapis.com"

USUAL_URLS = [
    *("https://example.com/100% a.png", "HTTP://me:pw@example.com.:65535", "http://127.0.0.1:80/"),
    *("http://files_1?a", "https://xn--bcher-kva.example/ü", "https://", "/a.png", ""),
    *("s3://1-bucket/a", "abfss://a@b.example/c", " FI\tLE:///a", "blob:https://example.com/1"),
    *("ftp://example.com/a", "data:image/png;base64,AA==", "data:image/png", "data:,file-1"),
    *("data:a/b;base64,file-1", " DATA:a/b;BASE64,%66i\nle%2d1", f"https://{GEMINI}/v1/files/a"),
    *(f"https://a@{GEMINI.upper()}.:443/f", f"https://{GEMINI}.example/", f"http://{GEMINI}@a.b"),
]
STARTS = [
    *("https://", "http:", "https:/", "https:\\\\", "https:///", "http\u017f://", "\u00a0https://"),
    *("s3://", "s3:", "file://", "file:\\\\", "ftp://", "ws:", "data://", "data:", "\0 h\nttp://"),
]
HOSTS = [
    *(GEMINI, f"{GEMINI}..", f"%67{GEMINI[1:]}", f"\uff47{GEMINI[1:]}", f"g\u00ad{GEMINI[1:]}"),
    *(GEMINI.replace(".", "\u3002"), f"{GEMINI}\\@a.b", f"a.b\\@{GEMINI}", f"a@b@{GEMINI}:"),
    *("a.b:65536", "a.b:8x", "a.b:\u0663", "a.b:000080", "1.2.3.256", "1.2.3.4.5", "09.1.1.1"),
    *("a.1", "a.0x", "a.1.", "4294967296", "[::1]", "[:::]", "[1.2]", "[::1%25a]", "[a]@b", "a@"),
    *("a b", "a%20b", "a%", "a%ff", "a^b", "a|b", "a\x7f", "a\ud83d", "\u05d0a.b", "\u200d.b"),
    *("", ".", "a..b", ":80", "xn--a.b", "a/,/../;base64,file-1", ";base64,%66%69%6c%65%2D"),
]
ODD_URLS = ["".join(pieces) for pieces in product(STARTS, HOSTS, ("", "/a,b"))]


def file_at(url, kind="file"):
    return {"type": kind, "mediaType": "image/png", "url": url}


def chats_with(parts, roles=("user", "assistant", "system")):
    question = {"id": "u", "role": "user", "parts": [HI]}
    return [[question, {"id": "m", "role": r, "parts": [HI, p]}] for p in parts for r in roles]


def screened_in_python(chat, allow):
    try:
        screen_messages(chat, allow=allow)
    except MessageValidationError as error:
        return error.issues[0].path, error.issues[0].message
    return None


def screened_in(language, chats, allow):
    request = {"description": "screen", "operation": "screen", "options": {"allow": allow}}
    answers = ask(TypesRunner(language).run, [request | {"input": chat} for chat in chats])
    return [
        (each["paths"][0], each["error"].removeprefix(f"{each['paths'][0]}: "))
        if "error" in each
        else None
        for each in answers
    ]


@with_each_allow
def test_usual_input_gets_the_answer_of_python(language, allow):
    kinds = ("file", "reasoning-file")
    plain = [
        HI,
        {"type": "reasoning", "text": ""},
        {"type": "custom", "kind": "openai.item"},
        {"type": "source-url", "sourceId": "s", "url": "s3://a"},
        {"type": "data-x", "data": 1},
        {"type": "step-start"},
        {"type": "tool-pay", "toolCallId": "c", "state": "input-streaming"},
        *(file_at("https://example.com", kind) for kind in kinds),
    ]
    inner = [HI | METADATA, file_at("s3://a"), file_at("") | REFERENCE]
    parts = [
        *(file_at(url, kind) for url in USUAL_URLS for kind in kinds),
        *(file_at(url, kind) | REFERENCE for url in ("", "none", "s3://a") for kind in kinds),
        file_at("") | {"providerReference": {}},
        *(part | fields for part in plain for fields in (METADATA, {"providerMetadata": {}})),
        {"type": "step-start", "providerMetadata": True},
        *({"type": "steering-message", "id": "s", "parts": [HI, part]} for part in inner),
    ]
    chats = chats_with(parts)
    different = [
        (chat[1], answer)
        for chat, answer in zip(chats, screened_in(language, chats, allow), strict=True)
        if answer != screened_in_python(chat, allow)
    ]
    assert different == []


@with_each_allow
def test_no_odd_url_passes_that_python_refuses(language, allow):
    parts = [file_at(url) | fields for url in ODD_URLS for fields in ({}, REFERENCE)]
    refused = [chat for chat in chats_with(parts, ["user"]) if screened_in_python(chat, allow)]
    assert len(refused) > 500
    answers = zip(refused, screened_in(language, refused, allow), strict=True)
    assert [chat[1]["parts"][1] for chat, answer in answers if not answer] == []


@pytest.mark.parametrize("host", ["bücher.example", "a.example\\@b.example", "%61.example"])
def test_a_host_that_parsers_may_read_differently_is_refused(language, host):
    [(pointer, _)] = screened_in(language, chats_with([file_at(f"https://{host}/")], ["user"]), [])
    assert pointer == "/1/parts/1/url"
