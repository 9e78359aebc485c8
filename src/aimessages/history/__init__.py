"""Checks, repairs, migrates, prunes, merges and renders stored chats."""

from ._changes import Change, HistoryResult
from ._migrate import migrate
from ._render import render_html, render_markdown

__all__ = ["Change", "HistoryResult", "migrate", "render_html", "render_markdown"]
