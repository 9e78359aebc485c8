# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, Problems, under, wrong
from .ui_message import check_ui_message, check_ui_messages


def check_chat_request(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    if "messages" in value and (found := check_ui_messages(value["messages"])):
        problems += under("messages", found)
    if "message" in value and (found := check_ui_message(value["message"])):
        problems += under("message", found)
    if "trigger" in value and value["trigger"] not in ("submit-message", "regenerate-message"):
        problems += wrong(
            "wrong-value", '"submit-message" or "regenerate-message"', value["trigger"], "trigger"
        )
    if "messageId" in value and not isinstance(value["messageId"], str):
        problems += wrong("wrong-type", "a string", value["messageId"], "messageId")
    if "messages" not in value and "message" not in value:
        problems += wrong(
            "wrong-type", 'a list, or the field "message" instead', ABSENT, "messages"
        )
    return problems
