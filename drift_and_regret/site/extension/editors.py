"""What the page needs to let a reader edit and run any code cell."""

import os
import re
from pathlib import Path
from typing import Any, Literal

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from drift_and_regret.cells.notebook import PRELUDE, code_cells
from drift_and_regret.cells.planning import plan
from drift_and_regret.markup import render
from drift_and_regret.site.building import NO_SOLUTIONS_VARIABLE
from drift_and_regret.site.outputs import code, read

MARK = 'class="cell-name"'
_HEADING = re.compile(r"(?m)^(?:#+|:+\{exercise\}) (.*?)(?: \(.*;.*\))?$")


def name_cells(app: Sphinx, doctree: nodes.document) -> None:
    """Mark each code cell with the name under which its edits are kept."""
    source = Path(app.env.doc2path(app.env.docname))
    if source.suffix != ".ipynb":
        return
    shown = [node for node in doctree.findall(nodes.container) if "cell" in node["classes"]]
    notebook = read(source)
    # Solutions are still in place here, in either edition.
    tags = (raw["metadata"].get("tags", ()) for raw in code(notebook))
    both = zip(code_cells(notebook, source.stem), tags, strict=True)
    kept = [cell for cell, its in both if "remove-cell" not in its]
    for node, cell in zip(shown, kept, strict=True):
        if "tag_editable" in node["classes"] and not node["cell_metadata"].get("name"):
            message = "a cell tagged `editable` needs a `name` in its metadata, such as my-cell"
            logging.getLogger(__name__).warning(message, location=node)
        note = {"name": cell.name, "why": node["cell_metadata"].get("desktop_only")}
        node.append(nodes.raw("", render("cell.html", **note), format="html"))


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
    return {"prelude": PRELUDE, "chapters": chapters}


def _cells(path: Path, author: Literal["book", "lecturer"]) -> list[dict[str, Any]]:
    """A cell's `seconds` include those of the cells that must run before it."""
    notebook = read(path)
    cells = [cell._replace(author=author) for cell in code_cells(notebook, path.stem)]
    raws = dict(zip(cells, code(notebook), strict=True))
    titles = _titles(notebook)
    found = []
    for place, cell in enumerate(cells):
        if not (cell.solution and os.environ.get(NO_SOLUTIONS_VARIABLE)):
            steps = [raws[step] for step in plan(cells[: place + 1], [cell]) if step in raws]
            seconds = sum(step["metadata"].get("seconds", 0) for step in steps)
            about = {"id": raws[cell]["id"], "title": titles[place], "seconds": seconds}
            found.append(cell._asdict() | about)
    return found


def _titles(notebook: Any) -> list[str]:
    """Return the heading or exercise that each code cell stands under."""
    headings, found = [""], []
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            found.append(headings[-1])
        else:
            headings += _HEADING.findall("".join(cell["source"]))
    return found
