"""Checks, repairs, migrates, prunes, merges and renders stored chats."""

from ._changes import Change, HistoryResult

__all__ = ["Change", "HistoryResult"]
