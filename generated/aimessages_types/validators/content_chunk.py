# Written by `make generate` from schemas/. Do not edit.

from typing import Any

from ._problems import ABSENT, ENOUGH_PROBLEMS, Problems, under, wrong
from .common import check_citation, check_provider_metadata, check_provider_reference, check_source
from .ui_part import check_steering_content_ui_part


def check_text_start_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_text_delta_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("delta", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "delta")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def _check_text_end_chunk_citations(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            if not (
                not check_source(item["source"])
                and "startIndex" not in item
                and "endIndex" not in item
                and ("citedText" not in item or type(item["citedText"]) is str)
            ) and check_citation(item):
                break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_citation(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_text_end_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    if "citations" in value and (found := _check_text_end_chunk_citations(value["citations"])):
        problems += under("citations", found)
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_reasoning_start_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_reasoning_delta_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    field = value.get("delta", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "delta")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_reasoning_end_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_custom_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("kind", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "kind")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_source_url_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("sourceId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "sourceId")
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


def check_source_document_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("sourceId", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "sourceId")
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


def check_file_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("url", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "url")
    field = value.get("mediaType", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "mediaType")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def check_reasoning_file_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("url", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "url")
    field = value.get("mediaType", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "mediaType")
    if "providerMetadata" in value and (
        found := check_provider_metadata(value["providerMetadata"])
    ):
        problems += under("providerMetadata", found)
    return problems


def _check_steering_message_chunk_parts(value: Any) -> Problems:
    if not isinstance(value, list):
        return wrong("wrong-type", "a list", value)
    try:  # Plainly valid items need no call. Any doubt is settled below.
        for item in value:
            if type(item) is not dict:
                break
            match item["type"]:
                case "text" if type(item["text"]) is str and (
                    "providerMetadata" not in item
                    or not check_provider_metadata(item["providerMetadata"])
                ):
                    continue
                case "file" if (
                    type(item["mediaType"]) is str
                    and type(item["url"]) is str
                    and ("filename" not in item or type(item["filename"]) is str)
                    and (
                        "providerReference" not in item
                        or not check_provider_reference(item["providerReference"])
                    )
                    and (
                        "providerMetadata" not in item
                        or not check_provider_metadata(item["providerMetadata"])
                    )
                ):
                    continue
                case _ if check_steering_content_ui_part(item):
                    break
        else:
            return ()
    except (KeyError, TypeError):
        pass
    problems: Problems = ()
    for index, item in enumerate(value):
        if found := check_steering_content_ui_part(item):
            problems += under(index, found)
            if len(problems) >= ENOUGH_PROBLEMS:
                break
    return problems


def check_steering_message_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    field = value.get("id", ABSENT)
    if not isinstance(field, str):
        problems += wrong("wrong-type", "a string", field, "id")
    if found := _check_steering_message_chunk_parts(value.get("parts", ABSENT)):
        problems += under("parts", found)
    return problems


def check_data_ui_message_chunk(value: dict[str, Any]) -> Problems:
    """For an object whose type a union has checked."""
    problems: Problems = ()
    if "data" not in value:
        problems += wrong("wrong-type", "any JSON value", ABSENT, "data")
    if "id" in value and not isinstance(value["id"], str):
        problems += wrong("wrong-type", "a string", value["id"], "id")
    if "transient" in value and not isinstance(value["transient"], bool):
        problems += wrong("wrong-type", "true or false", value["transient"], "transient")
    return problems
