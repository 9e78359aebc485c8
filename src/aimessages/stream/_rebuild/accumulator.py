"""Rebuilds from a stream's chunks the message that a useChat client holds."""

from collections.abc import AsyncIterable, Iterable, Mapping
from typing import TYPE_CHECKING, Any, Generic, TypeVar, overload

from aimessages_types import wire
from aimessages_types.validators import VALIDATORS

from ..._core.boundary import first_fit, is_model, ui_message_class
from ..._core.errors import MessageValidationError
from ..._core.issues import describe_problems
from ..._core.options import require_async_iterable, require_iterable
from ..._core.validation import require_valid
from ..._json.text import dumps, parse_json
from .._chunks import Batch, RefusedChunkError, chunk_error, chunks_in
from .._sse.chunk_json import json_text
from .assembly import Assembly, is_plain_delta

if TYPE_CHECKING:
    from ... import models

_Message = TypeVar("_Message")
_UIModel = TypeVar("_UIModel", bound="models.UIMessage[Any]")

_check_chunk = VALIDATORS["ui-message-chunk"]


class MessageAccumulator(Generic[_Message]):
    """Builds the assistant's message from chunks, as the SDK's client does.

    An assistant `message` is continued. With any other, or none, a new message begins, whose id is
    empty until a `start` chunk gives one. Neither the message nor a chunk is ever changed.
    """

    @overload
    def __init__(self: "MessageAccumulator[_UIModel]", message: _UIModel) -> None: ...
    @overload
    def __init__(
        self: "MessageAccumulator[wire.UIMessage]", message: Mapping[str, Any] | None = None
    ) -> None: ...
    def __init__(self, message: Any = None) -> None:
        start = {"id": "", "role": "assistant", "parts": []}
        if message is not None:
            require_valid("ui-message", message)
            earlier = parse_json(dumps(message))
            start = earlier if earlier["role"] == "assistant" else start
        self._model = message if is_model(message) else None
        self._assembly = Assembly(start)
        self._count = 0

    def add(self, chunks: Batch) -> None:
        """Take a chunk or a list of chunks.

        A malformed or misplaced chunk raises StreamError, and leaves the message as it was.
        """
        for chunk in chunks_in(chunks):
            self._count += 1
            try:
                if problems := _check_chunk(chunk):
                    raise RefusedChunkError(*describe_problems(problems, chunk))
                # A copy, as the client reads it, is safe from a producer that reuses its objects.
                self._assembly.apply(
                    chunk if is_plain_delta(chunk) else parse_json(json_text(chunk))
                )
            except RefusedChunkError as refusal:
                raise chunk_error(refusal.issues, self._count - 1, chunk, self._so_far()) from None

    @property
    def message(self) -> _Message:
        """A copy of the message so far. Each read takes time in proportion to its size.

        If a model was given, this is a model: of the same class, if the message fits it. Chunks
        can build a part that no model holds, such as a denied call that never asked for approval.
        That raises MessageValidationError.
        """
        message: Any = self._assembly.snapshot()
        if self._model is not None:
            require_valid("ui-message", message)
            # An application's class may need metadata that has not come yet.
            message = first_fit(message, type(self._model), ui_message_class())
        result: _Message = message
        return result

    @property
    def finish_reason(self) -> wire.FinishReason | None:
        """The last reason that a `finish` chunk gave."""
        return self._assembly.finish_reason

    @property
    def error_text(self) -> str | None:
        """The text of the first `error` chunk, which is the one that a client shows."""
        return self._assembly.error_text

    @property
    def aborted(self) -> bool:
        """Whether an `abort` chunk has come."""
        return self._assembly.aborted

    def _so_far(self) -> Any:
        try:
            return self.message
        except MessageValidationError:
            return self._assembly.snapshot()


@overload
def accumulate(chunks: Iterable[Batch], message: _UIModel) -> _UIModel: ...
@overload
def accumulate(
    chunks: Iterable[Batch], message: Mapping[str, Any] | None = None
) -> wire.UIMessage: ...
def accumulate(chunks: Iterable[Batch], message: Any = None) -> Any:
    """The message that the chunks build, wherever they stop. See MessageAccumulator."""
    require_iterable("chunks", chunks)
    accumulator = MessageAccumulator(message)
    for batch in chunks:
        accumulator.add(batch)
    return accumulator.message


@overload
async def accumulate_async(chunks: AsyncIterable[Batch], message: _UIModel) -> _UIModel: ...
@overload
async def accumulate_async(
    chunks: AsyncIterable[Batch], message: Mapping[str, Any] | None = None
) -> wire.UIMessage: ...
async def accumulate_async(chunks: AsyncIterable[Batch], message: Any = None) -> Any:
    """Like accumulate, for chunks that arrive asynchronously."""
    require_async_iterable("chunks", chunks)
    accumulator = MessageAccumulator(message)
    async for batch in chunks:
        accumulator.add(batch)
    return accumulator.message
