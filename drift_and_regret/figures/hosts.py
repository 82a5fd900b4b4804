"""The two decorators, and the choice of who shows what they make."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypeAlias

from drift_and_regret.figures.controls import Control
from drift_and_regret.figures.figure import Figure
from drift_and_regret.figures.style import Layout
from lib import checks

BUILD_VARIABLE = "DRIFT_AND_REGRET_BUILD"  # the Sphinx extension sets it for its kernels

Decorator: TypeAlias = Callable[[Callable[..., str | None]], Figure]

_audience: list[Callable[[object], None]] = []


def explore(layout: Layout | None = None, /, **controls: Control) -> Decorator:
    """Make a live figure from a pure function of its controls, and show it.

    >>> from drift_and_regret.figures import Slider
    >>> @explore(slope=Slider(0, 5, 2))
    ... def line(ax, slope):
    ...     '''A steeper line climbs further. Alt: A straight line from the origin.'''
    ...     ax.plot([0, 1], [0, slope])
    ...     return f"It climbs by {slope}."
    >>> line.scene({"slope": 3})["readout"]
    'It climbs by 3.'
    """
    if not controls:
        raise TypeError("explore needs at least one control; use @still() for a fixed figure")
    return _decorator(layout, controls)


def still(layout: Layout | None = None, /) -> Decorator:
    """Make a figure with no controls, and show it.

    The build calls the function twice, for wide and narrow screens, so do slow work before it.
    """
    return _decorator(layout, {})


def host() -> Literal["browser", "build", "notebook", "script"]:
    """Say where this code is running."""
    if _audience or sys.platform == "emscripten":
        return "browser"
    shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if not hasattr(shell, "kernel"):
        return "script"
    return "build" if os.environ.get(BUILD_VARIABLE) else "notebook"


@contextmanager
def showing(receive: Callable[[object], None]) -> Iterator[None]:
    """Act as the page: hand each figure, verdict and report of progress to `receive`."""
    _audience.append(receive)
    try:
        yield
    finally:
        _audience.pop()


def tell_page(thing: object) -> None:
    for receive in _audience[-1:]:
        receive(thing)


def _decorator(layout: Layout | None, controls: dict[str, Control]) -> Decorator:
    if not isinstance(layout, Layout | None):
        raise TypeError(
            f"layout must be a Layout, not {checks.show(layout)}; "
            "the decorator needs its brackets, as in @still()"
        )

    def decorate(function: Callable[..., str | None]) -> Figure:
        figure = Figure(function, layout or Layout(), controls)
        _show(figure)
        return figure

    return decorate


def _show(figure: Figure) -> None:
    if host() == "browser":
        tell_page(figure)
    elif host() == "build":
        from drift_and_regret.figures import building

        building.show(figure)
    elif host() == "notebook":
        from drift_and_regret.figures import notebook

        notebook.show(figure)
