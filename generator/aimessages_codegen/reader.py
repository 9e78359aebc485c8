"""Turns schemas into shapes, and refuses whatever the outputs could not honour."""

import re
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations, permutations
from typing import Any

from .shapes import (
    Anything,
    Boolean,
    Branch,
    Choice,
    Definition,
    Definitions,
    Either,
    Field,
    Forbidden,
    ListOf,
    MapOf,
    NonEmptyWhen,
    Number,
    Record,
    Ref,
    RequiredWithout,
    Rule,
    Shape,
    Tagged,
    Text,
    has_own_rule,
    json_type,
    referenced_names,
    resolve,
)
from .sources import Place, SchemaError, SchemaSet

_CLIENT_ANNOTATIONS = {"x-since", "x-fields-since", "x-values-since", "x-traits-since"}
_CLIENT_ANNOTATIONS |= {"x-essential", "x-retired", "x-fallback"}
ANNOTATIONS = {"deprecated", "x-root", "x-type-parameter", *_CLIENT_ANNOTATIONS}
_PROSE = {"description", "$comment"}
_RECORD_KEYWORDS = {"type", "properties", "required", "allOf", "if", "then"}
_PREFIX_PATTERN = re.compile(r"\^([A-Za-z0-9_-]+)")
_NEEDS_NAME = "needs a name: move it to $defs and refer to it"
_UNCLEAR_OPTIONS = (
    "can be compiled only with one string, boolean, list and object each, "
    "or a union followed by a map that forbids its tag"
)

Schema = Mapping[str, Any]


def read_definitions(schemas: SchemaSet) -> Definitions:
    """Read every definition that a root reaches, each after those that it refers to."""
    reader = _Reader(schemas)
    everything = [reader.definition(name) for name in schemas.sources]
    reached: dict[str, Definition] = {}

    def reach(definition: Definition) -> None:
        for name in referenced_names(definition.shape):
            if name not in reached:
                reach(reader.done[name])
        reached[definition.name] = definition

    for definition in everything:
        if definition.root_name:
            reach(definition)
    return reached


