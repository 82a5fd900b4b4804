"""Making a lecturer's notebook into a book of one page, for the book's own build."""

import copy
import json
import re
import shlex
import tempfile
from collections.abc import Callable
from itertools import dropwhile
from pathlib import Path
from typing import Any

import yaml
from bs4 import BeautifulSoup

from drift_and_regret.cells.notebook import written_cells
from drift_and_regret.marking import sheets
from drift_and_regret.places import SOURCE, BookError
from drift_and_regret.site import building, outputs
from drift_and_regret.site.building import ABOUT_SHEET
from drift_and_regret.site.sheets import rehearsal, withholding, words
from drift_and_regret.site.solutions import strip_notebook

_TAKEN = ("index", "genindex", "search", "prf-prf")  # pages that Sphinx writes
_FIRST = "from drift_and_regret.figures import interact as _; _.replace_ipywidgets(); del _"
_METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def build(notes: Path, out: Path, say: Callable[[str], None], solutions: bool = True) -> None:
    """Publish a notebook in `out`, with the files beside it that its published cells use."""
    notebook = outputs.numbered(sheets.read(notes))
    withholding.refuse_masters(notebook, notes)
    building.check_destination(out)
    if not solutions:
        notebook = json.loads(strip_notebook(json.dumps(notebook)))
        if "{solution-start}" in json.dumps(notebook):
            raise BookError("To leave a solution out, tag its cells `solution` instead of gating.")
    name = re.sub(r"[^A-Za-z0-9_]+", "-", notes.stem).strip("-") or "sheet"
    if name in _TAKEN:
        name += "-sheet"
    with tempfile.TemporaryDirectory() as folder:
        scratch, source = Path(folder), Path(folder, "source")
        for part in ("run", "source", "rehearsal"):
            (scratch / part).mkdir()
        _run(notebook, notes, scratch / "run", say)
        page = withholding.published(notebook, say)
        carried = sheets.carry(page, notes.parent, source)
        say("Trying each cell and figure as the page will run it...")
        _rehearse(page, notebook, source, scratch / "rehearsal", say)
        given_back = _given_back(page, sheets.load(notes))
        about = {"live": rehearsal.live_code(page), "file": notes.name, "notebook": given_back}
        (source / ABOUT_SHEET).write_text(json.dumps(about), encoding="utf-8")
        words.tidy(page, say)
        config = _config(words.title(page, notes.stem), carried)
        for file, content in {
            "_toc": {"format": "jb-book", "root": name},
            "_config": config,
        }.items():
            (source / f"{file}.yml").write_text(yaml.safe_dump(content), encoding="utf-8")
        say("Building the page...")
        building.publish(_build(page, source / f"{name}.ipynb", say), out)
    _report(notes, page, carried, say)
    say(f"The page is {out / name}.html. Put the whole folder on any web server.")


def _run(notebook: Any, notes: Path, folder: Path, say: Callable[[str], None]) -> None:
    """Give a notebook its outputs, from a run among copies of its files."""
    sheets.carry(notebook, notes.parent, folder)
    say("Running the notebook...")
    # From nbgrader's first stub on, a cell may need an answer that is yet to be written.
    unanswered = list(dropwhile(lambda cell: not _is_stub(cell), outputs.code(notebook)))
    for cell in unanswered:
        _tag(cell, "raises-exception")
    try:
        shown = outputs.run(notebook, notes.name, folder, _FIRST)
    except BookError as error:
        if not re.search("FileNotFoundError|ModuleNotFoundError", str(error)):
            raise
        raise BookError(
            f"{error} A file is carried only if the notebook spells out its name, and it lies in "
            "the notebook's folder or below it."
        ) from None
    for cell, own in zip(outputs.code(notebook), shown, strict=True):
        cell["outputs"] = [each for each in own if each.get("name") != "stderr"]
        for each in own:
            if "ename" in each and "raises-exception" not in sheets.tags(cell):  # in a widget
                cause = f"raised {each['ename']}: {each['evalue']}"
                raise BookError(f"In {notes.name}, {outputs.describe(cell)} {cause}.")
        if warning := next((each["text"] for each in own if each.get("name") == "stderr"), ""):
            line = re.sub(r"^\S+\.py:\d+: ", "", warning.strip().partition("\n")[0])
            say(f"Left out a warning from {outputs.describe(cell)}: {line}")
    for cell in filter(_raised, unanswered):
        _tag(cell, "remove-output")


def _is_stub(cell: Any) -> bool:
    return bool(cell["metadata"].get("nbgrader", {}).get("solution"))


