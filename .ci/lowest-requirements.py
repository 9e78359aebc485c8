"""Print each dependency that has a range in pyproject.toml, pinned to its lower bound."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).parents[1]


def package_name(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement)[0].lower().replace("_", "-")


def lowest(requirement: str) -> str:
    bound = re.search(r"[>=]=([\w.]+)", requirement)
    if bound is None:
        raise SystemExit(f"pyproject.toml: {requirement} has no lower bound")
    return f"{package_name(requirement)}=={bound[1]}"


def main() -> None:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    print(*(lowest(line) for group in groups for line in group if "==" not in line), sep="\n")


if __name__ == "__main__":
    main()
