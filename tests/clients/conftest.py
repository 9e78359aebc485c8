"""Builds a client from the code in docs/guides/frameworks.md, and opens it against the router."""

import os
import re
import subprocess
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from fastapi import FastAPI
from fastapi.responses import HTMLResponse, Response

from aimessages.chat import ChatStore, Tool, chat_router, tool_loop
from aimessages.stream import UIMessageWriter
from support.probing import served

HERE = Path(__file__).parent
GUIDE = HERE.parents[1] / "docs/guides/frameworks.md"
HTML = '<!doctype html><div></div><script type="module" src="/main.js"></script>'


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    @cache
    def build(entry, heading, without):
        section = GUIDE.read_text("utf-8").split(f"\n### {heading}\n")[1]
        lines = re.search(r"```jsx?\n(.*?)```", section, re.S)[1].splitlines()
        guide = tmp_path_factory.mktemp("client") / "guide.jsx"
        guide.write_text("\n".join(x for x in lines if not (without and without in x)), "utf-8")
        options = ["--bundle", "--format=esm", "--minify", "--jsx=automatic", "--log-level=error"]
        # Only this variable would switch on assistant-ui's cloud.
        options += ["--define:process.env.NEXT_PUBLIC_ASSISTANT_BASE_URL=undefined"]
        return subprocess.check_output(
            [HERE / "node_modules/.bin/esbuild", HERE / entry, f"--alias:guide={guide}", *options],
            env=os.environ | {"NODE_PATH": str(HERE / "node_modules")},
        )

    return build


def said_in(prompt):
    """The texts, the names of the called tools, and what the calls that ran returned."""
    parts = [part for message in prompt for part in message["content"]]
    return [
        part["output"]["value"] if "output" in part else part.get("text") or part["toolName"]
        for part in parts
        if part["type"] in ("text", "tool-call") or part.get("output", {}).get("type") == "text"
    ]


@pytest.fixture
def open_client(browser, build, tmp_path):
    """The model numbers its replies, so that no two versions read the same."""
    site = SimpleNamespace(prompts=[], payments=[], is_down=False)
    problems = []

    async def model(prompt, tools):
        site.prompts.append(said_in(prompt))
        if site.is_down:
            raise RuntimeError("down")
        writer = UIMessageWriter()
        yield writer.text(f"reply {len(site.prompts)}")
        if site.prompts[-1][-1] == "buy it":
            yield writer.tool_call("pay", {})
        yield writer.finish("tool-calls" if writer.open_calls else "stop")

    def pay(order):
        site.payments.append(order)
        return "paid"

    def refuse(route):
        problems.append(route.request.url)
        route.abort()

    def open_client(entry, heading, *, branching=True, without=None):
        script, app = build(entry, heading, without), FastAPI()
        store = ChatStore(f"sqlite:///{tmp_path / 'chats.db'}")
        reply = tool_loop(model, {"pay": Tool({}, pay, needs_approval=True)})
        app.include_router(chat_router(store, reply, user=lambda: "ann", branching=branching))
        app.get("/")(lambda: HTMLResponse(HTML))
        app.get("/main.js")(lambda: Response(script, media_type="text/javascript"))
        address = stack.enter_context(served(app)).removesuffix("api/chat")
        context = stack.enter_context(browser.new_context(base_url=address))
        context.route(lambda url: not url.startswith(address), refuse)
        context.on("weberror", lambda event: problems.append(event.error))
        site.page = context.new_page()
        site.page.goto("/")
        return site

    with ExitStack() as stack:
        yield open_client
    assert problems == []
