"""What a producer yields, and the error for a chunk that is malformed or out of order.

It may yield several chunks at once, since an async generator has no `yield from`.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeAlias

from .._core.boundary import as_json, is_model
from .._core.errors import Issue, MessageValidationError, shorten

if TYPE_CHECKING:
    from pydantic import BaseModel

Chunk: TypeAlias = "Mapping[str, Any] | BaseModel"
Batch: TypeAlias = "Chunk | Sequence[Chunk]"

PART_DELTAS = ("text-delta", "reasoning-delta")
DELTAS = frozenset({*PART_DELTAS, "tool-input-delta"})

_PAYLOADS = ("input", "output", "data")

_LONGEST_SHOWN_TYPE = 40


def chunks_in(batch: Batch) -> list[Any]:
    """The JSON of a chunk, or of each chunk in a list. It is not yet validated."""
    if isinstance(batch, dict):
        return [batch]
    if type(batch) is list and len(batch) == 1 and type(batch[0]) is dict:  # A writer's delta.
        return batch
    given = batch if isinstance(batch, list | tuple) else [batch]
    return [chunk for each in given for chunk in (_json_of(each) if is_model(each) else [each])]


def _json_of(model: Any) -> list[Any]:
    """Another library's chunk, such as pydantic-ai's, holds None in each field that it omits."""
    chunk = as_json(model)
    is_ours = any(base.__module__.startswith("aimessages_types.") for base in type(model).__mro__)
    if is_ours or not isinstance(chunk, dict):
        return [chunk]
    if chunk.get("type") == "done":  # It stands for the [DONE] line, which the encoder writes.
        return []
    nullable = ("messageMetadata",) if chunk.get("type") == "message-metadata" else _PAYLOADS
    return [{key: value for key, value in chunk.items() if value is not None or key in nullable}]


class StreamError(MessageValidationError):
    """A chunk is malformed or out of order. The paths of its `issues` start with `index`.

    A fault of the whole stream has the empty path, and `index` is the number of chunks read.
    """

    def __init__(
        self,
        issues: Iterable[Issue],
        index: int,
        chunk_type: str | None,
        message_so_far: Any = None,
    ) -> None:
        super().__init__(issues)
        self.index = index
        """The chunk's place in the stream, counted from 0."""
        self.chunk_type = chunk_type
        """The chunk's `type`, or None if it has none."""
        self.message_so_far = message_so_far
        """What the chunks before it built, or None if no message was being built."""
        self.args = (self.issues, index, chunk_type)

    def __str__(self) -> str:
        if not any(issue.path for issue in self.issues):
            return super().__str__()
        place = f"chunk {self.index}"
        if self.chunk_type is not None:
            place += f" ({repr(shorten(self.chunk_type, _LONGEST_SHOWN_TYPE))[1:-1]})"
        issues = (replace(i, path="") if i.path == f"/{self.index}" else i for i in self.issues)
        return f"{place}: {MessageValidationError(issues)}"


class RefusedChunkError(Exception):
    """Raised where a chunk's index is not known, to become a StreamError where it is."""

    def __init__(self, *issues: Issue) -> None:
        self.issues = issues


def chunk_error(
    issues: Iterable[Issue], index: int, chunk: object, message_so_far: Any = None
) -> StreamError:
    """The error for issues whose paths start at the chunk."""
    kind = chunk.get("type") if isinstance(chunk, dict) else None
    located = [replace(issue, path=f"/{index}{issue.path}") for issue in issues]
    return StreamError(located, index, kind if isinstance(kind, str) else None, message_so_far)
