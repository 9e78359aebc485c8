# Written by `make generate` from schemas/. Do not edit.

"""The base class that makes a model a faithful view of its JSON."""

from functools import cache
from typing import ClassVar

from pydantic import (
    BaseModel,
    ConfigDict,
    GetJsonSchemaHandler,
    SerializationInfo,
    SerializerFunctionWrapHandler,
    model_serializer,
)
from pydantic.alias_generators import to_camel
from pydantic.json_schema import JsonSchemaValue
from pydantic_core import CoreSchema


class WireModel(BaseModel):
    """Reads and writes camelCase JSON, keeps unknown keys and coerces nothing."""

    model_config = ConfigDict(
        alias_generator=to_camel,
        validate_by_name=True,
        serialize_by_alias=True,
        extra="allow",
        strict=True,
        use_attribute_docstrings=True,
    )

    __keeps_null__: ClassVar[frozenset[str]] = frozenset()
    """The optional fields in which null is a value, to be written if it was given."""

    @model_serializer(mode="wrap")
    def _omit_absent(self, write: SerializerFunctionWrapHandler, info: SerializationInfo):  # type: ignore[no-untyped-def]
        # A return annotation would replace the model's schema on the OpenAPI page.
        written = write(self)
        values, given = self.__dict__, self.__pydantic_fields_set__
        by_name = info.by_alias is False
        for name, key in _optional_fields(type(self)):
            if values[name] is None and not (name in given and name in self.__keeps_null__):
                written.pop(name if by_name else key, None)
        if info.exclude_unset or info.exclude_defaults or info.exclude_none:
            # Without a tag that was filled in, or a null output, the JSON could not be read back.
            needed = {
                name if by_name else key: values[name]
                for name, key in _required_fields(type(self))
                if name in values and _is_selected(name, info)
            }
            return needed | written
        return written

    @classmethod
    def __get_pydantic_json_schema__(
        cls, core_schema: CoreSchema, handler: GetJsonSchemaHandler, /
    ) -> JsonSchemaValue:
        """Describe the JSON as the schemas do, without the models' leniency."""
        reference = handler(core_schema)
        schema = handler.resolve_ref_schema(reference)
        for name, field in cls.model_fields.items():
            key = field.alias or name
            described = schema["properties"].get(key)
            if described is None:
                continue
            described.pop("title", None)
            if "default" not in described:
                continue
            if described.pop("default") is not None:
                schema.setdefault("required", []).append(key)
            elif name not in cls.__keeps_null__:
                _disallow_null(described)
        return reference


@cache
def _optional_fields(model: type[WireModel]) -> list[tuple[str, str]]:
    fields = model.model_fields.items()
    return [(name, field.alias or name) for name, field in fields if field.default is None]


@cache
def _required_fields(model: type[WireModel]) -> list[tuple[str, str]]:
    fields = model.model_fields.items()
    return [(name, field.alias or name) for name, field in fields if field.default is not None]


def _is_selected(name: str, info: SerializationInfo) -> bool:
    return name not in (info.exclude or ()) and (info.include is None or name in info.include)


def _disallow_null(described: JsonSchemaValue) -> None:
    if described.get("type") == "null":
        del described["type"]
        described["not"] = {}
    elif "anyOf" in described:
        options = [option for option in described.pop("anyOf") if option != {"type": "null"}]
        described.update(options[0] if len(options) == 1 else {"anyOf": options})
