"""A stand-in for matplotlib's Axes, which has no official build for the browser.

It records the common part of the interface, under matplotlib's own names and signatures, and
refuses the rest by name. docs/writing.md lists what it takes.
"""

from collections.abc import Sequence
from itertools import cycle
from numbers import Real
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.figures.colours import colour
from drift_and_regret.figures.frame import numbers
from drift_and_regret.figures.images import Colorbar
from drift_and_regret.figures.keywords import (
    LINE,
    SHAPE,
    TEXT,
    fill_style,
    spelled,
    styled,
)
from drift_and_regret.figures.lines import LineFrame, pieces
from drift_and_regret.figures.refusals import refusal
from drift_and_regret.figures.scene import Mark
from drift_and_regret.figures.shading import Shading
from drift_and_regret.figures.style import CYCLE, INK
from lib.arrays import Floats

_DOTS = SHAPE | {"marker": "o"}


class StandInAxes(LineFrame):
    """Records what is drawn on one panel.

    >>> StandInAxes().twinx()
    Traceback (most recent call last):
    AttributeError: figures in the page cannot use ax.twinx; JupyterLab has all of matplotlib
    """

    def __init__(self, verbatim: bool = False, palette: Sequence[str] = CYCLE) -> None:
        super().__init__(verbatim, palette)
        self.figure: Any = SimpleNamespace(colorbar=lambda it, ax=self, **k: Colorbar(it, ax, **k))

    def stairs(
        self,
        values: ArrayLike,
        edges: ArrayLike | None = None,
        *,
        baseline: float | None = 0,
        fill: bool = False,
        **style: Any,
    ) -> Mark:
        xs = np.repeat(np.arange(np.size(values) + 1) if edges is None else edges, 2)
        foot = np.nan if baseline is None else baseline
        ys = np.r_[foot, np.repeat(values, 2), foot]
        self._stand_on("y", foot)
        if fill:
            return self._handle(
                self._add("shape", xs, ys, fill_style(style, SHAPE, self._line_colours))
            )
        own = spelled(style)
        return self.plot(xs, ys, **{"color": own.pop("edgecolor", None)} | own)[0]

    def scatter(
        self, x: ArrayLike, y: ArrayLike, s: ArrayLike | None = None, c: Any = None, **style: Any
    ) -> Mark:
        xs, ys = self._places("x", x).ravel(), self._places("y", y).ravel()
        if xs.shape != ys.shape:
            raise ValueError(f"x and y must be equally long, not {len(xs)} and {len(ys)}")
        scale = style.pop("cmap", None), style.pop("vmin", None), style.pop("vmax", None)
        own = spelled(style) | spelled({"color": c})
        shading = None
        if np.size(c) == len(xs) and np.asarray(c).dtype.kind in "biuf" and not _is_row(c):
            shading = Shading(numbers(own.pop("color")).ravel(), *scale)
        each = _several(own, len(xs))
        if shading or each:
            own = {**own, "color": "C0", "facecolor": None}
        found = fill_style(own, _DOTS, self._fill_colours)
        sizes = numbers(36 if s is None else s).ravel()
        found["sizes"] = (
            sizes.item() if sizes.size == 1 else np.broadcast_to(sizes, xs.shape).tolist()
        )
        mark = self._add("dots", xs, ys, found | ({"color": each} if each else {}))
        mark.shading = shading
        return self._handle(mark)

    def axhspan(self, ymin: float, ymax: float, **style: Any) -> Mark:
        outline = [0, 1, 1, 0], [ymin, ymin, ymax, ymax]
        return self._handle(self._add("shape", *outline, styled(style, SHAPE), "x"))

    def axvspan(self, xmin: float, xmax: float, **style: Any) -> Mark:
        outline = [xmin, xmin, xmax, xmax], [0, 1, 1, 0]
        return self._handle(self._add("shape", *outline, styled(style, SHAPE), "y"))

    def add_artist(self, a: Mark) -> Mark:
        if not isinstance(a, Mark) or a.kind != "shape":
            raise TypeError(
                refusal("any artist but a circle, an ellipse, a rectangle or a polygon")
            )
        self.panel.marks.append(a)
        return self._handle(a)

    def add_patch(self, p: Mark) -> Mark:
        """The limits will take it in, but only when something else next moves them."""
        for name, values in self.add_artist(p).points.items():
            self.panel.axes[name].scale.data.append(values)
        return p

    def fill(self, x: ArrayLike, y: ArrayLike, color: Any = None, /, **style: Any) -> list[Mark]:
        found = fill_style({"color": color} | style, SHAPE, self._fill_colours)
        return [self._handle(self._add("shape", x, y, found))]

    def fill_between(
        self,
        x: ArrayLike,
        y1: ArrayLike,
        y2: ArrayLike = 0,
        where: Any = None,
        **style: Any,
    ) -> Mark:
        xs, top, bottom = np.broadcast_arrays(self._places("x", x), numbers(y1), numbers(y2))
        shown = np.isfinite([xs, top, bottom]).all(axis=0) & (True if where is None else where)
        ends = np.flatnonzero(np.diff(np.r_[False, shown, False])).reshape(-1, 2)

        def outline(there: Floats, back: Floats) -> Floats:
            runs = (np.r_[np.nan, there[a:b], back[a:b][::-1]] for a, b in ends)
            return np.concatenate([np.empty(0), *runs])[1:]

        return self.fill(outline(xs, xs), outline(top, bottom), **style)[0]

    def stackplot(
        self, x: ArrayLike, *args: Any, labels: Sequence[str] = (), colors: Any = (), **style: Any
    ) -> list[Mark]:
        tops = np.vstack(args).cumsum(axis=0)
        names = iter(labels)
        colours = self._line_colours
        colours = cycle(colors) if len(colors) else colours
        self._stand_on("y", 0)
        return [
            self.fill_between(x, low, top, color=next(colours), label=next(names, None), **style)
            for low, top in zip([0, *tops], tops, strict=False)
        ]

    def bar(
        self, x: Any, height: Any, width: ArrayLike = 0.8, bottom: Any = None, **style: Any
    ) -> Mark:
        return self._bars("xy", x, height, width, bottom, style)

    def barh(
        self, y: Any, width: Any, height: ArrayLike = 0.8, left: Any = None, **style: Any
    ) -> Mark:
        return self._bars("yx", y, width, height, left, style)

    def hist(
        self,
        x: ArrayLike,
        bins: Any = None,
        *,
        range: tuple[float, float] | None = None,
        density: bool = False,
        weights: ArrayLike | None = None,
        cumulative: int = False,
        histtype: str = "bar",
        log: bool = False,
        rwidth: float = 1,
        **style: Any,
    ) -> tuple[Floats, Floats, Mark]:
        if histtype not in ("bar", "step", "stepfilled"):
            raise ValueError(refusal(f"histtype={histtype!r}"))
        if np.ndim(next(iter(np.asarray(x, dtype=object)), 0)):
            raise ValueError(refusal("several samples in one hist (call it once for each)"))
        values = self._places("x", x)
        range = range or (None if not len(values) else (np.nanmin(values), np.nanmax(values)))
        counts, edges = np.histogram(values, 10 if bins is None else bins, range, density, weights)
        if cumulative:
            order = slice(None, None, -1 if cumulative < 0 else 1)
            counts = (counts * (np.diff(edges) if density else 1))[order].cumsum()[order]
        if "color" not in (style := spelled(style)):
            style["color"] = next(self._line_colours)
        if log:
            self.set_yscale("log")
        if histtype == "bar":
            mark = self.bar(
                edges[:-1] / 2 + edges[1:] / 2, counts, rwidth * np.diff(edges), **style
            )
            if mark.label is not None:  # then it is its first bar that a legend lists
                self._handles.append(self._groups.pop())
        else:
            mark = self.stairs(counts, edges, fill=histtype == "stepfilled", **style)
        return counts.astype(float), edges, mark

    def text(
        self,
        x: float,
        y: float,
        s: object,
        *,
        bbox: Any = None,
        transform: Any = None,
        **style: Any,
    ) -> Mark:
        if transform not in (None, self.transAxes):
            raise ValueError(refusal("any transform but ax.transAxes"))
        found = styled(style, TEXT | {"rotation": 0}, iter([INK])) | {"text": self.words(s)}
        if bbox is not None:
            look = {name: value for name, value in bbox.items() if name not in ("boxstyle", "pad")}
            lines = found["text"].split("\n")
            size = float(found["fontsize"])
            half = 0.28 * size * max(map(len, lines)) + 5, 0.6 * size * len(lines) + 4
            found["box"] = styled(look, SHAPE | {"edgecolor": INK}) | {"half": half}
        return self._add("text", x, y, found, "xy" if transform else "")

    def annotate(
        self,
        text: str,
        xy: Sequence[float],
        xytext: Sequence[float] | None = None,
        *,
        textcoords: str = "data",
        arrowprops: dict[str, Any] | None = None,
        **style: Any,
    ) -> Mark | None:
        start = xy if xytext is None else xytext
        mark = None
        if textcoords == "offset points" and xytext is not None and arrowprops is None:
            mark = self.text(xy[0], xy[1], text, **style)
            mark.style["offset"] = [float(xytext[0]), float(xytext[1])]
        elif textcoords != "data":
            raise ValueError(refusal(f"textcoords={textcoords!r} here"))
        elif text:
            mark = self.text(start[0], start[1], text, **style)
        if arrowprops is not None:
            line = spelled(arrowprops)
            if (kind := line.pop("arrowstyle", "->")) not in ("->", "-|>"):
                raise ValueError(refusal(f"the arrowstyle {kind!r}"))
            line.setdefault("color", line.pop("facecolor", None))
            line.pop("shrink", None)
            ends = {
                "insets": [line.pop(f"shrink{end}", 2) for end in "AB"],
                "boxes": [line.pop(f"patch{end}", None) for end in "AB"],
            }
            found = styled(line, LINE | {"linewidth": 1.0, "zorder": 3}, iter([INK]))
            self._add("arrow", [start[0], xy[0]], [start[1], xy[1]], found | ends)
        return mark

    def _stand_on(self, name: str, feet: ArrayLike) -> None:
        self.panel.axes[name].scale.edges += np.unique(feet).tolist()

    def _bars(
        self, order: str, at: Any, length: Any, width: Any, foot: Any, style: dict[str, Any]
    ) -> Mark:
        along, up = order[0], order[1]
        at, length = self._places(along, at), self._places(up, length)
        feet = numbers(0 if foot is None else foot)
        at, length, width, foot = np.broadcast_arrays(at, length, numbers(width), feet)
        ticks = at
        at = at + width / 2 if style.pop("align", "center") == "edge" else at
        errors = {name: style.pop(name, None) for name in ("xerr", "yerr", "capsize")}
        if (names := style.pop("tick_label", None)) is not None:
            self._tick(along, ticks, names, {})
        low = at - width / 2
        high = at + width / 2
        top = foot + length
        corners = {along: np.array([low, low, high, high]), up: np.array([foot, top, top, foot])}
        own = spelled(style)
        if np.ndim(own.get("label", "")):
            raise ValueError(refusal("a label for each bar"))
        each = np.array(_several(own, len(at)) or [""] * max(len(at), 1))
        marks = []
        for one in dict.fromkeys(each.tolist()):  # a mark for each colour
            which = (each == one)[: len(at)]
            outline = pieces(corners["x"][:, which], corners["y"][:, which])
            look = fill_style(own | {"color": one} if one else own, SHAPE, self._fill_colours)
            marks.append(self._add("shape", *outline, look))
        if errors["xerr"] is not None or errors["yerr"] is not None:
            tips = {along: at, up: top}
            self.errorbar(tips["x"], tips["y"], fmt="none", color=INK, label="_nolegend_", **errors)
        self._stand_on(up, foot)
        self._groups.append(marks[0])
        return marks[0]


def _is_row(given: Any) -> bool:
    """matplotlib takes [[r, g, b]] for one colour, however many points there are."""
    return np.shape(given) in ((1, 3), (1, 4))


def _several(style: dict[str, Any], count: int) -> list[str]:
    """Return the colour of each item, if they have been given one each."""
    given: Any = style.get("color", "")
    if isinstance(given, str) or not count or isinstance(next(iter(given)), Real):
        return []
    each: list[str] = np.resize([colour(one) for one in given], count).tolist()
    return each
