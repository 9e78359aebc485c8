"""Graphs that catch failures, retry or answer from a cache, through graph_reply and to_chunks."""

import asyncio
import operator
import threading
from itertools import count
from typing import Annotated, TypedDict

import pytest
from langchain.agents import create_agent
from langchain.agents.middleware import (
    ModelFallbackMiddleware,
    ModelRetryMiddleware,
    ToolRetryMiddleware,
)
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.outputs import ChatGenerationChunk
from langchain_core.tools import tool
from langgraph.cache.memory import InMemoryCache
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.config import get_stream_writer
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from langgraph.types import CachePolicy, RetryPolicy, Send, interrupt

from aimessages.chat import ChatService, ChatStore, Turn
from aimessages.frameworks.langchain import graph_reply, to_chunks
from aimessages.stream import accumulate, decode_sse
from frameworks.test_langchain_stream import MODES, QUESTION, piece
from frameworks.test_langgraph_reply import ASK, calling, chain, page, shown  # noqa: F401
from support.chats import Page

SECRET = "org-4711"
MASKED = "An error occurred."
FAIL = ConnectionError(f"Rate limit reached in {SECRET}")
CALL = {"id": "c", "name": "look", "args": "{}", "index": 0}
AT_ONCE = RetryPolicy(initial_interval=0, jitter=False)


class Model(BaseChatModel):
    """Each reply is a list of texts, calls and exceptions."""

    replies: list
    _llm_type = "scripted"

    def bind_tools(self, tools, **options):
        return self

    def _generate(self, *arguments, **options):
        raise NotImplementedError

    def _stream(self, *arguments, **options):
        for step in self.replies.pop(0):
            if isinstance(step, Exception):
                raise step
            fields = {"content": "", "tool_call_chunks": [step]} if step is CALL else {}
            yield ChatGenerationChunk(message=AIMessageChunk(**fields or {"content": step}))


def scripted(*replies):
    return Model(replies=list(replies))


@tool(description="Looks")
def look():
    return "Looked."


@tool("look", description="Fails")
def broken():
    raise FAIL


def retrying(*replies, **options):
    retry = ModelRetryMiddleware(initial_delay=0, max_retries=1, **options)
    return create_agent(scripted(*replies), [look], middleware=[retry])


def served(graph, skip_nodes=(), **options):
    async def send():
        service = ChatService(
            ChatStore("sqlite://"), graph_reply(graph, skip_nodes=skip_nodes), **options
        )
        message = {"id": "q", "role": "user", "parts": [{"type": "text", "text": "Hi"}]}
        body = await service.send({"id": "c", "message": message}, "ada")
        chunks = list(decode_sse([event async for event in body]))
        assert (await service.load("c", "ada"))[-1]["parts"] == built(chunks)["parts"]
        return chunks

    return asyncio.run(send())


def translated(graph, **options):
    return list(to_chunks(graph.stream(QUESTION, stream_mode=MODES, subgraphs=True), **options))


def built(chunks):
    return accumulate([chunk for chunk in chunks if chunk["type"] != "error"])


def said(chunks):
    keys = ("text", "output", "errorText", "data", "type")
    parts = (part for part in built(chunks)["parts"] if part["type"] != "step-start")
    return [next(part[key] for key in keys if key in part) for part in parts]


def kinds(chunks):
    return [chunk["type"] for chunk in chunks]


each_way = pytest.mark.parametrize("run", [served, translated])


@each_way
@pytest.mark.parametrize("begun", [[], ["Half"]])
def test_a_model_whose_retries_are_spent_fails_the_reply(run, begun, caplog):
    chunks = run(retrying([*begun, FAIL], [*begun, FAIL]))
    assert (said(chunks), chunks[-1]) == ([], {"type": "error", "errorText": MASKED})
    assert SECRET in caplog.text


