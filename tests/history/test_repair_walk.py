"""The walk over a chat must never keep a message from a rule that would change it."""

from itertools import product
from random import Random

from aimessages.history import REPAIR_RULES, repair
from aimessages.history._repair.chat import WorkingChat
from support.repair_chats import GRANTED, STEP, call, damaged_chat, reply, text, user

ITEM = {"providerMetadata": {"openai": {"itemId": "item"}}}
FILE = {"type": "file", "mediaType": "image/png", "url": "https://files.example/a"}
THOUGHT = {"type": "reasoning", "text": "Hm"}
ORDINARY = [STEP, text(), text(**ITEM), THOUGHT, THOUGHT | ITEM, call(), call(toolCallId="d")]
RARE = [
    text(" "),
    text("", **ITEM),
    THOUGHT | {"text": ""},
    THOUGHT | ITEM | {"state": "streaming"},
    FILE,
    FILE | {"url": "a.png"},
    FILE | {"type": "reasoning-file", "url": "a.png"},
    {"type": "data-x", "data": 1},
    {"type": "source-url", "sourceId": "s", "url": ""},
    {"type": "custom", "kind": ""},
    {"type": "steering-message", "id": "s", "parts": [text(" ")]},
    call(type="tool-"),
    call(type="dynamic-tool", toolName=""),
    call(toolCallId=""),
    call(input=2),
    call(providerExecuted=True, toolCallId="p"),
    call(approval=GRANTED),
    call(approval=GRANTED, toolCallId="d"),
    call(approval=GRANTED | {"id": ""}),
    call("input-available"),
    call("approval-requested", approval={"id": "a"}),
    call("approval-responded", approval=GRANTED),
]
NOT_FOR_VALID_CHATS_WITHOUT_AN_APP = {
    "null-field",
    "call-state",
    "unfit-metadata",
    "unfit-data",
    "unfit-call",
}


def nearly_sound_chat(rng):
    """Short, so that one fault is seldom hidden by another."""
    chat = []
    for n in range(rng.randint(1, 3)):
        role = rng.choice(["user", "system", *["assistant"] * 4])
        usual = ORDINARY if role == "assistant" else [text()]
        parts = [rng.choice(rng.choice([usual, usual, RARE])) for _ in range(rng.randint(1, 3))]
        chat.append(reply(*parts, id=rng.choice(["", "a", *[f"m{n}"] * 9])) | {"role": role})
    return chat


class UnsortedChat(WorkingChat):
    """Every rule gets every message."""

    def read(self, index, given):
        super().read(index, given)
        replies = [message for message in self.messages if message["role"] == "assistant"]
        self.unusual = list(self.messages)
        self.replies_with_calls, self.replies_with_linked_reasoning = replies, list(replies)


def test_the_rules_change_no_message_that_the_walk_keeps_from_them(monkeypatch):
    rng = Random(0)
    chats = [nearly_sound_chat(rng) for _ in range(6000)] + [damaged_chat(rng) for _ in range(200)]
    chats += [[reply(*parts), user()] for parts in product([*ORDINARY, FILE], repeat=3)]
    chats += [[reply(part), reply(part, text(), id="b")] for part in ORDINARY + RARE]
    results = list(map(repair, chats))
    monkeypatch.setattr("aimessages.history._repair.WorkingChat", UnsortedChat)
    for chat, result in zip(chats, results, strict=True):
        assert result == repair(chat)
    sound = [(c, result) for c, result in zip(chats, results, strict=True) if not result.changes]
    assert len(sound) > 1000
    assert all(result.messages == chat for chat, result in sound)
    codes = {change.code for result in results for change in result.changes}
    # A new rule fails here, until the chats above call for it.
    assert codes == set(REPAIR_RULES) - NOT_FOR_VALID_CHATS_WITHOUT_AN_APP


def test_a_sound_chat_shares_payloads_but_no_message_or_part():
    chat = [user(), reply(STEP, call(output=[1]))]
    result = repair(chat).messages
    assert result == chat
    assert result[1]["parts"][1]["output"] is chat[1]["parts"][1]["output"]
    for copy, given in zip(result, chat, strict=True):
        assert copy is not given
        assert copy["parts"] is not given["parts"]
        assert not any(a is b for a, b in zip(copy["parts"], given["parts"], strict=True))
