"""A graph as the reply of a stored chat."""

import json
from collections.abc import AsyncGenerator, Callable, Collection, Mapping
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING, Any, get_args

from langchain_core.runnables.config import merge_configs
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.pregel import Pregel
from langgraph.types import Command

from ..._convert.to_model_messages import convert_to_model_messages
from ..._core.errors import MessageValidationError
from ..._core.options import require_choice, require_function, require_type
from ...history import MapToolResultContext, map_tool_results, repair
from ...stream import Chunks, UIMessageWriter
from ._blocks import Api
from ._from_messages import from_messages
from ._interrupts import approved_calls, approved_questions, is_question, open_calls, resume_values
from ._retries import (
    FailedAttempts,
    RetryGuard,
    ToolsByTask,
    asking_tasks,
    begun_graphs,
    require_safe_pause,
)
from ._stream import Translator, node_names
from ._to_messages import to_messages

if TYPE_CHECKING:  # It needs an extra of its own.
    from ...chat import ReplyFunction, Turn

_MODES = ["messages", "updates", "custom", "tools", "values"]
# The model reads this.
_NOT_RESUMED = "The paused work was lost, so this call has no result."


def graph_reply(
    graph: "Pregel[Any, Any, Any, Any]",
    *,
    api: Api | None = None,
    skip_nodes: Collection[str] = (),
    options: "Callable[[Turn], Mapping[str, Any]] | None" = None,
) -> "ReplyFunction":
    """Make the `reply` of `chat_router` from a compiled graph whose state has `messages`.

    Each reply starts a thread of its own from the stored chat. The graph's checkpointer keeps that
    thread only while it waits for an approval. `api` is that of `to_messages`. `options` gives a
    turn's further arguments of `astream`, such as `context`, and further keys of the state as
    `input`.
    """
    require_type("graph", graph, Pregel, "a compiled graph")
    require_function("options", options)
    if api is not None:
        require_choice("api", api, get_args(Api))
    skipped = node_names(skip_nodes)
    return lambda turn: _reply(graph, turn, api, skipped, dict(options(turn)) if options else {})


async def _reply(
    graph: Any, turn: "Turn", api: Api | None, skip_nodes: frozenset[str], options: dict[str, Any]
) -> AsyncGenerator[Chunks, None]:
    saver = graph.checkpointer if isinstance(graph.checkpointer, BaseCheckpointSaver) else None
    thread_id = json.dumps([turn.chat_id, turn.message_id])
    thread: Any = {"configurable": {"thread_id": thread_id}}
    writer = UIMessageWriter(turn.continued, message_id=turn.message_id)
    attempts, tools, is_paused = FailedAttempts(), ToolsByTask(), False
    state = options.pop("input", {})
    try:
        # A new reply reads too: AsyncSqliteSaver makes its tables for a read, but not for a delete.
        paused = (await graph.aget_state(thread)).interrupts if saver else ()
        waiting = open_calls(writer)
        answers, approved = resume_values(waiting, paused), approved_calls(waiting)
        askers = await asking_tasks(saver, thread) if answers else set()
        resumed = await begun_graphs(saver, thread) if answers else set()
        translator = Translator(writer, skip_nodes, attempts.ids, resumed)
        guards = [attempts, tools, RetryGuard(approved_questions(waiting), askers)]
        config = merge_configs(options.pop("config", None), thread, {"callbacks": guards})
        yield translator.start()
        if answers:
            start: Any = Command(resume=answers)
        else:
            for call_id in writer.open_calls:
                yield writer.tool_error(_NOT_RESUMED, call_id=call_id)
            if saver:
                await saver.adelete_thread(thread_id)
            start = {**state, "messages": _prompt(turn, writer, api)}
        events = graph.astream(start, config, stream_mode=_MODES, subgraphs=True, **options)
        async with aclosing(events):
            async for event in events:
                if chunks := translator.read(event):
                    yield chunks
        if translator.interrupts:
            await require_safe_pause(saver, thread, translator.interrupts, tools, approved)
            is_paused = True
    finally:
        if saver and not is_paused:
            await saver.adelete_thread(thread_id)
    yield translator.finish()


def _prompt(turn: "Turn", writer: UIMessageWriter, api: Api | None) -> list[Any]:
    chat = [*turn.messages[:-1], writer.message] if turn.continued else turn.messages
    said = [{**each, "parts": [p for p in each["parts"] if not is_question(p)]} for each in chat]
    prompt = convert_to_model_messages(repair(said).messages)
    # A file that the model cannot read would otherwise fail every later turn.
    convert = partial(to_messages, api=api, unsupported_files="placeholder")
    try:
        return convert(map_tool_results(prompt, _with_files))
    except MessageValidationError:  # So would a tool's block whose URL does not parse.
        return convert(prompt)


def _with_files(result: MapToolResultContext) -> Mapping[str, Any] | None:
    """A tool's blocks are stored as JSON, in which the model would read a file's base64 as text."""
    blocks = result.output.get("value")
    if result.output["type"] != "json" or not isinstance(blocks, list):
        return None
    message = {"role": "tool", "content": blocks, "tool_call_id": "", "name": result.tool_name}
    left_out: list[object] = []
    try:
        read: Any = from_messages([message], on_warning=left_out.append)
    except MessageValidationError:
        return None
    output: Mapping[str, Any] = read[0]["content"][0]["output"]
    has_files = output["type"] == "content" and any(p["type"] == "file" for p in output["value"])
    return output if has_files and not left_out else None
