"""Random valid chats with the faults that stored chats have, where they meet each other."""

from copy import deepcopy

from .random_histories import random_history, random_value

NON_URLS = ["", "SGk=", "/uploads/abc", "a b.png", "/9j/4AAQ"]
ITEM = {"openai": {"itemId": "item_1"}}


def damaged_chat(rng):
    """Ends with a user message."""
    chat = random_history(rng)
    for message in list(chat):
        for _ in range(rng.randrange(4)):
            _damage(rng, message["parts"], rng.choice(chat)["parts"])
        if rng.random() < 0.15:
            chat.insert(rng.randint(0, len(chat)), deepcopy(message))
    last = random_value(rng, rng.choice(["TextUIPart", "UIMessagePart"]))
    return [*chat, {"id": "last", "role": "user", "parts": [last]}]


def _damage(rng, parts, others):
    part = deepcopy(rng.choice([*others, {"type": "step-start"}]))
    if "toolCallId" in part and rng.random() < 0.7:
        kept = {
            key: part[key] for key in ("type", "toolName", "toolCallId", "input") if key in part
        }
        part = random_value(rng, "DynamicToolUIPart") | kept
        if rng.random() < 0.3:
            part["callProviderMetadata"] = ITEM
    elif rng.random() < 0.3:
        part = random_value(rng, "ReasoningUIPart") | {"providerMetadata": ITEM}
    elif rng.random() < 0.2:
        part = random_value(rng, "FileUIPart") | {"url": rng.choice(NON_URLS)}
    parts.insert(rng.randint(0, len(parts)), part)
