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