def test_on_error_sees_why_the_retries_failed():
    chunks = served(retrying([FAIL], [FAIL]), on_error=lambda error: f"Seen: {error}")
    assert chunks[-1]["errorText"].startswith("Seen: ")
    assert SECRET in chunks[-1]["errorText"]


@each_way
def test_the_applications_words_for_a_failed_model_pass(run):
    graph = retrying(["Half", FAIL], ["Half", FAIL], on_failure=lambda error: "Try later.")
    assert said(run(graph)) == ["Try later."]


@each_way
@pytest.mark.parametrize("is_own", [False, True])
@pytest.mark.parametrize("catcher", ["middleware", "node"])
def test_a_tools_exception_is_masked_unless_the_application_words_it(run, catcher, is_own, caplog):
    def words(error: Exception):
        return "Error: closed today."

    model = scripted([CALL], ["Sorry."])
    if catcher == "middleware":
        retry = ToolRetryMiddleware(initial_delay=0, on_failure=words if is_own else "continue")
        graph = create_agent(model, [broken], middleware=[retry])
    else:
        tools = ToolNode([broken], handle_tool_errors=words if is_own else True)
        graph = chain(calling(model), ("tools", tools), checkpointer=None)
    assert said(run(graph))[0] == ("Error: closed today." if is_own else MASKED)
    assert (SECRET in caplog.text) is not is_own


@each_way
@pytest.mark.parametrize("skip_nodes", [[], ["tools"]])
def test_an_agent_goes_on_after_its_subagent_failed(run, skip_nodes):
    @tool("look", description="Delegates")
    def delegate():
        return retrying([FAIL], ["Half", FAIL]).invoke(QUESTION)["messages"][-1].text

    chunks = run(create_agent(scripted([CALL], ["Sorry."]), [delegate]), skip_nodes=skip_nodes)
    assert (said(chunks), chunks[-1]["type"]) == ([MASKED, "Sorry."], "finish")


@pytest.mark.parametrize(
    ("told", "last"),
    [
        ({"finish_reason": "MALFORMED_FUNCTION_CALL"}, {"errorText": MASKED}),
        ({"stopReason": "malformed_model_output"}, {"errorText": MASKED}),
        ({"status": "failed"}, {"errorText": MASKED}),
        ({"finish_reason": "RECITATION"}, {"finishReason": "content-filter"}),
        ({"stop_reason": "model_context_window_exceeded"}, {"finishReason": "length"}),
        ({"stop_reason": "pause_turn"}, {"finishReason": "other"}),
        ({"stop_reason": "end_turn"}, {"finishReason": "stop"}),
    ],
)
def test_a_providers_stop_reason_decides_the_ending(told, last):
    assert list(to_chunks([AIMessage("", response_metadata=told)]))[-1].items() >= last.items()


def retried_node(*replies, wrap=lambda node: node):
    builder = StateGraph(MessagesState).add_edge(START, "n")
    return builder.add_node(
        "n", wrap(calling(scripted(*replies))[1]), retry_policy=AT_ONCE
    ).compile()


def retried_subgraph(*replies):
    return retried_node(*replies, wrap=lambda node: chain(("inner", node), checkpointer=None))


def falling_back(first, *others):
    return create_agent(scripted(first), middleware=[ModelFallbackMiddleware(scripted(*others))])


@each_way
@pytest.mark.parametrize("make", [retrying, retried_node, retried_subgraph, falling_back])
def test_only_the_attempt_that_succeeded_stays(run, make):
    chunks = run(make(["At ", CALL, FAIL], ["At ", "nine."]))
    assert [(part["type"], part.get("text")) for part in built(chunks)["parts"]] == [
        ("step-start", None),
        ("text", "At nine."),
    ]


@each_way
def test_a_retry_keeps_earlier_steps_and_sends_its_call_once(run):
    chunks = run(retrying(["A", CALL, FAIL], ["B", CALL], ["C", FAIL], ["D"]))
    assert said(chunks) == ["B", "Looked.", "D"]
    assert kinds(chunks).count("tool-input-available") == 1


