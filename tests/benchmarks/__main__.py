"""Run the benchmark suites and print a table for each."""

import argparse
import importlib
import os
import pkgutil
import platform
import sys

from benchmarks import chart, suites
from benchmarks.node import describe_node
from benchmarks.report import HEADLINE_PAGE, SUITES_PAGE, format_table, record

HEADLINE = "reply"


def main() -> int:
    known = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    known.sort(key=lambda name: name != HEADLINE)
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"{', '.join(known)} (all)")
    parser.add_argument("--record", action="store_true", help="rewrite the tables of the docs")
    options = parser.parse_args()
    names = options.names or known
    for name in names:
        if name not in known:
            parser.error(f"no suite is named {name!r}; choose from {', '.join(known)}")

    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {describe_node()}, {machine}")
    all_met = True
    for name in names:
        suite = importlib.import_module(f"{suites.__name__}.{name}")
        print(f"\n{name}: {suite.__doc__}\n", flush=True)
        results = list(suite.run())
        print(format_table(results))
        if options.record and name == HEADLINE:
            cpu = [result for result in results if result.job.startswith("CPU")]
            HEADLINE_PAGE.with_suffix(".svg").write_text(chart.draw(cpu), "utf-8")
            record(
                HEADLINE_PAGE,
                name,
                results,
                "![The ratios of CPU time](speed.svg)\n\n",
            )
        elif options.record:
            record(SUITES_PAGE, name, results)
        all_met &= all(result.met for result in results)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
