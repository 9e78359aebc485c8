"""Restores the boundary between a tool's result and what the model said about it."""

from ._draft import Draft, Part
from ._empty import is_blank


def restore_step_starts(draft: Draft) -> None:
    for reply in draft.replies():
        steps = list(reply.steps())
        reply.parts = []
        for step, following in zip(steps, [*steps[1:], []], strict=True):
            # A model may speak after a call. If both boundaries were stored, it did just that.
            is_whole = following and step[0].kind == following[0].kind == "step-start"
            reply.parts += step if is_whole else _split(draft, step)


def _split(draft: Draft, step: list[Part]) -> list[Part]:
    parts: list[Part] = []
    has_result = is_waiting = False
    for part in step:
        if part.is_call and not part.json.get("providerExecuted"):
            has_result |= part.is_finished
            is_waiting |= not part.is_finished
        elif has_result and not is_waiting and _opens_an_answer(part):
            parts.append(Part(part.path, {"type": "step-start"}))
            draft.report(part.path, "Put a step-start between a tool's result and this part.")
            has_result = False
        parts.append(part)
    return parts


def _opens_an_answer(part: Part) -> bool:
    return part.kind == "reasoning" or (part.kind == "text" and not is_blank(part))
