"""List where a release of the npm package `ai` differs from schemas/."""

import argparse
import tempfile
from pathlib import Path

from .declarations import ReleaseError, install, pinned_version, read_release
from .report import accepted_differences, check, our_definitions


def main() -> int:
    parser = argparse.ArgumentParser(prog="upstream", description=__doc__)
    parser.add_argument("version", nargs="?", default=pinned_version(), help="a version or npm tag")
    version = parser.parse_args().version
    try:
        with tempfile.TemporaryDirectory() as folder:
            release = read_release(install(version, Path(folder)))
    except ReleaseError as error:
        parser.exit(2, f"{error}\n")
    report = check(release, our_definitions(), accepted_differences())
    print(report)
    return 0 if report.is_clean else 1


if __name__ == "__main__":
    raise SystemExit(main())
