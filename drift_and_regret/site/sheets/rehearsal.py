"""Finding, before a page is published, what fails or differs in the browser's Python."""

import json
import re
import shutil
import subprocess
import zipfile
from collections.abc import Callable, Iterator
from html import unescape
from itertools import zip_longest
from pathlib import Path
from typing import Any, NamedTuple

from drift_and_regret.cells.notebook import code_cells
from drift_and_regret.places import BookError
from drift_and_regret.site import outputs
from drift_and_regret.site.archives import archives
from drift_and_regret.site.runtime import node_command, runtime

_PATIENCE = 600  # seconds
_READOUT = re.compile(r'class="figure-readout">([^<]*)')
# What changes from one run to the next, and what Jupyter says of a plot that the page only draws.
_UNSTEADY = re.compile(
    r"(?m)^(CPU times|Wall time|.* per loop |<Figure size|Text\(|.*<(matplotlib|Axes|BarCont)).*"
    r"| at 0x[0-9a-f]+"
)


class Fault(NamedTuple):
    """What is wrong with a cell, or with the live `figure` that it makes."""

    cell: Any
    words: str
    fails: bool
    figure: str = ""


def live_code(notebook: Any) -> list[str]:
    """Return every cell down to the last that makes a live figure, but no other solution."""
    both = list(zip(code_cells(notebook), outputs.code(notebook), strict=True))
    live = [i for i, (_, raw) in enumerate(both) if outputs.makes_live_figure(raw)]
    solutions = any(both[i][0].solution for i in live)
    above = [cell for cell, _ in both[: live[-1] + 1]] if live else []
    return [cell.code for cell in above if solutions or not cell.solution]


def faults(
    notebook: Any, beside: Path, scratch: Path, say: Callable[[str], None]
) -> Iterator[Fault]:
    """Try a notebook that has its outputs, among the files that are in `beside`."""
    cells = outputs.code(notebook)
    heard = _rehearsed(notebook, beside, scratch, say)
    figures = {each["figure"]: each for each in heard if "figure" in each}
    for raw, ours in zip(cells, (each for each in heard if "cell" in each), strict=True):
        live = outputs.live_figures(raw)
        for name, markup in live.items():
            figure = figures.get(name) if name in ours["live"] else None
            if not figure or figure["error"]:
                reason = (figure or ours)["error"] or "it is not made there"
                yield Fault(raw, _last_lines(reason), True, name)
            elif change := _change(unescape(_READOUT.findall(markup)[0]), figure["text"]):
                yield Fault(raw, change, False, name)
        if ours["error"] and not live:
            yield Fault(raw, _last_lines(ours["error"]), True)
        elif not ours["error"] and (change := _cell_change(raw, ours)):
            yield Fault(raw, change, False)


def _rehearsed(notebook: Any, beside: Path, scratch: Path, say: Callable[[str], None]) -> list[Any]:
    shutil.copytree(beside, scratch / "beside")
    with zipfile.ZipFile(scratch / "library.zip", "w") as archive:
        for contents in archives().values():
            for inside, path in contents.items():
                archive.writestr(inside, path.read_bytes())
    both = zip(code_cells(notebook), outputs.code(notebook), strict=True)
    cells = [c._replace(name=outputs.describe(raw), author="lecturer") for c, raw in both]
    given = {"cells": [cell._asdict() for cell in cells], "live": live_code(notebook)}
    (scratch / "cells.json").write_text(json.dumps(given), encoding="utf-8")
    folder = runtime(say)
    script = Path(__file__).with_name("rehearse.mjs")
    command = [*node_command("node"), *map(str, (script, folder / "pyodide", folder / "vendor"))]
    try:
        done = subprocess.run(command, cwd=scratch, capture_output=True, timeout=_PATIENCE)
        lines = done.stdout
        trouble = "stopped the page's Python" if done.returncode else ""
    except subprocess.TimeoutExpired as late:
        lines = late.stdout or b""
        trouble = f"had not finished after {_PATIENCE} s in all"
    heard = [json.loads(line) for line in lines.splitlines() if line.startswith(b"{")]
    if trouble:
        tried = [each["trying"] for each in heard if "trying" in each]
        culprit = tried[-1] if tried else "a cell above the live figures"
        raise BookError(
            f"Nothing was published: when run as the page runs it, {culprit} {trouble}."
        )
    return heard


def _cell_change(raw: Any, ours: Any) -> str:
    texts, passed = [], []
    for output in raw["outputs"]:
        data = {
            kind: "".join(text) for kind, text in output.get("data", {}).items() if "text/" in kind
        }
        if 'class="verdict"' in data.get("text/html", ""):
            passed.append(data["text/plain"].startswith("Passed"))
        elif "text" in output:
            texts.append("".join(output["text"]))
        elif "book-figure" not in data.get("text/html", ""):
            texts.append(data.get("text/plain", "") + "\n")
    if passed != ours["passed"]:
        return "its check has another verdict"
    theirs = "".join(texts)
    plots = "<Figure size" in theirs  # then its value is often a plot's own, such as its limits
    return _change(theirs, ours["text"], shorter=plots or "is not shown)" in ours["text"])


def _change(theirs: str, ours: str, shorter: bool = False) -> str:
    lines = [list(filter(str.strip, _UNSTEADY.sub("", it).splitlines())) for it in (theirs, ours)]
    if shorter:
        lines = [each[: max(len(lines[1]) - ("is not shown)" in ours) * 2, 0)] for each in lines]
    for before, after in zip_longest(*lines, fillvalue=""):
        if before.split() != after.split():
            return f"it shows {after.strip()[:60]!r} in place of {before.strip()[:60]!r}"
    return ""


def _last_lines(error: str) -> str:
    return " ".join(re.split(r"(?m)^(?=\S*(?:Error|Exception))", error)[-1].split())[:300]
