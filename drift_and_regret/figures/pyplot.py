"""A stand-in for `matplotlib.pyplot`, for the cells that a reader runs in the page."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from fractions import Fraction
from types import SimpleNamespace
from typing import Any

import numpy as np

from drift_and_regret.figures import patches
from drift_and_regret.figures.colours import TABLEAU
from drift_and_regret.figures.hosts import tell_page
from drift_and_regret.figures.images import Colorbar
from drift_and_regret.figures.refusals import refusal, skip, skip_keywords, skipping
from drift_and_regret.figures.scene import Key, Mark
from drift_and_regret.figures.shading import get_cmap
from drift_and_regret.figures.standin import StandInAxes
from lib import checks

_SETTERS = ("title", "xlabel", "ylabel", "xscale", "yscale", "xticks", "yticks")
_SIZING = {"dpi", "layout", "constrained_layout", "tight_layout", "facecolor"}
_SIZING |= {"width_ratios", "height_ratios", "gridspec_kw"}
_COSMETIC = ("savefig", "subplots_adjust", "set_size_inches", "align_labels")
_COSMETIC_SETTINGS = (
    r"(font|figure|legend|[xy]tick|grid|savefig|text|mathtext)\.|lines\.(linewidth|markersize)"
    r"|axes\.(grid|label|title|spines|facecolor|edgecolor|linewidth|unicode)"
)
_MOST_ACROSS = 6


class Canvas:
    """Stands for a matplotlib Figure.

    Attributes:
        panels: Each by its top, its left side, and the shape of the grid that it is in.
        keys: The entries of the legend that stands over them all.
    """

    def __init__(self, number: object, figsize: tuple[float, float] | None) -> None:
        self.number = number
        self.figsize = figsize
        self.title = ""
        self.panels: dict[tuple[Fraction, Fraction, int, int], StandInAxes] = {}
        self.current: StandInAxes | None = None
        self.keys: list[Key] = []

    def __getattr__(self, name: str) -> Any:
        if name in _COSMETIC:
            return skipping(name)
        raise AttributeError(refusal(f"fig.{name}"))

    def __repr__(self) -> str:
        return "<drawn figure>"

    @property
    def axes(self) -> list[StandInAxes]:
        return list(self.panels.values())

    def add_subplot(
        self, *args: int, sharex: Any = None, sharey: Any = None, **settings: Any
    ) -> StandInAxes:
        rows, columns, index = args if len(args) == 3 else map(int, str(*args or [111]))
        checks.integer("the number of columns", columns, 1, _MOST_ACROSS)
        row, column = divmod(checks.integer("index", index, 1, rows * columns) - 1, columns)
        place = Fraction(row, rows), Fraction(column, columns), rows, columns
        ax = self.current = self.panels.setdefault(place, StandInAxes(palette=TABLEAU))
        ax.figure = self
        for name, other in (("x", sharex), ("y", sharey)):
            if other is not None:
                ax.panel.axes[name].scale = other.panel.axes[name].scale
        ax.set(**settings)
        return ax

    def gca(self) -> StandInAxes:
        return self.current or self.add_subplot()

    def clf(self) -> None:
        vars(self).update(vars(Canvas(self.number, self.figsize)))

    def suptitle(self, t: str, **look: Any) -> None:
        look.pop("y", None)
        self.title = StandInAxes().words(t, look)

    def tight_layout(self, **spacing: Any) -> None:
        """Do nothing: the page leaves room for every label."""

    def show(self) -> None:
        """Do nothing: as in Jupyter, it appears when its cell ends."""

    def legend(self, *args: Any, **look: Any) -> None:
        if len(args) == 1 or ("labels" in look and "handles" not in look):
            raise TypeError(refusal("fig.legend with labels but no handles"))
        if not args:
            named = (ax.get_legend_handles_labels()[0] for ax in self.axes)
            look.setdefault("handles", [mark for marks in named for mark in marks])
        self.keys = self.gca().keys(*args, **look)

    def colorbar(self, mappable: Mark, *, ax: Any = None, **look: Any) -> Colorbar:
        homes = (each for each in self.axes if mappable in each.panel.marks)
        return Colorbar(mappable, next(homes, None) if ax is None else ax, **look)


def figure(num: object = None, figsize: tuple[float, float] | None = None, **more: Any) -> Canvas:
    skip_keywords(more, _SIZING)
    if num is None:
        num = 1 + max((each.number for each in _open if isinstance(each.number, int)), default=0)
    known = (each for each in _open if num in (each, each.number))
    if (canvas := next(known, None)) is None:
        _open.append(canvas := Canvas(num, figsize))
    _recent[:] = [*(each for each in _recent if each is not canvas), canvas]
    return canvas


def subplots(
    nrows: int = 1,
    ncols: int = 1,
    *,
    sharex: bool | str = False,
    sharey: bool | str = False,
    squeeze: bool = True,
    **more: Any,
) -> tuple[Canvas, Any]:
    canvas = figure(**more)
    grid = np.empty((checks.integer("nrows", nrows, 1, 20), ncols), dtype=object)
    for index, (row, column) in enumerate(np.ndindex(grid.shape), start=1):
        leaders: dict[object, Any] = {"row": grid[row, 0], "col": grid[0, column]}
        leaders |= {True: grid[0, 0], "all": grid[0, 0], False: None, "none": None}
        shared = {"sharex": leaders[sharex], "sharey": leaders[sharey]}
        grid[row, column] = canvas.add_subplot(nrows, ncols, index, **shared)
    return canvas, grid.squeeze()[()] if squeeze else grid


def gcf() -> Canvas:
    return _recent[-1] if _recent else figure()


def sca(ax: StandInAxes) -> None:
    figure(ax.figure).current = ax


def xlim(*args: Any, **limits: Any) -> tuple[float, float]:
    return gcf().gca().set_xlim(*args, **limits) if args or limits else gcf().gca().get_xlim()


def ylim(*args: Any, **limits: Any) -> tuple[float, float]:
    return gcf().gca().set_ylim(*args, **limits) if args or limits else gcf().gca().get_ylim()


def colorbar(mappable: Mark | None = None, **look: Any) -> Colorbar:
    if mappable is None:
        shaded = [m for ax in (*gcf().axes, gcf().gca()) for m in ax.panel.marks if m.shading]
        if not shaded:
            raise RuntimeError("a colour bar needs an image, or a scatter with numbers for c")
        mappable = shaded[-1]
    return gcf().colorbar(mappable, **look)


def show(*, block: bool | None = None) -> None:
    shown = list(_open)
    close("all")
    for canvas in shown:
        tell_page(canvas)


def close(fig: object = None) -> None:
    chosen = _recent[-1] if fig is None and _recent else fig
    for canvases in (_open, _recent):
        canvases[:] = [each for each in canvases if chosen not in ("all", each, each.number)]


class _Settings:
    """Stands for `rcParams`."""

    def __setitem__(self, name: str, value: object) -> None:
        if not re.match(_COSMETIC_SETTINGS, name):
            raise KeyError(refusal(f"rcParams[{name!r}]"))
        skip("rcParams")

    def __getitem__(self, name: str) -> None:
        raise KeyError(refusal(f"the value of rcParams[{name!r}]"))

    def update(self, settings: dict[str, object]) -> None:
        for name, value in settings.items():
            self[name] = value


class _Maps:
    """Stands for `cm`."""

    get_cmap = staticmethod(get_cmap)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return get_cmap(name)


def rc(group: str, **settings: object) -> None:
    rcParams.update({f"{group}.{name}": value for name, value in settings.items()})


@contextmanager
def _styled(name: object) -> Iterator[None]:
    skip("style.context")
    yield


def __getattr__(name: str) -> Any:
    """Pass any other call on to the current figure or its current panel."""
    if name in ("Circle", "Rectangle", "Polygon", "Line2D"):
        return getattr(patches, name)
    if name in ("gca", "clf", "subplot", "suptitle", "tight_layout", *_COSMETIC):
        own = "add_subplot" if name == "subplot" else name
        return lambda *a, **k: getattr(gcf(), own)(*a, **k)
    method = f"set_{name}" if name in _SETTERS else name
    if name.startswith(("_", "set", "get")) or not hasattr(StandInAxes, method):
        raise AttributeError(refusal(f"plt.{name}"))
    return lambda *a, **k: getattr(gcf().gca(), method)(*a, **k)


rcParams = _Settings()
cm = _Maps()
style = SimpleNamespace(use=skipping("style.use"), context=_styled)
_open: list[Canvas] = []  # in the order that they were made
_recent: list[Canvas] = []  # in the order that they were chosen
