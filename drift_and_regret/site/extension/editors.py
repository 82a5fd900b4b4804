"""What the page needs to let a reader edit and run any code cell, and answer in words."""

import json
import os
import re
from pathlib import Path
from typing import Any, Literal

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx_exercise.nodes import exercise_enumerable_node

from drift_and_regret.cells.notebook import PRELUDE, code_cells, written_cells
from drift_and_regret.cells.planning import plan
from drift_and_regret.markup import render
from drift_and_regret.site.building import ABOUT_SHEET, NO_SOLUTIONS_VARIABLE
from drift_and_regret.site.exercises import written_exercises
from drift_and_regret.site.outputs import code, read

MARKS = ('class="cell-name"', 'class="written"')
_HEADING = re.compile(r"(?m)^(?:#+|:+\{exercise\}) (.*?)(?: \(.*;.*\))?$")


def name_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Mark each code cell with the name under which its edits are kept."""
    source = Path(app.env.doc2path(app.env.docname))
    if source.suffix != ".ipynb":
        return
    shown = [node for node in doctree.findall(nodes.container) if "cell" in node["classes"]]
    notebook = read(source)
    # Solutions are still in place here, in either edition.
    tags = ({*raw["metadata"].get("tags", ())} for raw in code(notebook))
    both = zip(code_cells(notebook, source.stem), tags, strict=True)
    halves = {"remove-input", "remove-output"}
    kept = [cell for cell, its in both if not ("remove-cell" in its or halves <= its)]
    for node, cell in zip(shown, kept, strict=True):
        if "tag_editable" in node["classes"] and not node["cell_metadata"].get("name"):
            message = "a cell tagged `editable` needs a `name` in its metadata, such as my-cell"
            logging.getLogger(__name__).warning(message, location=node)
        note = {"name": cell.name, "why": node["cell_metadata"].get("desktop_only")}
        node.append(nodes.raw("", render("cell.html", **note), format="html"))


def offer_writing(app: Sphinx, doctree: nodes.document) -> None:
    """Give each of the book's exercises a place for a written answer."""
    if app.config.sheet_files is None:
        for exercise in doctree.findall(exercise_enumerable_node):
            place = render("written.html", name=exercise["label"])
            exercise.append(nodes.raw("", place, format="html"))


def offer_lecturers_writing(app: Sphinx, page: str, source: list[str]) -> None:
    """Do the same for each of a lecturer's cells for an answer, after any words that it has."""
    if app.config.sheet_files is not None:
        notebook = json.loads(source[0])
        for name, cell in written_cells(notebook).items():
            place = render("written.html", name=name)
            cell["source"] = f'<div class="written-start">\n\n{_start(cell)}\n\n</div>\n{place}'
        source[0] = json.dumps(notebook)


def _start(cell: Any) -> str:
    text = "".join(cell["source"])
    return "" if text.strip() == "YOUR ANSWER HERE" else text  # which is nbgrader's


def about_sheet(app: Sphinx) -> Any:
    return None if app.config.sheet_files is None else read(Path(app.srcdir, ABOUT_SHEET))


def catalogue(app: Sphinx) -> dict[str, Any]:
    """Describe every cell of the book. A page fetches this only when its reader edits one."""
    pages = (page for page in app.env.collect_relations() if page in app.env.found_docs)
    sources = {page: Path(app.env.doc2path(page)) for page in pages}
    author: Any = "book" if app.config.sheet_files is None else "lecturer"
    chapters = [
        {"name": path.stem, "title": app.env.titles[page].astext(), "cells": _cells(path, author)}
        for page, path in sources.items()
        if path.suffix == ".ipynb"
    ]
    sheet = about_sheet(app)
    given_back = sheet and {"file": sheet["file"], "notebook": sheet["notebook"]}
    return {"prelude": PRELUDE, "chapters": chapters, "givenBack": given_back}


def _cells(path: Path, author: Literal["book", "lecturer"]) -> list[dict[str, Any]]:
    """List a page's code cells and written answers, in order.

    A cell's `seconds` include those of the cells that must run before it.
    """
    notebook = read(path)
    cells = [cell._replace(author=author) for cell in code_cells(notebook, path.stem)]
    raws = dict(zip(cells, code(notebook), strict=True))
    coming = iter(enumerate(cells))
    exercises = list(written_exercises(notebook)) if author == "book" else []
    answers = {cell["id"]: name for name, cell in written_cells(notebook).items()}
    found: list[dict[str, Any]] = []
    title = ""
    for place, raw in enumerate(notebook["cells"]):
        about = {"id": raw["id"], "title": title}
        if raw["cell_type"] == "code":
            i, cell = next(coming)
            steps = [raws[step] for step in plan(cells[: i + 1], [cell]) if step in raws]
            seconds = sum(step["metadata"].get("seconds", 0) for step in steps)
            if not (cell.solution and os.environ.get(NO_SOLUTIONS_VARIABLE)):
                found.append(cell._asdict() | about | {"seconds": seconds})
        elif raw["id"] in answers:
            found.append(about | {"name": answers[raw["id"]], "code": _start(raw), "written": True})
        else:
            title = [title, *_HEADING.findall("".join(raw["source"]))][-1]
            here = [each for each in exercises if each.place == place]
            blank = about | {"code": "", "written": True}
            found += [blank | {"name": each.name, "title": each.title} for each in here]
    return found
