"""Run notebooks and store their text outputs, for nbval to compare. The build draws the figures.

Usage: python -m drift_and_regret.tools.refresh chapters/NAME.ipynb ...
"""

import sys
from pathlib import Path
from typing import Any

import nbformat
import psutil
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError

_KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    notebook.metadata = nbformat.from_dict({"kernelspec": _KERNEL})
    client = NotebookClient(
        notebook, timeout=600, record_timing=False, store_widget_state=False, coalesce_streams=True
    )
    _time_cells(client)
    client.execute(cwd=str(path.parent))
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            _keep_text(cell)
            _fold_in_jupyterlab(cell)
    nbformat.write(notebook, path)


def _time_cells(client: Any) -> None:
    """Note the processor time of each cell that takes a second or more, so the page can warn."""
    started = 0.0

    def clock() -> float:
        return float(psutil.Process(client.km.provisioner.pid).cpu_times().user)

    def start(**_: object) -> None:
        nonlocal started
        started = clock()

    def stop(cell: Any, **_: object) -> None:
        took = clock() - started
        stored = cell.metadata.pop("seconds", 0)
        seconds = stored if abs(took - stored) < 1 + stored / 3 else round(took)  # for a quiet diff
        cell.metadata.update({"seconds": seconds} if seconds else {})

    client.on_cell_execute = start
    client.on_cell_executed = stop


def _keep_text(cell: Any) -> None:
    for output in cell.outputs:
        if "data" in output:
            output.data = {key: v for key, v in output.data.items() if key.startswith("text/")}
            output.metadata = {}


def _fold_in_jupyterlab(cell: Any) -> None:
    """JupyterLab ignores the tags that fold cells on the site, and has metadata of its own."""
    tags = set(cell.metadata.get("tags", ()))
    cell.metadata.pop("jupyter", None)
    if "solution" in tags:
        cell.metadata.jupyter = {"source_hidden": True, "outputs_hidden": True}
    elif "hide-input" in tags:
        cell.metadata.jupyter = {"source_hidden": True}


if __name__ == "__main__":
    for name in sys.argv[1:]:
        print(f"Running {name}...", flush=True)
        try:
            refresh(Path(name))
        except CellExecutionError as error:
            sys.exit(f"{error}\n{name} is unchanged.")
