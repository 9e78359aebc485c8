# Written by `make generate` from schemas/. Do not edit.

from typing import Annotated, Any, TypeAlias

from pydantic import Field

from aimessages_types.models._base import WireModel

PayloadSchema: TypeAlias = dict[str, Any] | bool
"""A JSON Schema, of draft 2020-12 unless its $schema names another."""


PayloadSchemas: TypeAlias = dict[str, PayloadSchema]
"""JSON Schemas by name."""


class AppTool(WireModel):
    """A tool that the application declares."""

    input_schema: PayloadSchema
    """The arguments of a call."""
    description: str | None = None
    """What the tool does, for the model."""
    output_schema: PayloadSchema | None = None
    """The result of a call. Without it, any result is valid."""


class AppDescription(WireModel):
    """The schemas of an application's metadata, data parts and tools. A key that is absent
    leaves that side unchecked.
    """

    metadata: PayloadSchema | None = None
    """The metadata of a message that has any."""
    data_parts: PayloadSchemas | None = None
    """The data of each data part, by the name after data-."""
    tools: dict[str, AppTool] | None = None
    """The tools, by the name after tool-."""
    field_defs: Annotated[PayloadSchemas | None, Field(alias="$defs")] = None
    """Schemas that the others share."""
