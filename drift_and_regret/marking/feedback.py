"""A page for each student: their code, its verdicts, and their written answers."""

import re
from collections.abc import Mapping
from itertools import count
from pathlib import Path

from drift_and_regret.marking.grades import Grade
from drift_and_regret.marking.prose import as_html
from drift_and_regret.markup import render


def write(
    folder: Path, grades: list[Grade], worth: Mapping[str, float], written: list[str]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    taken: set[str] = set()
    for grade in grades:
        word = re.sub(r"\W+", "-", grade.student.name).strip("-")[:60] or "student"
        choices = (f"{word}-{n}" if n > 1 else word for n in count(1))
        name = next(each for each in choices if each.casefold() not in taken)
        taken.add(name.casefold())
        page = _page(grade, worth, written)
        (folder / f"{name}.html").write_text(page, encoding="utf-8", errors="backslashreplace")


def _page(grade: Grade, worth: Mapping[str, float], written: list[str]) -> str:
    exercises = []
    for name, points in grade.points(worth).items():
        marks, outcome = grade.result(name)
        cells = marks.submission.own_code() if marks else {}
        about = {"name": name, "points": points, "worth": worth[name]}
        exercises.append(about | {"outcome": outcome, "code": cells.get(outcome.cell, "")})
    texts = grade.written()
    return render(
        "feedback.html",
        student=grade.student.name,
        notes=grade.notes(),
        exercises=exercises,
        written={name: list(map(as_html, texts.get(name, ()))) for name in (*written, *texts)},
        files={each.submission.file: each.submission.own_code() for each in grade.marks},
    )
