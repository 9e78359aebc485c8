"""Checks, repairs, migrates, prunes, merges and renders stored chats."""

from ._changes import Change, HistoryResult
from ._render import render_html, render_markdown

__all__ = ["Change", "HistoryResult", "render_html", "render_markdown"]
