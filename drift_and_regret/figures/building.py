"""The build host: a figure's HTML, complete before any script runs."""

from IPython.display import display

from drift_and_regret.figures import drawing
from drift_and_regret.figures.figure import Figure
from drift_and_regret.figures.html import markup


def show(figure: Figure) -> None:
    display({"text/html": html(figure), "text/plain": figure.alt}, raw=True)


def html(figure: Figure) -> str:
    """Return the markup, with a still for each width of screen."""
    wide, readout = drawing.svg(figure, narrow=False)
    return markup(figure, figure.name, readout, wide, drawing.svg(figure, narrow=True)[0])
