"""The model answers the branch that the client shows, or the request is refused."""

from types import SimpleNamespace

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient

from aimessages.chat import ChatError, ChatService, ChatStore, Tool, chat_router, tool_loop
from aimessages.history import repair
from support.chats import Model, Page, calls, question, texts
from support.field_cases import field_case

pytestmark = pytest.mark.anyio

REGENERATE = {"trigger": "regenerate-message"}


@pytest.fixture
async def site(store):
    site = SimpleNamespace(model=Model(), runs=[], is_down=False, store=store)

    async def model(prompt, tools):
        if site.is_down:
            raise RuntimeError("down")
        async for chunks in site.model(prompt, tools):
            yield chunks

    reply = tool_loop(model, {"pay": Tool({}, site.runs.append, needs_approval=True)})
    site.plain = ChatService(store, reply, resumable=True)
    site.tree = ChatService(store, reply, resumable=True, branching=True)
    site.load = lambda: store.load("chat", owner="ann")
    site.heard = lambda: [m["content"][0].get("text") for m in site.model.prompts[-1]]
    yield site
    await site.plain.aclose()
    await site.tree.aclose()


async def chat_of(service, *said):
    page = Page(service)
    for text in said:
        await page.send(text)
    return page


async def edit(service, messages, position, text):
    edited = question(text, messages[position]["id"])
    page = Page(service, [*messages[:position], edited])
    await page.submit(messageId=edited["id"])
    return page


async def code_of(request):
    with pytest.raises(ChatError) as caught:
        await request
    return caught.value.status_code, caught.value.code


async def post(service, **body):
    return [piece async for piece in await service.send({"id": "chat", **body}, "ann")]


@pytest.mark.parametrize("has_the_reply", [True, False])
async def test_a_tab_that_shows_what_was_edited_away(site, has_the_reply):
    old = (await chat_of(site.plain, "order 1")).messages
    edited = await edit(site.plain, old, 0, "order 2")
    old = old if has_the_reply else old[:1]
    assert await code_of(Page(site.plain, old).send("cancel it")) == (409, "other-branch")
    assert await site.load() == edited.messages
    tab = Page(site.tree, old)
    await tab.send("cancel it")
    assert site.heard() == texts(tab.messages[:-1])
    assert await site.load() == tab.messages


@pytest.mark.parametrize("mode", ["plain", "tree"])
async def test_a_tab_that_shows_another_question_than_the_stored_one(site, mode):
    service = getattr(site, mode)
    q1, a1, q2, a2 = (await chat_of(service, "one", "order 1")).messages
    never_arrived = question("order 2", q2["id"])
    for shown in ([q1, a1, never_arrived], [q1, a1, a2], [q1, a1, question("unsent"), a2]):
        assert await code_of(Page(service, shown).send("cancel it")) == (409, "out-of-date")
    resumed = (await edit(service, [q1, a1, q2], 2, "order 3")).messages[-1]
    tab = Page(service, [q1, a1, q2, resumed])
    assert await code_of(tab.send("cancel it")) == (409, "out-of-date")


FILE = {"type": "file", "mediaType": "image/png", "url": "data:image/png;base64,iVBORw0KGgo="}


@pytest.mark.parametrize("mode", ["plain", "tree"])
@pytest.mark.parametrize("position", [0, 2])
async def test_a_first_edit_that_never_arrived(site, mode, position):
    service = getattr(site, mode)
    stored = (await chat_of(service, "do not pay", "do not pay")).messages
    asked = stored[position]
    for parts in (question("pay")["parts"], [*asked["parts"], FILE]):
        shown = [*stored[:position], asked | {"parts": parts}, *stored[position + 1 :]]
        assert await code_of(Page(service, shown).send("go on")) == (409, "out-of-date")
    assert (await site.load(), len(site.model.prompts)) == (stored, 2)


