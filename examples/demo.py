"""Take a chat as a useChat page sends it, and turn it into what a model is given.

history.json was recorded from the AI SDK. Run this with `make demo`.
"""

from pathlib import Path
from typing import Any

import aimessages

HISTORY = Path(__file__).with_name("history.json")


def show(messages: Any, parts_key: str) -> None:
    """Print a line for each part: who said it, its type, and the gist."""
    for message in messages:
        role = message["role"]
        for part in message[parts_key]:
            print(f"  {role:<10} {part['type']:<23} {gist(part)}".rstrip())
            role = ""


def gist(part: dict[str, Any]) -> str:
    for key in ("text", "title", "filename", "output", "input", "data", "approved", "approvalId"):
        if key in part:
            value = part[key]
            return f"{key}: {value if isinstance(value, str) else aimessages.dumps(value)}"
    return ""


print("1. Validate what the page sent: UI messages, with all that it renders.\n")
messages = aimessages.validate_ui_messages(aimessages.loads(HISTORY.read_bytes()))
show(messages, "parts")

print("\n2. Convert it for a model. Steps become messages; sources and data stay behind.\n")
model_messages = aimessages.convert_to_model_messages(messages)
show(model_messages, "content")

print("\n3. Messages are plain JSON. Each also has a Pydantic view.\n")
reply = aimessages.AssistantModelMessage.model_validate(model_messages[1])
print(f"  {reply.reasoning = }")
print(f"  {reply.reasoning_provider_options = }")
print(f"  {reply.tool_calls[0].tool_name = }")

print('\n4. A mistake gets one precise issue. Here an approval says "yes" in place of true.\n')
broken: Any = aimessages.loads(HISTORY.read_bytes())
broken[3]["parts"][1]["approval"]["approved"] = "yes"
try:
    aimessages.validate_ui_messages(broken)
except aimessages.MessageValidationError as error:
    for issue in error.issues:
        print(f"  {issue.path}: {issue.message}")
