"""The modules that the page imitates, even where the tests have the real ones."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from types import ModuleType
from typing import Any

from drift_and_regret.cells import magics
from drift_and_regret.figures import interact, patches, pyplot
from drift_and_regret.figures.refusals import refusal

_SHAPES = ("Circle", "Ellipse", "Patch", "Polygon", "Rectangle")


@contextmanager
def stand_ins(main: dict[str, ModuleType], display: Any, get_ipython: Any) -> Iterator[None]:
    shown = _module("IPython.display", magics.refusal, display=display)
    widgets = interact.module(partial(_refuse, "ipywidgets", magics.refusal))
    shapes = {name: getattr(patches, name) for name in _SHAPES}
    parts = {
        "pyplot": pyplot,
        "patches": _module("matplotlib.patches", refusal, **shapes),
        "lines": _module("matplotlib.lines", refusal, Line2D=patches.Line2D),
        "cm": pyplot.cm,
        "style": pyplot.style,
    }
    settings = {"rcParams": pyplot.rcParams, "rc": pyplot.rc}
    ours: dict[str, Any] = main | {f"matplotlib.{name}": part for name, part in parts.items()}
    ours |= {
        "matplotlib": _module("matplotlib", refusal, **parts, **settings),
        "IPython": _module("IPython", magics.refusal, display=shown, get_ipython=get_ipython),
        "IPython.display": shown,
        "ipywidgets": widgets,
        "ipywidgets.widgets": widgets,
    }
    real = {name: sys.modules.pop(name) for name in ours if name in sys.modules}
    sys.modules.update(ours)
    try:
        yield
    finally:
        for name in ours:
            sys.modules.pop(name, None)
        sys.modules.update(real)


def _module(name: str, refusal: Callable[[str], str], **contents: Any) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(contents, __getattr__=partial(_refuse, name, refusal))
    return module


def _refuse(module: str, refusal: Callable[[str], str], name: str) -> None:
    # Python would put its own words in place of an AttributeError's, in `from ... import`.
    kind = AttributeError if name.startswith("_") else ImportError
    raise kind(refusal(f"{module}.{name}"))