async def test_an_approval_below_an_edit_that_never_arrived_runs_nothing(site):
    page = await chat_of(site.plain, "call pay")
    page.messages[0] = question("call something else", page.messages[0]["id"])
    assert (await code_of(page.answer().submit()), site.runs) == ((409, "out-of-date"), [])


async def test_a_client_may_leave_out_parts_of_its_earlier_questions(site):
    shown = question("look")
    context = {"type": "text", "text": "Added while sending"}
    page = Page(site.plain, [shown | {"parts": [*shown["parts"], FILE, context]}])
    await page.submit()
    page.messages[0] = shown | {"metadata": {"isRead": True}}
    assert texts([await page.send("more")]) == ["re: more"]


async def test_imported_questions_that_share_an_id_are_no_edits(site):
    reply = question("re") | {"role": "assistant"}
    chat = [question("one", "q"), reply, question("two", "q"), reply | {"id": "a"}]
    await site.store.import_chat("chat", chat, owner="ann")
    assert texts([await Page(site.plain, chat).send("more")]) == ["re: more"]


@pytest.mark.parametrize(
    ("mode", "removed"),
    [("tree", {1}), *((mode, n) for mode in ("plain", "tree") for n in ({2}, {2, 3}, {1, 2}))],
    ids=str,
)
async def test_a_client_that_has_removed_a_message(site, mode, removed):
    service = getattr(site, mode)
    stored = (await chat_of(service, "one", "two", "three")).messages
    shown = [message for n, message in enumerate(stored) if n not in removed]
    assert await code_of(Page(service, shown).send("four")) == (409, "out-of-date")
    assert await code_of(Page(service, shown[:-1]).submit(**REGENERATE)) == (409, "out-of-date")
    assert await code_of(edit(service, shown, -2, "drei")) == (409, "out-of-date")
    assert (await site.load(), len(site.model.prompts)) == (stored, 3)


@pytest.mark.parametrize("said", ["slow", "call pay fail", "hi"])
async def test_a_client_goes_on_without_a_reply_that_never_reached_it(site, said):
    asked = question(said)
    unread = await site.plain.send({"id": "chat", "messages": [asked]}, "ann")
    if said == "slow":
        await site.model.halted.wait()
    else:
        await Page(site.plain).reload()
    page = Page(site.plain, [asked])
    for text in ("two", "three"):
        assert texts([await page.send(text)]) == [f"re: {text}"]
    await unread.aclose()


async def test_a_client_may_show_repaired_ids(site):
    reply = question("re") | {"role": "assistant"}
    chat = [question("one"), reply, question("two") | {"id": ""}, reply | {"id": "last"}]
    await site.store.import_chat("chat", chat, owner="ann")
    assert texts([await Page(site.plain, repair(chat).messages).send("more")]) == ["re: more"]


async def test_a_client_need_not_show_a_system_message(site):
    first, rule = question("one"), question("Be brief.") | {"role": "system"}
    reply = question("re") | {"role": "assistant"}
    await site.store.import_chat("chat", [first, rule, reply], owner="ann")
    assert texts([await Page(site.tree, [first, reply]).send("more")]) == ["re: more"]


async def test_an_edit_under_a_new_id(site):
    case, page = field_case("edit-under-new-id"), Page(site.plain)
    for asked in (case["first"], case["replaced"]):
        page.messages.append(asked)
        await page.submit()
    shown = [*page.messages[:2], case["edited"]]
    assert await code_of(Page(site.plain, shown).submit()) == (409, "out-of-date")
    assert await site.load() == page.messages
    reply = await Page(site.tree, shown).submit()
    assert site.heard() == texts(shown)
    assert (await Page(site.tree).reload()).messages == [*shown, reply]
    assert await site.store.cut_messages("chat", owner="ann") == page.messages[2:]
    await Page(site.tree).send("Another start")
    assert texts(await site.load()) == ["Another start", "re: Another start"]
    assert (await site.store.list_chats("ann"))[0].title == "Another start"


