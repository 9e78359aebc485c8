"""What a suite reports, and the table that shows it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

DOCS = Path(__file__).parents[2] / "docs"
HEADLINE_PAGE = DOCS / "reference/speed.md"
SUITES_PAGE = DOCS / "contributing/benchmarks.md"
UNITS = {"ms": 1e3, "MB": 1e-6, "replies": 1}
HEADINGS = ("Job", "Ours", "Peer", "Ratio", "Target", "Result")


@dataclass(frozen=True)
class Result:
    """Seconds per call on each side, and the least ratio that is good enough, if there is one."""

    job: str
    ours: float
    peer: float
    target: float | None = None
    peer_name: str = "SDK"
    unit: str = "ms"
    """With "MB", the two figures are bytes. With "replies", they are counts, and more is better."""

    @property
    def ratio(self) -> float:
        """How many times faster we are than the peer."""
        less, more = (self.peer, self.ours) if self.unit == "replies" else (self.ours, self.peer)
        return more / less if less else math.inf

    @property
    def shown_ratio(self) -> str:
        return f"{_figure(self.ratio)}x" if math.isfinite(self.ratio) else ""

    @property
    def met(self) -> bool:
        return self.target is None or self.ratio >= self.target


def require_same_output(ours: object, peer: object) -> None:
    """Stop a comparison whose sides do different work."""
    if ours != peer:
        raise RuntimeError("The two sides give different output, so their times do not compare.")


def format_table(results: Sequence[Result]) -> str:
    """Lay the results out in Markdown, ready for the docs."""
    rows = [HEADINGS, *map(_cells, results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    rows.insert(1, tuple("-" * width for width in widths))
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows)


def record(page: Path, suite: str, results: Sequence[Result], figure: str = "") -> None:
    """Replace what stands between the suite's two markers on the page."""
    marker = f"<!-- {suite} -->"
    before, _, after = page.read_text("utf-8").split(marker)
    page.write_text(
        f"{before}{marker}\n\n{figure}{format_table(results)}\n\n{marker}{after}", "utf-8"
    )


def _cells(result: Result) -> tuple[str, ...]:
    verdict = "met" if result.met else "missed"
    return (
        result.job,
        f"{_figure(result.ours * UNITS[result.unit])} {result.unit}",
        f"{_figure(result.peer * UNITS[result.unit])} {result.unit} ({result.peer_name})",
        result.shown_ratio,
        *(("", "") if result.target is None else (f"{result.target:g}x", verdict)),
    )


def _figure(number: float) -> str:
    """Two decimals, or two significant digits where those would say too little."""
    if isinstance(number, int):
        return str(number)
    return f"{number:.2f}" if number >= 0.1 else f"{number:.2g}"
