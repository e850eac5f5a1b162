"""What a measurement gives, and how it is printed."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Setting:
    seed: int
    resolution: tuple[int, int]
    scratch: Path


@dataclass(frozen=True)
class Row:
    work: str
    ours: float
    unit: str = "ms"
    slowest: float | None = None
    """The mean of our slowest 1% of frames."""
    peer: tuple[str, float] | None = None
    """Who is compared, and their figure."""
    larger: tuple[str, float] | None = None
    """A larger job of the same kind, and our figure for it. That is shown as growth, and not as a ratio."""

    def __str__(self) -> str:
        against = "|"
        if self.peer:
            against = f"{self.peer[0]}: {_figure(self.peer[1])} | {self.peer[1] / self.ours:.2f}x"
        elif self.larger:
            against = f"{self.larger[0]} take {self.larger[1] / self.ours:.3g} times as much | "
        slowest = _figure(self.slowest) if self.slowest else ""
        return f"| {self.work} | {_figure(self.ours)} {self.unit} | {slowest} | {against} |"


HEADING = "| Work | minegl | Slowest 1% | Compared with | Ratio |\n|---|--:|--:|---|--:|"


def _figure(value: float) -> str:
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"
