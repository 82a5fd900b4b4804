"""Making a lecturer's notebook into a book of one page, for the book's own build."""

import ast
import json
import re
import shlex
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import yaml

from drift_and_regret.cells.notebook import Cell, code_cells
from drift_and_regret.cells.planning import plan
from drift_and_regret.cells.syntax import statements
from drift_and_regret.marking import sheets
from drift_and_regret.places import SOURCE, BookError
from drift_and_regret.site import building, outputs
from drift_and_regret.site.solutions import has_solutions, strip_notebook

_TAKEN = ("index", "genindex", "search", "prf-prf")  # pages that Sphinx writes
_IMG = re.compile(r"""(<img\s[^>]*?src=["'])([^"'>]+)""")


def build(notes: Path, out: Path, say: Callable[[str], None], solutions: bool = True) -> None:
    """Publish a notebook in `out`, with the files beside it that it imports or names."""
    notebook = sheets.read(notes)
    if not solutions:
        notebook = json.loads(strip_notebook(json.dumps(notebook)))
        if "{solution-start}" in json.dumps(notebook):
            raise BookError("To leave a solution out, tag its cells `solution` instead of gating.")
    building.check_destination(out)
    name = re.sub(r"[^A-Za-z0-9_]+", "-", notes.stem).strip("-") or "sheet"
    name += "-sheet" * (name in _TAKEN)
    _tidy(notebook)
    title = _title(notebook, notes.stem)
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "source")
        source.mkdir()
        carried = sheets.carry(notebook, notes.parent, source)
        if lacking := ", ".join(sorted(_foreign(_behind_figures(notebook), carried))):
            raise BookError(f"A live figure of {notes} needs {lacking}, which the page lacks.")
        (source / f"{name}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")
        settings = {"_toc": {"format": "jb-book", "root": name}, "_config": _config(title, carried)}
        for file, content in settings.items():
            (source / f"{file}.yml").write_text(yaml.safe_dump(content), encoding="utf-8")
        say("Building the page...")
        store = {outputs.STORE_VARIABLE: str(Path(scratch, "outputs"))}
        site = building.jupyter_book(source, Path(scratch), say, store, strict=False)
        building.publish(site, out)
    _report(notes, notebook, carried, say)
    if solutions and has_solutions(notes):
        say("The page shows the solutions; to leave them out, add --no-solutions.")
    say(f"The page is {out / name}.html. Put the whole folder on any web server.")


def _report(notes: Path, notebook: Any, carried: list[str], say: Callable[[str], None]) -> None:
    code = [cell.code for cell in code_cells(notebook)]
    if lacking := ", ".join(sorted(_foreign(code, carried) - {"matplotlib"})):
        say(f"The page lacks {lacking}: a cell that needs it shows its output, but cannot be run.")
    if carried:
        say(f"Readers can fetch these too, since the notebook uses them: {', '.join(carried)}.")
    if named := ", ".join(cell["metadata"]["name"] for cell in sheets.exercises(notebook)):
        say(f"To mark {named}: drift-and-regret mark DIR OUT.csv --suite {shlex.quote(str(notes))}")


def _tidy(notebook: Any) -> None:
    """Drop empty cells, put pasted pictures in the text, and fold any solution that is bare."""
    notebook["cells"] = [cell for cell in notebook["cells"] if "".join(cell["source"]).strip()]
    for cell in notebook["cells"]:
        for name, forms in cell.pop("attachments", {}).items():
            for kind, data in forms.items():
                inline = f"data:{kind};base64,{''.join(''.join(data).split())}"
                cell["source"] = "".join(cell["source"]).replace(f"attachment:{name}", inline)
        if cell["cell_type"] == "markdown":  # docutils would drop the spaces in a picture's name
            text = "".join(cell["source"])
            cell["source"] = _IMG.sub(lambda tag: tag[1] + tag[2].replace(" ", "%20"), text)
    for metadata in (cell["metadata"] for cell in outputs.code(notebook)):
        if "solution" in metadata.get("tags", ()) and "{solution}" not in json.dumps(notebook):
            metadata["tags"] = sorted({*metadata["tags"], "hide-cell"})
            metadata["mystnb"] = {"code_prompt_show": "Solution", "code_prompt_hide": "Solution"}


def _title(notebook: Any, otherwise: str) -> str:
    """Return the heading that the notebook opens with, and give it one if it has none."""
    words = ("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown")
    if heading := re.match(r"\s*# +(.+)", next(words, "")):
        return heading[1].strip()
    cell = {"cell_type": "markdown", "id": "added-title", "metadata": {}}
    notebook["cells"].insert(0, cell | {"source": f"# {otherwise}"})
    return otherwise


def live_code(notebook: Any) -> list[str]:
    """Return every cell down to the last that makes a live figure."""
    cells = [cell._replace(author="lecturer") for cell in code_cells(notebook)]
    live = [cell for cell in cells if "explore(" in cell.code]
    above = cells[: cells.index(live[-1]) + 1] if live else []
    return [cell.code for cell in plan(above, live)]


def _behind_figures(notebook: Any) -> list[str]:
    lines = [ast.unparse(line) for code in live_code(notebook) for line in statements(code)]
    cells = [Cell(str(place), line, author="book") for place, line in enumerate(lines)]
    return [cell.code for cell in plan(cells, [c for c in cells if "explore(" in c.code])]


def _foreign(code: Iterable[str], carried: list[str]) -> set[str]:
    """List the packages that some code imports, and that the page lacks."""
    nodes = [node for text in code for node in ast.walk(ast.Module(statements(text), []))]
    found = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
    found += [node.module for node in nodes if isinstance(node, ast.ImportFrom) and node.module]
    own = {re.split(r"[./]", name)[0] for name in carried}
    there = {*sys.stdlib_module_names, *own, "numpy", "lib", "drift_and_regret"}
    return {name.partition(".")[0] for name in found} - there


def _config(title: str, carried: list[str]) -> Any:
    config = yaml.safe_load((SOURCE / "_config.yml").read_text(encoding="utf-8"))
    config |= {"title": title, "bibtex_bibfiles": [str(SOURCE / config["bibtex_bibfiles"][0])]}
    config["html"]["home_page_in_navbar"] = False
    config["parse"]["myst_enable_extensions"] += ["amsmath", "html_image"]  # as in Jupyter
    settings = config["sphinx"]["config"]
    settings["html_theme_options"] |= {"footer_content_items": [], "article_header_start": []}
    settings |= {
        "html_title": "",
        "html_sidebars": {"**": []},
        "myst_dmath_double_inline": True,
        "sheet_files": carried,
        "suppress_warnings": ["myst.header"],
    }
    return config
