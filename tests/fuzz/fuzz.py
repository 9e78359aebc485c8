"""Fuzzes a reader with atheris: python tests/fuzz/fuzz.py TARGET -max_total_time=60"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["aimessages", "aimessages_types"]):
    from targets import SEEDS, TARGETS

if __name__ == "__main__":
    program, name, *options = sys.argv
    with tempfile.TemporaryDirectory() as corpus:
        for number, seed in enumerate(SEEDS[name]):
            Path(corpus, str(number)).write_bytes(seed)
        atheris.Setup([program, corpus, *options], TARGETS[name])
        atheris.Fuzz()
