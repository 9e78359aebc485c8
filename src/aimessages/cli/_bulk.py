"""Runs a command over JSON Lines, a chat a line, in constant memory."""

import argparse
import os
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, redirect_stderr, suppress
from io import BufferedReader
from typing import BinaryIO, TextIO, cast

from .._errors import InvalidJSONError, Issue, MessageValidationError
from .._json import dumps
from ._files import EXIT_INVALID, is_device, open_input, open_output, report
from ._row_work import Outcome, Prepare, outcomes
from ._rows import Row, RowReader
from ._side_file import SideFile

TellFaults = Callable[[str, int, list[Issue]], None]


class _NothingToWrite(Exception):
    """Leaves the output file as it was."""


def rewrite_lines(arguments: argparse.Namespace, prepare: Prepare) -> int:
    """Write each good row of FILE as the command changes it."""
    with suppress(_NothingToWrite), open_output(arguments.output) as output:
        run = Run(arguments.file, arguments, output, _report_faults)
        run.through(prepare)
        if not run.accepted:
            report(arguments.file, "No row could be used, so nothing was written.")
            raise _NothingToWrite
    return EXIT_INVALID if run.causes else 0


def _report_faults(name: str, line: int, faults: list[Issue]) -> None:
    report(name, MessageValidationError(faults), line)


class Run:
    """One pass over one file."""

    def __init__(
        self, name: str, arguments: argparse.Namespace, output: BinaryIO, tell_faults: TellFaults
    ) -> None:
        self.accepted = 0
        self.causes: Counter[str] = Counter()
        self._messages_set_aside = 0
        self._name = name
        self._arguments = arguments
        self._output = output
        self._tell_faults = tell_faults

    def through(self, prepare: Prepare) -> None:
        """Every file is closed on return, so the output may then replace the input."""
        arguments, stem = self._arguments, self._stem()
        with ExitStack() as stack:
            stream = stack.enter_context(open_input(self._name))
            reader = RowReader(cast(BufferedReader, stream), arguments.max_bytes)
            rejects = SideFile(f"{stem}.rejects", chosen=arguments.rejects, opening=reader.bom)
            self._rejects = stack.enter_context(closing(rejects))
            self._set_aside = stack.enter_context(closing(SideFile(f"{stem}.set-aside")))
            show_position = stack.enter_context(_progress(self._name))
            results = outcomes(reader.batches(), reader.encoding, prepare, arguments)
            for row, outcome in stack.enter_context(closing(results)):
                if outcome.faults:
                    self._reject(row, outcome.faults)
                else:
                    self._accept(row, outcome)
                show_position(reader.position)
        if not self.accepted and not self.causes:
            raise InvalidJSONError("not JSON Lines: it is empty")
        self._output.flush()
        report(self._name, "\n".join(self._summary()))

    def _stem(self) -> str:
        output: str | None = self._arguments.output
        if output and output != "-" and not is_device(output):
            return output
        return "stdin" if self._name == "-" else os.path.basename(self._name)

    def _reject(self, row: Row, faults: list[Issue]) -> None:
        self._rejects.write(row.content)
        if row.overflow:
            with row.overflow:
                while piece := row.overflow.read(2**20):
                    self._rejects.write(piece)
        self.causes[faults[0].code] += 1
        self._tell_faults(self._name, row.number, faults)

    def _accept(self, row: Row, outcome: Outcome) -> None:
        self.accepted += 1
        for note in outcome.notes:
            report(self._name, note, row.number)
        if outcome.set_aside:
            entry = dumps({"line": row.number, "messages": outcome.set_aside})
            self._set_aside.write(f"{entry}\n".encode())
            self._messages_set_aside += len(outcome.set_aside)
        if outcome.text is not None:
            self._output.write(f"{outcome.text}\n".encode(errors="backslashreplace"))

    def _summary(self) -> Iterator[str]:
        yield f"{self.accepted} accepted, {self.causes.total()} rejected"
        for cause, rows in self.causes.most_common():
            yield f"  {rows} {cause}"
        if self.causes:
            yield f"The rejected rows are in {self._rejects.name}."
        if self._messages_set_aside:
            yield f"{self._messages_set_aside} set aside, kept in {self._set_aside.name}."


@contextmanager
def _progress(name: str) -> Iterator[Callable[[int], object]]:
    if not sys.stderr.isatty():
        yield lambda position: None
        return
    from tqdm import tqdm
    from tqdm.contrib import DummyTqdmFile

    size = os.path.getsize(name) if os.path.isfile(name) else None
    with (
        tqdm(total=size, unit="B", unit_scale=True, leave=False, file=sys.stderr) as bar,
        redirect_stderr(cast(TextIO, DummyTqdmFile(sys.stderr))),  # Reports go above the bar.
    ):
        yield lambda position: bar.update(position - bar.n)
