"""The command behind `make generate`."""

import argparse
import sys
from pathlib import Path

from .bundles import write_bundles
from .clients import write_client_table
from .formatting import format_files, write_files
from .python_types import PACKAGE, write_python_types
from .reader import read_definitions
from .reference import write_reference
from .sources import SchemaError, load_schemas
from .validators import write_validators

_BANNER = "Written by `make generate` from schemas/. Do not edit."


def generate(schema_folder: Path, package: Path, reference_page: Path) -> None:
    """Build everything in memory first, so that a failure leaves the old output whole."""
    schemas = load_schemas(schema_folder)
    definitions = read_definitions(schemas)
    page = write_reference(schemas, definitions)
    files = {
        "__init__.py": '"""Types, validators and bundles of the AI SDK\'s message formats."""\n',
        "py.typed": "",
        **write_python_types(definitions),
        **write_validators(definitions),
        **write_client_table(definitions),
        **write_bundles(schemas, definitions),
    }
    write_files(package, format_files(files, _BANNER))
    write_files(reference_page.parent, {reference_page.name: page})
    for path in [*package.rglob("*.py"), *package.rglob("*.json")]:
        if path.relative_to(package).as_posix() not in files:
            path.unlink()


def main() -> int:
    parser = argparse.ArgumentParser("python -m aimessages_codegen", description=__doc__)
    parser.add_argument("schemas", type=Path, help="the folder of schemas")
    parser.add_argument("out", type=Path, help="the folder that gets aimessages_types/")
    parser.add_argument("reference", type=Path, help="the reference page to write")
    arguments = parser.parse_args()
    try:
        generate(arguments.schemas, arguments.out / PACKAGE, arguments.reference)
    except SchemaError as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
