"""Seeded streams of valid chunks. Ids collide on purpose, and a few chunks are out of order."""

import json

from aimessages_types import wire

TEXTS = ["", "Hi ", "é\n", 'a "b" \\', "😀", "\ud83d", "\ude00"]
KEYS = ["a", "b", "0", 'q"', "constructor", "prototype"]
SCALARS = [None, True, False, 0, -12, 1.5, -2.5e-9, 1e30, *TEXTS]
# The chunk types that each type needs before it, and the key that ties them together.
NEEDS = {
    "text-delta": ("id", "text-start"),
    "text-end": ("id", "text-start"),
    "reasoning-delta": ("id", "reasoning-start"),
    "reasoning-end": ("id", "reasoning-start"),
    "tool-input-delta": ("toolCallId", "tool-input-start"),
    "tool-approval-response": ("approvalId", "tool-approval-request"),
    **dict.fromkeys(
        ["tool-approval-request", *(f"tool-output-{x}" for x in ("available", "error", "denied"))],
        ("toolCallId", "tool-input-start", "tool-input-available", "tool-input-error"),
    ),
}
SHAPES = {
    getattr(shape.__annotations__["type"], "__args__", ["data-*"])[0]: shape
    for name, shape in sorted(vars(wire).items())
    if name.endswith("Chunk") and hasattr(shape, "__required_keys__")
}


def random_value(rng, depth=3):
    kind = rng.random() if depth else 1
    if kind < 0.35:
        return {rng.choice(KEYS): random_value(rng, depth - 1) for _ in range(rng.randrange(4))}
    if kind < 0.55:
        return [random_value(rng, depth - 1) for _ in range(rng.randrange(4))]
    return rng.choice(SCALARS)


def random_json_text(rng):
    """JSON as models write it. One text in three is damaged."""
    text = json.dumps(
        random_value(rng), ensure_ascii=rng.random() < 0.5, indent=rng.choice([None, 1])
    )
    for _ in range(rng.choice([0, 0, 0, 0, 1, 3])):
        at = rng.randint(0, len(text))
        text = text[:at] + rng.choice('{}[]",:\\u-+.e01tnx \n') + text[at + rng.randrange(2) :]
    return text


def random_stream(rng):
    chunks, unsent = [], {}
    kinds = [*SHAPES, *[kind for kind in SHAPES if "delta" in kind or "data-" in kind] * 3]
    for kind in rng.choices(kinds, k=rng.randrange(70)):
        chunk = _random_chunk(rng, kind)
        if not _is_in_order(chunk, chunks) and rng.random() > 0.005:
            continue
        if kind == "tool-input-start":
            unsent[chunk["toolCallId"]] = random_json_text(rng)
        elif kind == "tool-input-delta":
            text, size = unsent.get(chunk["toolCallId"], ""), rng.randrange(20)
            chunk["inputTextDelta"], unsent[chunk["toolCallId"]] = text[:size], text[size:]
        chunks.append(chunk)
    return chunks


def _is_in_order(chunk, chunks):
    if chunk["type"] not in NEEDS:
        return True
    key, *openers = NEEDS[chunk["type"]]
    for earlier in reversed(chunks):
        same_id = earlier.get(key) == chunk[key]
        if same_id and earlier["type"] in openers:
            return True
        closes = same_id and earlier["type"] == openers[0].replace("start", "end")
        if closes or earlier["type"] == "reset-step":
            break
    return False


def _random_chunk(rng, kind):
    shape = SHAPES[kind]
    keys = [k for k in shape.__annotations__ if k in shape.__required_keys__ or rng.random() < 0.35]
    chunk = {key: _random_field(rng, key) for key in keys}
    chunk["type"] = kind.replace("*", rng.choice("xy"))
    return chunk | ({"unknown": 1} if rng.random() < 0.05 else {})


def _random_field(rng, key):
    match key:
        case "id" | "toolCallId" | "approvalId" | "toolName" | "messageId":
            return rng.choice("ab")
        case "dynamic" | "providerExecuted" | "preliminary" | "transient" | "approved":
            return rng.random() < 0.5
        case "isAutomatic":
            return rng.random() < 0.5
        case "input" | "output" | "data" | "approvalDescriptor" | "inputSchemaInput":
            return random_value(rng)
        case "messageMetadata" if rng.random() < 0.1:
            return random_value(rng)
        case "messageMetadata" | "toolMetadata":
            return {rng.choice(KEYS): random_value(rng)}
        case "providerMetadata":
            return {rng.choice("pq"): {"a": random_value(rng, 1)}}
        case "inputEncoding":
            return rng.choice(["json", "text"])
        case "finishReason":
            return rng.choice(["stop", "length"])
        case "citations":
            return []
        case "parts":
            return [{"type": "text", "text": rng.choice(TEXTS)}]
        case "kind":
            return "acme.note"
    return rng.choice(TEXTS)
