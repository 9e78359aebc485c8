"""The stream of a chat model or of a graph, as the chunks of one reply."""

from collections import Counter
from collections.abc import (
    AsyncGenerator,
    AsyncIterable,
    Collection,
    Generator,
    Iterable,
    Mapping,
    Sequence,
)
from itertools import compress
from typing import Any

from langchain_core.messages import (
    AIMessage,
    AIMessageChunk,
    BaseMessage,
    ToolMessage,
    convert_to_messages,
)

from aimessages_types import wire

from ..._adapters.stop_reasons import FINISH_REASONS, STOP_REASONS
from ..._core.boundary import read_field
from ..._core.options import require_async_iterable, require_iterable, wrong_option
from ..._core.parts import is_tool_part
from ..._core.usage import spend
from ...stream import Chunks, UIMessageWriter
from ...stream._internal import MASKED_ERROR, close_iterator, logger, masked_error
from ._blocks import token_counts
from ._interrupts import ask, settle
from ._retries import quotes_exception
from ._steps import Steps

_Said = AIMessage | ToolMessage
_EVENTS = "the stream of a chat model, or of a graph with a list as its stream_mode"
_REASON_KEYS = ("status", "finish_reason", "stop_reason", "stopReason", "done_reason")
# A message need not name its provider, and no two providers mean different things by one word.
_ENDINGS = {
    reason.lower(): ending
    for endings in STOP_REASONS.values()
    for ending, reasons in endings.items()
    for reason in reasons
}


def to_chunks(
    events: Iterable[object],
    *,
    continued: wire.UIMessage | None = None,
    skip_nodes: Collection[str] = (),
) -> Generator[wire.UIMessageChunk, None, None]:
    """Translate `model.stream(...)` or `graph.stream(...)` into the chunks of a reply.

    Give a graph the stream modes messages, updates, custom, tools and values, and `subgraphs=True`.
    `continued` is the reply that a resumed graph goes on with. The models inside `skip_nodes` are
    not shown. An exception of the stream is raised as it is, and one that LangChain put into a
    message is masked and logged.
    """
    if isinstance(events, BaseMessage):
        raise wrong_option("events", _EVENTS, events)
    require_iterable("events", events)
    translator = Translator(UIMessageWriter(continued), node_names(skip_nodes))
    iterator = iter(events)
    try:
        yield from translator.start()
        for event in iterator:
            yield from translator.read(event)
    finally:
        close_iterator(iterator)
    yield from translator.finish()


async def to_chunks_async(
    events: AsyncIterable[object],
    *,
    continued: wire.UIMessage | None = None,
    skip_nodes: Collection[str] = (),
) -> AsyncGenerator[wire.UIMessageChunk, None]:
    """`to_chunks` for `astream`."""
    require_async_iterable("events", events)
    translator = Translator(UIMessageWriter(continued), node_names(skip_nodes))
    iterator = aiter(events)
    try:
        for chunk in translator.start():
            yield chunk
        async for event in iterator:
            for chunk in translator.read(event):
                yield chunk
    finally:
        if hasattr(iterator, "aclose"):  # This ends the request, and with it the cost.
            await iterator.aclose()
    for chunk in translator.finish():
        yield chunk


def node_names(names: Collection[str]) -> frozenset[str]:
    is_list = isinstance(names, Collection) and not isinstance(names, str)
    if not (is_list and all(isinstance(name, str) for name in names)):
        raise wrong_option("skip_nodes", "a list of names", names)
    return frozenset(names)


