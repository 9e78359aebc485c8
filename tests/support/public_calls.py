"""Every public function, found through `__all__`, with arguments that it accepts.

Arguments are chosen by the name of the parameter, so a new function is covered at once, and a new
required parameter fails until it has a sample. PAYLOAD stands wherever any JSON may.
"""

import asyncio
import inspect
import json
import pkgutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing
from dataclasses import is_dataclass
from datetime import UTC, datetime
from functools import cache
from importlib import import_module

from pydantic import TypeAdapter
from sqlalchemy.dialects import sqlite
from sqlalchemy.ext.asyncio import create_async_engine
from starlette.requests import Request

import aimessages
from aimessages import AppSchema, convert_to_model_messages, models, safe_validate_ui_messages
from aimessages.chat import ChatService, ChatStore, Tool, tool_loop
from aimessages.stream import MessageAccumulator, UIMessageWriter
from support.providers import own_streams
from support.random_histories import random_generated_content, random_history, random_model_messages
from support.random_streams import random_stream
from support.showcase import PNG, STEP, file, message, text, tool

PAYLOAD = "<payload>"
FREE = {"any": PAYLOAD}
NOTES = {"openai": FREE, "anthropic": FREE}
CALL = tool("find", "output-available", input=FREE, output=FREE, callProviderMetadata=NOTES)
ASKED = tool("pay", "approval-responded", input=FREE, approval={"id": "a", "approved": True})
DATA = {"type": "data-note", "data": PAYLOAD}
FAILED = tool("find", "output-error", toolCallId="f", input=PAYLOAD, errorText="No")
USER = message("user", text("Hi", providerMetadata=NOTES), file(PNG), metadata=PAYLOAD)
REPLY = message("assistant", STEP, CALL, FAILED, DATA, STEP, text("So"), metadata=FREE, more=FREE)
CHAT = [USER, REPLY, USER | {"id": "again"}]
PROMPT = convert_to_model_messages(CHAT)
V4_CALL = {"state": "result", "toolCallId": "v", "toolName": "find", "args": FREE, "result": FREE}
V4 = {"role": "assistant", "content": "", "toolInvocations": [V4_CALL], "annotations": [FREE]}
OLD_CHAT = [*CHAT, V4]
NAMED = {"toolCallId": "c", "toolName": "find"}
CONTENT = [
    {"type": "text", "text": "So", "providerMetadata": NOTES},
    {"type": "tool-call", **NAMED, "input": FREE},
    {"type": "tool-result", **NAMED, "input": FREE, "output": PAYLOAD},
]
CHUNKS = [
    {"type": "start", "messageMetadata": FREE},
    {"type": "tool-input-available", **NAMED, "input": FREE, "providerMetadata": NOTES},
    {"type": "tool-output-available", "toolCallId": "c", "output": PAYLOAD},
    DATA,
    {"type": "finish", "messageMetadata": FREE},
]
TOOLS = {"find": {"description": "Finds", "inputSchema": {"type": "object"}}}
APP = {"metadata": {}, "dataParts": {"note": {}}, "tools": TOOLS}
LANGCHAIN_CHAT = [
    {"role": "user", "content": [{"type": "text", "text": "Hi"}, {"type": "image", "url": PNG}]},
    {"role": "assistant", "content": "", "tool_calls": [{"id": "c", "name": "find", "args": FREE}]},
    {"role": "tool", "content": "So", "tool_call_id": "c"},
]
PLAIN_USER = message("user", text("Hi"), file(PNG), metadata=PAYLOAD)


async def model(prompt, tools):
    yield UIMessageWriter().text("So")


# Each kind of list: a sample, what draws another at random, and the model of an item.
KINDS = [
    (CHAT, random_history, TypeAdapter(models.UIMessage)),
    (OLD_CHAT, random_history, TypeAdapter(models.UIMessage | models.V4Message)),
    (PROMPT, random_model_messages, TypeAdapter(models.ModelMessage)),
    (CONTENT, random_generated_content, TypeAdapter(models.ContentPart)),
    (CHUNKS, random_stream, TypeAdapter(models.UIMessageChunk)),
]
TAKES_TEXT = ("loads", "process_result_value", "decode_sse", "decode_sse_async")

