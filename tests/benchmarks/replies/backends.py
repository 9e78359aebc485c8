"""The Python backends. Each is set up as its own docs say, on the provider's official client."""

import gc
import json
import os
import time
from importlib import import_module

from fastapi import FastAPI, Request
from starlette.responses import StreamingResponse

from aimessages import convert_to_model_messages
from aimessages.chat import ChatStore, Tool, chat_router, tool_loop
from benchmarks.workloads import MODELS, QUESTION, TOOLS, inline_chat

CHAT = inline_chat(100)
OWNER = "ann"


def _setting():
    api = os.environ["BENCH_API"]
    return api, import_module(f"aimessages.providers.{api}"), _client(api, os.environ["BENCH_URL"])


def _client(api, url):
    if api == "bedrock":
        from botocore.config import Config

        keys = {"aws_access_key_id": "dummy", "aws_secret_access_key": "dummy"}
        return import_module("boto3").client(
            "bedrock-runtime",
            region_name="us-east-1",
            endpoint_url=url,
            config=Config(max_pool_connections=100),
            **keys,
        )
    if api == "gemini":
        genai = import_module("google.genai")
        return genai.Client(api_key="dummy", vertexai=False, http_options={"base_url": url})
    if api == "anthropic":
        return import_module("anthropic").AsyncAnthropic(api_key="dummy", base_url=url)
    return import_module("openai").AsyncOpenAI(api_key="dummy", base_url=url)


def _app():
    app = FastAPI()

    @app.get("/cpu")
    async def cpu():
        return time.process_time()

    return app


def ours():
    api, provider, client = _setting()
    app, store = _app(), ChatStore(os.environ["BENCH_DATABASE"])
    tools = {
        name: Tool(tool["inputSchema"], lambda _: None, description=tool["description"])
        for name, tool in TOOLS.items()
    }

    async def user():
        return OWNER

    @app.post("/store")
    async def store_chats(chat_ids: list[str]):
        for chat_id in chat_ids:
            await store.import_chat(chat_id, CHAT, owner=OWNER)

    reply = tool_loop(provider.chat_model(client, MODELS[api]), tools)
    app.include_router(chat_router(store, reply, user=user))
    return app


def ours_frozen():
    app = ours()
    gc.freeze()
    return app


def pydantic_ai():
    from pydantic_ai import Agent
    from pydantic_ai import Tool as TheirTool
    from pydantic_ai.ui.vercel_ai import VercelAIAdapter

    api, _, client = _setting()
    module, model_class, provider_class, keyword = {
        "openai_chat": ("openai", "OpenAIChatModel", "OpenAIProvider", "openai_client"),
        "openai_responses": ("openai", "OpenAIResponsesModel", "OpenAIProvider", "openai_client"),
        "anthropic": ("anthropic", "AnthropicModel", "AnthropicProvider", "anthropic_client"),
        "bedrock": ("bedrock", "BedrockConverseModel", "BedrockProvider", "bedrock_client"),
        "gemini": ("google", "GoogleModel", "GoogleProvider", "client"),
    }[api]
    provider = getattr(import_module(f"pydantic_ai.providers.{module}"), provider_class)
    model = getattr(import_module(f"pydantic_ai.models.{module}"), model_class)
    tools = [
        TheirTool.from_schema(lambda **_: None, name, tool["description"], tool["inputSchema"])
        for name, tool in TOOLS.items()
    ]
    app = _app()
    agent = Agent(model(MODELS[api], provider=provider(**{keyword: client})), tools=tools)

    @app.post("/api/chat")
    async def chat(request: Request):
        return await VercelAIAdapter.dispatch_request(request, agent=agent, sdk_version=7)

    return app


def floor():
    """Reads the posted body, sends a request that it made at its start, and passes on the answer.

    The clients of Bedrock and Gemini give no bytes, so there it passes on each event's text.
    """
    api, provider, client = _setting()
    prompt = convert_to_model_messages([*CHAT, QUESTION])
    prepared = provider.to_request(prompt, model=MODELS[api], tools=TOOLS, on_warning=lambda _: 0)

    async def raw(resource, history):
        request = {**prepared, history: [], "extra_body": {history: prepared[history]}}
        async with resource.with_streaming_response.create(**request, stream=True) as response:
            async for data in response.iter_bytes():
                yield data

    def bedrock():
        for event in client.converse_stream(**prepared)["stream"]:
            yield json.dumps(event)

    async def gemini():
        async for event in await client.aio.models.generate_content_stream(**prepared):
            yield event.candidates[0].content.parts[0].text

    answer = {
        "openai_chat": lambda: raw(client.chat.completions, "messages"),
        "openai_responses": lambda: raw(client.responses, "input"),
        "anthropic": lambda: raw(client.messages, "messages"),
        "bedrock": bedrock,
        "gemini": gemini,
    }[api]
    app = _app()

    @app.post("/api/chat")
    async def chat(request: Request):
        await request.json()
        return StreamingResponse(answer())

    return app
