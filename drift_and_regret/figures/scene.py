"""Recorded marks, and how they become plain data with limits, ticks and legends."""

import re
from base64 import b64encode
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from drift_and_regret.figures.refusals import refusal
from drift_and_regret.figures.scales import Scale
from drift_and_regret.figures.shading import Shading
from drift_and_regret.figures.style import CYCLE, log_ticks, number_text
from lib.arrays import Floats

Key = dict[str, Any]  # an entry of a legend: its "label", and the "marks" of its sample


@dataclass(eq=False, repr=False)
class Mark:
    """A line, shape, set of dots, arrow, image or text. NaN separates the pieces of one mark.

    Attributes:
        points: The "x" and "y" coordinates.
        fills: The directions, if any, in which 0 and 1 mean the two edges of the panel.
        dots: The markers that go with a line.
        shading: The numbers that give it its colours.
    """

    kind: str
    points: dict[str, Floats]
    style: dict[str, Any]
    label: str | None = None
    fills: str = ""
    dots: "Mark | None" = None
    shading: Shading | None = None

    def __repr__(self) -> str:
        return f"<drawn {self.kind}>"

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(refusal(f"the {name} of what is drawn"))

    def get_color(self) -> Any:
        return self.style["color"]

    def set_label(self, label: str) -> None:
        self.label = label

    def get_bbox_patch(self) -> Any:
        """Return half the width and height of a text's box, at which an arrow can stop."""
        return self.style["box"]["half"]


@dataclass
class Axis:
    """What one direction of a panel does not share with another panel's."""

    scale: Scale = field(default_factory=Scale)
    label: str = ""
    rotation: float = 0  # of the ticks' labels
    grid: bool = False
    spine: bool = True


@dataclass
class Panel:
    """Everything that was drawn on one axes.

    Attributes:
        palette: The colours that "C0", "C1", ... stand for.
        legend: The entries of its own legend, if it asks for one.
        equal: Whether units are made equally long by changing its "box" or its "datalim".
        bar: Its colour bar: a panel of its own, with one image.
    """

    palette: Sequence[str] = CYCLE
    marks: list[Mark] = field(default_factory=list)
    axes: dict[str, Axis] = field(default_factory=lambda: {"x": Axis(), "y": Axis()})
    title: str = ""
    legend: list[Key] | None = None
    equal: str = ""
    framed: bool = True
    bar: "Panel | None" = None

    def key(self, mark: Mark, label: str) -> Key:
        parts = [each for each in (mark, mark.dots) if each]
        return {"label": label, "marks": [_style(each, self.palette, first=True) for each in parts]}


def scene(panels: Sequence[Panel], legend: Sequence[Key]) -> dict[str, Any]:
    """Turn the panels, and the legend that stands over them all, into data that JSON can carry."""
    return {"panels": [_panel(panel) for panel in panels], "legend": list(legend)}


def _panel(panel: Panel) -> dict[str, Any]:
    axes = {name: _axis(panel.axes[name]) for name in "xy"}
    marks = [
        _style(mark, panel.palette) | {name: _coordinates(mark, name, axes[name]) for name in "xy"}
        for mark in sorted(panel.marks, key=lambda mark: mark.style["zorder"])
    ]
    return {
        "title": panel.title,
        "equal": panel.equal,
        "framed": panel.framed,
        "marks": marks,
        "legend": panel.legend or [],
        "bar": panel.bar and _panel(panel.bar),
    } | axes


def _style(mark: Mark, palette: Sequence[str], first: bool = False) -> dict[str, Any]:
    """Where each dot has its own colour or size, a legend shows the `first`."""

    def settled(name: str, value: Any) -> Any:
        if isinstance(value, dict):
            return {inner: settled(inner, each) for inner, each in value.items()}
        if isinstance(value, list) and (first or name == "color"):
            each = [settled(name, one) for one in value[: 1 if first else None]]
            return next(iter(each), None) if first else each
        if name.endswith("color") and value and re.fullmatch(r"C\d+", value):
            return palette[int(value[1:]) % len(palette)]
        return value

    style = {"kind": mark.kind, **mark.style}
    if mark.shading and mark.kind == "dots":
        style["color"] = [f"#{each.tobytes().hex()}" for each in _bytes(mark.shading.colours())]
    elif mark.kind == "image":
        pixels = _bytes(mark.shading.colours() if mark.shading else style["pixels"])
        style |= {"pixels": b64encode(pixels.tobytes()).decode(), "columns": pixels.shape[1]}
    return dict(settled("", style))


def _bytes(fractions: Floats) -> Any:
    return np.round(255 * fractions).astype(np.uint8)


def _axis(axis: Axis) -> dict[str, Any]:
    scale, limits = axis.scale, axis.scale.limits()
    if scale.kind == "log" and min(limits) <= 0:
        raise ValueError(f"a log axis cannot have the limits {list(limits)}")
    ticks = scale.ticks
    if ticks is None and scale.names:
        ticks = list(enumerate(scale.names))
    elif ticks is None and scale.kind == "log":
        ticks = [(value, number_text(value)) for value in log_ticks(*limits)]
    look = {"label": axis.label, "rotation": axis.rotation, "grid": axis.grid, "spine": axis.spine}
    return look | {"scale": scale.kind, "limits": list(limits), "ticks": ticks}


def _coordinates(mark: Mark, name: str, axis: dict[str, Any]) -> list[float | None]:
    values = mark.points[name]
    start, end = axis["limits"]
    logarithmic = axis["scale"] == "log"
    if logarithmic and mark.kind == "image":
        raise ValueError(refusal("an image on a log axis"))
    if name in mark.fills:
        values = start * (end / start) ** values if logarithmic else start + (end - start) * values
    elif logarithmic:  # whatever reaches down to zero plunges off the panel
        beyond = np.nan if mark.kind in ("dots", "text") else min(start, end) * 1e-99
        values = np.where(values <= 0, beyond, values)
    found: list[float | None] = values.tolist()
    for gap in np.flatnonzero(~np.isfinite(values)).tolist():
        found[gap] = None
    return found
