"""Installs an SDK release and reads the JSON form of its types."""

import json
import re
import subprocess
from pathlib import Path
from typing import Literal, NotRequired, TypedDict

HERE = Path(__file__).parent
ORACLE = HERE.parent / "oracle"


class Option(TypedDict):
    """One member of a union. A type is a list of them, and `never` is the empty list."""

    kind: Literal["any", "null", "string", "number", "boolean", "array", "object"]
    value: NotRequired[str | float | bool]
    pattern: NotRequired[str]
    fields: NotRequired[dict[str, "Property"]]
    values: NotRequired[list["Option"]]  # The items of an array, or the values of a map.


class Property(TypedDict):
    required: bool
    options: list[Option]


class Release(TypedDict):
    version: str
    types: dict[str, list[Option]]


class ReleaseError(Exception):
    """The release could not be installed or read."""


def pinned_version() -> str:
    return str(json.loads((ORACLE / "package.json").read_bytes())["dependencies"]["ai"])


def install(version: str, folder: Path) -> Path:
    # npm would also take a path, a URL or another package here.
    if not re.fullmatch(r"\d+\.\d+\.\d+(-[\w.-]+)?|[a-z][a-z0-9-]*", version):
        raise ReleaseError(f"{version!r} is neither a version like 7.1.5 nor a tag like latest")
    flags = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
    _run(f"install ai@{version}", "npm", "install", "--prefix", folder, *flags, f"ai@{version}")
    return folder / "node_modules" / "ai"


def read_release(package: Path) -> Release:
    printed = _run("read the declarations", "node", HERE / "read-declarations.mjs", package)
    release: Release = json.loads(printed)
    return release


def _run(purpose: str, *command: str | Path) -> str:
    try:
        result = subprocess.run(command, capture_output=True, encoding="utf-8")
    except FileNotFoundError:
        raise ReleaseError(f"cannot {purpose}: {command[0]} is not installed") from None
    if result.returncode:
        raise ReleaseError(f"cannot {purpose}:\n{result.stderr.strip()}")
    return result.stdout