@pytest.mark.parametrize("held", [slice(0, 3), slice(2, 4), slice(0, 0)], ids=str)
async def test_a_client_that_lacks_only_a_reply_or_earlier_messages_goes_on(site, held):
    page = await chat_of(site.plain, "one", "two")
    await Page(site.plain, page.messages[held]).send("three")
    assert site.heard() == [*texts(page.messages), "three"]


async def test_a_fresh_tab_with_a_greeting_does_not_join_a_chat_unseen(site):
    await chat_of(site.plain, "one")
    greeting = question("Hello") | {"role": "assistant"}
    assert await code_of(Page(site.plain, [greeting]).send("two")) == (409, "out-of-date")


async def test_a_client_that_posts_one_message_can_name_its_parent(site):
    page = await chat_of(site.tree, "one", "two")
    await post(site.tree, message=question("three"))
    assert site.heard() == [*texts(page.messages), "three"]
    await post(site.tree, message=question("other"), parentId=page.messages[1]["id"])
    assert site.heard() == ["one", "re: one", "other"]
    await post(site.tree, message=question("anew"), parentId=None)
    assert site.heard() == ["anew"]
    for parent, status in (("unknown", 404), (7, 422)):
        request = post(site.tree, message=question("x"), parentId=parent)
        assert (await code_of(request))[0] == status


async def test_an_earlier_reply_is_regenerated_without_its_id(site):
    page = await chat_of(site.tree, "one", "two")
    await edit(site.tree, page.messages, 0, "uno")
    tab = Page(site.tree, page.messages[:1])
    await tab.submit(**REGENERATE)
    assert (site.heard(), await site.load()) == (["one"], tab.messages)
    tree = await site.store.load_tree("chat", owner="ann")
    assert [node["parent"] for node in tree] == [None, 0, 1, 2, None, 4, 0]


async def test_switching_shows_the_newest_of_a_branch_and_its_title(site):
    page = await chat_of(site.tree, "one", "two")
    other = await edit(site.tree, page.messages, 0, "uno")
    for tab, title in ((page, "one"), (other, "uno")):
        shown = await site.store.switch_branch("chat", tab.messages[1]["id"], owner="ann")
        assert shown == tab.messages == (await Page(site.tree).reload()).messages
        assert (await site.store.list_chats("ann"))[0].title == title
        tree = await site.store.load_tree("chat", owner="ann")
        assert [node["message"] for node in tree if node["isCurrent"]] == shown
    twice = page.messages[0]["id"]
    assert await code_of(site.tree.switch_branch("chat", twice, "ann")) == (409, "ambiguous")
    assert await code_of(site.tree.switch_branch("chat", twice, "bob")) == (404, "not-found")


async def test_a_switch_stops_a_reply_on_the_branch_that_it_leaves(site):
    page = await chat_of(site.tree, "one")
    running = await site.tree.send({"id": "chat", "messages": [question("slow")]}, "ann")
    await site.model.halted.wait()
    back = page.messages[1]["id"]
    assert await code_of(site.store.switch_branch("chat", back, owner="ann")) == (409, "busy")
    assert await site.tree.switch_branch("chat", back, "ann") == page.messages
    await running.aclose()
    assert texts(await site.store.cut_messages("chat", owner="ann")) == ["slow", "re: "]


async def test_going_back_never_runs_an_approved_call_again(site):
    page = await chat_of(site.tree, "call pay")
    approving = page.answer().messages[:]
    await edit(site.tree, page.messages, 0, "no")
    assert await code_of(Page(site.plain, approving).submit()) == (409, "other-branch")
    await page.submit()
    assert await site.load() == page.messages
    await edit(site.tree, page.messages, 0, "no again")
    for _ in ("from another branch", "from its own"):
        assert (await code_of(Page(site.tree, approving).submit()))[0] == 409
        await site.tree.switch_branch("chat", approving[1]["id"], "ann")
    await Page(site.tree, approving).send("next")
    assert (len(site.runs), calls((await site.load())[1])[0]["state"]) == (1, "output-available")


