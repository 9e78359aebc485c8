"""Writes a graph's model calls in steps, and takes back the attempts that were tried again."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from secrets import token_urlsafe
from typing import Any

from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.utils._merge import merge_dicts

from ..._core.fields import not_none
from ..._core.file_data import data_url
from ...stream import Chunks, UIMessageWriter
from ._blocks import FILE_BLOCKS, Block, block_metadata, redacted_data

_UNUSABLE = "The call's arguments cannot be used."
_CUT_OFF = "The call's input was cut off, so it was not run."

_MAKES_NO_PART = ("start", "finish-step", "message-metadata")


class ModelCall:
    """Writes one AI message, which arrives whole or in pieces."""

    def __init__(
        self, writer: UIMessageWriter, message_id: str | None, origin: Mapping[str, Any]
    ) -> None:
        self.id = message_id
        self.origin = origin
        """The metadata that a graph gives with the message."""
        self.task: str = origin.get("langgraph_checkpoint_ns", "")
        """The run of a node that made the call, after those of the nodes around it."""
        self.is_whole = False
        self._writer = writer
        self._pieces: list[Any] = []
        self._provider: object = None
        self._prose: dict[tuple[str, object], tuple[str, Block]] = {}
        """By type and index, each open part's id, and its block without the text."""
        self._calls: dict[object, dict[str, str]] = {}
        """By index, the id and name of each streamed call, and its input that is not yet sent."""
        self._begun: dict[str, str] = {}

    def add(self, piece: AIMessage) -> Chunks:
        self._pieces.append(piece)
        self.is_whole |= not isinstance(piece, AIMessageChunk) or piece.chunk_position == "last"
        self._provider = piece.response_metadata.get("model_provider", self._provider)
        chunks: Chunks = []
        blocks: list[Any] = piece.content_blocks
        for position, block in enumerate(blocks):
            index = block.get("index") if isinstance(piece, AIMessageChunk) else position
            if redacted_data(block) is not None:
                chunks += self._write_prose("reasoning", token_urlsafe(6), block)
            elif block["type"] in ("text", "reasoning"):
                chunks += self._write_prose(block["type"], index, block)
        for call in piece.tool_call_chunks if isinstance(piece, AIMessageChunk) else ():
            chunks += self._write_input(call)
        return chunks

    def end(self) -> Chunks:
        """The calls get the input that LangChain parsed, since that is what the tools get."""
        whole = self._whole()
        chunks, notes = self._end_prose(), {}
        for block in whole.content_blocks:
            if block["type"] == "tool_call":
                notes[block["id"]] = block_metadata(block, self._provider)
            chunks += self._attachments(block)
        for call in whole.tool_calls:
            self._begun.pop(call["id"], None)
            options = not_none(call_id=call["id"], provider_metadata=notes.get(call["id"]) or None)
            chunks += self._writer.tool_call(call["name"], call["args"], **options)
        for call in whole.invalid_tool_calls:
            self._begun.pop(call["id"], None)
            name, text = call["name"] or "unknown", call["args"] or ""
            chunks += self._writer.tool_input_error(name, text, _UNUSABLE, call_id=call["id"])
        return chunks + self.abandon()

    def abandon(self) -> Chunks:
        """Close what a model left open when it failed, in a graph that went on."""
        chunks = self._end_prose()
        for call_id, name in self._begun.items():
            chunks += self._writer.tool_input_error(name, {}, _CUT_OFF, call_id=call_id)
        return chunks

    def call_ids(self) -> Iterator[str]:
        yield from self._begun
        yield from (call["id"] for piece in self._pieces for call in piece.tool_calls)

    def has_said(self, message: AIMessage) -> bool:
        """Whether the message holds only this call's text, and only calls of its own."""
        if any(block["type"] not in ("text", "tool_call") for block in message.content_blocks):
            return bool(message.content == self._whole().content)
        is_own = {call["id"] for call in message.tool_calls} <= set(self.call_ids())
        return is_own and message.text.strip() == self._whole().text.strip()

    def may_replace(self, other: "ModelCall") -> bool:
        """A retry runs inside the same outermost task, though a subgraph's tasks may be new."""
        return self.task.partition("|")[0] == other.task.partition("|")[0]

    def is_later_than(self, other: "ModelCall") -> bool:
        """Whether the graph of `other` has gone on to a later step."""
        step, earlier = (call.origin.get("langgraph_step", 0) for call in (self, other))
        return self.task.rpartition("|")[0] == other.task.rpartition("|")[0] and step > earlier

    def _whole(self) -> Any:
        first, *rest = self._pieces
        return first + rest if rest else first

    def _write_prose(self, kind: str, index: object, block: Block) -> Chunks:
        text, key = block.get(kind) or "", (kind, index)
        chunks: Chunks = []
        if key not in self._prose:
            # Reasoning with no text may still carry what the next request needs.
            if not text and (kind == "text" or not block_metadata(block, self._provider)):
                return []
            # OpenAI completes its first summary after the last, so parts of one type stay open.
            if any(open_kind != kind for open_kind, _ in self._prose):
                chunks += self._end_prose()
            self._prose[key] = token_urlsafe(12), {"type": block["type"]}
            chunks += self._forward(f"{kind}-start", id=self._prose[key][0])
        part_id, earlier = self._prose[key]
        fields = {name: value for name, value in block.items() if name not in ("type", kind)}
        extras = merge_dicts(earlier.get("extras", {}), fields.get("extras") or {})
        earlier.update(fields, extras=extras)
        if text:
            chunks += self._forward(f"{kind}-delta", id=part_id, delta=text)
        return chunks

    def _end_prose(self) -> Chunks:
        chunks: Chunks = []
        for (kind, _), (part_id, block) in self._prose.items():
            metadata = block_metadata(block, self._provider) or None
            chunks += self._forward(f"{kind}-end", id=part_id, providerMetadata=metadata)
        self._prose = {}
        return chunks

    def _write_input(self, piece: Mapping[str, Any]) -> Chunks:
        key = piece["id"] if piece["index"] is None else piece["index"]
        if piece["id"] and self._calls.get(key, {}).get("id") not in ("", piece["id"]):
            self._calls.pop(key, None)  # Some servers give every call the same index.
        call = self._calls.setdefault(key, {"id": "", "name": "", "args": ""})
        call["id"], call["name"] = call["id"] or piece["id"] or "", call["name"] or piece["name"]
        call["args"] += piece["args"] or ""
        if not (call["id"] and call["name"]):
            return []
        chunks: Chunks = []
        if call["id"] not in self._begun:
            self._begun[call["id"]] = call["name"]
            chunks += self._end_prose()
            chunks += self._writer.tool_input_start(call["name"], call_id=call["id"])
        if call["args"]:
            chunks += self._writer.tool_input_delta(call["args"], call_id=call["id"])
            call["args"] = ""
        return chunks

    def _attachments(self, block: Block) -> Chunks:
        if block["type"] in FILE_BLOCKS and (block.get("url") or block.get("base64")):
            media_type = block.get("mime_type") or "application/octet-stream"
            url = block.get("url") or data_url(media_type, block["base64"])
            return self._writer.file(url, media_type)
        cited = {note["url"]: note for note in block.get("annotations") or () if note.get("url")}
        return [
            chunk
            for url, note in cited.items()
            for chunk in self._writer.source_url(url, title=note.get("title"))
        ]

    def _forward(self, kind: str, **fields: object) -> Chunks:
        chunk: Any = {"type": kind, **not_none(**fields)}
        return self._writer.forward(chunk)


