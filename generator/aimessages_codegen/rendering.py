"""The Jinja2 environment that every template shares."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from .names import snake_case

TEMPLATES = Path(__file__).parent / "templates"

_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_environment.filters.update(literal=repr, snake_case=snake_case, split_lines=str.splitlines)
_environment.tests["a"] = lambda shape, kind: type(shape).__name__ == kind


def render(template: str, /, **context: object) -> str:
    return _environment.get_template(f"{template}.jinja").render(context)
