"""The client of tests/contract/oracle/serve.mjs, which runs the published SDK."""

import json
import shutil
import subprocess
from pathlib import Path

ORACLE_FOLDER = Path(__file__).parents[1] / "contract" / "oracle"


class SdkError(Exception):
    """The operation threw; `name` is the JavaScript error's name."""

    def __init__(self, name, message):
        super().__init__(name, message)
        self.name = name
        self.message = message


def node_command(script, *arguments):
    """The command for one of the oracle's scripts. A missing tool is an error, never a skip."""
    node = shutil.which("node")
    if node is None:
        raise RuntimeError("This test needs Node on the PATH; `make test` runs those that do not.")
    if not (ORACLE_FOLDER / "node_modules" / "ai").is_dir():
        raise RuntimeError("The SDK is not installed; `make test-sdk` installs it.")
    return [node, str(ORACLE_FOLDER / script), *arguments]


class Oracle:
    def __init__(self):
        self._process = subprocess.Popen(
            node_command("serve.mjs"), stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.communicate()

    def run(self, operation, value, options=None):
        """The output of an operation in oracle/operations/. Raises `SdkError` if it throws."""
        request = {"operation": operation, "input": value, "options": options or {}}
        self._process.stdin.write(json.dumps(request, allow_nan=False).encode() + b"\n")
        self._process.stdin.flush()
        line = self._process.stdout.readline()
        if not line:
            raise RuntimeError(f"The oracle exited with status {self._process.wait()}.")
        reply = json.loads(line)
        if "error" in reply:
            raise SdkError(**reply["error"])
        return reply["output"]
