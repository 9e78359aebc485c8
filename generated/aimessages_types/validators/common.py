# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, ENOUGH_PROBLEMS, Problems, Validator, is_integer, under, wrong


def check_provider_metadata(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    for key, item in value.items():
        if not isinstance(item, dict):
            problems += wrong("wrong-type", "an object", item, key)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_url_source(value: dict[str, Any]) -> Problems:
    """For an object whose sourceType a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "source":
        problems += wrong("wrong-value", '"source"', field, "type")
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("url", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "url")
    if "title" in value and not isinstance(value["title"], str):
        problems += wrong("wrong-type", "a string", value["title"], "title")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_document_source(value: dict[str, Any]) -> Problems:
    """For an object whose sourceType a union has checked."""
    problems: Problems = ()
    field = value.get("type", ABSENT)
    if field != "source":
        problems += wrong("wrong-value", '"source"', field, "type")
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("mediaType", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "mediaType")
    field = value.get("title", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "title")
    if "filename" in value and not isinstance(value["filename"], str):
        problems += wrong("wrong-type", "a string", value["filename"], "filename")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


_SOURCE_CHECKS: dict[str, Validator] = {
    "url": check_url_source,
    "document": check_document_source,
}


def check_source(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    tag = value.get("sourceType", ABSENT)
    if isinstance(tag, str) and (check := _SOURCE_CHECKS.get(tag)):
        return check(value)
    expected = "one of document, url"
    return wrong("wrong-value", expected, tag, "sourceType")


def check_citation(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    if found := check_source(value.get("source", ABSENT)):
        problems += under("source", found)
    if "startIndex" in value and not (
        is_integer(value["startIndex"])
        and value["startIndex"] >= 0
        and value["startIndex"] <= 9007199254740991
    ):
        problems += wrong(
            "wrong-value",
            "an integer from 0 up to 9007199254740991",
            value["startIndex"],
            "startIndex",
        )
    if "endIndex" in value and not (
        is_integer(value["endIndex"])
        and value["endIndex"] >= 0
        and value["endIndex"] <= 9007199254740991
    ):
        problems += wrong(
            "wrong-value", "an integer from 0 up to 9007199254740991", value["endIndex"], "endIndex"
        )
    if "citedText" in value and not isinstance(value["citedText"], str):
        problems += wrong("wrong-type", "a string", value["citedText"], "citedText")
    return problems


def check_provider_reference(value: Any) -> Problems:
    if not isinstance(value, dict):
        return wrong("wrong-type", "an object", value)
    problems: Problems = ()
    for key, item in value.items():
        if not isinstance(item, str):
            problems += wrong("wrong-type", "a string", item, key)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems
