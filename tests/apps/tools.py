"""The example app, and the programs that this folder's package.json installs."""

import json
import subprocess
from pathlib import Path

from support.generated_apps import message

FOLDER = Path(__file__).parent
MODULES = FOLDER / "node_modules"
EXAMPLE = FOLDER.parents[1] / "examples" / "typed_app"
EXAMPLE_APP = json.loads((EXAMPLE / "app.json").read_bytes())


def run_node(script, *arguments, **options):
    assert MODULES.is_dir(), "The packages are not installed; `make test-sdk` installs them."
    command = ["node", script, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120, **options)


def ask_node(script, request):
    result = run_node(FOLDER / script, input=json.dumps(request))
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def ajv_errors(schema, histories):
    """For each history, the pointers of its errors."""
    return ask_node("ajv.mjs", {"schema": schema, "histories": histories})


def typescript_errors(folder, program):
    """Runs the documented json2ts step in a generated folder, then tsc on a program beside it."""
    step = run_node(MODULES / ".bin/json2ts", "payloads.schema.json", "payloads.ts", cwd=folder)
    assert step.returncode == 0, step.stderr
    (folder / "node_modules").symlink_to(MODULES)
    (folder / "program.ts").write_text(program, "utf-8")
    options = "--noEmit --strict --noUnusedLocals --skipLibCheck --target es2022 --module preserve"
    result = run_node(MODULES / ".bin/tsc", *options.split(), "program.ts", cwd=folder)
    assert result.returncode == 0 or result.stdout, result.stderr
    return [line for line in result.stdout.splitlines() if not line.startswith(" ")]


def chat(*parts, **fields):
    return [message(*parts, **fields)]


def record(**properties):
    """An object that requires each of these fields."""
    return {"type": "object", "properties": properties, "required": list(properties)}
