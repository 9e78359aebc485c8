"""C#'s writer, which the vectors do not cover. The vectors test its hooks."""

import json
import re

import pytest

from aimessages.contract._protocol import ask
from aimessages_codegen.schema.reader import read_definitions
from aimessages_codegen.schema.sources import load_schemas
from aimessages_codegen.targets.tables import read_tables
from contract.runners.toolchains import TypesRunner
from languages.csharp import ROOT, SOURCES

needs_dotnet = pytest.mark.languages

HI = {"type": "text", "text": "Hi"}
QUESTION = {"id": "u", "role": "user", "parts": [HI]}
APPROVED = {
    "type": "tool-pay",
    "toolCallId": "c",
    "state": "approval-responded",
    "input": {},
    "approval": {"id": "p", "approved": True},
}
ASKED = {"id": "a", "role": "assistant", "parts": [{"type": "step-start"}, APPROVED]}
TEXT = [{"type": "text-start", "id": "t"}, {"type": "text-delta", "id": "t", "delta": "Hi"}]
BEGUN = {"type": "tool-input-start", "toolCallId": "c", "toolName": "pay"}
CALL = BEGUN | {"type": "tool-input-available", "input": {}}
REQUEST = {"type": "tool-approval-request", "toolCallId": "c", "approvalId": "p"}
OUTPUT = {"type": "tool-output-available", "toolCallId": "c", "output": 1}
FAILURE = {"type": "error", "errorText": "An error occurred."}


def answer(operation, value, **options):
    vector = {"description": operation, "operation": operation, "input": value, "options": options}
    return ask(TypesRunner("csharp").run, [vector])[0]


def written(chunks, *earlier, event=None, **request):
    request = {"id": "chat", "messages": [QUESTION, *earlier], **request}
    reply = answer("write", chunks, request=request, event=event)["output"]
    sent = [json.loads(data) for data in re.findall(r"^data: (\{.*)$", reply["Body"], re.MULTILINE)]
    return reply | {"sent": sent, "types": [chunk["type"] for chunk in sent]}


@needs_dotnet
def test_the_returned_message_is_the_clients(oracle):
    reply = written([CALL, OUTPUT, *TEXT])
    assert reply["types"] == [
        *("start", "tool-input-available", "tool-output-available", "start-step"),
        *("text-start", "text-delta", "text-end", "finish"),
    ]
    assert reply["Body"].endswith("data: [DONE]\n\n")
    assert reply["Message"] == oracle.run("readStream", reply["Body"], {})
    assert reply["Message"]["id"] not in ("", "u")


@needs_dotnet
def test_an_answered_approval_continues_its_message(oracle):
    chunks = [{"type": "start", "messageId": "other"}, OUTPUT, *TEXT]
    reply = written(chunks, ASKED, QUESTION | {"id": "later"}, messageId="a")
    assert reply["sent"][0] == {"type": "start", "messageId": "a"}
    assert reply["types"][1:3] == ["tool-output-available", "start-step"]
    assert reply["Message"] == oracle.run("accumulate", reply["sent"], {"message": ASKED})


@needs_dotnet
@pytest.mark.parametrize(("wish", "is_kept"), [("mine", True), ("a", False)])
def test_a_regenerated_reply_has_an_id_that_is_not_in_the_chat(wish, is_kept):
    reply = written([{"type": "start", "messageId": wish}], ASKED, trigger="regenerate-message")
    assert reply["Message"]["parts"] == []
    assert (reply["Message"]["id"] == wish) is is_kept


@needs_dotnet
@pytest.mark.parametrize(
    ("chunks", "cause"),
    [
        (TEXT[1:], "text-start"),
        ([OUTPUT], "tool-input-available"),
        ([BEGUN, OUTPUT], "whole input"),
        ([CALL, REQUEST, OUTPUT], "not approved"),
        ([CALL, REQUEST, CALL], "past its input"),
        ([CALL, OUTPUT, OUTPUT], "has its result"),
        ([CALL, {"type": "tool-output-denied", "toolCallId": "c"}], "refused approval"),
        ([*TEXT, {"type": "start"}], "must come first"),
        ([{"type": "finish"}, TEXT[0]], "has ended"),
        ([{"type": "data-x", "data": {"__proto__": 1}}], "/data/__proto__"),
    ],
)
def test_a_chunk_that_cannot_be_sent_shows_as_an_error(chunks, cause):
    reply = written(chunks)
    assert reply["Thrown"].startswith("InvalidMessageException")
    assert cause in reply["Thrown"]
    assert reply["sent"][-1] == FAILURE


@needs_dotnet
@pytest.mark.parametrize(
    ("event", "thrown"),
    [("invalid", "InvalidMessageException"), ("cancel", "OperationCanceled"), ("crash", "None")],
)
def test_half_a_reply_does_not_pass_for_the_whole(event, thrown):
    reply = written(TEXT, event=event)
    assert str(reply["Thrown"]).startswith(thrown)
    assert reply["sent"][-1] == FAILURE
    assert "finish" not in reply["types"]


@needs_dotnet
def test_a_disconnect_is_an_io_exception_and_loses_no_result():
    reply = written([CALL, OUTPUT], event="disconnect")
    assert reply["Thrown"].startswith("IOException")
    assert reply["types"] == ["start", "tool-input-available"]
    assert reply["Message"]["parts"][0]["output"] == 1


@needs_dotnet
def test_heartbeats_fill_a_pause(oracle):
    reply = written(TEXT, event="pause")
    assert ": heartbeat\n\n" in reply["Body"]
    assert reply["Body"].endswith("data: [DONE]\n\n")
    assert reply["Message"] == oracle.run("readStream", reply["Body"], {})


def test_every_chunk_and_part_has_its_case():
    tables = read_tables(read_definitions(load_schemas(ROOT / "schemas")))
    places = {
        "MessageAccumulator.cs": [c.name for c in tables.chunks if c.tag not in tables.whole_parts],
        "MessageConversion.cs": [p.name for p in tables.parts if "ToolUIPart" not in p.name],
    }
    for file, names in places.items():
        cases = "\n".join(re.findall(r"case [^:]*", (SOURCES / file).read_text("utf-8")))
        assert names
        missing = [name for name in names if not re.search(rf"\b{name}\b", cases)]
        assert not missing, f"Add a case to templates/support/{file}.jinja"
