"""Running the notebooks for a build, several at once, and keeping what they show."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from multiprocessing.pool import AsyncResult, ThreadPool
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from drift_and_regret.figures.hosts import BUILD_VARIABLE
from drift_and_regret.places import BookError, digest, drafted, library_files, workshop
from drift_and_regret.site import draft

STORE_VARIABLE = "DRIFT_AND_REGRET_OUTPUTS"  # a folder to use in place of the book's own
NUMBER = "drift_and_regret_cell"  # in a cell's metadata: its place in the author's notebook

Outputs = list[list[dict[str, Any]]]  # for each code cell


def start(paths: Sequence[Path], say: Callable[[str], None]) -> dict[Path, AsyncResult[None]]:
    """Begin to run the notebooks that have changed, one to a core and the slowest first."""
    waiting = [path for path in paths if is_draft(path)]
    waiting.sort(key=lambda path: -sum(c["metadata"].get("seconds", 0) for c in code(read(path))))
    if waiting:  # or each kernel would scan the fonts, and say so on its standard error
        import_module("matplotlib.font_manager")

    def run_and_keep(path: Path) -> None:
        say(f"running {path.stem} ({waiting.index(path) + 1} of {len(waiting)})")
        shown = run(numbered(read(path)), path.name, path.parent)
        if errors := [each for cell in shown for each in cell if each.get("name") == "stderr"]:
            raise BookError(f"{path.name} wrote to its standard error: {errors[0]['text']}")
        keep(path, shown)

    pool = ThreadPool()  # its threads, and so their kernels, end with this process
    jobs = {path: pool.apply_async(run_and_keep, [path]) for path in waiting}
    pool.close()
    return jobs


def kept(path: Path) -> Outputs | None:
    """Return the outputs of a notebook's code as it stands, if it has been run."""
    file = _file(path)
    return list(read(file)) if file.is_file() else None


def is_draft(page: Path) -> bool:
    return page.suffix == ".ipynb" and not _file(page).is_file()


def with_outputs(path: Path) -> dict[str, Any]:
    """Return a notebook with the outputs of its run, or with a draft of them."""
    notebook = read(path)
    for cell, outputs in zip(
        code(notebook), kept(path) or draft.outputs(code(notebook)), strict=True
    ):
        cell["outputs"] = outputs
    return dict(notebook)


def read(path: Path) -> Any:
    return json.loads(path.read_text(encoding="utf-8"))


def code(notebook: Any) -> list[Any]:
    return [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]


def numbered(notebook: Any) -> Any:
    """Note each cell's place, so that a message can still give it once others have gone."""
    for place, cell in enumerate(notebook["cells"], start=1):
        cell["metadata"][NUMBER] = place
    return notebook


def describe(cell: Any) -> str:
    opening = "".join(cell["source"]).strip().partition("\n")[0]
    words = opening if len(opening) <= 40 else f"{opening[:39]}…"
    return f"cell {cell['metadata'].get(NUMBER, 0)} ({words})"


def live_figures(cell: Any) -> dict[str, str]:
    """Return the markup of each live figure among a cell's outputs, by name."""
    markups = ("".join(each.get("data", {}).get("text/html", "")) for each in cell["outputs"])
    matches = (re.search(r'live-figure"[^>]* data-name="([^"]+)"', each) for each in markups)
    return {match[1]: match.string for match in matches if match}


def makes_live_figure(cell: Any) -> bool:
    return bool(live_figures(cell))


def run(notebook: Any, name: str, folder: Path, first: str = "") -> Outputs:
    """Run a numbered notebook in a folder, after the code `first`."""
    import nbformat
    from nbclient import NotebookClient
    from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError

    sources = [first, *("".join(cell["source"]) for cell in code(notebook))]
    cells = list(map(nbformat.v4.new_code_cell, sources))
    for cell, given in zip(cells[1:], code(notebook), strict=True):
        cell.metadata.tags = given["metadata"].get("tags", [])  # one may allow it to raise
    started: list[int] = []
    client = NotebookClient(
        nbformat.v4.new_notebook(cells=cells),
        timeout=600,
        kernel_name="python3",
        on_cell_execute=lambda cell, cell_index: started.append(cell_index),
    )
    environment = os.environ | {BUILD_VARIABLE: "1", "OPENBLAS_NUM_THREADS": "1"}
    try:
        client.execute(cwd=str(folder), env=environment, stdout=DEVNULL, stderr=DEVNULL)
    except (CellExecutionError, CellTimeoutError, DeadKernelError) as error:
        cause = "took over 600 s" if isinstance(error, CellTimeoutError) else "ended its kernel"
        if isinstance(error, CellExecutionError):
            cause = f"raised {error.ename}: {error.evalue.rstrip('.')}"
        raise BookError(
            f"In {name}, {describe(code(notebook)[started[-1] - 1])} {cause}."
        ) from None
    # A page has no kernel behind it for a widget, such as a progress bar.
    return [
        [it for it in cell.outputs if "widget" not in str([*it.get("data", ())])]
        for cell in cells[1:]
    ]


def keep(path: Path, outputs: Outputs, store: Path | None = None) -> None:
    file = _file(path, store)
    file.parent.mkdir(parents=True, exist_ok=True)
    for older in file.parent.glob("*.json"):
        older.unlink()
    with drafted(file) as draft:
        draft.write_text(json.dumps(outputs), encoding="utf-8")


def _file(path: Path, store: Path | None = None) -> Path:
    sources = ["".join(cell["source"]) for cell in code(read(path))]
    state = hashlib.sha256(json.dumps([_library(), *sources]).encode()).hexdigest()[:16]
    store = store or Path(os.environ.get(STORE_VARIABLE) or workshop() / "outputs")
    return store / path.stem / f"{state}.json"


@cache
def _library() -> str:
    return digest(library_files())
