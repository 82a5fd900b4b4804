"""Reading students' notebooks: their chapters, whose each cell is, and the files beside them."""

import json
import os
import re
import shutil
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import UnicodeDammit

from drift_and_regret.cells.notebook import PRELUDE, Cell, code_cells, written_cells
from drift_and_regret.marking import sheets
from drift_and_regret.marking.course import Course
from drift_and_regret.places import SOURCE

_LARGEST = 100  # megabytes in one notebook
_ALL_BESIDE = 20  # megabytes; from a fuller folder, only the files that the notebook names
_WORK = "# My work on *Drift and Regret*"
_ORPHANS = "## Cells that this edition does not have"


class Chapter(NamedTuple):
    """Cells that share an interpreter.

    Attributes:
        cells: Each goes by its number among the file's code cells, from 1.
        exercises: For some of those numbers, the exercise whose cell it is.
    """

    cells: list[Cell]
    exercises: dict[str, str]


@dataclass(frozen=True)
class Submission:
    """A notebook's chapters and written answers, or else why it could not be read."""

    file: str
    path: Path
    chapters: list[Chapter] = field(default_factory=list)
    written: dict[str, str] = field(default_factory=dict)
    damage: str = ""

    def own_code(self) -> dict[str, str]:
        """Return, by number, the cells that are not the book's, and the exercises' starters."""
        return {
            cell.name: cell.code
            for chapter in self.chapters
            for cell in chapter.cells
            if cell.author == "reader" or cell.name in chapter.exercises
        }

    def furnish(self, folder: Path) -> None:
        """Copy into a folder the files that the notebook would find beside it in Jupyter."""
        home = self.path.parent
        beside = list(_beside(home))
        if sum(path.stat().st_size for path in beside) > _ALL_BESIDE * 10**6:
            codes = [cell.code for chapter in self.chapters for cell in chapter.cells]
            beside = [home / name for name in sheets.named_files(codes, home)]
        for path in beside:
            (folder / path.relative_to(home)).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, folder / path.relative_to(home))


def _beside(home: Path) -> Iterator[Path]:
    for root, folders, files in os.walk(home):
        if Path(root) != home and any(name.lower().endswith(".ipynb") for name in files):
            folders.clear()  # it is another submission's
            continue
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(root, name) for name in files if not name.lower().endswith(".ipynb"))
        yield from (path for path in paths if path.is_file() and os.access(path, os.R_OK))


def read(name: str, path: Path, course: Course) -> Submission:
    try:
        if not path.is_file() or path.stat().st_size > _LARGEST * 10**6:
            return Submission(name, path, damage=f"It is not a file of at most {_LARGEST} MB.")
        data = path.read_bytes()
        text = UnicodeDammit(data, [json.detect_encoding(data), "cp1252"]).unicode_markup
        notebook = json.loads(text or "")
        chapters = _chapters(notebook, course.checked(), course.solutions)
        texts = {key: "".join(cell["source"]) for key, cell in written_cells(notebook).items()}
        prompts = {key: course.prompts.get(key, "").strip() for key in texts}
        written = {key: it for key, it in texts.items() if it.strip() not in ("", prompts[key])}
        return Submission(name, path, chapters, written)
    except OSError as error:
        damage = f"The file could not be read: {error.strerror}."
    except (ValueError, RecursionError) as error:
        damage = f"The notebook is damaged: it is not JSON ({error})."
    except (LookupError, TypeError, AttributeError):
        damage = "The notebook is damaged: it has no proper list of cells."
    return Submission(name, path, damage=damage)


def _chapters(notebook: Any, exercises: Collection[str], solutions: set[str]) -> list[Chapter]:
    texts = ["".join(cell.get("source", "")).replace("\r\n", "\n") for cell in notebook["cells"]]
    ours = notebook.get("metadata", {}).get("drift_and_regret")
    work = "sheet" not in ours if ours else any(text.startswith(_WORK) for text in texts)
    given = iter(code_cells(notebook))
    untagged = _untagged_solutions(texts)
    opening = Chapter([], {})
    found = [opening]
    number = 0
    for place, (raw, code) in enumerate(zip(notebook["cells"], texts, strict=True)):
        if raw["cell_type"] != "code":
            if (
                work
                and code.strip() in (*_book(), _ORPHANS)
                and not raw.get("metadata", {}).get("name")
            ):
                found.append(Chapter(list(opening.cells), dict(opening.exercises)))
            continue
        cell = next(given)
        number = number + 1
        if code == PRELUDE:  # the marker does the same for every chapter
            continue
        name = str(cell.name)
        solution = (cell.solution or place in untagged) and name not in exercises
        books = _by_code().get(code)
        if solution:
            unchanged = bool(books) or code in solutions
        else:
            unchanged = bool(books and not books.solution)
        if unchanged and books and not work:  # a starter, even if it has lost its name
            name = books.name
        found[-1].cells.append(Cell(str(number), code, solution, "book" if unchanged else "reader"))
        if name in exercises:
            found[-1].exercises[str(number)] = name
    return found[1:] or found


def _untagged_solutions(texts: list[str]) -> set[int]:
    """Find the book's solutions in a whole chapter, even if an editor has dropped their tags."""
    last = {text: place for place, text in enumerate(texts)}
    found: set[int] = set()
    for cells in _book().values():
        solutions = [cell.code for cell in cells if cell.solution]
        others = [cell.code in last for cell in cells if not cell.solution]
        if sum(others) > len(others) / 2 and all(code in last for code in solutions):
            found |= {last[code] for code in solutions}
    return found


@cache
def _book() -> dict[str, list[Cell]]:
    """Return each chapter's cells, under the heading that a file of work gives it."""
    found = {}
    for path in sorted(SOURCE.glob("chapters/*.ipynb")):
        notebook = json.loads(path.read_bytes())
        (title, *_) = re.findall(r"(?m)^# .*", "".join(notebook["cells"][0]["source"]))
        found[f"#{title}"] = code_cells(notebook, path.stem)
    return found


@cache
def _by_code() -> dict[str, Cell]:
    return {cell.code: cell for cells in _book().values() for cell in cells}
