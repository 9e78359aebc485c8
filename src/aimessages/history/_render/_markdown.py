"""Writes a chat's blocks as Markdown."""

import html
from typing import assert_never

from ._blocks import Block, Call, Code, Fold, Note, Prose, Reference, Sources, Step, Turn
from ._prose import parse
from ._rewrite import destination, escape, fenced, line, quoted, rewrite


def write_document(turns: list[Turn], title: str, remote_images: bool) -> str:
    sections = [f"## {turn.label}\n\n{_join(turn.blocks, remote_images)}" for turn in turns]
    return "\n\n".join([f"# {escape(title)}", *sections]) + "\n"


def _join(blocks: list[Block], remote_images: bool) -> str:
    return "\n\n".join(_write(block, remote_images) for block in blocks)


def _write(block: Block, remote_images: bool) -> str:
    match block:
        case Prose(markdown):
            return rewrite(parse(markdown, remote_images))
        case Code(text, language):
            return fenced(text, language)
        case Note(text):
            return f"*{escape(text).strip()}*"
        case Step():
            return "---"
        case Fold(label, blocks):
            return f"{_summary(label)}\n\n{_join(blocks, remote_images)}\n\n</details>"
        case Reference():
            return _reference(block)
        case Sources(references):
            return "**Sources**\n\n" + "\n".join(f"- {_reference(item)}" for item in references)
        case Call(name, status, _, blocks):
            heading = f"**Tool** {escape(name)}: **{status}**"
            return quoted(f"{heading}\n\n{_join(blocks, remote_images)}".rstrip("\n"))
        case Turn(_, label, blocks):
            return quoted(f"**{label}**\n\n{_join(blocks, remote_images)}")
        case _:  # pragma: no cover
            assert_never(block)


def _summary(label: str) -> str:
    # A viewer with HTML turned off reads this line as Markdown, so it must be inert as both.
    text = html.escape(" ".join(label.split())).translate({ord(c): f"&#{ord(c)};" for c in "[]`"})
    return f"<details><summary>{text}</summary>"


def _reference(item: Reference) -> str:
    name = escape(item.name)
    if item.image:
        name = f"![{name}]{destination(item.image)}  \n{line(name)}"
    elif item.link:
        name = f"[{name}]{destination(item.link)}"
    return line(f"{name} ({escape(item.detail)})" if item.detail else name)
