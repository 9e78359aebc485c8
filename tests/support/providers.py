"""The providers' streams for tests, and the parts of a reply that must equal the SDK's."""

import json
import os
from pathlib import Path

import pytest

PROVIDERS = ("openai_chat", "openai_responses", "anthropic", "bedrock", "gemini")
_OWN_STREAMS = Path(__file__).parents[1] / "providers" / "streams"


def recorded_streams(name):
    """The events of each recording, by file stem. Call it inside a test, since it may skip."""
    folder = os.environ.get("PROVIDER_STREAMS")
    if not folder:
        pytest.skip("PROVIDER_STREAMS does not name a folder of recorded streams")
    return _streams_in(Path(folder) / name)


def own_streams(name):
    """The events of each tests/providers/streams/NAME/*.jsonl, by file stem."""
    return _streams_in(_OWN_STREAMS / name)


def _streams_in(folder):
    streams = {
        path.stem: [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
        for path in sorted(folder.glob("*.jsonl"))
    }
    assert streams, f"{folder} holds no streams"
    return streams


def comparable_parts(message):
    """The parts without what each side makes up: the ids of sources and reasoning, and wording."""
    return [
        {key: value for key, value in part.items() if key not in ("id", "sourceId", "errorText")}
        for part in message["parts"]
    ]
