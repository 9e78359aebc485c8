"""An app that is read from its description judges a text as the Python type's pattern does."""

import re
from typing import Annotated

import pytest
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    create_model,
)

from aimessages import AppSchema, safe_validate_ui_messages

TEXTS = [
    "Bodø",
    "Bodø!",
    "東京",
    "हिन्दी",
    "می\u200cروم",
    "m²",
    "٣",
    "42",
    "a-ø",
    "../ø",
    "OSLO",
    "\\w",
]


def text_type(pattern, *before):
    return Annotated[str, *before, Field(pattern=pattern)]


def taken_by_type(kind):
    def takes(text):
        try:
            return TypeAdapter(kind).validate_python(text) == text
        except ValidationError:
            return False

    return set(filter(takes, TEXTS))


def taken_by(app):
    def takes(text):
        message = {"id": "a", "role": "assistant", "parts": [{"type": "data-x", "data": text}]}
        return safe_validate_ui_messages([message], app=app).success

    return set(filter(takes, TEXTS))


@pytest.mark.parametrize("form", [str, re.compile, lambda text: re.compile(text, re.ASCII)])
@pytest.mark.parametrize(
    "pattern", [r"^\w+$", r"^\d+$", r"^\D+$", r"\W", r"^[\w-]+$", r"^[^\w]", r"^[^\d!]+$", r"\\w"]
)
def test_a_description_takes_what_its_type_takes(pattern, form, tmp_path):
    kind = text_type(form(pattern))
    AppSchema(data_parts={"x": kind}).write(tmp_path / "app.json")
    assert taken_by(AppSchema.from_file(tmp_path / "app.json")) == taken_by_type(kind) != set()


@pytest.mark.parametrize("validator", [BeforeValidator(str), AfterValidator(str)])
def test_a_pattern_after_a_validator_is_described_too(validator):
    kind = text_type(r"^\w+$", validator)
    described = AppSchema(data_parts={"x": kind}).to_json()
    assert taken_by(AppSchema.from_json(described)) == taken_by_type(kind)


@pytest.mark.parametrize("pattern", [re.compile("^oslo$", re.I), r"^[^\W\d]+$", r"ø\b"])
def test_a_pattern_with_no_other_spelling_is_left_to_the_type(pattern):
    app = AppSchema(data_parts={"x": text_type(pattern)})
    assert taken_by_type(text_type(pattern)) <= taken_by(app) < set(TEXTS)
    assert taken_by(AppSchema.from_json(app.to_json())) == set(TEXTS)


def test_a_model_is_told_the_pattern_as_it_was_written():
    query = create_model("Query", day=text_type(r"^\d{4}$"))
    app = AppSchema(tools={"t": query})
    expected = {"t": {"inputSchema": query.model_json_schema()}}
    assert app.tools == AppSchema.from_json(app.to_json()).tools == expected
