"""What repair promises for any valid chat that ends with a user message."""

import json
from collections import Counter
from random import Random

import pytest

from aimessages import validate_ui_messages
from aimessages.history import REPAIR_RULES, repair
from support.damaged_chats import damaged_chat

MODES = pytest.mark.parametrize("unfinished", ["close", "drop"])


@pytest.mark.sdk
@MODES
def test_the_sdk_finds_nothing_after_repair(oracle, unfinished):
    strict = {"allowTrailingPendingToolCalls": False}
    for seed in range(2000):
        repaired = repair(damaged_chat(Random(seed)), unfinished=unfinished).messages
        prompt = oracle.run("convertToModelMessages", repaired)
        assert oracle.run("validateModelMessages", prompt, strict) == [], seed


@MODES
def test_a_repaired_chat_is_valid_and_comes_back_identical(unfinished):
    codes = Counter()
    for seed in range(1000):
        chat = validate_ui_messages(damaged_chat(Random(seed)))
        before = json.dumps(chat)
        first = repair(chat, unfinished=unfinished)
        assert json.dumps(chat) == before, seed
        assert (json.dumps(first.messages) != before) == bool(first.changes), seed
        second = repair(validate_ui_messages(first.messages), unfinished=unfinished)
        assert second.changes == [], seed
        assert json.dumps(second.messages) == json.dumps(first.messages), seed
        codes.update(change.code for change in first.changes)
    assert set(codes) == set(REPAIR_RULES) - {"null-field"}


def test_any_selection_of_rules_gives_a_valid_chat_and_reports_only_its_own():
    for seed in range(500):
        rng = Random(seed)
        rules = rng.sample(REPAIR_RULES, rng.randrange(len(REPAIR_RULES)))
        result = repair(damaged_chat(rng), rules=rules)
        validate_ui_messages(result.messages)
        assert {change.code for change in result.changes} <= set(rules), seed