class _Reader:
    def __init__(self, schemas: SchemaSet) -> None:
        self.schemas = schemas
        self.done: dict[str, Definition] = {}
        self.started: set[str] = set()
        self.origins: dict[str, str] = {}

    def definition(self, name: str) -> Definition:
        if name in self.done:
            return self.done[name]
        source = self.schemas.sources[name]
        schema, place = source.schema, source.place
        if name in self.started:
            raise SchemaError(place, "a definition that contains itself cannot be compiled")
        self.started.add(name)
        blank = Definition(
            name, place.file, _description(schema, place), Anything(), _annotations(schema)
        )
        if "oneOf" in schema:
            shape: Shape = self.tagged(schema, place)
        elif _is_record(schema):
            shape = self.composed(schema, place, blank)
        else:
            shape = self.shape(schema, place)
        self.done[name] = replace(blank, shape=shape)
        return self.done[name]

    def shape(self, schema: Schema | bool, place: Place) -> Shape:
        if isinstance(schema, bool):
            if not schema:
                raise SchemaError(place, "false can be compiled only as a field")
            return Anything()
        if "$ref" in schema:
            _allow(schema, place, "$ref")
            return Ref(self.definition(self.schemas.target(schema["$ref"], place / "$ref")).name)
        if "anyOf" in schema:
            return self.either(schema, place)
        if "oneOf" in schema or _is_record(schema):
            raise SchemaError(place, _NEEDS_NAME)
        if schema.get("type") == "array":
            _allow(schema, place, "type", "items", "minItems")
            if schema.get("minItems", 1) != 1:
                raise SchemaError(place / "minItems", "can be compiled only with the value 1")
            item = self.inner(schema.get("items", True), place / "items")
            return ListOf(item, "minItems" in schema)
        if schema.get("type") == "object":
            _allow(schema, place, "type", "properties", "additionalProperties")
            values = schema.get("additionalProperties", True)
            forbidden_keys = tuple(schema.get("properties", ()))
            return MapOf(self.inner(values, place / "additionalProperties"), forbidden_keys)
        return _scalar(schema, place)

    def inner(self, schema: Schema | bool, place: Place) -> Shape:
        shape = self.shape(schema, place)
        if has_own_rule(shape):
            raise SchemaError(place, _NEEDS_NAME)
        return shape

    def either(self, schema: Schema, place: Place) -> Either:
        _allow(schema, place, "anyOf")
        place /= "anyOf"
        options = [self.inner(option, place / n) for n, option in enumerate(schema["anyOf"])]
        for first, second in combinations([resolve(o, self.done) for o in options], 2):
            if not _distinguishable(first, second):
                raise SchemaError(place, _UNCLEAR_OPTIONS)
        return Either(tuple(options))

    def tagged(self, schema: Schema, place: Place) -> Tagged:
        _allow(schema, place, "oneOf", "x-discriminator")
        key = schema.get("x-discriminator")
        if not isinstance(key, str):
            raise SchemaError(place / "oneOf", "needs an x-discriminator that names its tag")
        branches: list[Branch] = []
        for index, option in enumerate(schema["oneOf"]):
            option_place = place / "oneOf" / index
            reference = self.shape(option, option_place)
            match list(self.tags(reference, key)), reference:
                case [Choice((str(tag),))], Ref(name):
                    branch = Branch(name, tag)
                case [Text(prefix)], Ref(name) if prefix:
                    branch = Branch(name, prefix, is_prefix=True)
                case _:
                    raise SchemaError(option_place, f"must require one constant or prefix in {key}")
            if any(_overlap(branch, other) for other in branches):
                raise SchemaError(option_place, f"another branch takes the tag {branch.label}")
            branches.append(branch)
        return Tagged(key, tuple(branches))

    def tags(self, shape: Shape, key: str) -> set[Shape | None]:
        match resolve(shape, self.done):
            case Record(fields):
                return {next((f.shape for f in fields if f.name == key and f.required), None)}
            case Tagged(branches=branches):
                return {tag for branch in branches for tag in self.tags(Ref(branch.name), key)}
        return {None}

    def composed(self, schema: Schema, place: Place, owner: Definition) -> Record | Tagged:
        """Merge allOf. Fields that stand beside a union go into each of its branches."""
        members: list[Shape] = [
            self.record(member, place / "allOf" / index)
            if _is_record(member) and "allOf" not in member
            else resolve(self.shape(member, place / "allOf" / index), self.done)
            for index, member in enumerate(schema.get("allOf", ()))
        ]
        members.append(self.record(schema, place))
        records = [member for member in members if isinstance(member, Record)]
        match [member for member in members if not isinstance(member, Record)]:
            case []:
                return _merge(records, place)
            case [Tagged(key, branches)]:
                return Tagged(key, tuple(self.variant(owner, records, b, place) for b in branches))
        raise SchemaError(place / "allOf", "can merge only objects and at most one union")

    def variant(
        self, owner: Definition, shared: list[Record], branch: Branch, place: Place
    ) -> Branch:
        original = self.done[branch.name]
        name = owner.name + branch.tag.title().replace("-", "")
        if not isinstance(original.shape, Record) or name in self.schemas.sources:
            raise SchemaError(place / "allOf", f"cannot derive {name} from {branch.name}")
        self.origins[name] = self.origins.get(branch.name, branch.name)
        self.done[name] = Definition(
            name,
            owner.file,
            f"{owner.description} {self.done[self.origins[name]].description}",
            _merge([*shared, original.shape], place),
            original.annotations,
        )
        return replace(branch, name=name)

    def record(self, schema: Schema, place: Place) -> Record:
        _allow(schema, place, *_RECORD_KEYWORDS)
        if schema.get("type") != "object" and schema.keys() & (_RECORD_KEYWORDS - {"allOf"}):
            raise SchemaError(place, 'needs "type": "object"')
        properties, required = schema.get("properties", {}), schema.get("required", ())
        for name in required:
            if properties.get(name, False) is False:
                raise SchemaError(place / "required", f"{name} is not among the properties")
        fields = tuple(
            self.field(name, value, name in required, place / "properties" / name)
            for name, value in properties.items()
        )
        has_rule = schema.keys() & {"if", "then"}
        return Record(fields, (_rule(schema, fields, place),) if has_rule else ())

    def field(self, name: str, schema: Schema | bool, required: bool, place: Place) -> Field:
        if not name.removeprefix("$").isidentifier():
            raise SchemaError(place, "a field needs a name that Python allows")
        if schema is False:
            return Field(name, Forbidden(), False, "Not allowed here.", {})
        schema = {} if schema is True else schema
        shape = self.shape(schema, place)
        return Field(name, shape, required, _description(schema, place), _annotations(schema))


def _is_record(schema: Schema | bool) -> bool:
    if isinstance(schema, bool):
        return False
    described = any(value is not False for value in schema.get("properties", {}).values())
    return described or "allOf" in schema


