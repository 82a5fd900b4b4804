"""A notebook's code cells, and who wrote each."""

from collections.abc import Mapping
from typing import Any, Literal, NamedTuple

PRELUDE = "import matplotlib.pyplot as plt\nimport numpy as np"  # every cell may use these


class Cell(NamedTuple):
    """A code cell. One that a reader has changed is the reader's."""

    name: str
    code: str
    solution: bool = False
    author: Literal["book", "lecturer", "reader"] = "reader"
    imports_of: str = ""  # the name of the cell that this is all that is needed of


def code_cells(notebook: Mapping[str, Any], chapter: str = "") -> list[Cell]:
    """List a notebook's code cells as the book's, each under its `name`, or its chapter and id."""
    return [
        Cell(
            cell.get("metadata", {}).get("name") or f"{chapter}.{cell.get('id', place)}",
            "".join(cell["source"]),
            "solution" in cell.get("metadata", {}).get("tags", ()),
            "book",
        )
        for place, cell in enumerate(notebook["cells"])
        if cell["cell_type"] == "code"
    ]


def written_cells(notebook: Mapping[str, Any]) -> dict[str, Any]:
    """Return the Markdown cells that are for a student's answer, by name."""
    found: dict[str, Any] = {}
    for cell in notebook["cells"]:
        metadata = cell.get("metadata", {})
        nbgrader = metadata.get("nbgrader", {})
        asked = "editable" in metadata.get("tags", ()) or nbgrader.get("solution")
        if cell["cell_type"] == "markdown" and (asked or "drift_and_regret" in metadata):
            name = metadata.get("name") or nbgrader.get("grade_id")
            found[str(name or f"written-{len(found) + 1}")] = cell
    return found
