"""Mark a folder of students' notebooks. This runs their code as you, and is no sandbox."""

import argparse
import math
import os
import re
import sys
from collections import Counter
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from drift_and_regret.cells.notebook import code_cells
from drift_and_regret.commands.shared import say
from drift_and_regret.exercises import suites
from drift_and_regret.marking import sheets, tables
from drift_and_regret.marking.marker import Marker, Marks
from drift_and_regret.marking.submissions import Submission, submissions
from drift_and_regret.places import BookError
from drift_and_regret.progress import progress_bar

_HEAD = ("file", "exercise", "result", "message")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "folder",
        metavar="DIR",
        type=Path,
        help="each .ipynb in it, or in a folder in it, is marked",
    )
    add("out", metavar="OUT.csv", type=Path, help="a row for each file and exercise")
    add("--exercises", metavar="A,B", help="default: each checked one that any file has")
    add("--timeout", metavar="S", type=_positive, default=30, help="for each cell (default: 30)")
    add("--memory", metavar="MB", type=_positive, default=2048, help="for a file (default: 2048)")
    add(
        "--suite",
        metavar="FILE",
        type=Path,
        action="append",
        default=[],
        help="your own notebook, or NAME.py with a check for the cell NAME (may be repeated)",
    )


def act(options: argparse.Namespace) -> None:
    folder, out = options.folder, options.out
    if not folder.is_dir():
        raise BookError(f"{folder} is not a folder; give the one that holds the notebooks.")
    if out.suffix.lower() != ".csv" or out.is_dir() or not os.access(out.parent, os.W_OK):
        raise BookError(f"{out} must be a .csv file, in a folder that exists and can be written.")
    own, solutions = _own_checks(options.suite)
    known = sorted({*suites.names(), *own})
    asked = _asked(options.exercises, known)
    if not (found := submissions(folder, known, solutions)):
        raise BookError(f"There is no .ipynb file in {folder}.")
    marker = Marker(asked or known, own, options.timeout, math.ceil(options.memory))
    so_far = out.with_suffix(".unfinished.csv")
    marks = _mark(marker, found, asked or own, so_far)
    attempted = {*own, *(name for each in marks for name in each.attempted)}
    rows = [row for each in marks for row in _rows(each, asked or sorted(attempted))]
    if rows:
        tables.replace(out, [_HEAD, *rows])
    so_far.unlink()
    if not rows:
        raise BookError("No checked exercise was found; name the ones you set with --exercises.")
    counts = Counter(result for _, _, result, _ in rows).most_common()
    say(f"{', '.join(f'{count} {result}' for result, count in counts)}. The table is in {out}.")


def _mark(
    marker: Marker, found: list[Submission], certain: Collection[str], so_far: Path
) -> list[Marks]:
    """Keep each submission's rows in `so_far` as they come, in case the run is cut short."""
    done: list[Marks] = []
    try:
        with (
            progress_bar(len(found), "notebook", show=True) as report,
            closing(marker.mark_all(found)) as coming,
        ):
            for marks in coming:
                if not done:
                    tables.write(so_far, [_HEAD])
                wanted = [name for name in marks.results if name in {*certain, *marks.attempted}]
                tables.write(so_far, _rows(marks, wanted), "a")
                done.append(marks)
                report(len(done))
    finally:
        if 0 < len(done) < len(found):
            print(f"{len(done)} of {len(found)} files are marked, in {so_far}.", file=sys.stderr)
    return sorted(done, key=lambda marks: marks.submission.path)


def _rows(marks: Marks, exercises: list[str]) -> list[tuple[str, str, str, str]]:
    outcomes = {name: marks.results[name] for name in exercises}
    return [
        (marks.submission.file, name, outcome.result, tables.one_line(outcome.message))
        for name, outcome in outcomes.items()
    ]


def _asked(text: str | None, known: list[str]) -> list[str]:
    spellings = {name.replace("_", "-"): name for name in known}
    words = (text or "").replace(",", " ").replace("_", "-").split()
    if unknown := [word for word in words if word not in spellings]:
        raise BookError(f"There is no check for {unknown[0]!r}; choose from {', '.join(known)}.")
    return list(dict.fromkeys(spellings[word] for word in words))


def _own_checks(paths: list[Path]) -> tuple[dict[str, str], set[str]]:
    """Return the file of each of the lecturer's exercises, and the code of their solutions."""
    own: dict[str, str] = {}
    solutions: set[str] = set()
    for path in paths:
        names = [path.stem.replace("_", "-")]
        if path.suffix == ".ipynb":
            notebook = sheets.read(path)
            names = [cell["metadata"]["name"] for cell in sheets.exercises(notebook)]
            solutions |= {cell.code for cell in code_cells(notebook) if cell.solution}
        if not names:
            raise BookError(f"{path} has no exercise: no cell has a line check(SUITE, NAME).")
        for name in names:
            if name in own:
                raise BookError(f"Both {own[name]} and {path} have a check named {name}.")
            own[name] = str(path.resolve())
    return own, solutions


def _positive(text: str) -> float:
    if not re.fullmatch(r"\d{1,7}(\.\d*)?", text) or not float(text):
        raise argparse.ArgumentTypeError(f"must be a positive number, not {text!r}")
    return float(text)
