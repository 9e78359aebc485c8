"""Generates and imports the package of an application."""

import importlib.util
import json
import sys
from itertools import count

from aimessages.cli import main

_numbers = count()


def record(required=(), /, **properties):
    return {"type": "object", "properties": properties, "required": list(required)}


TEXT = {"type": "string"}
WEATHER_APP = {
    "metadata": record(["createdAt"], createdAt={"type": "integer"}),
    "dataParts": {"status": record(["text"], text=TEXT)},
    "tools": {
        "weather": {
            "description": "The weather in a city.",
            "inputSchema": record(
                ["city"],
                city={"type": "string", "minLength": 2, "description": "Its name."},
                unit={"enum": ["celsius", "kelvin"], "default": "celsius"},
                nearBy={"type": "array", "items": {"$ref": "#/$defs/Place"}},
                userId={"type": ["string", "null"]},
            ),
            "outputSchema": record(["degrees"], degrees={"type": "number"}),
        },
        "ping": {"inputSchema": {"type": "object"}},
    },
    "$defs": {"Place": record(["name"], name=TEXT, within={"$ref": "#/$defs/Place"})},
}


def generate(folder, description, *options):
    """Run the command, with the package at `folder`/chat, and return its exit status."""
    (folder / "app.json").write_text(json.dumps(description))
    return main(["generate", str(folder / "app.json"), "--out", str(folder / "chat"), *options])


def package_of(folder, description):
    assert generate(folder, description) == 0
    name = f"generated_chat_{next(_numbers)}"
    spec = importlib.util.spec_from_file_location(name, folder / "chat/__init__.py")
    package = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(package)
    return package


def call(state, tool="weather", **fields):
    return {"type": f"tool-{tool}", "toolCallId": "c", "state": state, **fields}


def message(*parts, **fields):
    return {"id": "m", "role": "assistant", "parts": list(parts), **fields}


def read_whole(package, given):
    """The model of a message, once it has proved to write the same JSON back."""
    model = package.UIMessage.model_validate(given)
    # As text, since 1, 1.0 and True are equal in Python.
    written = json.dumps(model.model_dump(), sort_keys=True)
    assert written == json.dumps(given, sort_keys=True), written
    return model
