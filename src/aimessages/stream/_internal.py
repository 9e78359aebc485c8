"""What the layers above use of this package, besides its public names."""

from ._chunks import DELTAS, chunk_error, chunks_in
from ._endings import MASKED_ERROR, cause_of, is_paused, logger, masked_error, paused, reworded
from ._payloads import AppChunks
from ._replay.message import replay
from ._reply import Reply, close_iterator
from ._sse.chunk_json import as_received
from ._sse.encoder import DONE, KEEP_ALIVE, Encoder
from ._write.open_calls import CALL_INPUTS
from ._write.writer import RelayWriter

__all__ = [
    "CALL_INPUTS",
    "DELTAS",
    "DONE",
    "KEEP_ALIVE",
    "MASKED_ERROR",
    "AppChunks",
    "Encoder",
    "RelayWriter",
    "Reply",
    "as_received",
    "cause_of",
    "chunk_error",
    "chunks_in",
    "close_iterator",
    "is_paused",
    "logger",
    "masked_error",
    "paused",
    "replay",
    "reworded",
]
