"""matplotlib's keywords and format strings, checked and put into one spelling."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

from drift_and_regret.figures.colours import colour
from drift_and_regret.figures.refusals import refusal, skip_keywords
from drift_and_regret.figures.style import FONT_SIZE, LINE_WIDTH

LINE = {"linewidth": LINE_WIDTH, "linestyle": "-", "zorder": 2}
TEXT = {"ha": "left", "va": "baseline", "fontsize": FONT_SIZE, "fontweight": "normal", "zorder": 3}
SHAPE = {"edgecolor": None, "facecolor": None, "linewidth": 1.0, "linestyle": "-", "zorder": 1}
_MARKED = LINE | {"marker": None, "markersize": 6, "facecolor": None, "edgecolor": None}
_COSMETIC = {"markeredgewidth", "mew", "capthick", "solid_capstyle", "antialiased", "rasterized"}
_COSMETIC |= {"family", "fontfamily", "fontstyle", "style"}

_SPELLINGS = {
    "color": "c colors",
    "edgecolor": "ec edgecolors mec markeredgecolor",
    "facecolor": "fc facecolors mfc markerfacecolor",
    "fontsize": "size",
    "fontweight": "weight",
    "ha": "horizontalalignment",
    "linestyle": "ls linestyles",
    "linewidth": "lw linewidths",
    "markersize": "ms",
    "va": "verticalalignment",
}
_ALIASES = {alias: name for name, aliases in _SPELLINGS.items() for alias in aliases.split()}
_SIZES = {"x-small": 0.694, "small": 0.833, "medium": 1, "large": 1.2, "x-large": 1.44}
_WORDS: dict[str, dict[Any, Any]] = {
    "linestyle": {"solid": "-", "dashed": "--", "dotted": ":", "dashdot": "-."}
    | dict.fromkeys(("", " ", "None"), "none"),
    "marker": dict.fromkeys(("", "None", "none")) | {"d": "D"},
    "fontsize": {word: FONT_SIZE * factor for word, factor in _SIZES.items()},
}
_ALLOWED = {
    "linestyle": ("-", "--", ":", "-.", "none"),
    "marker": (*"o.sx+^v<>D*", None),
    "ha": ("left", "center", "right"),
    "va": ("top", "center", "bottom", "baseline"),
    "fontweight": ("normal", "bold"),
}
_NUMBERS = ("alpha", "fontsize", "linewidth", "markersize", "rotation", "zorder")


def spelled(given: dict[str, Any]) -> dict[str, Any]:
    """Give each keyword its full name, and drop those that are `None`."""
    return {_ALIASES.get(name, name): value for name, value in given.items() if value is not None}


def styled(
    given: dict[str, Any], defaults: dict[str, Any], colours: Iterator[str] | None = None
) -> dict[str, Any]:
    """Fill in a mark's style. With no colour of its own, it takes the next of `colours`."""
    style = {"color": None, "alpha": 1.0, "label": None} | defaults
    for name, value in spelled(given).items():
        if name not in style:
            skip_keywords({name: value}, _COSMETIC)
            continue
        value = value.item() if isinstance(value, np.generic) else value
        if isinstance(value, str):
            value = _WORDS.get(name, {}).get(value, value)
        unknown = name in _ALLOWED and value not in _ALLOWED[name]
        if unknown or (name in _NUMBERS and not isinstance(value, int | float)):
            raise ValueError(refusal(f"{name}={value!r}"))
        style[name] = colour(value) if name.endswith("color") else value
    if style["color"] is None:
        style["color"] = next(colours) if colours else "C0"
    return style


def line_and_dots(
    given: dict[str, Any], colours: Iterator[str] | None = None
) -> tuple[dict[str, Any], dict[str, Any] | None]:
    """Return the style of a line, and that of its markers if it has any."""
    line = styled(given, _MARKED, colours)
    dots = {name: line.pop(name) for name in ("marker", "facecolor", "edgecolor")}
    dots |= {name: line[name] for name in ("color", "alpha", "zorder")}
    dots |= {"linewidth": 1.0, "sizes": float(line.pop("markersize")) ** 2}
    return line, dots if dots["marker"] else None


def fill_style(
    given: dict[str, Any], defaults: dict[str, Any], colours: Iterator[str]
) -> dict[str, Any]:
    """A filled mark takes the next of `colours` only if nothing else gives its face one."""
    own = spelled(given)
    if "facecolor" in own:
        own.setdefault("color", own["facecolor"])
    return styled(own, defaults, colours)


def formatted(fmt: str) -> dict[str, Any]:
    """Read a format string.

    >>> formatted("r--"), formatted("oC2")
    ({'color': 'r', 'linestyle': '--'}, {'marker': 'o', 'color': 'C2', 'linestyle': 'none'})
    """
    pattern = r"(?P<linestyle>--|-\.|-|:)|(?P<color>C\d|[bgrcmykw])|(?P<marker>[o.sx+^v<>Dd*])"
    parts = list(re.finditer(pattern, fmt))
    found = {str(part.lastgroup): part[0] for part in parts}
    if "".join(found.values()) != fmt:
        try:
            return {"color": colour(fmt)}
        except ValueError:
            raise ValueError(refusal(f"the format string {fmt!r}")) from None
    return found | {"linestyle": found.get("linestyle", "none")} if "marker" in found else found
