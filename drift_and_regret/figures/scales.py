"""One direction of a panel: its data, limits and ticks, by matplotlib's rules."""

import math
from dataclasses import dataclass, field

import numpy as np

from lib.arrays import Floats

_MARGIN = 0.05


@dataclass(eq=False)
class Scale:
    """Panels that share an axis share one of these.

    Attributes:
        names: The categories that have been drawn, which stand at 0, 1, 2, ...
        edges: Places that no margin passes, such as the foot of a bar.
        fitting: Whether the limits still follow the data.
        stale: Whether they have yet to follow the latest.
    """

    kind: str = "linear"
    ticks: list[tuple[float, str]] | None = None
    names: list[str] = field(default_factory=list)
    data: list[Floats] = field(default_factory=list)
    edges: list[float] = field(default_factory=list)
    view: tuple[float, float] = (0.0, 1.0)
    fitting: bool = True
    stale: bool = False

    def limits(self) -> tuple[float, float]:
        if self.stale and self.fitting:
            self.view = self._oriented(*self._fitted())
        self.stale = False
        return self.view

    def fix(self, start: float | None, end: float | None) -> tuple[float, float]:
        """Set the limits. One that is not given stays where it is now."""
        given = [start, end]
        if not all(each is None or math.isfinite(each) for each in given):
            raise ValueError(f"an axis cannot have the limits {given}")
        start, end = (
            old if new is None or (self.kind == "log" and new <= 0) else float(new)
            for new, old in zip(given, self.limits(), strict=True)
        )
        low, high = self._opened(min(start, end), max(start, end))
        self.view = (high, low) if start > end else (low, high)
        self.fitting = False
        return self.view

    def include(self, places: list[float]) -> None:
        both = [*self.limits(), *places]
        self.view = self._oriented(min(both), max(both))

    def _oriented(self, low: float, high: float) -> tuple[float, float]:
        return (high, low) if self.view[0] > self.view[1] else (low, high)

    def _extent(self) -> tuple[float, float]:
        values = np.concatenate([np.empty(0), *self.data])
        values = values[np.isfinite(values)]
        if self.kind == "log":
            values = values[values > 0]
        if len(values):
            return float(values.min()), float(values.max())
        return (1.0, 10.0) if self.kind == "log" else (0.0, 0.0)

    def _opened(self, low: float, high: float) -> tuple[float, float]:
        """Make room round a single value."""
        if high - low > 1e-15 * max(abs(low), abs(high)):
            return low, high
        if self.kind == "log":
            power = math.log10(low)
            return 10.0 ** (math.ceil(power) - 1), 10.0 ** (math.floor(power) + 1)
        room = _MARGIN * (abs(low) or 1)
        return low - room, high + room

    def _fitted(self) -> tuple[float, float]:
        low, high = self._opened(*self._extent())
        near = 1e-5 * (high - low)
        floor = max((edge for edge in self.edges if edge < low + near), default=-math.inf)
        ceiling = min((edge for edge in self.edges if edge >= high - near), default=math.inf)
        if self.kind == "log":
            factor = (high / low) ** _MARGIN
            return max(low / factor, floor), min(high * factor, ceiling)
        room = _MARGIN * (high - low)
        return max(low - room, floor), min(high + room, ceiling)
