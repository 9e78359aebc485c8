# Written by `make generate` from schemas/. Do not edit.

from typing import Any, NotRequired, TypeAlias

from typing_extensions import TypedDict

PayloadSchema: TypeAlias = dict[str, Any] | bool
"""A JSON Schema, of draft 2020-12 unless its $schema names another."""


PayloadSchemas: TypeAlias = dict[str, PayloadSchema]
"""JSON Schemas by name."""


class AppTool(TypedDict):
    """A tool that the application declares."""

    inputSchema: PayloadSchema
    """The arguments of a call."""
    description: NotRequired[str]
    """What the tool does, for the model."""
    outputSchema: NotRequired[PayloadSchema]
    """The result of a call. Without it, any result is valid."""


AppDescription = TypedDict(
    "AppDescription",
    {
        "metadata": NotRequired[PayloadSchema],
        "dataParts": NotRequired[PayloadSchemas],
        "tools": NotRequired[dict[str, AppTool]],
        "$defs": NotRequired[PayloadSchemas],
    },
)
