"""The part of the stand-in for matplotlib's Axes that shows an image, and a colour bar."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.figures.frame import Frame, numbers
from drift_and_regret.figures.keywords import styled
from drift_and_regret.figures.refusals import refusal, skip, skip_keywords
from drift_and_regret.figures.scene import Mark
from drift_and_regret.figures.shading import Shading

_MOST_PIXELS = 4_000_000
_PLACING = {"shrink", "fraction", "pad", "aspect", "orientation", "location", "format"}


class ImageFrame(Frame):
    def imshow(
        self,
        X: ArrayLike,
        cmap: Any = None,
        *,
        aspect: str = "equal",
        interpolation: str | None = None,
        vmin: float | None = None,
        vmax: float | None = None,
        origin: str = "upper",
        extent: Sequence[float] | None = None,
        **style: Any,
    ) -> Mark:
        values = numbers(X)
        if not values.size or not (values.ndim == 2 or values.shape[2:] in ((3,), (4,))):
            raise TypeError(f"an image must have rows and columns, not the shape {values.shape}")
        rows, columns = values.shape[:2]
        if rows * columns > _MOST_PIXELS or origin not in ("upper", "lower"):
            large = f"an image of over {_MOST_PIXELS:,} pixels"
            raise ValueError(refusal(large if origin in ("upper", "lower") else f"{origin=}"))
        if interpolation not in (None, "none", "nearest", "auto"):
            skip("interpolation=")
        down = origin == "upper"
        heights = (rows - 0.5, -0.5) if down else (-0.5, rows - 0.5)
        left, right, bottom, top = (-0.5, columns - 0.5, *heights) if extent is None else extent
        first_to_last = (top, bottom) if down else (bottom, top)
        mark = self._add("image", (left, right), first_to_last, styled(style, {"zorder": 0}))
        if values.ndim == 2:
            mark.shading = Shading(values, cmap, vmin, vmax)
        else:
            whole = np.asarray(X).dtype.kind in "iu"
            parts = np.nan_to_num(values / 255 if whole else values).clip(0, 1)
            mark.style["pixels"] = np.dstack([parts, np.ones((rows, columns))])[..., :4]
        self.set_aspect(aspect)
        for axis, ends in zip(
            self.panel.axes.values(), ((left, right), (bottom, top)), strict=True
        ):
            axis.scale.edges += ends
            if axis.scale.fitting:
                axis.scale.view = (float(ends[0]), float(ends[1]))
                axis.scale.stale = False
        return mark


class Colorbar:
    """A narrow panel beside another, which shows what the colours of a mark stand for."""

    def __init__(
        self, mappable: Mark, ax: object, label: str = "", ticks: Any = None, **look: Any
    ) -> None:
        skip_keywords(look, _PLACING)
        if not (shading := getattr(mappable, "shading", None)):
            raise ValueError(refusal("a colour bar for anything but numbers in imshow or scatter"))
        if not isinstance(ax, Frame) or ax.panel.bar:
            raise ValueError(refusal("a colour bar for several panels, or several for one"))
        shading.open()
        self.ax = ImageFrame()
        levels = np.linspace(0, 1, 256)[:, None]
        self.ax.imshow(levels, shading.cmap, origin="lower", extent=(0, 1, *shading.limits))
        self.set_label(label)
        self.set_ticks(ticks)
        ax.panel.bar = self.ax.panel

    def __repr__(self) -> str:
        return "<drawn colour bar>"

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(refusal(f"colorbar.{name}"))

    def set_label(self, label: str, **look: Any) -> None:
        self.ax.set_ylabel(label, **look)

    def set_ticks(self, ticks: Any, *, labels: Any = None) -> None:
        limits = self.ax.get_ylim()
        self.ax.set_yticks(ticks, labels)
        self.ax.set_ylim(limits)
