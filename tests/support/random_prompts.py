"""Seeded model messages whose few ids collide, so that calls, results and approvals meet."""

from support.random_histories import random_value

PARTS_BY_ROLE = {
    "user": ["TextPart", "FilePart", "ImagePart"],
    "assistant": [
        *("ToolCallPart", "ToolCallPart", "ReasoningPart", "ToolApprovalRequest") * 2,
        *("TextPart", "ToolResultPart", "FilePart", "ReasoningFilePart", "CustomPart"),
    ],
    "tool": ["ToolResultPart", "ToolApprovalResponse"],
}
IDS = {"toolCallId": ["c1", "c2", "c3"], "approvalId": ["a1", "a2"], "toolName": ["ferry", "bus"]}


def random_prompt(rng):
    roles = rng.choices(["system", "user", "assistant", "tool"], [1, 2, 6, 5], k=rng.randrange(8))
    return [_message(rng, role) for role in roles]


def _message(rng, role):
    if role == "system" or rng.random() < 0.15:
        return random_value(rng, f"{role.title()}ModelMessage")
    kinds = rng.choices(PARTS_BY_ROLE[role], k=rng.randint(1, 5))
    parts = [random_value(rng, kind) for kind in kinds]
    for part in parts:
        part.update({key: rng.choice(ids) for key, ids in IDS.items() if key in part})
    return {"role": role, "content": parts}
