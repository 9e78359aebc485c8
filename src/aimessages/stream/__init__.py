"""Writes and reads the stream in which a reply reaches a useChat page."""

__all__: list[str] = []
