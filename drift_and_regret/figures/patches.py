"""Stand-ins for matplotlib's simple patches, and for the samples of a legend made by hand."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.figures.frame import numbers
from drift_and_regret.figures.keywords import SHAPE, line_and_dots, spelled, styled
from drift_and_regret.figures.scene import Mark
from drift_and_regret.figures.style import INK

_ROUND = np.linspace(0, 2 * np.pi, 120, endpoint=False)


def Polygon(xy: ArrayLike, *, fill: bool = True, **style: Any) -> Mark:
    own = spelled(style)
    if not fill:
        own |= {"facecolor": "none", "edgecolor": own.get("color", own.get("edgecolor", INK))}
    elif "color" in own:  # it overrules the other two
        own |= {"facecolor": own["color"], "edgecolor": own["color"]}
    found = styled(own, SHAPE)
    label = found.pop("label")
    return Mark("shape", dict(zip("xy", numbers(xy).reshape(-1, 2).T, strict=True)), found, label)


def Rectangle(
    xy: ArrayLike, width: float, height: float, *, angle: float = 0, **style: Any
) -> Mark:
    return Polygon(_placed([0, width, width, 0], [0, 0, height, height], angle, xy), **style)


def Ellipse(xy: ArrayLike, width: float, height: float, *, angle: float = 0, **style: Any) -> Mark:
    outline = width / 2 * np.cos(_ROUND), height / 2 * np.sin(_ROUND)
    return Polygon(_placed(*outline, angle, xy), **style)


def Circle(xy: ArrayLike, radius: float = 5, **style: Any) -> Mark:
    return Ellipse(xy, 2 * radius, 2 * radius, **style)


def Patch(**style: Any) -> Mark:
    return Polygon([], **style)


def Line2D(xdata: ArrayLike, ydata: ArrayLike, **style: Any) -> Mark:
    line, dots = line_and_dots(style)
    points = {"x": numbers(xdata), "y": numbers(ydata)}
    label = line.pop("label")
    return Mark("line", points, line, label, dots=Mark("dots", points, dots) if dots else None)


def _placed(xs: ArrayLike, ys: ArrayLike, degrees: float, origin: ArrayLike) -> Any:
    turned = (numbers(xs) + 1j * numbers(ys)) * np.exp(1j * np.radians(degrees))
    return np.column_stack([turned.real, turned.imag]) + numbers(origin)