def _allow(schema: Schema, place: Place, *keywords: str) -> None:
    for keyword in schema:
        if keyword not in {*keywords, *ANNOTATIONS, *_PROSE}:
            raise SchemaError(place / keyword, f"the keyword {keyword} cannot be compiled here")


def _description(schema: Schema, place: Place) -> str:
    if not schema.get("description"):
        raise SchemaError(place, "needs a description")
    return " ".join(schema["description"].split())


def _annotations(schema: Schema) -> dict[str, Any]:
    return {keyword: value for keyword, value in schema.items() if keyword in ANNOTATIONS}


def _scalar(schema: Schema, place: Place) -> Shape:
    if "const" in schema or "enum" in schema:
        keyword = "const" if "const" in schema else "enum"
        _allow(schema, place, keyword)
        values = [schema["const"]] if keyword == "const" else schema["enum"]
        if {type(value) for value in values} != {str} and [type(v) for v in values] != [bool]:
            raise SchemaError(place / keyword, "can be compiled only with strings or one boolean")
        return Choice(tuple(values))
    match schema.get("type"):
        case None:
            _allow(schema, place)
            return Anything(schema.get("x-type-parameter"))
        case "boolean":
            _allow(schema, place, "type")
            return Boolean()
        case "integer" | "number" as kind:
            _allow(schema, place, "type", "minimum", "maximum")
            return Number(kind == "integer", schema.get("minimum"), schema.get("maximum"))
        case "string":
            _allow(schema, place, "type", "pattern")
            if "pattern" not in schema:
                return Text()
            if prefix := _PREFIX_PATTERN.fullmatch(schema["pattern"]):
                return Text(prefix[1])
            raise SchemaError(place / "pattern", "can be compiled only as a prefix, like ^data-")
    raise SchemaError(place / "type", f"the type {schema['type']} cannot be compiled")


def _rule(schema: Schema, fields: tuple[Field, ...], place: Place) -> Rule:
    condition, outcome = schema.get("if"), schema.get("then")
    for name, key in permutations((field.name for field in fields), 2):
        # Strict validators want each required name among the properties beside it.
        demand = {"required": [name], "properties": {name: True}}
        if condition == {"properties": {key: False}} and outcome == demand:
            return RequiredWithout(name, key)
    lists = [field.name for field in fields if isinstance(field.shape, ListOf)]
    for key in (field.name for field in fields):
        match condition:
            case {"properties": dict(tests)} if isinstance(tests.get(key), dict):
                values = tests[key].get("enum")
            case _:
                continue
        if condition != {"required": [key], "properties": {key: {"enum": values}}}:
            break
        # Python would take 1 for true.
        if not all(isinstance(value, str) for value in values):
            break
        for name in lists:
            if outcome == {"properties": {name: {"type": "array", "minItems": 1}}}:
                return NonEmptyWhen(name, key, tuple(values))
    raise SchemaError(
        place / "if",
        "can be compiled only as: for these strings, a list is not empty; "
        "or: without one field, another is required",
    )


def _merge(records: list[Record], place: Place) -> Record:
    fields: dict[str, Field] = {}
    for field in (field for record in records for field in record.fields):
        earlier = fields.get(field.name)
        if earlier and not _narrows(field.shape, earlier.shape):
            raise SchemaError(place / "allOf", f"cannot merge two schemas of {field.name}")
        fields[field.name] = (
            replace(field, required=True) if earlier and earlier.required else field
        )
    required_first = sorted(fields.values(), key=lambda field: not field.required)
    return Record(tuple(required_first), tuple(rule for record in records for rule in record.rules))


def _narrows(later: Shape, earlier: Shape) -> bool:
    is_plain = earlier in (Boolean(), Text())
    return later == earlier or (is_plain and json_type(later) == json_type(earlier))


def _overlap(one: Branch, other: Branch) -> bool:
    return any(
        a.tag == b.tag or (a.is_prefix and b.tag.startswith(a.tag))
        for a, b in ((one, other), (other, one))
    )


def _distinguishable(first: Shape, second: Shape) -> bool:
    if isinstance(first, Tagged) and isinstance(second, MapOf):
        return first.key in second.forbidden_keys
    # A validator picks the option by JSON type, so a plain option may have no rule of its own.
    plain = all(
        shape in (Text(), Boolean()) or json_type(shape) in ("array", "object")
        for shape in (first, second)
    )
    return plain and json_type(first) != json_type(second)
