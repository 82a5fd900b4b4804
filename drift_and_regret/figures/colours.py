"""matplotlib's ways of naming a colour, turned into one that a browser knows."""

import re
from contextlib import suppress
from typing import Any

import numpy as np

from drift_and_regret.figures.refusals import refusal
from drift_and_regret.figures.style import INK, PAPER

WEB_NAMES = """
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue
    blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk
    crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki
    darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
    darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue
    dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite
    gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki
    lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
    lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen
    lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen
    magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen
    mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream
    mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum
    powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown
    seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen
    steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
""".split()  # noqa: SIM905
_NAMES = {
    # Black and white follow the theme, or they would vanish on one of its two pages.
    **dict.fromkeys(("k", "black"), INK),
    **dict.fromkeys(("w", "white"), PAPER),
    **{"b": "blue", "g": "green", "r": "red", "c": "#00bfbf", "m": "#bf00bf", "y": "#bfbf00"},
    "tab:blue": "#1f77b4",
    "tab:orange": "#ff7f0e",
    "tab:green": "#2ca02c",
    "tab:red": "#d62728",
    "tab:purple": "#9467bd",
    "tab:brown": "#8c564b",
    "tab:pink": "#e377c2",
    "tab:gray": "#7f7f7f",
    "tab:olive": "#bcbd22",
    "tab:cyan": "#17becf",
    "tab:grey": "#7f7f7f",
}
TABLEAU = tuple(dict.fromkeys(code for name, code in _NAMES.items() if name.startswith("tab:")))


def colour(given: Any) -> str:
    """Read a name, "#rrggbb", a place in the cycle, a level of grey or three fractions.

    >>> [colour(each) for each in ("r", "C1", "0.5", (1, 0, 0))]
    ['red', 'C1', '#808080', '#ff0000']
    """
    if isinstance(given, str):
        name = _NAMES.get(given.lower(), given.lower())
        if name in WEB_NAMES or re.fullmatch("none|#([0-9a-f]{3,4}){1,2}", name):
            return name
        if re.fullmatch(r"C\d+", given):
            return given  # its panel's palette decides
        if re.fullmatch(r"0?\.\d+|[01](\.0*)?", given):
            return colour([float(given)] * 3)
    elif (parts := np.asarray(given)).shape in ((3,), (4,)) and parts.dtype.kind in "iuf":
        with suppress(ValueError):  # a part outside [0, 1]
            return "#" + bytes(round(255 * part) for part in parts.tolist()).hex()
    raise ValueError(refusal(f"the colour {given!r}"))