SAMPLES = {
    **dict.fromkeys(["messages", "stored", "value", "x", "y"], CHAT),
    **dict.fromkeys(["model_messages", "previous_messages"], PROMPT),
    **dict.fromkeys(["input", "output", "data", "metadata"], FREE),
    **dict.fromkeys(["name", "delta", "error_text", "title", "model", "text", "op"], "find"),
    **dict.fromkeys(["provider_metadata", "provider_options"], NOTES),
    **dict.fromkeys(["chat_id", "owner", "user", "secret"], "find"),
    "database": "sqlite://",
    "client_tools": ["find"],
    "reply": tool_loop(model),
    "chunks": CHUNKS,
    "message": REPLY,
    "part": CALL,
    "content": CONTENT,
    "tools": TOOLS,
    "tool_calls": [CONTENT[1]],
    "request": {"id": "chat", "messages": [*CHAT, USER | {"id": "new"}]},
    "description": APP,
    "approved": True,
    "url": PNG,
    "media_type": "image/png",
}
OWN_SAMPLES = {
    "AppSchema": {"metadata": {"examples": [PAYLOAD]}, "data_parts": APP["dataParts"]},
    "ChatService": {"store": ChatStore("sqlite://"), "allow": ["file-url"]},
    "approved_tool_calls": {"messages": [USER, message("assistant", ASKED)]},
    "chat_request_reader": {"app": APP},
    "chat_router": {"store": ChatStore("sqlite://"), "user": lambda: "find"},
    "chat_list_router": {"store": ChatStore("sqlite://"), "user": lambda: "find"},
    "check_model_messages": {"messages": PROMPT},
    "convert_to_ui_messages": {"messages": PROMPT},
    "decode_sse": {"data": CHUNKS},
    "decode_sse_async": {"data": CHUNKS},
    "create_summary_message": {"content": "So far"},
    "delete_idle": {"before": datetime(2020, 1, 1, tzinfo=UTC)},
    "estimate_tokens": {"message": PROMPT[1]},
    "extract_summary": {"messages": PROMPT},
    "fit_messages": {"prompt": PROMPT, "max_tokens": 2000},
    "group_message_exchanges": {"messages": PROMPT},
    "map_tool_results": {"messages": PROMPT, "transform": lambda result: None},
    "mark_summary_message": {"message": PROMPT[0]},
    "split_messages": {"messages": PROMPT, "keep_recent_exchanges": 1},
    "from_messages": {"messages": LANGCHAIN_CHAT},
    "get_schema": {"name": "ui-messages"},
    "import_chat": {"chat_id": "new", "cut_messages": [REPLY]},
    "migrate": {"messages": OLD_CHAT},
    "prune_messages": {"messages": PROMPT, "tool_calls": "before-last-message"},
    "safe_validate_ui_messages": {"app": APP},
    "screen_messages": {"allow": ["provider-metadata"]},
    "send": {"request": {"id": "find", "messages": [*CHAT, PLAIN_USER | {"id": "new"}]}},
    "switch_branch": {"message_id": REPLY["id"]},
    "tool_loop": {"model": model, "tools": {"find": Tool({"type": "object"})}},
    "validate_model_messages": {"messages": PROMPT},
}
# These take functions, names, paths or a framework's objects. The commands have tests of their own.
NOT_JSON = {"self", "options", "background", "convert_data_part", "generate_id"}
NO_JSON_IN = {
    "chat_model",
    "ChatModel",
    "graph_reply",
    "main",
    "from_file",
    "write",
    "invalid_request_handler",
    "load_dialect_impl",
    "load_vectors",
}


def public_functions():
    """By dotted name: the class or None, and the function. A class stands for its constructor."""
    names = [module.name for module in pkgutil.walk_packages(aimessages.__path__, "aimessages.")]
    found = {}
    for module in map(import_module, ["aimessages", *(n for n in names if "._" not in n)]):
        for name in module.__all__:
            for suffix, owner, function in _functions_of(getattr(module, name)):
                if function.__name__ not in NO_JSON_IN and parameters(function):
                    found[f"{module.__name__}.{name}{suffix}"] = owner, function
    return found


def _functions_of(value):
    if inspect.isfunction(value):
        yield "", None, value
    elif inspect.isclass(value) and value.__module__.startswith("aimessages."):
        if issubclass(value, Exception) or is_dataclass(value):
            return  # We make these, and callers read them.
        if "__init__" in vars(value):
            yield "", None, value
        for name, member in vars(value).items():
            if name[0] != "_" and inspect.isroutine(member):
                yield (
                    f".{name}",
                    value if inspect.isfunction(member) else None,
                    getattr(value, name),
                )


def parameters(function):
    every = inspect.signature(function).parameters
    return {n: p for n, p in every.items() if n not in NOT_JSON and not n.startswith("on_")}


def sample_arguments(function):
    samples = SAMPLES | OWN_SAMPLES.get(function.__name__, {})
    if "skip_nodes" in parameters(function):
        samples["events"] = [{"type": "custom", "ns": [], "data": FREE}]
    elif "events" in parameters(function):
        streams = own_streams(function.__module__.rpartition(".")[2])
        samples["events"] = max(streams.values(), key=len)
    return {
        name: samples[name]
        for name, parameter in parameters(function).items()
        if name in samples or (parameter.default is parameter.empty and name != "dialect")
    }


def adapter_for(function, sample):
    """What makes models of the items of this argument, if the function takes them."""
    adapters = (adapter for known, _, adapter in KINDS if known is sample)
    return None if function.__name__ in TAKES_TEXT else next(adapters, None)


