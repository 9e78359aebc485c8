"""Resolves a description's references, and restates older drafts as 2020-12. It cannot fetch."""

import re
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import unquote, urljoin

from .._core.errors import shorten
from .keywords import ANNOTATIONS, DEFINITIONS, Location, children, fault, map_children
from .patterns import portable

LATEST = 2020

_DRAFT = re.compile(
    r"https?://json-schema\.org/(?:draft-0([467])/|draft/(2019-09|2020-12)/)?schema#?"
)
# References are resolved by now. OpenAPI's discriminator only repeats them, under their old names.
_SPENT = {"$schema", "$id", "$anchor", "$dynamicAnchor", "$recursiveAnchor", "discriminator"}


@dataclass(frozen=True)
class _Scope:
    roots: tuple[Location, ...] = ((),)
    """What `#` may mean, innermost first: a schema with an $id, the payload's schema, the file."""
    base: str = ""
    draft: int = LATEST


class Resolver:
    """Knows the place of every schema in a description, and what each `$ref` points to."""

    def __init__(self, document: dict[str, Any], roots: list[Location]) -> None:
        self._document = document
        self._scopes: dict[Location, _Scope] = {}
        self._resources: dict[str, list[Location]] = {}
        self._anchors: dict[tuple[Location, str], Location] = {}
        self._referrers: list[Location] = []
        for root in roots:
            self._index(root, _Scope((root, ())))
        # Resolving can find more schemas, so the list grows while it is read.
        self._targets = {location: self._resolve(location) for location in self._referrers}

    def schema_at(self, location: Location) -> Any:
        """The schema in draft 2020-12, without definitions. Each `$ref` is a location."""
        schema = self._at(location)
        if not isinstance(schema, dict):
            return schema
        own = {key: value for key, value in schema.items() if key not in DEFINITIONS}
        copy = map_children(own, lambda _, steps: self.schema_at((*location, *steps)))
        if "$ref" in copy:
            copy["$ref"] = self._targets[location]
        return modernize(copy, self._scopes[location].draft)

    def _at(self, location: Location) -> Any:
        value: Any = self._document
        for step in location:
            value = value[step]
        return value

    def _index(self, location: Location, scope: _Scope) -> None:
        schema = self._at(location)
        if not isinstance(schema, dict) or location in self._scopes:
            return
        scope = replace(scope, draft=_draft_of(schema, scope.draft, location))
        identifier = schema.get("id" if scope.draft == 4 else "$id", "")
        address, _, fragment = str(identifier).partition("#")
        if address:
            scope = _Scope((location, *scope.roots), _join(scope.base, address), scope.draft)
            self._resources.setdefault(scope.base, []).append(location)
        for anchor in (fragment, schema.get("$anchor"), schema.get("$dynamicAnchor")):
            if anchor and isinstance(anchor, str):
                self._anchors[scope.roots[0], anchor] = location
                if location[0] == "$defs":
                    self._anchors.setdefault(((), anchor), location)
        for keyword in schema.keys() & {"$dynamicRef", "$recursiveRef"}:
            raise fault((*location, keyword), f"{keyword} is not supported: use $ref")
        self._scopes[location] = scope
        if "$ref" in schema:
            self._referrers.append(location)
        for _, steps in children(schema):
            self._index((*location, *steps), scope)

    def _resolve(self, location: Location) -> Location:
        reference, scope = self._at(location)["$ref"], self._scopes[location]
        place = (*location, "$ref")
        if not isinstance(reference, str):
            raise fault(place, "expected a string")
        shown = repr(shorten(reference, 100))
        address, _, fragment = reference.partition("#")
        roots = list(scope.roots)
        if address:
            known = self._resources.get(_join(scope.base, address), [])
            # Tools that were pasted in may repeat an $id. Each then means its own.
            own = scope.roots[-2]
            roots = sorted(known, key=lambda root: root[: len(own)] != own)
        if not roots:
            cause = f"{shown} is outside this description and is never fetched: copy it into $defs"
            raise fault(place, cause)
        for root in roots:
            target = self._follow(root, unquote(fragment))
            if target and isinstance(self._at(target), dict | bool):
                self._index(target, self._scopes.get(root, _Scope((target, ()))))
                return target
        raise fault(place, f"{shown} points to no schema in this description")

    def _follow(self, root: Location, fragment: str) -> Location | None:
        if fragment and not fragment.startswith("/"):
            return self._anchors.get((root, fragment))
        location = root
        for token in fragment.split("/")[1:]:
            value, key = self._at(location), token.replace("~1", "/").replace("~0", "~")
            if isinstance(value, dict) and key in value:
                location = (*location, key)
            elif isinstance(value, list) and key in map(str, range(len(value))):
                location = (*location, int(key))
            else:
                return None
        return location


def _join(base: str, address: str) -> str:
    try:
        return urljoin(base, address)
    except ValueError:  # No URL, but it can still name a schema.
        return address


def _draft_of(schema: dict[str, Any], inherited: int, location: Location) -> int:
    """4, 6, 7, 2019 or 2020."""
    if "$schema" not in schema:
        return inherited
    found = _DRAFT.fullmatch(str(schema["$schema"]))
    if not found:
        raise fault(
            (*location, "$schema"), "expected JSON Schema draft 4, 6, 7, 2019-09 or 2020-12"
        )
    return int((found[1] or found[2] or str(LATEST))[:4])


def modernize(schema: dict[str, Any], draft: int) -> dict[str, Any]:
    """One level of a schema. Spellings that 2020-12 has no use for are read whatever the draft."""
    if draft <= 7 and "$ref" in schema:  # These drafts ignore what stands beside a reference.
        return {key: value for key, value in schema.items() if key in {"$ref", *ANNOTATIONS}}
    modern = {key: value for key, value in schema.items() if key not in _SPENT}
    if draft == 4:
        modern.pop("id", None)
    rest = modern.pop("additionalItems", None)
    if isinstance(modern.get("items"), list):
        if leading := modern.pop("items"):
            modern["prefixItems"] = leading
        if rest is not None:
            modern["items"] = rest
    if isinstance(modern.get("dependencies"), dict):
        for name, needs in modern.pop("dependencies").items():
            keyword = "dependentRequired" if isinstance(needs, list) else "dependentSchemas"
            if isinstance(stated := modern.get(keyword, {}), dict):
                modern[keyword] = {**stated, name: needs}
    for flag, bound in (("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")):
        if isinstance(modern.get(flag), bool) and modern.pop(flag) and bound in modern:
            modern[flag] = modern.pop(bound)
    return modern | _portable_patterns(modern)


def _portable_patterns(schema: dict[str, Any]) -> dict[str, Any]:
    changed: dict[str, Any] = {}
    if isinstance(schema.get("pattern"), str):
        changed["pattern"] = portable(schema["pattern"])
    if isinstance(schema.get("patternProperties"), dict):
        rules = changed["patternProperties"] = {}
        for pattern, rule in schema["patternProperties"].items():
            key = portable(pattern)
            rules[key] = {"allOf": [rules[key], rule]} if key in rules else rule
    return changed
