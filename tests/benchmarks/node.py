"""Run a job on Node, so that `timing.measure` can time it like a Python one."""

import json
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
SDK_MANIFEST = HERE.parent / "contract/oracle/node_modules/ai/package.json"


class NodeJob:
    """A job that waits in a Node process. Only its calls are timed, never the pipe."""

    def __init__(self, process: subprocess.Popen[str], argument: object) -> None:
        self._process = process
        self.output = self._ask(argument)
        """What one call returns: parsed JSON, or text if the job returns bytes."""

    def timer(self, calls: int) -> float:
        return float(self._ask(calls))

    def _ask(self, request: object) -> Any:
        assert self._process.stdout
        print(json.dumps(request), file=self._process.stdin, flush=True)
        reply = self._process.stdout.readline()
        if not reply:
            raise RuntimeError("The Node job stopped; its error is printed above.")
        return json.loads(reply)


@contextmanager
def node_job(module: Path, export: str, argument: object) -> Iterator[NodeJob]:
    """Start a job. The export takes `argument`, prepares, and returns the function to time."""
    command = ["node", str(HERE / "node.mjs"), module.resolve().as_uri(), export]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as process:
        yield NodeJob(process, argument)


def describe_node() -> str:
    node = subprocess.check_output(["node", "--version"], text=True).strip()
    return f"Node {node}, ai@{json.loads(SDK_MANIFEST.read_bytes())['version']}"
