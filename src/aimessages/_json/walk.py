"""Visits, maps, copies and merges JSON."""

import gc
import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

import msgspec

from .._core.boundary import JSON_TYPES
from .faults import DEEPEST_NESTING

_CONTAINERS = (dict, list, tuple)

PROTOTYPE_KEYS = frozenset({"__proto__", "constructor", "prototype"})
"""The SDK never merges these, to protect JavaScript's prototypes."""


def members(holder: Any) -> Iterable[tuple[Any, Any]]:
    """An object's keys with their values, or a list's indexes with their items."""
    return holder.items() if isinstance(holder, dict) else enumerate(holder)


def containers(value: object) -> Iterator[tuple[list[Any], Any]]:
    """Each object and list at any depth, parents first, after the keys that lead to it.

    The list of keys changes as the walk goes on. A container is entered after it is yielded, so
    the caller may replace its values. One that contains itself raises RecursionError.
    """
    if not isinstance(value, _CONTAINERS):
        return
    keys: list[Any] = []
    yield keys, value
    entered = {id(value): iter(members(value))}
    while entered:
        for key, item in next(reversed(entered.values())):
            if isinstance(item, _CONTAINERS):
                if id(item) in entered:
                    raise RecursionError
                keys.append(key)
                yield keys, item
                entered[id(item)] = iter(members(item))
                break
        else:
            entered.popitem()
            del keys[-1:]


def is_plain(value: object, *, takes_bytes: bool = False) -> bool:
    """Whether it is surely JSON that UTF-8 can hold. A subclass or a great depth gives False.

    It is several times quicker than writing the text, since no loop over values runs in Python.
    """
    try:
        msgspec.msgpack.encode(value)  # Refuses half an emoji and a cycle, but not NaN or a date.
    except (TypeError, ValueError, OverflowError, RecursionError):
        return False
    allowed = JSON_TYPES | {bytes} if takes_bytes else JSON_TYPES
    level: list[Any] = [value]
    for _ in range(DEEPEST_NESTING):
        kinds = set(map(type, level))
        if not kinds <= allowed:
            return False
        if float in kinds and not all(math.isfinite(n) for n in level if type(n) is float):
            return False
        # What the dicts and lists hold, with the keys of a dict whose keys are not all strings.
        if not (level := gc.get_referents(*level)):
            return True
    return False


def copied(value: Any) -> Any:
    """A copy that shares no container. deepcopy overflows the stack at depths that JSON allows."""
    root = [value]
    for _, holder in containers(root):
        for key, item in members(holder):
            if isinstance(item, dict | list):
                holder[key] = item.copy()
    return root[0]


def mapped(value: Any, change: Callable[[Any], Any]) -> Any:
    """A copy with `change` applied to each key, and to each value that is no container."""
    if isinstance(value, dict):
        return {_as_key(change(key), key): mapped(item, change) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [mapped(item, change) for item in value]
    return change(value)


def _as_key(changed: object, key: object) -> object:
    return key if isinstance(changed, _CONTAINERS) else changed


def merge_into(earlier: dict[str, Any], update: dict[str, Any]) -> dict[str, Any]:
    """Change and return `earlier`. Objects merge, and other values replace."""
    pending = [(earlier, update)]
    while pending:
        target, source = pending.pop()
        for key, value in source.items():
            if key in PROTOTYPE_KEYS:
                continue
            if isinstance(value, dict) and isinstance(target.get(key), dict):
                pending.append((target[key], value))
            else:
                target[key] = value
    return earlier
