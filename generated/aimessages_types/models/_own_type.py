# Written by `make generate` from schemas/. Do not edit.

"""Lets an application's type stand in a model as the type parameter."""

import json
from typing import Any, TypeVar, get_args

from pydantic import (
    ConfigDict,
    GetCoreSchemaHandler,
    SerializationInfo,
    TypeAdapter,
    ValidationError,
)
from pydantic_core import CoreSchema, core_schema, to_jsonable_python


class OwnType:
    """Annotated metadata: the value is read by its type's own rules, and written as JSON.

    A dataclass or TypedDict would otherwise inherit the model's camelCase keys and its strictness,
    under which no parsed JSON is a dataclass or a date.
    """

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        if any(option is Any or isinstance(option, TypeVar) for option in get_args(source)):
            return handler(source)
        codec = _Codec(source)
        described = codec.adapter.core_schema
        return core_schema.no_info_plain_validator_function(
            codec.read,
            serialization=core_schema.plain_serializer_function_ser_schema(
                codec.write, info_arg=True
            ),
            metadata={"pydantic_js_functions": [lambda _, describe: describe(described)]},
        )


class _Codec:
    def __init__(self, source: Any) -> None:
        # A union takes a config whatever its members are, and those with their own keep theirs.
        self.adapter: TypeAdapter[Any] = TypeAdapter(
            source | None, config=ConfigDict(extra="allow")
        )

    def read(self, value: Any) -> Any:
        try:
            return self.adapter.validate_python(value)
        except ValidationError as error:
            try:  # A strict type takes a date's text only when it comes as JSON.
                return self.adapter.validate_json(json.dumps(value))
            except (TypeError, ValueError, RecursionError):
                raise error from None

    def write(self, value: Any, info: SerializationInfo) -> Any:
        options: dict[str, Any] = {
            "by_alias": info.by_alias is not False,
            "include": info.include,
            "exclude": info.exclude,
            "exclude_unset": info.exclude_unset,
            "exclude_defaults": info.exclude_defaults,
            "exclude_none": info.exclude_none,
            "context": info.context,
        }
        plain = self.adapter.dump_python(value, **options)
        if "\\ud" in repr(plain):  # JSON mode would garble a key with a lone surrogate.
            return json.loads(json.dumps(plain, default=to_jsonable_python))
        return self.adapter.dump_python(value, mode="json", **options)
