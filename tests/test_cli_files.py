"""What the commands do to the files around them."""

import json
import os
import stat
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from aimessages.cli import main

MESSAGE = {"id": "1", "role": "user", "parts": [{"type": "text", "text": "é😀"}]}
PROMPT = [{"role": "user", "content": MESSAGE["parts"]}]
ROW = json.dumps([MESSAGE]) + "\n"
COMMAND = [sys.executable, "-m", "aimessages"]

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs modes, links and pipes")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("chat.json").write_text(ROW)


def mode_of(name):
    return stat.S_IMODE(os.stat(name).st_mode)


def test_a_replaced_file_keeps_its_link_and_its_mode():
    os.chmod("chat.json", 0o640)
    os.symlink("chat.json", "link.json")
    assert main(["convert", "link.json", "-o", "link.json"]) == 0
    assert Path("link.json").is_symlink()
    assert (json.loads(Path("chat.json").read_bytes()), mode_of("chat.json")) == (PROMPT, 0o640)


def test_rejects_are_as_private_as_the_input():
    Path("in.jsonl").write_text(f"{ROW}bad\n")
    os.chmod("in.jsonl", 0o600)
    assert main(["convert", "in.jsonl"]) == 1
    assert mode_of("in.jsonl.rejects.jsonl") == 0o600


def test_a_pipe_is_written_into_and_names_no_other_file():
    Path("in.jsonl").write_text(f"{ROW}bad\n")
    os.mkfifo("pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(Path("pipe").read_bytes()))
    reader.start()
    assert main(["convert", "in.jsonl", "-o", "pipe"]) == 1
    reader.join()
    assert json.loads(received[0]) == PROMPT
    assert sorted(os.listdir()) == ["chat.json", "in.jsonl", "in.jsonl.rejects.jsonl", "pipe"]


def test_a_descriptor_that_leads_to_a_file_is_appended_to():
    Path("log").write_text("earlier\n")
    with open("log", "ab") as log:
        assert main(["convert", "--lines", "chat.json", "-o", f"/dev/fd/{log.fileno()}"]) == 0
    earlier, row = Path("log").read_text("utf-8").splitlines()
    assert (earlier, json.loads(row)) == ("earlier", PROMPT)


@pytest.mark.parametrize("command", ["validate", "render", "replay"])
def test_a_report_never_replaces_the_input(command, capsys):
    assert main([command, "chat.json", "-o", "./chat.json"]) == 2
    assert "is the input" in capsys.readouterr().err
    assert Path("chat.json").read_text() == ROW


@pytest.mark.parametrize("name", ["absent.json", "absent.jsonl"])
def test_a_missing_input_leaves_the_output(name):
    assert main(["validate", name, "-o", "chat.json"]) == 2
    assert Path("chat.json").read_text() == ROW


@pytest.mark.parametrize("command", ["render", "replay"])
def test_the_size_limit_holds_for_every_reader(command, capsys):
    assert main([command, "chat.json", "--max-bytes", "10"]) == 1
    assert "larger than the limit of 10 bytes" in capsys.readouterr().err


def test_a_failed_write_names_its_file_and_leaves_it():
    Path("in.jsonl").write_text(ROW * 1000)
    limited = ["sh", "-c", 'ulimit -f 8 && exec "$@"', "sh", *COMMAND, "convert"]
    ended = subprocess.run([*limited, "in.jsonl", "-o", "chat.json"], capture_output=True)
    assert (ended.returncode, ended.stderr) == (2, b"chat.json: File too large\n")
    assert Path("chat.json").read_text() == ROW
    assert sorted(os.listdir()) == ["chat.json", "in.jsonl"]


def test_much_that_is_set_aside_goes_to_a_file(capsys):
    broken = {"role": 5, "text": "x" * 3000}
    Path("chat.json").write_text(json.dumps([MESSAGE, broken]))
    assert main(["repair", "chat.json"]) == 0
    assert len(capsys.readouterr().err) < 1000
    assert json.loads(Path("chat.json.set-aside.json").read_bytes()) == [broken]


def test_a_terminal_gets_the_start_of_a_long_report_and_a_file_all_of_it(capsys, monkeypatch):
    Path("chat.json").write_text(json.dumps([MESSAGE, *[None] * 300]))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["repair", "chat.json", "-o", "out"]) == 0
    shown = capsys.readouterr().err.splitlines()
    whole = Path("out.report.txt").read_text().splitlines()
    assert (len(whole), whole[:100]) == (300, shown[:100])
    assert "out.report.txt" in shown[100]
