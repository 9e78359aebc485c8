"""Fills the page's template."""

from base64 import b64encode
from functools import cache
from hashlib import sha256
from importlib.resources import files

from jinja2 import Environment, StrictUndefined, Template
from markupsafe import Markup

from ._blocks import Turn
from ._prose import PARSER, parse


def write_page(turns: list[Turn], title: str, remote_images: bool) -> str:
    def prose(markdown: str) -> Markup:
        return Markup(PARSER.renderer.render(parse(markdown, remote_images), PARSER.options, {}))

    return _template().render(turns=turns, title=title, remote_images=remote_images, prose=prose)


@cache
def _template() -> Template:
    folder = files(__package__)
    style = (folder / "page.css").read_text("utf-8")
    environment = Environment(
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment.from_string(
        (folder / "page.html.jinja").read_text("utf-8"),
        {"style": Markup(style), "style_hash": b64encode(sha256(style.encode()).digest()).decode()},
    )
