# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, ENOUGH_PROBLEMS, Problems, Validator, under, wrong
from .common import check_provider_reference


def check_bare_provider_reference(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    if "type" in value:
        return wrong("not-allowed", "no value", value["type"], "type")
    problems: Problems = ()
    for key, item in value.items():
        if not isinstance(item, str):
            problems += wrong("wrong-type", "a string", item, key)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_file_data_url(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("url", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "url")
    if "originalUrl" in value and not isinstance(value["originalUrl"], str):
        problems += wrong("wrong-type", "a string", value["originalUrl"], "originalUrl")
    return problems


def check_file_data_data(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("data", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "data")
    return problems


def check_file_data_reference(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if found := check_provider_reference(value.get("reference", ABSENT)):
        problems += under("reference", found)
    return problems


def check_file_data_text(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("text", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "text")
    return problems


_FILE_DATA_CHECKS: dict[str, Validator] = {
    "url": check_file_data_url,
    "data": check_file_data_data,
    "reference": check_file_data_reference,
    "text": check_file_data_text,
}


def check_file_data(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    tag = value.get("type", ABSENT)
    if isinstance(tag, str) and (check := _FILE_DATA_CHECKS.get(tag)):
        return check(value)
    expected = "one of data, reference, text, url"
    return wrong("wrong-value", expected, tag, "type")


_REASONING_FILE_DATA_CHECKS: dict[str, Validator] = {
    "url": check_file_data_url,
    "data": check_file_data_data,
}


def check_reasoning_file_data(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    tag = value.get("type", ABSENT)
    if isinstance(tag, str) and (check := _REASONING_FILE_DATA_CHECKS.get(tag)):
        return check(value)
    expected = "one of data, url"
    return wrong("wrong-value", expected, tag, "type")