class Translator:
    def __init__(
        self,
        writer: UIMessageWriter,
        skip_nodes: frozenset[str],
        failed: Collection[str] = (),
        resumed: Collection[str] | None = None,
    ) -> None:
        self.interrupts: dict[str, Any] = {}
        """By id, since a subgraph's interrupt is told once at each level."""
        self._writer, self._skip_nodes = writer, skip_nodes
        self._steps = Steps(writer, failed)
        self._update_ids: set[str] = set()
        """A subgraph that ends tells the messages again that were read from its updates."""
        self._update_texts: set[str] = set()
        """Those of such messages that had no id yet, as a pair has none."""
        self._known_ids: set[str | None] = set()
        """Those of the messages that were streamed, or that a graph's state has held."""
        self._shows_state = False
        self._reason: wire.FinishReason = "stop"
        self._failure: str | None = None
        """Why the latest model call failed. The graph may yet recover with another."""
        earlier = writer.message
        self._is_continued = bool(earlier["parts"])
        self._resumed = resumed
        """The paths of the graphs that began before a pause, if they are known."""
        self._working: set[tuple[str, ...]] = set()
        """The paths of the graphs in which a node has run, and not come from a cache."""
        calls: list[Any] = list(filter(is_tool_part, earlier["parts"]))
        self._earlier_calls = [(call["toolCallId"], call.get("input")) for call in calls]
        self._usage: Counter[str] = Counter()
        if isinstance(usage := read_field(earlier.get("metadata"), "usage"), dict):
            self._usage.update({name: n for name, n in usage.items() if type(n) is int})

    def start(self) -> Chunks:
        # Without an id, this chunk leaves the reply with the one that its client or router gave it.
        self._writer.start()
        return [{"type": "start"}, *settle(self._writer)]

    def read(self, event: object) -> Chunks:
        match event:
            case BaseMessage():
                return self._read_message(event, {})
            case (BaseMessage() as message, Mapping() as origin):
                return self._read_message(message, origin)
            case (tuple() as path, str() as mode, data):
                return self._read_mode(mode, data, path)
            case (str() as mode, data):
                return self._read_mode(mode, data, ())
            case {"type": str() as mode, "ns": path, "data": data}:
                chunks = self._read_mode(mode, data, path)
                return chunks + self._note(read_field(event, "interrupts"))
            case (tuple(), (BaseMessage(), Mapping()) as data):
                return self.read(data)
        raise wrong_option("events", _EVENTS, event)

    def finish(self) -> Chunks:
        chunks = self._steps.finish()
        if self._failure and not self.interrupts:
            return [*chunks, masked_error(self._failure)]
        chunks += ask(self._writer, list(self.interrupts.values()))
        return chunks + self._writer.finish(
            "tool-calls" if self._writer.open_calls and self._reason == "stop" else self._reason
        )

    def _read_mode(self, mode: str, data: Any, path: Sequence[str]) -> Chunks:
        if mode == "messages":
            return self.read(data)
        if mode == "custom":
            name, part_id = (_text_in(data, key) for key in ("type", "id"))
            chunks = self._writer.data(name or "custom", data, id=part_id, transient=not part_id)
            return self._steps.note(chunks)
        if mode == "tools" and _text_in(data, "event") == "tool-started":
            return self._steps.end_caller(data["tool_call_id"], has_result=False)
        if mode not in ("updates", "values") or not isinstance(data, Mapping):
            return []
        chunks = self._note(data.get("__interrupt__"))
        if mode == "values":
            self._known_ids.update(read_field(each, "id") for each in _messages_in(data))
            self._shows_state = True
            return chunks
        if not (is_cached := read_field(data.get("__metadata__"), "cached")):
            self._working.add(tuple(path))
        elif self._skip_nodes and self._may_replay(path):
            return chunks  # What ended before the pause comes as cached, and may have been skipped.
        for node, update in data.items():
            # The mode `messages` leaves out what a node returns as a dict or a pair, or has cached.
            origin = {"langgraph_checkpoint_ns": "|".join([*path, node])}
            messages = self._cached_in(update, node) if is_cached else self._untold_in(update)
            chunks += self._read_update(messages, origin)
            chunks += self._steps.end_node([*path, node])
        return chunks

    def _may_replay(self, path: Sequence[str]) -> bool:
        if tuple(path) in self._working:
            return False
        return self._is_continued if self._resumed is None else "|".join(path) in self._resumed

    def _cached_in(self, update: object, node: str) -> list[Any]:
        """A subgraph returns its whole chat, which may be that of another user."""
        messages = [m for m in _as_messages(_messages_in(update)) if m.type != "remove"]
        asked = [n for n, each in enumerate(messages) if not isinstance(each, _Said)]
        if not asked:
            return messages
        self._update_ids.update(each.id for each in messages if each.id)
        if not self._skip_nodes:
            return messages[asked[-1] + 1 :]
        if node not in self._skip_nodes:
            logger.warning("The cached subgraph %r is not shown: it may hold skipped nodes", node)
        return []

    def _untold_in(self, update: object) -> list[Any]:
        """Empty for an update with a user's or system message, which may restate the whole chat."""
        given = _messages_in(update)
        is_untold = [isinstance(each, dict | tuple) or self._was_pair(each) for each in given]
        messages = _as_messages(given) if any(is_untold) else []
        if not all(isinstance(each, _Said) for each in messages):
            return []
        return list(compress(messages, is_untold))

    def _was_pair(self, message: object) -> bool:
        """LangGraph makes a listed pair a message, which only the state tells from an old one."""
        if not (self._shows_state and isinstance(message, AIMessage)):
            return False
        return message.id not in self._known_ids and not message.response_metadata

    def _read_update(self, messages: list[Any], origin: Mapping[str, Any]) -> Chunks:
        chunks: Chunks = []
        is_in_subgraph = "|" in origin["langgraph_checkpoint_ns"]
        for message in messages:
            if message.id:
                self._update_ids.add(message.id)
            elif is_in_subgraph and isinstance(message, AIMessage) and not message.tool_calls:
                self._update_texts.add(message.text)
            if isinstance(message, ToolMessage):
                chunks += self._read_result(message)
            elif not (self._is_skipped(origin) or self._is_shown(message)):
                chunks += self._read_piece(message, origin)
        return chunks

    def _is_shown(self, message: AIMessage) -> bool:
        """A node may put what its model has streamed into a message of its own."""
        parts: list[Any] = self._writer.message["parts"]
        if message.tool_calls:
            calls = [
                (part["toolCallId"], part.get("input")) for part in filter(is_tool_part, parts)
            ]
            return any((call["id"], call["args"]) in calls for call in message.tool_calls)
        shown = {part["text"] for part in parts if part["type"] == "text"}
        texts = {block["text"] for block in message.content_blocks if block["type"] == "text"}
        return message.text in shown or bool(texts and texts <= shown)

    def _note(self, interrupts: Any) -> Chunks:
        """The questions come last, because parallel nodes may still write."""
        self.interrupts.update({interrupt.id: interrupt for interrupt in interrupts or ()})
        return []

    def _read_message(self, message: BaseMessage, origin: Mapping[str, Any]) -> Chunks:
        self._known_ids.add(message.id)
        if message.id in self._update_ids:
            return []
        if isinstance(message, ToolMessage):
            return self._read_result(message)
        if not isinstance(message, AIMessage) or self._is_repeated(message):
            return []
        if quotes_exception(message):
            logger.warning("A graph caught an exception: %s", message.text)
        chunks = [] if self._is_skipped(origin) else self._read_piece(message, origin)
        if counts := token_counts(message.usage_metadata):
            counts.pop("cacheWriteTokens", None)
            self._usage.update(counts)
            spend(counts, dict(self._usage))
            chunks += self._writer.metadata({"usage": dict(self._usage)})
        return chunks

    def _is_repeated(self, message: AIMessage) -> bool:
        """A resumed graph may tell a message again that it told before it paused."""
        if isinstance(message, AIMessageChunk):
            return False
        if not (message.tool_calls or message.usage_metadata):
            return message.text in self._update_texts
        return any((call["id"], call["args"]) in self._earlier_calls for call in message.tool_calls)

    def _is_skipped(self, origin: Mapping[str, Any]) -> bool:
        tasks = origin.get("langgraph_checkpoint_ns", "").split("|")
        return any(task.partition(":")[0] in self._skip_nodes for task in tasks)

    def _read_piece(self, piece: AIMessage, origin: Mapping[str, Any]) -> Chunks:
        if quotes_exception(piece):
            self._failure = str(piece.text)
            return self._steps.give_up(origin)
        is_copy = self._steps.is_copy(piece, origin)
        if self._steps.is_new(piece, origin) and not is_copy:
            self._reason, self._failure = "stop", None
        told = piece.response_metadata
        reasons = [*map(told.get, _REASON_KEYS), _text_in(told.get("incomplete_details"), "reason")]
        for reason in reasons:
            ending = _ENDINGS.get(str(reason).lower())
            if ending == "fault":
                self._failure = f"it stopped with the reason {reason}"
            elif ending in ("limit", "filter", "other"):
                self._reason = FINISH_REASONS[ending]
            elif ending == "pause":  # No loop of ours goes on with it.
                self._reason = "other"
        return [] if is_copy else self._steps.add(piece, origin)

    def _read_result(self, result: ToolMessage) -> Chunks:
        call_id, text = result.tool_call_id, str(result.text)
        if is_masked := quotes_exception(result):
            logger.error("A tool failed: %s", text)
        chunks = self._steps.end_caller(call_id, has_result=True)
        if call_id not in self._writer.open_calls:  # It was denied, or a skipped node made it.
            return chunks
        if is_masked or result.status == "error":
            closing = self._writer.tool_error(MASKED_ERROR if is_masked else text, call_id=call_id)
        else:
            closing = self._writer.tool_result(result.content, call_id=call_id)
        return chunks + self._steps.note(closing)


def _messages_in(update: object) -> list[Any]:
    given: list[Any] = []
    for write in update if isinstance(update, list) else [update]:
        if isinstance(write, Mapping) and (value := write.get("messages")):
            given += value if isinstance(value, list) else [value]
    return given


def _as_messages(given: list[Any]) -> list[BaseMessage]:
    try:
        return convert_to_messages(given)
    except (ValueError, TypeError, LookupError, NotImplementedError):  # A form of the graph's own.
        return []


def _text_in(data: object, key: str) -> str | None:
    value = data.get(key) if isinstance(data, Mapping) else None
    return value if isinstance(value, str) and value else None