def _raised(cell: Any) -> bool:
    return any("ename" in output for output in cell["outputs"])


def _tag(cell: Any, tag: str) -> None:
    cell["metadata"]["tags"] = sorted({*sheets.tags(cell), tag})


def _rehearse(page: Any, ran: Any, source: Path, scratch: Path, say: Callable[[str], None]) -> None:
    """Name each fault. A figure of `interact` that cannot be live stays a still."""
    tried = copy.deepcopy(page)
    unstripped = {cell["id"]: cell for cell in ran["cells"]}
    for cell in outputs.code(tried):  # a starter's verdict is not shown, but should agree too
        if not outputs.makes_live_figure(unstripped[cell["id"]]):
            cell["outputs"] = unstripped[cell["id"]]["outputs"]
    for fault in rehearsal.faults(tried, source, scratch, say):
        what = outputs.describe(fault.cell)
        if fault.figure:
            what = f"the figure {fault.figure}, in {what},"
        (cell,) = (each for each in page["cells"] if each["id"] == fault.cell["id"])
        if not fault.fails:
            if not sheets.tags(cell) & {"remove-cell", "remove-input"} or fault.figure:
                say(f"In the page, {what} differs: {fault.words}.")
        elif not fault.figure:
            if not _raised(fault.cell):
                say(f"In the page, {what} shows its output, but fails when run: {fault.words}")
        elif _freeze(cell, fault.figure):
            say(f"In the page, {what} is only a still, because it fails there: {fault.words}")
        else:
            raise BookError(f"Nothing was published: in the page, {what} fails: {fault.words}")


def _freeze(cell: Any, name: str) -> bool:
    """Take the controls from a figure of `interact`. Return whether it was one."""
    markup = outputs.live_figures(cell)[name]
    figure = BeautifulSoup(markup, "html.parser")
    if not figure.select("[data-interact]"):
        return False
    parts = [*figure.select(".figure-wide img"), *figure.select(".figure-readout")]
    still = "".join(
        str(it) if it.name == "img" else f"<pre>{it.decode_contents()}</pre>" for it in parts
    )
    for output in cell["outputs"]:
        if output.get("data", {}).get("text/html") == markup:
            output["data"]["text/html"] = f"{still}<p><em>Its controls need JupyterLab.</em></p>"
    return True


def _given_back(page: Any, original: Any) -> Any:
    """Return what is published, under the lecturer's own ids and metadata, with no outputs."""
    own = {cell["id"]: cell for cell in original["cells"]}
    cells = []
    for cell in page["cells"]:
        removed = sheets.tags(cell) & {"remove-cell", "remove-input"}
        if not removed or cell["source"]:
            parts = ("source", "metadata") if removed else ("source",)
            cells.append(own[cell["id"]] | {part: cell[part] for part in parts})
    return original | {"cells": cells}


def _build(page: Any, path: Path, say: Callable[[str], None]) -> Path:
    def plainly(line: str) -> None:
        """MyST gives line 3 of the fourth cell as line 40003."""
        found = re.fullmatch(r"\s*\S+\.(?:ipynb|rst):(\d+)?\d{4}: (?:WARNING|ERROR): (.*)", line)
        if found and 0 < int(found[1] or 0) <= len(page["cells"]):
            line = f"In {outputs.describe(page['cells'][int(found[1]) - 1])}: {found[2]}"
        say(re.sub(r"^\s*\S+\.(?:ipynb|rst):\S* (?:WARNING|ERROR): ", "In the text: ", line))

    path.write_text(json.dumps(page | {"metadata": _METADATA}), encoding="utf-8")
    store = path.parent.with_name("outputs")
    outputs.keep(path, [cell["outputs"] for cell in outputs.code(page)], store)
    variables = {outputs.STORE_VARIABLE: str(store)}
    return building.jupyter_book(path.parent, store.parent, plainly, variables, strict=False)


def _report(notes: Path, page: Any, carried: list[str], say: Callable[[str], None]) -> None:
    if carried:
        say(f"Readers can fetch these too, since the notebook uses them: {', '.join(carried)}.")
    if any("solution" in sheets.tags(c) or "{solution}" in str(c["source"]) for c in page["cells"]):
        say("The page shows the solutions; to leave them out, add --no-solutions.")
    names = [*(cell["metadata"]["name"] for cell in sheets.exercises(page)), *written_cells(page)]
    if names and not any("nbgrader" in cell["metadata"] for cell in page["cells"]):
        command = f"drift-and-regret mark DIR OUT.csv --suite {shlex.quote(str(notes))}"
        say(f"To mark {', '.join(names)}: {command}")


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
