"""The tools that the model may call. Each waits for the user's approval."""

from collections.abc import Callable
from secrets import token_hex


def book_table(booking: object) -> dict[str, str]:
    """Stands for a call to a booking service."""
    return {"confirmation": token_hex(3).upper()}


TOOLS: dict[str, Callable[[object], object]] = {"bookTable": book_table}
DESCRIPTIONS = {
    "bookTable": {
        "description": "Book a table at a restaurant",
        "inputSchema": {
            "type": "object",
            "properties": {
                "restaurant": {"type": "string"},
                "guests": {"type": "integer"},
                "time": {"type": "string", "description": "Such as 19:30"},
            },
            "required": ["restaurant", "guests", "time"],
        },
    }
}
