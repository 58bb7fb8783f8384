"""Interleaved runs, and the rows that they are reported in."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from statistics import median

Sample = Callable[[], Awaitable[float]]


@dataclass(frozen=True)
class Row:
    work: str
    ours: str
    baseline: str = ""
    ratio: str = ""
    target: str = ""

    def __str__(self) -> str:
        return f"| {self.work} | {self.ours} | {self.baseline} | {self.ratio} | {self.target} |"


async def interleaved(runs: int, *samples: Sample) -> list[float]:
    """Each one's median. Taking turns makes a machine's moods fall on all alike."""
    results = [[await sample() for sample in samples] for _ in range(runs)]
    return [median(column) for column in zip(*results, strict=True)]


def compared(
    work: str,
    ours: float,
    baseline: float,
    unit: str,
    *,
    most: float | None = None,
    least: float | None = None,
) -> Row:
    ratio = ours / baseline
    target = ""
    if most is not None:
        target = f"at most {most:g}x: {'met' if ratio <= most else 'MISSED'}"
    if least is not None:
        target = f"at least {least:g}x: {'met' if ratio >= least else 'MISSED'}"
    return Row(work, f"{_figure(ours)} {unit}", f"{_figure(baseline)} {unit}", f"{ratio:.2f}x", target)


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 50 else f"{value:.2f}"
