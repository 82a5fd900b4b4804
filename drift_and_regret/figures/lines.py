"""The part of the stand-in for matplotlib's Axes that draws lines."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.figures.images import ImageFrame
from drift_and_regret.figures.keywords import (
    LINE,
    formatted,
    line_and_dots,
    spelled,
    styled,
)
from drift_and_regret.figures.refusals import refusal
from drift_and_regret.figures.scene import Mark
from drift_and_regret.figures.style import CYCLE
from lib.arrays import Floats


class LineFrame(ImageFrame):
    def __init__(self, verbatim: bool = False, palette: Sequence[str] = CYCLE) -> None:
        super().__init__(verbatim, palette)
        self._line_colours: Iterator[str] = (f"C{i}" for i in count())
        self._fill_colours: Iterator[str] = (f"C{i}" for i in count())

    def plot(self, *args: Any, **style: Any) -> list[Mark]:
        rest = list(args)
        lines = []
        while rest:
            x = rest.pop(0)
            y = rest.pop(0) if rest and not isinstance(rest[0], str) else None
            fmt = rest.pop(0) if rest and isinstance(rest[0], str) else ""
            ys = self._places("y", x if y is None else y)
            xs = np.arange(len(ys)) if y is None else self._places("x", x)
            if len(xs) != len(ys):
                raise ValueError(f"x and y must be equally long, not {len(xs)} and {len(ys)}")
            both = np.broadcast_arrays(*(np.atleast_2d(each.T) for each in (xs, ys)))
            for i, (one, other) in enumerate(zip(*both, strict=True)):  # a line for each column
                own = formatted(fmt) | spelled(style)
                if len(both[0]) > 1 and np.ndim(own.get("label", "")):
                    own["label"] = own["label"][i]
                lines.append(self._line(one, other, own))
        return lines

    def loglog(self, *args: Any, **style: Any) -> list[Mark]:
        self.set_yscale("log")
        return self.semilogx(*args, **style)

    def semilogx(self, *args: Any, **style: Any) -> list[Mark]:
        self.set_xscale("log")
        return self.plot(*args, **style)

    def semilogy(self, *args: Any, **style: Any) -> list[Mark]:
        self.set_yscale("log")
        return self.plot(*args, **style)

    def step(
        self, x: ArrayLike, y: ArrayLike, *args: str, where: str = "pre", **style: Any
    ) -> list[Mark]:
        at, heights = self._places("x", x), self._places("y", y)
        if at.ndim > 1 or heights.ndim > 1:
            raise ValueError(refusal("several lines in one step (call it once for each)"))
        xs, ys = np.repeat(at, 2), np.repeat(heights, 2)
        middles = np.r_[xs[:1], np.repeat(at[:-1] / 2 + at[1:] / 2, 2), xs[-1:]]
        paths = {"pre": (xs[:-1], ys[1:]), "post": (xs[1:], ys[:-1]), "mid": (middles, ys)}
        if where not in paths:
            raise ValueError(refusal(f"where={where!r}"))
        return [self._line(at, heights, formatted("".join(args)) | spelled(style), paths[where])]

    def errorbar(
        self,
        x: ArrayLike,
        y: ArrayLike,
        yerr: ArrayLike | None = None,
        xerr: ArrayLike | None = None,
        fmt: str = "",
        *,
        ecolor: Any = None,
        elinewidth: float | None = None,
        capsize: float | None = None,
        **style: Any,
    ) -> Mark:
        xs, ys = self._places("x", x), self._places("y", y)
        bare = {"linestyle": "none"} if fmt == "none" else formatted(fmt)
        line = self._line(xs, ys, bare | spelled(style))
        self._groups.append(self._handles.pop())
        own = {"color": ecolor or line.get_color(), "linewidth": elinewidth}
        for along, errors in (("y", yerr), ("x", xerr)):
            if errors is not None:
                below, above = np.broadcast_to(errors, (2, len(xs)))
                across = (xs, xs)
                up = (ys - below, ys + above)
                if along == "x":
                    across = (xs - below, xs + above)
                    up = (ys, ys)
                bars = styled(own, LINE) | {"alpha": line.style["alpha"], "caps": capsize}
                self._add("line", *pieces(across, up), bars)
        return line

    def hlines(self, y: ArrayLike, xmin: ArrayLike, xmax: ArrayLike, **style: Any) -> Mark:
        return self._handle(self._add("line", *pieces([xmin, xmax], [y, y]), styled(style, LINE)))

    def vlines(self, x: ArrayLike, ymin: ArrayLike, ymax: ArrayLike, **style: Any) -> Mark:
        return self._handle(self._add("line", *pieces([x, x], [ymin, ymax]), styled(style, LINE)))

    def axhline(self, y: float = 0, xmin: float = 0, xmax: float = 1, **style: Any) -> Mark:
        return self._rule("y", [xmin, xmax], [y, y], style)

    def axvline(self, x: float = 0, ymin: float = 0, ymax: float = 1, **style: Any) -> Mark:
        return self._rule("x", [x, x], [ymin, ymax], style)

    def _handle(self, mark: Mark) -> Mark:
        self._handles.append(mark)
        return mark

    def _line(
        self, x: Any, y: Any, style: dict[str, Any], path: Any = None, fills: str = ""
    ) -> Mark:
        line, dots = line_and_dots(style, None if fills else self._line_colours)
        across, up = path or (x, y)
        mark = self._add("line", across, up, line, fills)
        if dots:
            mark.dots = self._add("dots", x, y, dots | {"label": None}, fills)
        return self._handle(mark)

    def _rule(self, name: str, x: Any, y: Any, style: dict[str, Any]) -> Mark:
        """A line across the panel moves the limits only if it lies beyond them."""
        scale = self.panel.axes[name].scale
        low, high = sorted(scale.limits())
        mark = self._line(x, y, style, fills="xy".replace(name, ""))
        scale.stale = not low <= mark.points[name][0] <= high
        return mark


def pieces(xs: Any, ys: Any) -> tuple[Floats, Floats]:
    """Join the corners of many small lines or shapes into one path, with NaN between them."""
    corners = np.stack(np.broadcast_arrays(*xs, np.nan, *ys, np.nan), axis=-1)
    corners = corners.reshape(-1, 2, len(xs) + 1)
    return corners[:, 0].ravel(), corners[:, 1].ravel()