def with_payload(value, payload):
    if isinstance(value, dict):
        return {key: with_payload(item, payload) for key, item in value.items()}
    if isinstance(value, list):
        return [with_payload(item, payload) for item in value]
    return payload if value == PAYLOAD else value


def nested(depth, kind=dict):
    value = 1
    for _ in range(depth):
        value = {"a": value} if kind is dict else [value]
    return value


def as_text(value):
    """JSON text of any depth, which json.dumps cannot write."""
    pieces, pending = [], [value]
    while pending:
        item = pending.pop()
        if isinstance(item, dict | list) and item:
            is_list = isinstance(item, list)
            pending.append(b"]" if is_list else b"}")
            for position, key in reversed(list(enumerate(item))):
                opening = "," if position else "[" if is_list else "{"
                label = "" if is_list else json.dumps(key) + ":"
                pending += [key if is_list else item[key], (opening + label).encode()]
        else:
            pieces.append(item if isinstance(item, bytes) else json.dumps(item).encode())
    return b"".join(pieces)


def as_events(chunks):
    return b"".join(b"data: %s\n\n" % as_text(chunk) for chunk in chunks)


def call(owner, function, arguments):
    """Call with JSON arguments, each in the form that the function takes, and read the result."""
    name, arguments = function.__name__, dict(arguments)
    if name in TAKES_TEXT:
        first = next(iter(parameters(function)))
        if isinstance(value := arguments[first], list):
            arguments[first] = [as_events(value)] if "sse" in name else as_text(value)
    if name == "loads" and isinstance(arguments["data"], dict):
        arguments["data"] = as_text(arguments["data"])
    if name.endswith("_async"):
        first = next(iter(parameters(function)))
        if isinstance(arguments[first], list):
            arguments[first] = _slowly(arguments[first])
    if name in ("read_chat_request", "read"):
        arguments["request"] = post(as_text(arguments["request"]))
    if name.startswith("process_"):
        arguments["dialect"] = sqlite.dialect()
    if isinstance(arguments.get("app"), dict) and "tools" in arguments["app"]:
        arguments["app"] = AppSchema.from_json(arguments["app"])
    if owner in (ChatStore, ChatService):
        return asyncio.run(_call_with_store(_with_tables(), owner, function, arguments))
    instance = [_instance(owner, name)] if owner else []
    result = function(*instance, **arguments)
    if name == "chat_request_reader":
        result = result(post(as_text(SAMPLES["request"])))
    if owner is MessageAccumulator:
        result = instance[0].message
    return _read(result)


@cache
def _with_tables():
    """A class of connections that begin with the tables, which are slow to make for each call."""

    async def set_up(store):
        await store.list_chats(owner="nobody")
        await store.aclose()

    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(set_up(ChatStore(f"sqlite:///{folder}/db")))
        with closing(sqlite3.connect(f"{folder}/db")) as made:
            script = "\n".join(made.iterdump())

    class Connection(sqlite3.Connection):
        def __init__(self, *arguments, **options):
            super().__init__(*arguments, **options)
            self.executescript(script)

    return Connection


async def _call_with_store(factory, owner, method, arguments):
    """Each call gets a database of its own, which holds one chat."""
    engine = create_async_engine("sqlite+aiosqlite://", connect_args={"factory": factory})
    store = ChatStore(engine)
    service = ChatService(store, SAMPLES["reply"], resumable=True)
    try:
        # A page's copy must agree with the stored chat, whatever payloads a test puts in it.
        request = arguments.get("request")
        posted = safe_validate_ui_messages(isinstance(request, dict) and request.get("messages"))
        await store.import_chat(SAMPLES["chat_id"], posted.data or CHAT, owner=SAMPLES["owner"])
        result = method(store if owner is ChatStore else service, **arguments)
        result = await result if inspect.iscoroutine(result) else result
        return await _collect(result) if hasattr(result, "__aiter__") else result
    finally:
        await service.aclose()
        await engine.dispose()


def post(body):
    async def receive():
        return {"type": "http.request", "body": body}

    return Request({"type": "http", "headers": []}, receive)


def _instance(owner, method):
    instance = owner()
    if owner is UIMessageWriter and method != "start":
        instance.tool_input_start("find")
        if method not in ("tool_input_delta", "tool_call", "tool_input_error"):
            instance.tool_call("find", {})
        if method in ("answer_approval", "tool_denied"):
            instance.request_approval()
        if method == "tool_denied":
            instance.answer_approval(False)
        if method == "end_part":
            instance.text("Hi")
    return instance


async def _slowly(items):
    for item in items:
        yield item


async def _collect(items):
    return [item async for item in items]


def _read(result):
    if hasattr(result, "__aiter__"):
        result = _collect(result)
    if inspect.iscoroutine(result):
        return asyncio.run(result)
    return list(result) if isinstance(result, Iterator) else result
