"""The quick view of models, which validation and conversion read, is their JSON."""

from random import Random

import pytest
from pydantic import BaseModel, TypeAdapter, field_serializer

from aimessages import (
    MessageValidationError,
    UIMessage,
    convert_to_model_messages,
    dumps,
    loads,
    models,
    validate_ui_messages,
)
from aimessages._model_view import json_view
from support.random_histories import random_generated_content, random_history, random_value

DOCUMENTS = {
    "UIMessages": random_history,
    "ModelMessages": lambda rng: [random_value(rng, "ModelMessage")],
    "GeneratedContent": random_generated_content,
}


@pytest.mark.parametrize("name", DOCUMENTS)
def test_the_view_equals_the_dump(name):
    adapter = TypeAdapter(getattr(models, name))
    for seed in range(300):
        value = adapter.validate_python(DOCUMENTS[name](Random(seed)))
        assert json_view(value) == adapter.dump_python(value), seed


def test_a_subclass_writes_itself():
    class Redacted(models.TextUIPart):
        @field_serializer("text")
        def hide(self, _):
            return "***"

    message = UIMessage(id="1", role="user", parts=[Redacted(text="secret")])
    assert convert_to_model_messages([message])[0].content[0].text == "***"


def test_parts_changed_after_validation_are_read_as_they_are_now():
    message = UIMessage(id="1", role="user", parts=[models.TextUIPart(text="a")])
    message.parts.insert(0, {"type": "text", "text": "b"})
    assert [part.text for part in convert_to_model_messages([message])[0].content] == ["b", "a"]
    message.parts[1].text = 7
    with pytest.raises(MessageValidationError, match="/0/parts/1/text"):
        validate_ui_messages([message])


def test_an_applications_model_as_a_tool_output_is_written_as_json():
    class Weather(BaseModel):
        degrees: int

    part = models.ToolUIPartOutputAvailable(
        type="tool-weather", tool_call_id="c", input={}, output=Weather(degrees=3)
    )
    converted = convert_to_model_messages([UIMessage(id="1", role="assistant", parts=[part])])
    assert loads(dumps(converted))[1]["content"][0]["output"]["value"] == {"degrees": 3}
