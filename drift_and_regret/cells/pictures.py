"""The figures that a cell makes, as the page's script wants them."""

from collections.abc import Iterator
from itertools import groupby
from typing import Any

from drift_and_regret.figures.figure import Figure
from drift_and_regret.figures.html import markup
from drift_and_regret.figures.pyplot import Canvas
from drift_and_regret.figures.scene import scene
from drift_and_regret.figures.style import WIDE, Layout


def pictures(shown: Figure | Canvas, key: str) -> Iterator[dict[str, Any]]:
    """Yield the "html" of each, with the "scene" of a still or the "key" of a live figure."""
    if isinstance(shown, Canvas):
        yield from _rows(shown, key)
    elif shown.controls:
        yield {"html": markup(shown, key), "key": key, "name": shown.name}
    else:
        drawn = shown.scene({})
        yield {"html": markup(shown, key, drawn["readout"]), "scene": drawn}


def _rows(canvas: Canvas, key: str) -> Iterator[dict[str, Any]]:
    """Each row of pyplot's grid becomes a figure."""
    rows = [list(row) for _, row in groupby(sorted(canvas.panels), key=lambda place: place[0])]
    for row in rows:
        panels = [canvas.panels[place].panel for place in row]
        width, height = canvas.figsize or (WIDE, 320 * len(rows))
        layout = Layout(min(max(round(WIDE * height / width / len(rows)), 160), 720))
        figure = Figure(lambda ax: None, layout, {})
        figure.panels = len(row)
        figure.caption = canvas.title if row is rows[-1] else ""
        titles = "; ".join(panel.title or panel.axes["y"].label for panel in panels)
        figure.alt = f"A plot that your code drew. {titles}".strip()
        yield {
            "html": markup(figure, key),
            "scene": scene(panels, canvas.keys if row is rows[0] else []),
        }
