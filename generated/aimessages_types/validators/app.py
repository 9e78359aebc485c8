# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, ENOUGH_PROBLEMS, Problems, under, wrong


def check_payload_schema(value: Any) -> Problems:
    if isinstance(value, dict):
        return ()
    if isinstance(value, bool):
        return ()
    return wrong("wrong-type", "an object or true or false", value)


def check_payload_schemas(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    for key, item in value.items():
        if found := check_payload_schema(item):
            problems += under(key, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_app_tool(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    if found := check_payload_schema(value.get("inputSchema", ABSENT)):
        problems += under("inputSchema", found)
    if "description" in value and not isinstance(value["description"], str):
        problems += wrong("wrong-type", "a string", value["description"], "description")
    if "outputSchema" in value and (found := check_payload_schema(value["outputSchema"])):
        problems += under("outputSchema", found)
    return problems


def _check_app_description_tools(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    for key, item in value.items():
        if found := check_app_tool(item):
            problems += under(key, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_app_description(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    if len(value) == 0 and not problems:
        return problems
    if "metadata" in value and (found := check_payload_schema(value["metadata"])):
        problems += under("metadata", found)
    if "dataParts" in value and (found := check_payload_schemas(value["dataParts"])):
        problems += under("dataParts", found)
    if "tools" in value and (found := _check_app_description_tools(value["tools"])):
        problems += under("tools", found)
    if "$defs" in value and (found := check_payload_schemas(value["$defs"])):
        problems += under("$defs", found)
    return problems