@pytest.mark.parametrize("mode", ["plain", "tree"])
@pytest.mark.parametrize("position", [1, 3], ids=["an earlier reply", "the last reply"])
@pytest.mark.parametrize("then", ["writes", "regenerates", "continues"])
async def test_a_failed_regeneration_leaves_the_earlier_answer(site, mode, position, then):
    service = getattr(site, mode)
    good = (await chat_of(service, "one", "two")).messages
    page, site.is_down = Page(service, good[:position]), True
    await page.submit(messageId=good[position]["id"], **REGENERATE)
    assert page.chunks[-1]["type"] == "error"
    assert (await Page(service).reload()).messages == good
    site.is_down, shown = False, texts(good[:position])
    if then == "writes":
        await page.send("three")
        lacks_only_a_reply = (mode, position) == ("plain", 3)
        assert site.heard() == [*(texts(good) if lacks_only_a_reply else shown), "three"]
    else:
        page.messages = page.messages[: -1 if then == "regenerates" else None]
        await page.submit(**(REGENERATE if then == "regenerates" else {}))
        assert (site.heard(), await site.load()) == (shown, page.messages)
    assert texts([await page.send("more")]) == ["re: more"]


async def test_a_failed_reply_can_be_asked_again_after_a_switch(site):
    failed = await chat_of(site.tree, "fail")
    await Page(site.tree).send("other")
    await site.tree.switch_branch("chat", failed.messages[1]["id"], "ann")
    await Page(site.tree, failed.messages[:1]).submit()
    assert len(site.model.prompts) == 3


async def test_a_cut_message_whose_place_is_unknown_is_no_branch(site):
    lost = question("lost")
    await site.store.import_chat(
        "chat", [kept := question("kept")], owner="ann", cut_messages=[lost, 5]
    )
    assert await code_of(Page(site.tree, [lost]).send("more")) == (409, "other-branch")
    tree = await site.store.load_tree("chat", owner="ann")
    assert tree == [{"message": kept, "parent": None, "isCurrent": True}]


async def test_the_versions_of_a_question_count_against_the_chat_s_limits(site, monkeypatch):
    monkeypatch.setattr("aimessages.chat._turn.intake.MAX_CHAT_CHARACTERS", 2000)
    page = await chat_of(site.plain, "a" * 900)
    for letter in "bcd":
        await edit(site.plain, page.messages, 0, letter * 900)
    assert await code_of(edit(site.plain, page.messages, 0, "e" * 900)) == (413, "chat-full")


@pytest.mark.parametrize("branching", [True, False])
def test_the_routes_for_branches(branching):
    app = FastAPI()
    router = chat_router(
        ChatStore("sqlite://"), tool_loop(Model()), user=lambda: "ann", branching=branching
    )
    app.include_router(router)
    with TestClient(app, base_url="http://127.0.0.1") as client:
        client.post("/api/chat", json={"id": "c", "messages": [question("one", "q")]})
        first = client.get("/api/chat/c").json()
        client.post("/api/chat", json={"id": "c", "messages": first[:1], **REGENERATE})
        tree = client.get("/api/chat/c/tree")
        switched = client.post("/api/chat/c/branch", json={"messageId": first[1]["id"]})
        if not branching:
            assert (tree.status_code, switched.status_code) == (404, 404)
            return
        shape = [(node["parent"], node["isCurrent"]) for node in tree.json()]
        assert shape == [(None, True), (0, False), (0, True)]
        assert switched.json() == client.get("/api/chat/c").json() == first
        assert client.post("/api/chat/c/branch", data={"messageId": "q"}).status_code == 415
        assert client.post("/api/chat/c/branch", json=["q"]).status_code == 422