def test_a_served_attempt_is_gone_before_the_next_one_streams():
    chunks = served(retrying(["A", FAIL], ["B"]))
    order = [chunk.get("delta", chunk["type"]) for chunk in chunks]
    assert [each for each in order if each in ("A", "B", "reset-step")] == ["A", "reset-step", "B"]


def test_a_node_that_fails_after_its_model_has_one_answer():
    def wrap(node, runs=count()):  # noqa: B008
        def run(state):
            update = node(state)
            if not next(runs):
                raise FAIL
            return update

        return run

    assert said(served(retried_node(["A", CALL], ["B"], wrap=wrap))) == ["B"]


def test_a_retry_keeps_what_others_wrote_in_the_step():
    def attempt(message_id, text, **fields):
        return piece(message_id, text, **fields)[0], piece("node")[1]

    events = [
        piece("other", "O"),
        attempt("first", "A"),
        ("custom", {"type": "note", "id": "n"}),
        attempt("second", "B", chunk_position="last"),
        piece("other", "K", chunk_position="last"),
    ]
    assert said(list(to_chunks(events))) == ["OK", {"type": "note", "id": "n"}, "B"]


def beside(flaky, other, *, is_sent=False):
    """Two parallel nodes, or two runs of one node."""
    builder = StateGraph(MessagesState)
    if is_sent:
        builder.add_node("n", lambda state: state["run"](state), retry_policy=AT_ONCE)
        sends = [Send("n", {"run": run}) for run in (flaky, other)]
        return builder.add_conditional_edges(START, lambda state: sends).compile()
    builder.add_node("flaky", flaky, retry_policy=AT_ONCE).add_node("other", other)
    return builder.add_edge(START, "flaky").add_edge(START, "other").compile()


@each_way
@pytest.mark.parametrize("is_sent", [False, True])
@pytest.mark.parametrize("fails_in_model", [False, True])
def test_a_parallel_nodes_call_is_sent_once(run, is_sent, fails_in_model):
    began, called = threading.Event(), threading.Event()
    model = scripted(["Half", FAIL] if fails_in_model else ["Half"], ["Whole"])

    def flaky(state):
        is_first, pieces = not began.is_set(), model.stream("Hi")
        next(pieces)
        began.set()
        assert called.wait(20)
        list(pieces)
        if is_first:
            raise FAIL

    def other(state):
        assert began.wait(20)
        scripted([CALL]).invoke("Hi")
        called.set()

    chunks = run(beside(flaky, other, is_sent=is_sent))
    assert kinds(chunks).count("tool-input-available") == 1
    assert "Whole" in said(chunks)
    assert [part["state"] for part in built(chunks)["parts"] if "input" in part] == [
        "input-available"
    ]


def test_a_waiting_call_is_sent_once_its_neighbour_has_ended():
    def events():
        yield piece("slow", "A")
        yield piece("caller", "", tool_call_chunks=[CALL], chunk_position="last")
        yield piece("slow", "", chunk_position="last")
        assert "tool-input-available" not in kinds(chunks)
        yield "updates", {"slow": None}
        assert kinds(chunks)[-1] == "tool-input-available"

    chunks = []
    for chunk in to_chunks(events()):
        chunks.append(chunk)
    assert kinds(chunks).count("tool-input-available") == 1


