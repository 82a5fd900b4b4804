"""Finds the book's notebooks and live figures, so that a new chapter is tested unasked."""

import json
from functools import cache

from drift_and_regret.cells.editing import Editing
from drift_and_regret.cells.notebook import Cell
from drift_and_regret.exercises.starters import editable_cells
from drift_and_regret.figures.browser import Session, live_cells
from drift_and_regret.places import SOURCE

NOTEBOOKS = sorted(path.stem for path in (SOURCE / "chapters").glob("*.ipynb"))
PAGES = sorted([*NOTEBOOKS, *(path.stem for path in (SOURCE / "chapters").glob("*.md"))])


def notebook(chapter):
    return json.loads((SOURCE / "chapters" / f"{chapter}.ipynb").read_text(encoding="utf-8"))


@cache
def session(chapter):
    return Session(live_cells(notebook(chapter)))


def extreme_settings(figure):
    """Each control at each of its extremes, then all at their first, then all at their last."""
    extremes = {name: control.extremes() for name, control in figure.controls.items()}
    alone = [{name: value} for name, values in extremes.items() for value in values]
    together = [{name: values[end] for name, values in extremes.items()} for end in (0, -1)]
    distinct = {repr(figure.settings(v)): figure.settings(v) for v in [*alone, *together]}
    return list(distinct.values())


LIVE_FIGURES = [(chapter, name) for chapter in NOTEBOOKS for name in session(chapter).figures]
LIVE_CHAPTERS = sorted({chapter for chapter, _ in LIVE_FIGURES})
EDITABLE = {
    name: (chapter, source)
    for chapter in NOTEBOOKS
    for name, source in editable_cells(notebook(chapter)).items()
}


def solution(exercise):
    """The source of the solution cell that calls this exercise's check."""
    (source,) = (
        "".join(cell["source"])
        for cell in notebook(EDITABLE[exercise][0])["cells"]
        if "solution" in cell["metadata"].get("tags", ())
        and f'check("{exercise}"' in "".join(cell["source"])
    )
    return source


class Page:
    """The page's Python for editors, on the desktop."""

    def __init__(self):
        self.editing = self._start()

    def _start(self):
        return Editing(lambda news: self.news.append(json.loads(news)))

    def run(self, *cells):
        """Run the last of some cells, or pieces of a reader's code, and return the answer."""
        self.news = []
        cells = [c if isinstance(c, Cell) else Cell(f"cell-{i}", c) for i, c in enumerate(cells)]
        while not json.loads(self.editing.prepare(json.dumps([c._asdict() for c in cells]))):
            self.editing = self._start()
        return json.loads(self.editing.run(json.dumps(cells[-1]._asdict())))

    def told(self, kind):
        return [news[kind] for news in self.news if news.get(kind)]

    @property
    def printed(self):
        return "".join(self.told("printed"))
