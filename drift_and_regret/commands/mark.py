"""Mark a folder of students' notebooks. This runs their code as you, and is no sandbox."""

import argparse
import math
import os
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Collection
from contextlib import closing
from pathlib import Path

from drift_and_regret.commands.shared import say
from drift_and_regret.marking import submissions, tables
from drift_and_regret.marking.course import Course
from drift_and_regret.marking.grades import TABLE_HEAD, Grade, file_rows
from drift_and_regret.marking.marker import Marker, Marks
from drift_and_regret.marking.students import students
from drift_and_regret.places import BookError
from drift_and_regret.progress import progress_bar


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("folder", metavar="DIR", type=Path, help="a folder or a zip, such as a platform's download")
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
    add("--gradebook", metavar="FILE.csv", type=Path, help="also write a row for each student")
    add("--feedback", metavar="DIR", type=Path, help="also write a page for each student")


def act(options: argparse.Namespace) -> None:
    _check_paths(options)
    course = Course()
    for path in options.suite:
        course.add(path)
    asked = _asked(options.exercises, course)
    checked = [name for name in asked or course.checked() if name in course.checked()]
    certain = asked or [*course.own, *course.prompts]  # the rest count only if someone tries them
    so_far = options.out.with_suffix(".unfinished.csv")
    ours = [options.out, options.gradebook, options.feedback, *options.suite]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        people = students(options.folder, Path(scratch), [it.resolve() for it in ours if it])
        files = [submissions.read(*it, course) for each in people for it in each.notebooks.items()]
        if not files:
            notes = " ".join(note for each in people[:3] for note in each.notes)
            raise BookError(f"There is no .ipynb file in {options.folder}. {notes}".strip())
        marker = Marker(checked, course.own, options.timeout, math.ceil(options.memory))
        marks = _mark(marker, files, certain, so_far)
    grades = [Grade(each, [marks[file] for file in each.notebooks]) for each in people]
    tried = {name for it in marks.values() for name in (*it.attempted, *it.submission.written)}
    chosen = asked or {*certain, *tried}
    worth = {name: course.points.get(name, 1) for name in checked if name in chosen}
    written = [name for name in dict.fromkeys(course.written()) if name in chosen]
    if not worth and not written:
        so_far.unlink()
        raise BookError("No checked exercise was found; name the ones you set with --exercises.")
    _write(options, grades, worth, written)
    so_far.unlink()


def _check_paths(options: argparse.Namespace) -> None:
    folder, pages = options.folder, options.feedback
    if not folder.is_dir() and not (folder.is_file() and folder.suffix.lower() == ".zip"):
        raise BookError(f"{folder} is not a folder or a zip; give the one with the notebooks.")
    for out in filter(None, (options.out, options.gradebook)):
        if out.suffix.lower() != ".csv" or out.is_dir() or not os.access(out.parent, os.W_OK):
            raise BookError(
                f"{out} must be a .csv file, in a folder that exists and can be written."
            )
    if options.gradebook and options.gradebook.resolve() == options.out.resolve():
        raise BookError("The gradebook must be another file than OUT.csv.")
    if pages and (pages.is_file() or pages.resolve() == folder.resolve()):
        raise BookError(f"{pages} cannot take the feedback; give a folder of its own.")


def _asked(text: str | None, course: Course) -> list[str]:
    def plain(name: str) -> str:
        return "-".join(name.replace("_", " ").split())

    known = {plain(name): name for name in (*course.checked(), *course.written())}
    found = []
    for part in (text or "").split(","):
        for word in [part] if plain(part) in known else part.split():
            if plain(word) not in known:
                choices = ", ".join([*course.checked(), *course.prompts])
                raise BookError(f"There is no check for {word!r}; choose from {choices}.")
            found.append(known[plain(word)])
    return list(dict.fromkeys(found))


def _mark(
    marker: Marker, files: list[submissions.Submission], certain: Collection[str], so_far: Path
) -> dict[str, Marks]:
    """Keep each file's rows in `so_far` as they come, in case the run is cut short."""
    done: dict[str, Marks] = {}
    try:
        with (
            progress_bar(len(files), "notebook", show=True) as report,
            closing(marker.mark_all(files)) as coming,
        ):
            for marks in coming:
                if not done:
                    tables.write(so_far, [TABLE_HEAD])
                wanted = [name for name in marks.results if name in {*certain, *marks.attempted}]
                tables.write(so_far, file_rows(marks, wanted), "a")
                done[marks.submission.file] = marks
                report(len(done))
    finally:
        if 0 < len(done) < len(files):
            print(f"{len(done)} of {len(files)} files are marked, in {so_far}.", file=sys.stderr)
    return done


def _write(
    options: argparse.Namespace, grades: list[Grade], worth: dict[str, float], written: list[str]
) -> None:
    rows = [row for grade in grades for row in grade.table_rows(list(worth))]
    tables.replace(options.out, [TABLE_HEAD, *rows])
    counts = Counter(result for _, _, result, _ in rows).most_common()
    summary = ", ".join(f"{count} {result}" for result, count in counts) or "Nothing has a check"
    say(f"{summary}. The table is in {options.out}.")
    if absent := [grade.student.name for grade in grades if not grade.marks]:
        say(f"{len(absent)} of {len(grades)} students sent no notebook: {', '.join(absent)}.")
    if options.gradebook:
        head = ["student", *worth, *written, "total", "notes"]
        tables.replace(
            options.gradebook, [head, *(it.gradebook_row(worth, written) for it in grades)]
        )
        say(f"The gradebook is in {options.gradebook}.")
    if options.feedback:
        from drift_and_regret.marking import feedback  # its TeX converter is slow to import

        feedback.write(options.feedback, grades, worth, written)
        say(f"A page for each student is in {options.feedback}.")


def _positive(text: str) -> float:
    if not re.fullmatch(r"\d{1,7}(\.\d*)?", text) or not float(text):
        raise argparse.ArgumentTypeError(f"must be a positive number, not {text!r}")
    return float(text)