def test_a_call_does_not_wait_once_its_tool_runs():
    began, seen = threading.Event(), threading.Event()

    @tool("look", description="Waits")
    def slow():
        return seen.wait(20)

    def neighbour(state):
        pieces = scripted(["A"]).stream("Hi")
        next(pieces)
        began.set()
        seen.wait(20)
        list(pieces)

    def caller(state):
        assert began.wait(20)
        return {"messages": slow.invoke(scripted([CALL]).invoke("Hi").tool_calls[0])}

    async def outputs():
        question = {"id": "q", "role": "user", "parts": [{"type": "text", "text": "Hi"}]}
        async for chunks in graph_reply(beside(neighbour, caller))(Turn([question])):
            if "tool-input-available" in kinds(chunks):
                seen.set()
            written.extend(chunk["output"] for chunk in chunks if "output" in chunk)

    written = []
    asyncio.run(outputs())
    assert written == ["true"]


@each_way
def test_two_models_of_one_node_are_no_retry(run):
    def both(state):
        slow = scripted(["A", "a"]).stream("Hi")
        next(slow)
        scripted(["B"]).invoke("Hi")
        list(slow)

    chunks = run(chain(("both", both), checkpointer=None))
    assert (said(chunks), "reset-step" in kinds(chunks)) == (["Aa", "B"], False)


def test_an_older_page_gets_an_error_only_if_it_has_seen_the_failed_attempt(caplog):
    assert said(served(retrying([FAIL], ["B"]), client_version=6)) == ["B"]
    chunks = served(retrying(["A", FAIL], ["B"]), client_version=6)
    assert (said(chunks), chunks[-1]["errorText"]) == (["A"], MASKED)
    assert "reset-step" not in kinds(chunks)
    assert "7.1.5" in caplog.text


@pytest.mark.sdk
def test_the_sdks_page_drops_the_failed_attempt(page):  # noqa: F811
    def work(state):
        get_stream_writer()({"type": "note", "id": "n"})

    graph = chain(("work", work), ("agent", retrying([CALL], ["A", FAIL], ["B"])))
    [state] = page(graph_reply(graph), ASK)
    assert "error" not in state
    assert [part["text"] for part in state["messages"][-1]["parts"] if "text" in part] == ["B"]


@pytest.mark.parametrize("is_listed", [False, True])
@pytest.mark.parametrize("is_inner", [False, True])
def test_a_pair_that_a_node_returns_is_shown_once(is_listed, is_inner):
    def greet(state):
        return {"messages": [("ai", "Hello")] if is_listed else ("ai", "Hello")}

    graph = chain(("n", greet), checkpointer=None)
    graph = chain(("outer", graph), checkpointer=None) if is_inner else graph
    assert said(served(graph)) == ["Hello"]
    assert said(served(graph, skip_nodes=["n"])) == []


def test_a_later_node_may_say_what_a_pair_has_said():
    def saying(message):
        return lambda state: {"messages": [message]}

    answers = [{"role": "assistant", "content": "Done."}, AIMessage("Next"), AIMessage("Done.")]
    graph = StateGraph(TypedDict("State", {"messages": Annotated[list, operator.add]}))
    graph.add_sequence([(f"n{n}", saying(each)) for n, each in enumerate(answers)])
    assert said(served(graph.set_entry_point("n0").compile())) == ["Done.", "Next", "Done."]


def test_an_old_message_that_a_node_returns_is_not_taken_for_a_pair():
    graph = chain(("n", lambda state: {"messages": [state["messages"][1]]}), checkpointer=None)
    chat = {"messages": [("user", "Hi"), ("ai", "Earlier"), ("user", "And?")]}
    for modes in MODES, [*MODES, "values"]:
        assert said(list(to_chunks(graph.stream(chat, stream_mode=modes)))) == []


def test_a_model_that_is_tagged_nostream_shows_only_what_its_node_returns():
    def shout(state):
        answer = scripted(["So"]).with_config(tags=["nostream"]).invoke("Hi")
        return {"messages": [AIMessage(answer.text.upper())]}

    assert said(served(chain(("n", shout), checkpointer=None))) == ["SO"]


