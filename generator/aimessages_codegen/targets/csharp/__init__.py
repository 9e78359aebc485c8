"""Writes C# records, with converters for System.Text.Json."""

import json
from html import escape

from ...output import Templates, quoted_list, wrapped
from ...schema.reader import shipped_definitions
from ...schema.shapes import Definitions, by_file, referenced_names
from ..tables import read_tables
from .families import Families
from .views import Views, check_namespace, pascal_case

DEFAULT_PACKAGE = "AIMessages"

_TEMPLATES = Templates(
    __file__,
    literal=json.dumps,
    pascal_case=pascal_case,
    quoted_list=quoted_list,
    xml=lambda description: wrapped(escape(description, quote=False)),
)


def write_sources(
    definitions: Definitions, package: str, known: Definitions | None = None
) -> dict[str, str]:
    """For each schema file, one file of types and one of converters; then what they share.

    `known` is all that the schemas define, by default as the installed package has them.
    """
    check_namespace(package)
    views = Views(_with_generated_content(definitions, known or shipped_definitions()))
    families = Families(views)
    shared = {"package": package, "views": views, "families": families}
    files = {"AnyToolUIPart.cs": _TEMPLATES.render("families.cs", **shared)}
    for file, members in by_file(views.declared).items():
        name = pascal_case(file.removesuffix(".json"))
        context = shared | {"members": members[::-1]}
        files[f"{name}.cs"] = _TEMPLATES.render("types.cs", **context)
        files[f"{name}.Json.cs"] = _TEMPLATES.render("converters.cs", **context)
    support = {"package": package, "tables": read_tables(definitions)}
    for template in sorted((_TEMPLATES.folder / "support").glob("*.jinja")):
        files[template.stem] = _TEMPLATES.render(f"support/{template.stem}", **support)
    return files


def write_project(definitions: Definitions, known: Definitions | None = None) -> dict[str, str]:
    project = {f"{DEFAULT_PACKAGE}.csproj": _TEMPLATES.render("project.csproj")}
    return project | write_sources(definitions, DEFAULT_PACKAGE, known)


def _with_generated_content(definitions: Definitions, known: Definitions) -> Definitions:
    """Add what FromGeneratedContent takes, which the other languages have no use for."""
    needed = {"GeneratedContent"}
    for name in reversed(list(known)):
        if name in needed:
            needed.update(referenced_names(known[name].shape))
    missing = needed - definitions.keys()
    return {**definitions, **{name: each for name, each in known.items() if name in missing}}
