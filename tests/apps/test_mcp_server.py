"""From the tool list of the published MCP filesystem server to a typed, validated chat."""

import json
from types import SimpleNamespace

import pytest

from aimessages import MessageValidationError, validate_ui_messages
from apps.tools import ajv_errors, ask_node, chat, typescript_errors
from support.generated_apps import call, package_of

pytestmark = pytest.mark.sdk


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    served = tmp_path_factory.mktemp("served").resolve()
    path = str(served / "tides.txt")
    inputs = {
        "write_file": {"path": path, "content": "High at 6\nLow at 12\n"},
        "edit_file": {"path": path, "edits": [{"oldText": "at 6", "newText": "at 7"}]},
        "read_text_file": {"path": path, "head": 1},
        "read_media_file": {"path": path},
        "list_directory_with_sizes": {"path": str(served), "sortBy": "size"},
        "list_allowed_directories": {},
    }
    calls = [{"name": name, "arguments": arguments} for name, arguments in inputs.items()]
    answer = ask_node("mcp-client.mjs", {"folder": str(served), "calls": calls})
    parts = [
        call("output-available", name, input=arguments, output=result["structuredContent"])
        for (name, arguments), result in zip(inputs.items(), answer["results"], strict=True)
    ]
    keys = ("description", "inputSchema", "outputSchema")
    tools = {one["name"]: {key: one[key] for key in keys if key in one} for one in answer["tools"]}
    folder = tmp_path_factory.mktemp("generated")
    package = package_of(folder, {"tools": tools})
    return SimpleNamespace(tools=tools, parts=parts, package=package, folder=folder / "chat")


def test_every_tool_has_its_classes(server):
    assert len(server.tools) == 14
    for name in server.tools:
        assert hasattr(server.package, f"{name.title().replace('_', '')}ToolOutputAvailable")


def test_real_calls_are_valid_and_typed(server):
    history = chat(*server.parts)
    assert validate_ui_messages(history, app=server.package.APP) == history
    message = server.package.UIMessage.model_validate(history[0])
    _, edit, read, *_ = message.parts
    assert isinstance(read, server.package.ReadTextFileToolOutputAvailable)
    assert edit.input.edits[0].new_text == "at 7"
    assert read.output.content == "High at 7"
    assert message.model_dump() == history[0]


def test_python_and_ajv_point_at_the_same_faults(server):
    _, edit, read, *_ = server.parts
    bad_edits = {"edits": [{"oldText": "a", "newText": 7}]}
    faults = {
        "/0/parts/0/input/edits/0/newText": chat(edit | {"input": edit["input"] | bad_edits}),
        "/0/parts/0/output/content": chat(read | {"output": {"content": None}}),
    }
    schema = json.loads((server.folder / "ui-messages.schema.json").read_bytes())
    errors = ajv_errors(schema, [chat(*server.parts), *faults.values()])
    assert errors == [[], *([pointer] for pointer in faults)]
    for pointer, history in faults.items():
        with pytest.raises(MessageValidationError) as raised:
            validate_ui_messages(history, app=server.package.APP)
        assert [issue.path for issue in raised.value.issues] == [pointer]


def test_typescript_accepts_the_real_calls_and_no_misspelling(server):
    history = json.dumps(chat(*server.parts))
    program = f"""
        import type {{ AppUIMessage }} from './ui-message.js';
        export const real: AppUIMessage[] = {history};
        export const misspelt: AppUIMessage[] = {history.replace('"head"', '"haed"')};
    """
    [error] = typescript_errors(server.folder, program)
    assert error.startswith("program.ts(4,")
    assert "haed" in error
