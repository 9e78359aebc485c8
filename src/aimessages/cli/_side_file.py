"""A file for what a run leaves out of its output."""

import errno
import os
from itertools import count
from typing import BinaryIO

from ._files import is_device


class SideFile:
    """Created at the first write, and never over a file that exists."""

    def __init__(self, stem: str, *, chosen: str | None = None, opening: bytes = b"") -> None:
        if chosen and os.path.lexists(chosen) and not is_device(chosen):
            raise FileExistsError(errno.EEXIST, "it exists, and is never overwritten", chosen)
        self.name = chosen
        self._stem = stem
        self._opening = opening
        self._stream: BinaryIO | None = None

    def write(self, content: bytes) -> None:
        if self._stream is None:
            self._stream = self._create()
            self._stream.write(self._opening)
        self._stream.write(content)
        self._stream.flush()  # A pipe cannot be read again after a kill.

    def close(self) -> None:
        if self._stream is not None:
            self._stream.close()

    def _create(self) -> BinaryIO:
        if self.name:
            return open(self.name, "wb" if is_device(self.name) else "xb")
        numbers = count(2)
        self.name = f"{self._stem}.jsonl"
        while True:
            try:
                return open(self.name, "xb")
            except FileExistsError:
                self.name = f"{self._stem}-{next(numbers)}.jsonl"
