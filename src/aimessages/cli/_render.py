"""Show a whole chat as one self-contained HTML page, or as Markdown.

examples:
  aimessages render chat.json -o chat.html
  aimessages render --format markdown --title "Ticket 4711" chat.json
"""

import argparse

from ..history import render_html, render_markdown
from ._input import FILE_HELP, add_size_argument, read_chat
from ._output import add_output_argument, refuse_to_replace, write_text

NAME = "render"
SUMMARY = "show a chat as HTML or Markdown"

_RENDERERS = {"html": render_html, "markdown": render_markdown}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help=FILE_HELP)
    parser.add_argument(
        "--format",
        choices=_RENDERERS,
        help="the format to write (default: markdown if OUT ends in .md, otherwise html)",
    )
    parser.add_argument("--title", default="Chat", help="the heading (default: Chat)")
    parser.add_argument(
        "--remote-images",
        action="store_true",
        help="let the reader's viewer load images from the web, instead of linking to them",
    )
    add_output_argument(parser)
    add_size_argument(parser)


def run(arguments: argparse.Namespace) -> int:
    refuse_to_replace(arguments.output, arguments.file)
    implied = "markdown" if arguments.output.lower().endswith(".md") else "html"
    render = _RENDERERS[arguments.format or implied]
    chat = read_chat(arguments.file, arguments.max_bytes)
    with chat.locating_errors():
        text = render(chat.messages, title=arguments.title, remote_images=arguments.remote_images)
    write_text(text, arguments.output)
    return 0
