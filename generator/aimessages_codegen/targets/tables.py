"""The tables that the targets take from the schemas, in no language's spelling."""

from collections.abc import Iterator
from dataclasses import dataclass

from ..schema.shapes import Branch, Definitions, Field, Forbidden, Record, Tagged
from .screening import URL_RULES, UrlRule

CHUNK_UNION = "UIMessageChunk"

STATE_FIELDS = ("input", "rawInput", "inputEncoding", "output", "errorText", "preliminary")
"""What belongs to one state of a tool part, and goes when a chunk sets the next."""

_NAMING_FIELDS = ("type", "toolCallId", "toolName", "dynamic", "title")


@dataclass(frozen=True)
class Tables:
    """Each table is in the schemas' order. A branch has its definition's name, and its tag."""

    chunks: tuple[Branch, ...]
    parts: tuple[Branch, ...]
    tool_states: tuple[str, ...]
    chunk_fields: dict[str, tuple[str, ...]]
    """By the chunk's type, with `type` among them. A data chunk has no fixed type, and no entry."""
    whole_parts: dict[str, tuple[str, ...]]
    """The entries of `chunk_fields` whose chunk becomes a part as it is, less any other key."""
    carried: dict[str, tuple[str, ...]]
    """By a tool chunk's type, the fields that pass to its part as they are, and outlast a state."""
    state_fields: tuple[str, ...] = STATE_FIELDS
    url_rules: tuple[UrlRule, ...] = URL_RULES


def read_tables(definitions: Definitions) -> Tables:
    chunks = branches(CHUNK_UNION, definitions)
    parts = branches("UIMessagePart", definitions)
    chunk_fields = {c.tag: _names(c.name, definitions) for c in chunks if not c.is_prefix}
    part_tags = {part.tag for part in parts if not part.is_prefix}
    lasting = set(_names("DynamicToolUIPart", definitions)) - {*_NAMING_FIELDS, *STATE_FIELDS}
    return Tables(
        chunks=chunks,
        parts=parts,
        tool_states=tuple(state.tag for state in branches("ToolUIPart", definitions)),
        chunk_fields=chunk_fields,
        whole_parts={tag: names for tag, names in chunk_fields.items() if tag in part_tags},
        carried={
            tag: tuple(name for name in names if name in lasting)
            for tag, names in chunk_fields.items()
            if tag.startswith("tool-")
        },
    )


def branches(union: str, definitions: Definitions) -> tuple[Branch, ...]:
    """Empty if the schemas have no such union."""
    shape = definitions[union].shape if union in definitions else None
    return shape.branches if isinstance(shape, Tagged) else ()


def fields(name: str, definitions: Definitions) -> Iterator[Field]:
    """Those of a record, or of each branch of a union."""
    shape = definitions[name].shape if name in definitions else None
    if isinstance(shape, Record):
        yield from shape.fields
    for branch in branches(name, definitions):
        yield from fields(branch.name, definitions)


def _names(name: str, definitions: Definitions) -> tuple[str, ...]:
    allowed = (f.name for f in fields(name, definitions) if not isinstance(f.shape, Forbidden))
    return tuple(dict.fromkeys(allowed))
