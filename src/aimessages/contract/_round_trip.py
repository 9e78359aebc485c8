"""The operation roundTrip: a runner reads JSON text into its types, and writes it back."""

import json
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import Any

from aimessages_codegen.schema.reader import shipped_message_types
from aimessages_codegen.schema.shapes import (
    Anything,
    Either,
    ListOf,
    MapOf,
    Record,
    Ref,
    Shape,
    Tagged,
    json_type,
    resolve,
)
from aimessages_types.validators import VALIDATORS

from .._core.errors import Path, pointer
from ._difference import difference_at, in_short, paired_members
from ._vectors import Vector, load_vectors

# Documents that only text can hold, since a parsed vector would lose the point.
PAYLOADS = {
    "big integers": "[9007199254740993,-9223372036854775809,123456789012345678901234567890]",
    "long decimals": "[0.1000000000000000055511151231257827,1e400,1E-400,1.50,-0.0]",
    "keys out of order": '{"z":{"b":1,"a":2},"10":[{"y":1,"x":2}],"2":0,"":null}',
    "lone surrogates": r'{"\ud83d":"\ude00x\ud83d"}',
    "markup and controls": r'"<a>&\u2028\u0000\u007f\/"',
    "null": "null",
    "100 levels": "[" * 100 + "]" * 100,
}
PAYLOAD_PLACES = {
    "a data part": '{"data":%s,"type":"data-x"}',
    "a tool's output": (
        '{"output":%s,"input":{},"toolCallId":"","state":"output-available","type":"tool-"}'
    ),
    "provider metadata": '{"type":"text","text":"","providerMetadata":{"p":{"z":%s,"a":1}}}',
    "an unknown key": '{"future":%s,"type":"step-start"}',
}
PARTS = {
    "escapes in a tag and its key": r'{"\u0074ype":"te\u0078t","te\u0078t":"\ud83d\ude00"}',
    "an escape in a prefix": r'{"type":"data\u002dx\ud83d","data":1}',
    "lone surrogates in a text": r'{"type":"text","text":"\ude00 \ud83d\ud83d\ude00\ud83d"}',
    "a lone surrogate as an unknown key": r'{"type":"step-start","\ud83d":1,"\ud83e":2}',
    "unescaped characters": '{"type":"text","text":"é中😀\ufffd\u2028"}',
    "white space": ' {\r\n\t"type" : "data-x" ,\n"data" : [ 1 , { } ] } ',
    "a key in other case beside a field": '{"type":"text","text":"a","Text":1,"TYPE":2}',
    "a key in other case for a field": '{"type":"text","Text":"a"}',
    "a tag only inside a payload": '{"data":{"type":"data-x"}}',
    "another tag inside a payload": '{"data":{"type":"text"},"type":"data-x"}',
    "a key that a pointer escapes": '{"type":"text","text":"","providerMetadata":{"a/b~c":1}}',
    "null for a part": "null",
}

ROUND_TRIP = "roundTrip"
definitions = cache(shipped_message_types)


def _message(part: str) -> str:
    return f'{{"parts":[{part}],"role":"assistant","id":""}}'


SPELLINGS = [
    *(
        (f"{what} in {where}", "ui-message", _message(part % payload))
        for what, payload in PAYLOADS.items()
        for where, part in PAYLOAD_PLACES.items()
    ),
    *((what, "ui-message", _message(part)) for what, part in PARTS.items()),
]


@cache
def roots() -> dict[str, Ref]:
    return {each.root_name: Ref(name) for name, each in definitions().items() if each.root_name}


def judged(description: str, schema: str, text: str) -> Vector:
    """A vector whose verdict is that of the Python validator."""
    paths = [pointer(problem.path) for problem in VALIDATORS[schema](json.loads(text))]
    return _vector(description, schema, text, paths)


def round_trip_vectors() -> list[Vector]:
    recorded = [
        _vector(
            v["description"], v["schema"], json.dumps(v["input"]), [] if v["valid"] else [v["path"]]
        )
        for v in load_vectors(*roots())
    ]
    return recorded + [judged(*spelling) for spelling in SPELLINGS]


def _vector(description: str, schema: str, text: str, paths: list[str]) -> Vector:
    verdict: Vector = {"valid": False, "paths": paths} if paths else {"valid": True}
    request = {"operation": ROUND_TRIP, "schema": schema, "json": text}
    return {"description": description, **request, **verdict}


def round_trip_fault(vector: Vector, answer: dict[str, Any]) -> str | None:
    """Valid text returns equal, and other text is refused with one pointer to a fault."""
    if not vector["valid"]:
        if answer.get("valid") is False and answer.get("paths") in [[p] for p in vector["paths"]]:
            return None
        places = " or ".join(map(in_short, vector["paths"]))
        return f"expected a refusal with the one path {places}, answered {in_short(answer)}"
    if answer.get("valid") is not True or not isinstance(answer.get("json"), str):
        return f'expected "valid": true and the text as "json", answered {in_short(answer)}'
    try:
        written = _parse(answer["json"])
    except (ValueError, RecursionError) as error:
        return f'"json" cannot be read: {error}'
    return next(_changes(_parse(vector["json"]), written, roots()[vector["schema"]], ()), None)


def _parse(text: str) -> Any:
    return json.loads(text, parse_int=Decimal, parse_float=Decimal, object_pairs_hook=_object)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(found := dict(pairs)) < len(pairs):
        raise ValueError("a key is written twice")
    return found


def _changes(given: Any, written: Any, shape: Shape, place: Path) -> Iterator[str]:
    if not (members := paired_members(given, written)):
        if type(given) is not type(written) or given != written:
            yield difference_at(place, given, written)
        return
    shape = _narrowed(shape, given)
    other = resolve(shape.value, definitions()) if isinstance(shape, MapOf) else Anything()
    other = shape.item if isinstance(shape, ListOf) else other
    fields = {field.name: field.shape for field in shape.fields} if type(shape) is Record else {}
    for key, one, another in members:
        yield from _changes(one, another, fields.get(str(key), other), (*place, key))
    is_payload = isinstance(given, dict) and not fields and isinstance(other, Anything)
    if is_payload and list(given) != list(written):
        yield f"the order of keys {difference_at(place, list(given), list(written))}"


def _narrowed(shape: Shape, value: Any) -> Shape:
    """The alternative of a union that a valid list or object takes."""
    match shape := resolve(shape, definitions()):
        case Tagged(key, branches):
            [name] = [
                branch.name
                for branch in branches
                if value[key] == branch.tag
                or (branch.is_prefix and value[key].startswith(branch.tag))
            ]
            return _narrowed(Ref(name), value)
        case Either(options):
            kind = "array" if isinstance(value, list) else "object"
            return next(
                _narrowed(option, value)
                for option in (resolve(option, definitions()) for option in options)
                if json_type(option) == kind
                and (not isinstance(option, Tagged) or option.key in value)
            )
    return shape
