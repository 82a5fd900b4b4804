"""Getting an exercise's starter code back, in JupyterLab."""

import json
from collections.abc import Mapping
from typing import Any

from drift_and_regret.figures.hosts import host
from lib import checks


def editable_cells(notebook: Mapping[str, Any]) -> dict[str, str]:
    """Return the source of the cells tagged `editable`, by name."""
    return {
        cell["metadata"]["name"]: "".join(cell["source"])
        for cell in notebook["cells"]
        if "editable" in cell["metadata"].get("tags", ())
    }


def restore(exercise: str) -> None:
    """Put an exercise's starter code in a new cell below this one. Your own code is kept.

    Outside a notebook it prints the code. On the site, press Reset instead.

    Args:
        exercise: The name that the starter code gives to `check`.
    """
    if host() == "browser":
        raise RuntimeError("restore is for notebooks; on this page, press Reset")
    from drift_and_regret.places import SOURCE

    starters: dict[str, str] = {}
    for path in sorted(SOURCE.glob("chapters/[0-9]*.ipynb")):
        starters |= editable_cells(json.loads(path.read_text(encoding="utf-8")))
    if exercise not in starters:
        allowed = ", ".join(starters)
        raise ValueError(f"exercise must be one of {allowed}, not {checks.show(exercise)}")
    if host() == "script":
        print(starters[exercise])
    else:
        from IPython.core.getipython import get_ipython

        shell: Any = get_ipython()
        shell.set_next_input(starters[exercise])
