"""From the marks of files to the grades of students."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from drift_and_regret.marking.findings import Outcome, best
from drift_and_regret.marking.marker import Marks
from drift_and_regret.marking.students import Student
from drift_and_regret.marking.tables import one_line

TABLE_HEAD = ("file", "exercise", "result", "message")


@dataclass
class Grade:
    """A student, with the marks of each of their notebooks."""

    student: Student
    marks: list[Marks]

    def result(self, exercise: str) -> tuple[Marks | None, Outcome]:
        """Return the best result, and the marks of the file that has it."""
        if not self.marks:
            return None, Outcome("missing", " ".join(self.student.notes))
        outcome = best([each.results[exercise] for each in self.marks])
        return next(each for each in self.marks if each.results[exercise] is outcome), outcome

    def written(self) -> dict[str, list[str]]:
        """Return each different version of each written answer."""
        found: dict[str, list[str]] = {}
        for each in self.marks:
            for name, text in each.submission.written.items():
                found[name] = list(dict.fromkeys([*found.get(name, ()), text]))
        return found

    def notes(self) -> list[str]:
        files = [each.submission for each in self.marks]
        damage = [f"{each.file}: {each.damage}" for each in files if each.damage]
        return [*self.student.notes, *damage, *self._several()]

    def points(self, worth: Mapping[str, float]) -> dict[str, float]:
        passed = {name for name in worth if self.result(name)[1].result == "passed"}
        return {name: points if name in passed else 0 for name, points in worth.items()}

    def table_rows(self, exercises: list[str]) -> Iterator[tuple[str, str, str, str]]:
        if self.marks and not self.student.sent_versions():
            for marks in self.marks:
                yield from file_rows(marks, exercises)
            return
        for name in exercises:
            source, outcome = self.result(name)
            file = source.submission.file if source else self.student.sent[0].name
            yield (
                file,
                name,
                outcome.result,
                one_line(" ".join([outcome.message, *self._several()])),
            )

    def gradebook_row(self, worth: Mapping[str, float], written: list[str]) -> list[str]:
        """A written answer's column is left for the lecturer."""
        points, notes = self.points(worth), self.notes()
        if self.marks:
            results = {name: self.result(name)[1].result for name in worth}
            results |= {name: "missing" for name in written if name not in self.written()}
            notes += [f"{n}: {it}." for n, it in results.items() if it not in ("passed", "failed")]
        figures = [f"{each:g}" for each in points.values()]
        total = f"{sum(points.values()):g}"
        return [
            self.student.name,
            *figures,
            *("" for _ in written),
            total,
            one_line(" ".join(notes)),
        ]

    def _several(self) -> list[str]:
        files = [each.submission.file for each in self.marks]
        if len(files) < 2:
            return []
        return [f"The best of {len(files)} notebooks counts: {', '.join(files)}."]


def file_rows(marks: Marks, exercises: list[str]) -> Iterator[tuple[str, str, str, str]]:
    for name in exercises:
        outcome = marks.results[name]
        yield marks.submission.file, name, outcome.result, one_line(outcome.message)
