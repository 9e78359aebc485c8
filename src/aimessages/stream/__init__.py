"""Writes and reads the stream in which a reply reaches a useChat client."""

from ._chunks import Batch, Chunk, StreamError
from ._rebuild.accumulator import MessageAccumulator, accumulate, accumulate_async
from ._replay.message import message_to_chunks
from ._reply import OnEnd, OnError, UIMessageStream
from ._sse.clients import ClientVersionError
from ._sse.decoder import decode_sse, decode_sse_async
from ._sse.encoder import SSE_HEADERS, encode_sse, encode_sse_async
from ._write.writer import CallOptions, Chunks, UIMessageWriter

__all__ = [
    "SSE_HEADERS",
    "Batch",
    "CallOptions",
    "Chunk",
    "Chunks",
    "ClientVersionError",
    "MessageAccumulator",
    "OnEnd",
    "OnError",
    "StreamError",
    "UIMessageStream",
    "UIMessageWriter",
    "accumulate",
    "accumulate_async",
    "decode_sse",
    "decode_sse_async",
    "encode_sse",
    "encode_sse_async",
    "message_to_chunks",
]