class Steps:
    """A graph's stream does not say that a model failed: the call just never gets its last piece.

    Since a node may run several models at once, that is certain only when the node has ended.
    `failed` has the ids of the messages that are known to have failed before that.
    """

    def __init__(self, writer: UIMessageWriter, failed: Collection[str | None]) -> None:
        self._writer, self._failed = writer, failed
        self._calls: list[ModelCall] = []
        """Those of this step, oldest first. The models of parallel nodes share a step."""
        self._live: dict[str | None, ModelCall] = {}
        """The calls that are not ended, by message id."""
        self._written: list[tuple[ModelCall | None, Any]] = []
        """The chunks of this step, each with its author."""
        self._ended_nodes: Counter[str] = Counter()
        """How many runs of a node have ended in this step, by its path."""

    def note(self, chunks: Chunks, author: ModelCall | None = None) -> Chunks:
        """Every chunk that makes a part must pass here, to be written again after a reset."""
        for chunk in chunks:
            if chunk["type"] == "start-step":
                self._written = []
            elif chunk["type"] not in _MAKES_NO_PART and not chunk.get("transient"):
                self._written.append((author, chunk))
        return chunks

    def is_new(self, piece: AIMessage, origin: Mapping[str, Any]) -> bool:
        is_live = (piece.id if origin else None) in self._live
        return not is_live and bool(piece.content_blocks or piece.tool_calls)

    def is_copy(self, piece: AIMessage, origin: Mapping[str, Any]) -> bool:
        """A node may return its model's answer in a new message."""
        if isinstance(piece, AIMessageChunk) or not (task := origin.get("langgraph_checkpoint_ns")):
            return False
        own = (call for call in self._calls if call.task == task and call.id not in self._failed)
        return any(call.is_whole and call.has_said(piece) for call in own)

    def add(self, piece: AIMessage, origin: Mapping[str, Any]) -> Chunks:
        key = piece.id if origin else None
        chunks = (
            self._begin(ModelCall(self._writer, key, origin)) if self.is_new(piece, origin) else []
        )
        if call := self._live.get(key):
            chunks += self.note(call.add(piece), call)
            if call.is_whole:
                chunks += self._end_certain()
        return chunks

    def end_node(self, path: Sequence[str]) -> Chunks:
        """A node has given its update, so it will not be tried again."""
        self._ended_nodes["|".join(path)] += 1
        return self._end_certain()

    def end_caller(self, call_id: str, *, has_result: bool) -> Chunks:
        """A tool's start or result shows that the model which called it has ended."""
        callers = [call for call in self._live.values() if call_id in call.call_ids()]
        if not callers:
            return []
        if has_result and callers[-1].is_whole:
            return self._close(self._live_in(callers[-1].task))
        return self._end(callers[-1])

    def give_up(self, origin: Mapping[str, Any]) -> Chunks:
        """Take back what the models of a task left unfinished."""
        calls = self._live_in(origin.get("langgraph_checkpoint_ns", ""))
        return self._take_back([call for call in calls if not call.is_whole])

    def finish(self) -> Chunks:
        return self._close(list(self._live.values()))

    def _begin(self, new: ModelCall) -> Chunks:
        failed = [call for call in self._calls if call.id in self._failed]
        chunks = self._take_back([call for call in failed if new.may_replace(call)])
        chunks += self._close([call for call in self._live.values() if new.is_later_than(call)])
        if not self._live and self._calls:
            chunks += self._writer.finish_step()
            self._calls = []
        if not self._calls:
            self._ended_nodes.clear()
        self._calls.append(new)
        self._live[new.id] = new
        return chunks

    def _end_certain(self) -> Chunks:
        """End the whole calls that no reset can send again, since a client would run a tool twice.

        So a call waits behind an earlier one of its task, which may have failed.
        """
        chunks: Chunks = []
        waiting: set[str] = set()
        for call in list(self._live.values()):
            if call.task in waiting or not call.is_whole or self._awaits_neighbour(call):
                waiting.add(call.task)
            else:
                chunks += self._end(call)
        return chunks

    def _awaits_neighbour(self, call: ModelCall) -> bool:
        """Whether it calls a tool, and a parallel node of its graph that wrote here still runs.

        That graph begins no further node until then, so the wait hides no tool that has started.
        """
        if not any(call.call_ids()):
            return False
        *graph, own = call.task.split("|")
        depth = len(graph)
        tasks = set()
        for other in self._calls:
            if (path := other.task.split("|"))[:depth] == graph and len(path) > depth:
                is_open = other.id in self._live and not other.is_whole
                if is_open and path[depth] != own and other.id not in self._failed:
                    return True
                tasks.add(path[depth])
        # An update names only the node, which `Send` may run several times.
        runs = Counter(task.partition(":")[0] for task in tasks)
        others = {task.partition(":")[0] for task in tasks - {own}}
        return any(self._ended_nodes["|".join([*graph, node])] < runs[node] for node in others)

    def _live_in(self, task: str) -> list[ModelCall]:
        return [call for call in self._live.values() if call.task == task]

    def _close(self, calls: list[ModelCall]) -> Chunks:
        """End calls that will get no more pieces."""
        chunks = self._take_back([call for call in calls if self._was_replaced(call)])
        for call in calls:
            if call.id in self._live:
                chunks += self._end(call, is_cut_off=bool(call.origin) and not call.is_whole)
        return chunks

    def _was_replaced(self, call: ModelCall) -> bool:
        later = self._calls[self._calls.index(call) + 1 :]
        return not call.is_whole and any(each.may_replace(call) for each in later)

    def _end(self, call: ModelCall, *, is_cut_off: bool = False) -> Chunks:
        del self._live[call.id]
        return self.note(call.abandon() if is_cut_off else call.end(), call)

    def _take_back(self, calls: list[ModelCall]) -> Chunks:
        """`reset-step` removes the whole step, so the rest of it is written again."""
        for call in calls:
            self._calls.remove(call)
            self._live.pop(call.id, None)
        if not (calls and any(author in calls for author, _ in self._written)):
            return []  # Older clients cannot read the chunk, so it is sent only where it must be.
        kept = [(author, chunk) for author, chunk in self._written if author not in calls]
        made = {chunk.get("toolCallId") for author, chunk in kept if author}
        self._written, chunks = [], self._writer.reset_step()
        for author, chunk in kept:
            # The result of an earlier step's call is still there.
            if "toolCallId" not in chunk or chunk["toolCallId"] in made:
                chunks += self.note(self._writer.forward(chunk), author)
        return chunks
