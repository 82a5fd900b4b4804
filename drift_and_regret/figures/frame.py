"""The part of the stand-in for matplotlib's Axes that sets up a panel: words, scales and ticks."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from drift_and_regret.figures import tex
from drift_and_regret.figures.refusals import refusal, skip, skip_keywords, skipping
from drift_and_regret.figures.scene import Key, Mark, Panel
from drift_and_regret.figures.style import CYCLE, number_text
from lib.arrays import Floats

# The page sets titles, ticks, grids and legends in its own way.
TYPE = {"fontsize", "size", "fontweight", "weight", "color", "ha", "va", "pad", "labelpad", "loc"}
_RULING = {"alpha", "color", "c", "linestyle", "ls", "linewidth", "lw", "zorder"}
_PLACING = {"loc", "ncol", "ncols", "frameon", "fontsize", "bbox_to_anchor", "framealpha", "shadow"}
_COSMETIC = {"set_facecolor", "set_axisbelow", "minorticks_on", "locator_params", "label_outer"}
_COSMETIC |= {"ticklabel_format"}


class Frame:
    """Records one panel.

    Args:
        verbatim: Take dollar signs as they are, since the words may come from a reader's file.
        palette: The colours that lines take in turn.
    """

    transAxes = "axes"

    def __init__(self, verbatim: bool = False, palette: Sequence[str] = CYCLE) -> None:
        self.panel = Panel(palette)
        self._verbatim = verbatim
        self._handles: list[Mark] = []
        self._groups: list[Mark] = []  # bars and error bars, which a legend lists last

    def __getattr__(self, name: str) -> Any:
        if name in _COSMETIC:
            return skipping(name)
        if name in ("xaxis", "yaxis"):
            return _Side(f"ax.{name}")
        raise AttributeError(refusal(f"ax.{name}"))

    def __repr__(self) -> str:
        return "<drawn axes>"

    @property
    def spines(self) -> "_Spines":
        return _Spines(self.panel, [])

    def set(self, **settings: Any) -> None:
        for name, value in settings.items():
            getattr(self, f"set_{name}")(value)

    def set_title(self, label: str, **look: Any) -> None:
        self.panel.title = self.words(label, look)

    def set_xlabel(self, xlabel: str, **look: Any) -> None:
        self.panel.axes["x"].label = self.words(xlabel, look)

    def set_ylabel(self, ylabel: str, **look: Any) -> None:
        self.panel.axes["y"].label = self.words(ylabel, look)

    def get_xlim(self) -> tuple[float, float]:
        return self.panel.axes["x"].scale.limits()

    def get_ylim(self) -> tuple[float, float]:
        return self.panel.axes["y"].scale.limits()

    def set_xlim(self, left: Any = None, right: float | None = None) -> tuple[float, float]:
        return self.panel.axes["x"].scale.fix(*(left if np.ndim(left) else (left, right)))

    def set_ylim(self, bottom: Any = None, top: float | None = None) -> tuple[float, float]:
        return self.panel.axes["y"].scale.fix(*(bottom if np.ndim(bottom) else (bottom, top)))

    def invert_xaxis(self) -> None:
        self.panel.axes["x"].scale.view = self.get_xlim()[::-1]

    def invert_yaxis(self) -> None:
        self.panel.axes["y"].scale.view = self.get_ylim()[::-1]

    def autoscale(self) -> None:
        for axis in self.panel.axes.values():
            axis.scale.fitting = axis.scale.stale = True

    def set_xscale(self, value: str, **more: Any) -> None:
        self._scale("x", value, more)

    def set_yscale(self, value: str, **more: Any) -> None:
        self._scale("y", value, more)

    def set_xticks(self, ticks: Any = None, labels: Any = None, **look: Any) -> None:
        self._tick("x", ticks, labels, look)

    def set_yticks(self, ticks: Any = None, labels: Any = None, **look: Any) -> None:
        self._tick("y", ticks, labels, look)

    def set_xticklabels(self, labels: Sequence[object], **look: Any) -> None:
        self._tick("x", None, labels, look)

    def set_yticklabels(self, labels: Sequence[object], **look: Any) -> None:
        self._tick("y", None, labels, look)

    def tick_params(self, axis: str = "both", **look: Any) -> None:
        turn = look.pop("rotation", look.pop("labelrotation", None))
        for name in "xy" if axis == "both" else axis:
            self._tick(name, None, None, {"rotation": turn})
        if look:
            skip("tick_params")

    def set_aspect(self, aspect: str | float, adjustable: str | None = None) -> None:
        if aspect not in ("equal", "auto", 1):
            raise ValueError(refusal(f"the aspect {aspect!r}"))
        self.panel.equal = "" if aspect == "auto" else adjustable or self.panel.equal or "box"

    def set_axis_off(self) -> None:
        self.panel.framed = False

    def axis(self, arg: Any = None, /) -> tuple[float, ...]:
        if arg is None:
            pass
        elif not isinstance(arg, str | bool):
            self.set(xlim=arg[:2], ylim=arg[2:])
        elif arg in ("off", "on", False, True):
            self.panel.framed = arg in ("on", True)
        elif arg in ("equal", "scaled", "tight", "auto"):
            self.autoscale()
            self.panel.equal = {"equal": "datalim", "scaled": "box"}.get(str(arg), "")
            if arg in ("scaled", "tight"):
                self.set(xlim=None, ylim=None)
        else:
            raise ValueError(refusal(f"axis({arg!r})"))
        return *self.get_xlim(), *self.get_ylim()

    def grid(
        self, visible: bool | None = None, which: str = "major", axis: str = "both", **look: Any
    ) -> None:
        skip_keywords(look, _RULING)
        if which == "minor":
            return skip("the minor grid")
        for name in "xy" if axis == "both" else axis:
            own = self.panel.axes[name]
            own.grid = bool(look or (not own.grid if visible is None else visible))

    def minorticks_off(self) -> None:
        """Do nothing: the page draws none."""

    def get_legend_handles_labels(self) -> tuple[list[Mark], list[str]]:
        marks = (*self._handles, *self._groups)
        named = [mark for mark in marks if mark.label and not mark.label.startswith("_")]
        return named, [str(mark.label) for mark in named]

    def legend(self, *args: Any, **look: Any) -> None:
        self.panel.legend = self.keys(*args, **look)

    def keys(self, *args: Any, title: str | None = None, **look: Any) -> list[Key]:
        """Return the entries of the legend that these arguments ask for."""
        handles = args[0] if len(args) == 2 else look.pop("handles", None)
        labels = args[-1] if args else look.pop("labels", None)
        skip_keywords(look, _PLACING)
        if handles is None and labels is None:
            handles = self.get_legend_handles_labels()[0]
        elif handles is None:
            handles = [m for m in (*self._handles, *self._groups) if m.label != "_nolegend_"]
        if not all(isinstance(each, Mark) for each in handles):
            raise TypeError(refusal("a legend of anything but single marks"))
        names = [each.label or "" for each in handles] if labels is None else labels
        keys = [self.panel.key(m, self.words(n)) for m, n in zip(handles, names, strict=False)]
        return [{"label": f"{self.words(title)}:", "marks": []}, *keys] if title else keys

    def words(self, text: object, look: dict[str, Any] | None = None) -> str:
        skip_keywords(look or {}, TYPE | {"rotation"})
        text = "" if text is None else str(text)
        return text if self._verbatim or "$" not in text else tex.plain(text)

    def _scale(self, name: str, value: str, more: dict[str, Any]) -> None:
        skip_keywords(more, {"base"})  # it changes only the ticks
        if value not in ("linear", "log"):
            raise ValueError(refusal(f"the scale {value!r}"))
        scale = self.panel.axes[name].scale
        scale.stale |= scale.kind != value
        scale.kind = value
        scale.ticks = None

    def _tick(self, name: str, ticks: Any, labels: Any, look: dict[str, Any]) -> None:
        axis = self.panel.axes[name]
        if (turn := look.pop("rotation", None)) is not None:
            axis.rotation = float({"horizontal": 0, "vertical": 90}.get(turn, turn))
        skip_keywords(look, TYPE)
        scale = axis.scale
        if ticks is not None:
            places = self._places(name, ticks).tolist()
            names = dict(enumerate(scale.names))
            words = [names.get(place, "") if names else number_text(place) for place in places]
            scale.include(places)
            scale.ticks = list(zip(places, words, strict=True))
        if labels is not None:
            places = [place for place, _ in scale.ticks or enumerate(scale.names)]
            words = [self.words(word) for word in labels]
            if words and not places:
                raise ValueError(refusal(f"labels for {name} ticks that have not been set"))
            if words and len(words) != len(places):
                raise ValueError(f"there are {len(places)} {name} ticks, but {len(words)} labels")
            scale.ticks = list(zip(places, words, strict=False))

    def _places(self, name: str, values: Any) -> Floats:
        """Return coordinates. Names take the places 0, 1, 2, ... in the order that they come."""
        found = np.array(list(values) if hasattr(values, "mapping") else values, ndmin=1)
        if not found.size or not isinstance(found.flat[0], str):
            return numbers(found if hasattr(values, "mapping") else values)
        known = self.panel.axes[name].scale.names
        words = [self.words(word) for word in found.ravel().tolist()]
        known[:] = dict.fromkeys([*known, *words])
        places = {word: place for place, word in enumerate(known)}
        return np.array([places[word] for word in words], dtype=np.float64).reshape(found.shape)

    def _add(self, kind: str, x: Any, y: Any, style: dict[str, Any], fills: str = "") -> Mark:
        points = {"x": self._places("x", x), "y": self._places("y", y)}
        if points["x"].ndim != 1 or points["x"].shape != points["y"].shape:
            shapes = " and ".join(str(each.shape) for each in points.values())
            raise ValueError(f"x and y must be flat and equally long, not {shapes}")
        label = style.pop("label")
        mark = Mark(kind, points, style, None if label is None else str(label), fills)
        self.panel.marks.append(mark)
        if kind not in ("text", "arrow"):
            self._cover(mark)
        return mark

    def _cover(self, mark: Mark) -> None:
        """Let the limits take in a mark."""
        drawn = np.isfinite(mark.points["x"] + mark.points["y"])
        for name, axis in self.panel.axes.items():
            if name not in mark.fills:
                axis.scale.data.append(mark.points[name][drawn])
                axis.scale.stale = True


def numbers(values: Any) -> Floats:
    """Copy some numbers into an array, with NaN for any that are masked."""
    found = np.array(values, ndmin=1)
    if found.dtype.kind in "mM" or (found.size and hasattr(found.flat[0], "timetuple")):
        raise TypeError(refusal("dates or times"))
    found = found.astype(np.float64)
    return np.where(values.mask, np.nan, found) if hasattr(values, "filled") else found


@dataclass
class _Side:
    """Serves `ax.xaxis`, for the calls that only move its ticks and its label."""

    name: str

    def __getattr__(self, name: str) -> Any:
        if name in (
            "set_ticks_position",
            "set_label_position",
            "tick_top",
            "tick_bottom",
            "tick_left",
        ):
            return skipping(name)
        raise AttributeError(refusal(f"{self.name}.{name}"))


@dataclass
class _Spines:
    """Serves `ax.spines["left"].set_visible(False)`. The page draws no top or right one."""

    panel: Panel
    sides: list[str]

    def __getitem__(self, sides: Any) -> "_Spines":
        return _Spines(self.panel, np.ravel(sides).tolist())

    def __getattr__(self, name: str) -> Any:
        if name in ("set_color", "set_linewidth", "set_position"):
            return skipping(f"spines.{name}")
        raise AttributeError(refusal(f"spines.{name}"))

    def set_visible(self, b: bool) -> None:
        for name, side in (("x", "bottom"), ("y", "left")):
            if side in self.sides:
                self.panel.axes[name].spine = bool(b)
