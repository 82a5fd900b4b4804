"""What must not leave a lecturer's notebook."""

import copy
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from drift_and_regret.cells.notebook import Cell
from drift_and_regret.cells.planning import plan
from drift_and_regret.marking.sheets import tags
from drift_and_regret.places import BookError
from drift_and_regret.site.outputs import NUMBER, describe, makes_live_figure

_OTTER = re.compile(
    r"(?m)^#+ *(BEGIN (QUESTION|TESTS|PROMPT)|ASSIGNMENT CONFIG)\b|^BEGIN (QUESTION|ASSIGNMENT)"
    r"|^## Hidden Test ##|\S.*# SOLUTION( NO PROMPT)? *$|^\*\*SOLUTION:?\*\*"
)
_NBGRADER = re.compile(
    r"(?im)^\W*(BEGIN|END) (SOLUTION|HIDDEN TESTS|MARK SCHEME)\b|^\W*#+ (HASHED )?AUTOTEST "
)
_STUBS = ("YOUR CODE HERE", "YOUR ANSWER HERE", "NotImplementedError")


def refuse_masters(notebook: Any, path: Path) -> None:
    """Refuse the instructor's version of an assignment for nbgrader or Otter."""
    tools = {
        "Otter": (lambda cell: _OTTER.search("".join(cell["source"])), f"otter assign {path} dist"),
        "nbgrader": (_holds_an_answer, "nbgrader generate_assignment ASSIGNMENT"),
    }
    for tool, (is_marked, command) in tools.items():
        if cell := next(filter(is_marked, notebook["cells"]), None):
            raise BookError(
                f"{path} is {tool}'s version for instructors: {describe(cell)} is marked "
                "as holding solutions, hidden tests or a mark scheme. "
                f"Run `{command}`, and publish the students' version that it makes."
            )


def _holds_an_answer(cell: Any) -> bool:
    """An answer's cell needs no markers, but the students' version has a checksum or a stub."""
    source = "".join(cell["source"])
    about = cell["metadata"].get("nbgrader", {})
    emptied = "checksum" in about or not source.strip() or any(stub in source for stub in _STUBS)
    return bool(_NBGRADER.search(source) or (about.get("solution") and not emptied))


def published(ran: Any, say: Callable[[str], None]) -> Any:
    """Return a notebook that has been run, without the cells, code and outputs that it removes."""
    notebook = copy.deepcopy(ran)
    needed = _needed(notebook)
    kept = []
    for cell in notebook["cells"]:
        removed = tags(cell) & {"remove-cell", "remove-input"}
        if cell["cell_type"] == "code":
            _strip_outputs(cell)
        if removed and cell["id"] in needed:
            whole = needed[cell["id"]] == "".join(cell["source"])
            what = "its code is" if whole else "its imports are"
            say(f"The page needs {describe(cell)}, so {what} going out, though removed.")
        if removed:
            cell["source"] = needed.get(cell["id"], "")
            cell["metadata"] = {"tags": sorted(tags(cell)), NUMBER: cell["metadata"][NUMBER]}
        if not removed or cell["source"] or cell.get("outputs"):
            kept.append(cell)
    return notebook | {"cells": kept}


def _strip_outputs(cell: Any) -> None:
    if tags(cell) & {"remove-cell", "remove-output"}:
        cell["outputs"] = []
    cell["outputs"] = [it for it in cell["outputs"] if f"remove-{it.get('name')}" not in tags(cell)]


def _needed(notebook: Any) -> dict[str, str]:
    """Return, by id, the code without which a cell or a live figure on the page cannot run."""
    raws = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    cells = [Cell(raw["id"], "".join(raw["source"]), author="book") for raw in raws]
    shown = [
        cell
        for cell, raw in zip(cells, raws, strict=True)
        if "remove-cell" not in tags(raw)
        and ("remove-input" not in tags(raw) or makes_live_figure(raw))
    ]
    return {step.name or step.imports_of: step.code for step in plan(cells, shown)}
