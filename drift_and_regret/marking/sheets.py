"""A lecturer's own notebook: its exercises, and the files that go with it."""

import ast
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from drift_and_regret.cells.notebook import code_cells, written_cells
from drift_and_regret.cells.syntax import statements
from drift_and_regret.places import BookError

_LARGEST = 100  # megabytes
_SPELLINGS = {"solutions": "solution"}
_TAGS = ("solution", "editable", "remove-cell", "remove-input", "remove-output", "hide-input")


def load(path: Path) -> Any:
    """Read a notebook without its outputs, with an id for each cell, and tags as we spell them."""
    import nbformat

    if path.stat().st_size > _LARGEST * 10**6:
        raise BookError(f"{path} is larger than the limit of {_LARGEST} MB.")
    try:
        notebook = json.loads(path.read_bytes()) | {"nbformat_minor": 5}
        notebook.setdefault("metadata", {}).pop("widgets", None)  # it holds outputs too
        ids = [cell.get("id") for cell in notebook["cells"]]
        for place, cell in enumerate(notebook["cells"]):
            if not cell.get("id") or ids.index(cell["id"]) < place:
                cell["id"] = f"cell-{place}"  # the same in each build, to keep readers' edits
            if given := cell.setdefault("metadata", {}).get("tags"):
                cell["metadata"]["tags"] = list(dict.fromkeys(map(_tag, given)))
            if cell["cell_type"] == "code":
                cell |= {"outputs": [], "execution_count": None}
        nbformat.validate(notebook)
    except (ValueError, LookupError, TypeError, AttributeError, nbformat.ValidationError) as error:
        reason = str(error).partition("\n")[0]
        raise BookError(f"{path} is not a Jupyter notebook, or is damaged ({reason}).") from None
    return notebook


def _tag(given: str) -> str:
    plain = re.sub(r"[ _]", "-", given.strip().lower())
    plain = _SPELLINGS.get(plain, plain)
    return plain if plain in _TAGS else given


def tags(cell: Any) -> set[str]:
    return set(cell["metadata"].get("tags", ()))


def read(path: Path) -> Any:
    """Load a notebook, and name each exercise. A cell that checks an answer becomes a starter."""
    notebook = load(path)
    for name, cell in written_cells(notebook).items():
        cell["metadata"]["name"] = name
    taken = [cell.name for cell in code_cells(notebook)]
    taken += written_cells(notebook)
    if twice := [name for name in taken if taken.count(name) > 1]:
        raise BookError(f"Two cells of {path} are both named {twice[0]!r}; give each its own name.")
    for cell in exercises(notebook):
        metadata = cell["metadata"]
        suite, answer = checked("".join(cell["source"]))
        metadata["tags"] = sorted({*metadata.get("tags", ()), "editable", "remove-output"})
        word = str(suite.value) if isinstance(suite, ast.Constant) else answer.lower()
        word = re.sub(r"[\W_]+", "-", word, flags=re.ASCII).strip("-") or "answer"
        choices = (f"{word}-{n}" if n > 1 else word for n in count(1))
        taken.append(metadata.setdefault("name", next(c for c in choices if c not in taken)))
    return notebook


def exercises(notebook: Any) -> list[Any]:
    """List the cells that call `check`, other than solutions and those that are removed."""
    cells = (cell for cell in notebook["cells"] if cell["cell_type"] == "code")
    starters = (cell for cell in cells if not tags(cell) & {"solution", "remove-cell"})
    return [cell for cell in starters if _checks("".join(cell["source"]))]


def checked(code: str) -> tuple[ast.expr, str]:
    """Return the suite that a starter gives to `check`, and the name of its answer."""
    match _checks(code):
        case [ast.Call(args=[suite, ast.Name(answer)])]:
            return suite, answer
    calls = " and ".join(map(ast.unparse, _checks(code)))
    raise BookError(f"To be marked, a cell must have one line check(SUITE, NAME), not {calls}.")


def _checks(code: str) -> list[ast.Call]:
    """List the statements that are only `check(...)` or `assert check(...)`."""
    found = []
    for statement in statements(code):
        match statement:
            case ast.Expr(call) | ast.Assert(call) if ast.unparse(call).startswith("check("):
                found.append(call)
    return [call for call in found if isinstance(call, ast.Call)]


def carry(notebook: Any, folder: Path, target: Path) -> list[str]:
    """Copy and list the files under a folder that the notebook, or its modules, import or name."""
    text = "\n".join("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] != "code")
    linked = re.findall(r"""(?:\]\(<|src=["'])([^>"']+)|\]\(([^)\s]+)""", text)
    codes = [cell.code for cell in code_cells(notebook)]
    found = named_files(codes, folder, [unquote(enclosed or bare) for enclosed, bare in linked])
    for name in found:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(folder / name, target / name)
    return found


def named_files(codes: Iterable[str], folder: Path, linked: Iterable[str] = ()) -> list[str]:
    waiting = [*linked, *(name for code in codes for name in _named(code))]
    found: set[str] = set()
    for name in waiting:
        with suppress(OSError, ValueError):  # most strings could not even be a file's name
            path = folder / name
            inside = not Path(name).is_absolute() and ".." not in Path(name).parts
            if inside and name not in found and path.suffix != ".ipynb" and path.is_file():
                found.add(name)
                waiting += _named(path.read_text("utf-8-sig")) if path.suffix == ".py" else ()
    return sorted({Path(name).as_posix() for name in found})


def _named(code: str) -> Iterator[str]:
    for node in ast.walk(ast.Module(statements(code), [])):
        match node:
            case ast.Constant(str(text)):
                yield text
            case ast.ImportFrom(str(module)) | ast.alias(module):
                yield module.replace(".", "/") + ".py"
