"""The endpoints, and the page's files."""

import os
from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import Depends, FastAPI, Response
from fastapi.staticfiles import StaticFiles

from aimessages import dumps
from aimessages.history import MergeError, merge_request
from aimessages.server import ChatRequestError, UIMessageStreamResponse, read_chat_request
from aimessages.wire import ChatRequest

from .provider_model import ProviderModel
from .reply import reply
from .scripted_model import ScriptedModel
from .storage import ChatStore

EXAMPLE = Path(__file__).parents[1]


def choose_model() -> ProviderModel | ScriptedModel:
    if name := os.environ.get("CHAT_MODEL"):
        return ProviderModel(name)
    return ScriptedModel(pause_seconds=float(os.environ.get("CHAT_PAUSE_SECONDS", "3")))


def create_app() -> FastAPI:
    store = ChatStore(Path(os.environ.get("CHAT_DATABASE", EXAMPLE / "chats.db")))
    model = choose_model()
    app = FastAPI()

    @app.post("/api/chat")
    def chat(request: Annotated[ChatRequest, Depends(read_chat_request)]) -> Response:
        chat_id = request["id"]
        try:
            history = merge_request(store.load(chat_id), request).messages
        except MergeError as error:
            raise ChatRequestError(error.issues) from None
        store.expect_save(chat_id)
        return UIMessageStreamResponse(
            reply(history, model.stream), messages=history, on_end=partial(store.save, chat_id)
        )

    @app.get("/api/chat/{chat_id:path}")
    def stored_messages(chat_id: str) -> Response:
        return Response(dumps(store.load(chat_id)), media_type="application/json")

    app.mount("/", StaticFiles(directory=EXAMPLE / "web" / "dist", html=True))
    return app
