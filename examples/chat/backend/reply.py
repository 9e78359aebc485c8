"""One turn of the assistant: settle the calls that the user has answered, then ask the model."""

from collections.abc import AsyncIterator, Callable

from aimessages import convert_to_model_messages, get_tool_name, is_tool_ui_part
from aimessages.history import repair
from aimessages.stream import UIMessageWriter, accumulate
from aimessages.wire import ModelMessage, UIMessage, UIMessageChunk

from .tools import TOOLS

Chunks = list[UIMessageChunk]
Model = Callable[[list[ModelMessage], object], AsyncIterator[Chunks]]


async def reply(history: list[UIMessage], model: Model) -> AsyncIterator[Chunks]:
    *earlier, last = history
    writer = UIMessageWriter(last)
    yield writer.start()

    if results := settle_approvals(writer, last):
        yield results
        last = accumulate(results, last)

    # A stopped reply can leave a call without a result, which providers refuse.
    prompt = convert_to_model_messages(repair([*earlier, last]).messages)
    metadata = last.get("metadata")
    earlier_usage = metadata.get("usage") if isinstance(metadata, dict) else None
    async for chunks in model(prompt, earlier_usage):
        yield writer.forward(chunks)
        if any(chunk["type"] == "error" for chunk in chunks):
            return

    for call_id in writer.open_calls:
        yield writer.request_approval(call_id=call_id)
    yield writer.finish()


def settle_approvals(writer: UIMessageWriter, message: UIMessage) -> Chunks:
    chunks: Chunks = []
    for part in message["parts"]:
        if is_tool_ui_part(part) and part["state"] == "approval-responded":
            call_id = part["toolCallId"]
            if not part["approval"]["approved"]:
                chunks += writer.tool_denied(call_id=call_id)
            elif tool := TOOLS.get(get_tool_name(part)):
                chunks += writer.tool_result(tool(part["input"]), call_id=call_id)
            else:
                chunks += writer.tool_error("There is no such tool.", call_id=call_id)
    return chunks