@each_way
@pytest.mark.parametrize(
    ("reply", "added", "expected"),
    [
        (["At ", "nine."], "", ["At nine."]),
        (["So", CALL], "", ["So", "tool-look"]),
        (["So"], " what?", ["So", "So what?"]),
    ],
)
def test_a_copy_of_the_models_answer_is_not_shown_again(run, reply, added, expected):
    def node(state):
        answer = scripted(reply).invoke("Hi")
        return {"messages": AIMessage(answer.text + added, tool_calls=answer.tool_calls)}

    assert said(run(chain(("n", node), checkpointer=None))) == expected


def cached(node):
    builder = StateGraph(MessagesState).add_edge(START, "n")
    builder.add_node("n", node, cache_policy=CachePolicy(key_func=lambda state: "same"))
    return builder.compile(cache=InMemoryCache())


@each_way
@pytest.mark.parametrize("is_inner", [False, True])
def test_a_cached_node_gives_its_answer_again(run, is_inner):
    graph = cached(calling(scripted(["At ", "nine."]))[1])
    graph = chain(("outer", graph), checkpointer=None) if is_inner else graph
    assert said(run(graph)) == said(run(graph)) == ["At nine."]
    assert said(run(graph, skip_nodes=["n"])) == []


@each_way
def test_a_cached_subgraph_shows_neither_the_chat_that_filled_it_nor_skipped_nodes(run):
    graph = cached(create_agent(scripted([CALL], ["At nine."]), [look]))
    graph.invoke(
        {"messages": [("user", "Hi"), ("ai", SECRET), ("user", "When?")]}, stream_mode=MODES
    )
    assert said(run(graph)) == ["Looked.", "At nine."]
    assert said(run(graph, skip_nodes=["model"])) == []


@pytest.mark.sdk
@pytest.mark.parametrize(("skip_nodes", "texts"), [([], ["A", "B"]), (["inner"], [])])
def test_a_resumed_graph_adds_nothing_of_a_node_that_had_ended(skip_nodes, texts, page):  # noqa: F811
    blocks = [{"type": "text", "text": text} for text in "AB"]
    builder = StateGraph(MessagesState).add_edge(START, "say").add_edge(START, "ask")
    inner = chain(("inner", lambda state: {"messages": AIMessage(blocks)}), checkpointer=None)
    builder.add_node("say", lambda state: {"messages": inner.invoke(state)["messages"][-1]})
    builder.add_node("ask", lambda state: interrupt("Go on?") and None)
    graph = builder.compile(checkpointer=InMemorySaver())
    _, answered = page(graph_reply(graph, skip_nodes=skip_nodes), ASK, ("answer", True))
    assert shown(answered) == [*texts, "output-available"]


def test_a_continued_reply_is_billed_for_its_own_calls():
    usage = {"input_tokens": 100, "output_tokens": 1, "total_tokens": 101}
    ends, attempts = [], count()

    def answer(state):
        return {"messages": [AIMessage("So", usage_metadata=usage)]}

    def check(state):
        if not next(attempts):
            raise FAIL

    async def send_twice():
        graph = StateGraph(MessagesState).add_sequence([answer, check]).add_edge(START, "answer")
        service = ChatService(
            ChatStore("sqlite://"), graph_reply(graph.compile()), on_end=ends.append
        )
        tab = Page(service)
        await tab.send("Hi")
        return await tab.submit()

    assert asyncio.run(send_twice())["metadata"]["usage"]["inputTokens"] == 200
    assert [end.usage["inputTokens"] for end in ends] == [100, 100]


@pytest.mark.sdk
def test_a_subgraph_that_begins_after_a_pause_shows_its_cached_node(page):  # noqa: F811
    inner = cached(calling(scripted(["At nine."]))[1])
    inner.invoke(QUESTION, stream_mode=MODES)
    graph = chain(("ask", lambda state: interrupt("Go on?") and None), ("outer", inner))
    _, answered = page(graph_reply(graph, skip_nodes=["other"]), ASK, ("answer", True))
    assert shown(answered) == ["output-available", "At nine."]
