import json
from pathlib import Path

import pytest

from aimessages.cli import main
from support.field_cases import field_case

START = {"type": "start", "messageId": "a"}
CALL = {"type": "tool-input-available", "toolCallId": "c", "toolName": "pay", "input": {}}
RESULT = {"type": "tool-output-available", "toolCallId": "c", "output": None}
FINISH = {"type": "finish"}
PART = {"type": "tool-pay", "toolCallId": "c", "state": "input-available", "input": {}}
CALLED = {"id": "a", "role": "assistant", "parts": [PART]}
ANSWERED = CALLED | {"parts": [PART | {"state": "output-available", "output": None}]}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command line with the chunks saved as reply.sse and reply.json."""
    monkeypatch.chdir(tmp_path)

    def run(line, *chunks):
        Path("reply.sse").write_text("".join(f"data: {json.dumps(c)}\n\n" for c in chunks))
        Path("reply.json").write_text(json.dumps(chunks))
        return (main(line.split()), *capsys.readouterr())

    return run


@pytest.mark.parametrize("file", ["reply.sse", "reply.json"])
def test_the_message_is_printed(run, file):
    status, out, err = run(f"replay {file}", START, CALL, RESULT, FINISH)
    assert (status, json.loads(out), err) == (0, ANSWERED, "")
    assert run(f"validate --kind chunks {file}", START, FINISH) == (0, f"{file}: valid\n", "")


@pytest.mark.parametrize(
    ("case", "path"),
    [("tool-output-missing", "/3/output"), ("finish-reason-skew", "/4/finishReason")],
)
def test_the_wrong_chunk_is_named(run, case, path):
    status, out, err = run("replay reply.sse", *field_case(case))
    assert (status, out) == (1, "")
    assert f"{path}: expected" in err
    status, out, _ = run("validate --kind chunks --format json reply.sse", *field_case(case))
    assert (status, json.loads(out)[0]["issues"][0]["path"]) == (1, path)


def test_a_cut_capture_can_still_be_printed(run):
    status, out, err = run("replay --partial reply.sse", START, CALL)
    assert (status, json.loads(out)) == (1, CALLED)
    assert "cut off" in err


def test_a_continuation_needs_its_history(run):
    Path("request.json").write_text(json.dumps({"id": "chat", "messages": [CALLED]}))
    assert "chunk 1 (tool-output-available)" in run("replay reply.sse", START, RESULT, FINISH)[2]
    _, out, _ = run("replay --continue request.json reply.sse", START, RESULT, FINISH)
    assert json.loads(out) == ANSWERED
    assert run("validate --kind chunks --continue request.json reply.sse", RESULT, FINISH)[0] == 0
    assert run("validate --continue request.json request.json")[0] == 2
    assert "--continue reply.json: /0/" in run("replay --continue reply.json reply.sse", START)[2]


def test_replay_stops_where_a_page_does(run):
    error = {"type": "error", "errorText": "Overloaded"}
    status, out, err = run("replay reply.sse", START, CALL, error, RESULT)
    assert (status, json.loads(out)) == (0, CALLED)
    assert "Overloaded" in err


def test_the_finish_reason_of_sdk_5_is_explained(run):
    finish = FINISH | {"finishReason": "unknown"}
    status, out, err = run("replay --partial reply.sse", START, CALL, finish)
    assert (status, json.loads(out)) == (1, CALLED)
    assert 'Only a client on SDK 5 takes "unknown": send "other"' in err


@pytest.mark.parametrize(
    ("body", "opening"),
    [
        ("<html>", "not server-sent events"),
        ('data: {"type":"start"}\n\n', "the stream is cut off"),
        ('data: {"type":"start"}\n\ndata: oops\n\n', "chunk 1: not JSON"),
    ],
)
def test_a_fault_names_only_the_place_that_it_has(run, body, opening):
    Path("body.sse").write_text(body)
    assert run("replay body.sse")[2].startswith(f"body.sse: {opening}")
