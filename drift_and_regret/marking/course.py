"""What is to be marked: the book's exercises, and the lecturer's own."""

import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from drift_and_regret.cells.notebook import code_cells, written_cells
from drift_and_regret.exercises import suites
from drift_and_regret.marking import sheets
from drift_and_regret.places import SOURCE, BookError
from drift_and_regret.site.exercises import written_exercises


@dataclass
class Course:
    """The exercises that can be asked for.

    Attributes:
        own: The file that holds each of the lecturer's checks.
        prompts: What each of the lecturer's written answers says before a student has written.
        points: What each of the lecturer's exercises is worth, if they have said.
        solutions: The code of the lecturer's own.
    """

    own: dict[str, str] = field(default_factory=dict)
    prompts: dict[str, str] = field(default_factory=dict)
    points: dict[str, float] = field(default_factory=dict)
    solutions: set[str] = field(default_factory=set)

    def add(self, path: Path) -> None:
        """Take in a lecturer's notebook, or a module with one check."""
        names = [path.stem.replace("_", "-")]
        if path.suffix == ".ipynb":
            notebook = sheets.read(path)
            cells = {cell["metadata"]["name"]: cell for cell in sheets.exercises(notebook)}
            names = list(cells)
            written = written_cells(notebook)
            if not names and not written:
                raise BookError(f"{path} has no exercise: no cell has a line check(SUITE, NAME).")
            self.prompts |= {name: "".join(cell["source"]) for name, cell in written.items()}
            self.points |= {name: _points(name, cell) for name, cell in cells.items()}
            self.solutions |= {cell.code for cell in code_cells(notebook) if cell.solution}
        for name in names:
            if name in self.own:
                raise BookError(f"Both {self.own[name]} and {path} have a check named {name}.")
            self.own[name] = str(path.resolve())

    def checked(self) -> list[str]:
        return sorted({*suites.names(), *self.own})

    def written(self) -> list[str]:
        """List the written answers: the lecturer's, and then the book's, each in their order."""
        chapters = sorted(SOURCE.glob("chapters/*.ipynb"))
        books = (each.name for path in chapters for each in written_exercises(sheets.load(path)))
        return [*self.prompts, *books]


def _points(name: str, cell: Any) -> float:
    metadata = cell["metadata"]
    points = metadata.get("points", metadata.get("nbgrader", {}).get("points", 1))
    if type(points) not in (int, float) or not 0 <= points < math.inf:
        raise BookError(f"The points of {name} must be a number, 0 or more, not {points!r}.")
    return float(points)
