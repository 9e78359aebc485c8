"""Serves examples/chat with uvicorn, and opens its page in Chromium."""

import json
import os
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

EXAMPLE = Path(__file__).parents[2] / "examples" / "chat"
PATIENCE_SECONDS = 30
NOTE_THE_END_OF_A_REPLAY = """{
    const plainFetch = fetch;
    window.fetch = async (path, options) => {
        const response = await plainFetch(path, options);
        const note = () => setTimeout(() => { window.hasReplayed = true }, 100);
        if (path.endsWith("/stream")) response.clone().text().then(note, note);
        return response;
    };
}"""


class Server:
    def __init__(self, listener, database):
        self.address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self.listener, self.database = listener, database

    def start(self, **variables):
        # The story's pause outlasts the test, so that only the page can end that reply.
        settings = {"CHAT_DATABASE": str(self.database), "CHAT_PAUSE_SECONDS": "600"}
        uvicorn = [sys.executable, "-m", "uvicorn", "--fd", str(self.listener.fileno())]
        self.process = subprocess.Popen(
            [*uvicorn, "--factory", "backend.app:create_app", "--log-level", "warning"],
            cwd=EXAMPLE,
            env=os.environ | {"CHAT_MODEL": ""} | settings | variables,
            pass_fds=[self.listener.fileno()],
        )

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        server = Server(listener, tmp_path_factory.mktemp("chat") / "chats.db")
        server.start()
        yield server
        server.kill()


@pytest.fixture
def open_tab(browser, server, request):
    errors = []
    with browser.new_context(
        base_url=server.address, viewport={"width": 1100, "height": 720}
    ) as context:
        context.on("weberror", lambda event: errors.append(event.error))
        yield lambda chat_id=request.node.name: ChatPage(context.new_page(), chat_id)
    assert errors == []


@pytest.fixture
def chat(open_tab):
    return open_tab()


class ChatPage:
    def __init__(self, page, chat_id):
        self.page = page
        self.log = page.get_by_role("log")
        self.input = page.get_by_label("Message", exact=True)
        self.chat_id = chat_id
        self.path = f"/api/chat/{quote(chat_id, safe='')}"
        page.add_init_script(NOTE_THE_END_OF_A_REPLAY)
        page.goto(f"/?chat={quote(chat_id)}")

    def reload(self):
        """Reloads a chat that is at rest, and waits out the replay of its last reply."""
        self.page.reload()
        self.page.wait_for_function("window.hasReplayed")
        self.wait_for("")

    def send(self, text):
        self.input.fill(text)
        self.click("Send")

    def hold_next_post(self):
        """Returns the function that lets the request go on."""
        held = []
        self.page.route("**/api/chat", lambda route: held.append(route))

        def release():
            for _ in range(PATIENCE_SECONDS * 50):
                if held:
                    break
                self.page.wait_for_timeout(20)
            held[0].continue_()

        return release

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def click(self, name):
        self.button(name).click()

    def wait_for(self, text, status="ready"):
        expect(self.log).to_contain_text(text)
        expect(self.page.get_by_role("main")).to_have_attribute("data-status", status)

    def held(self):
        return json.loads(self.page.get_by_test_id("messages").text_content())

    def stored(self):
        return self.page.request.get(self.path).json()

    def agreed_history(self):
        """The page's messages, which must equal the stored ones, and again after a reload."""
        held = self.held()
        assert self.stored() == held
        self.reload()
        assert self.held() == held
        return held
