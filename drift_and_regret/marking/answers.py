"""Running one chapter of a student's notebook, and judging each answer as it comes."""

from collections.abc import Callable
from typing import Any

from drift_and_regret.cells.names import names
from drift_and_regret.cells.notebook import PRELUDE, Cell
from drift_and_regret.cells.planning import plan
from drift_and_regret.exercises.chance import repeatable
from drift_and_regret.exercises.checking import Postponed, diverted, verdict_on
from drift_and_regret.exercises.errors import explain
from drift_and_regret.exercises.verdict import Listing, Verdict
from drift_and_regret.marking.exercises import Exercise
from drift_and_regret.marking.interpreter import run
from drift_and_regret.marking.submissions import Chapter


class Answers:
    """Finds a chapter's answers.

    Args:
        left_out: What did not finish in an earlier try: a cell's number with "", or with the
            exercise whose check it was.
        tell: Receives each event as it happens. `marker.Findings` reads them.
    """

    def __init__(
        self,
        shell: Any,
        chapter: Chapter,
        exercises: list[Exercise],
        left_out: set[tuple[str, str]],
        tell: Callable[..., None],
    ) -> None:
        self._shell = shell
        self._chapter = chapter
        self._exercises = exercises
        self._left_out = left_out
        self._tell = tell
        self._cell = Cell("", "")
        self._judged: set[str] = set()  # leaving aside untouched starters
        self._passed: set[str] = set()

    def find(self) -> None:
        cells = [cell for cell in self._chapter.cells if cell.code.strip()]
        if not any(self._may_concern(cell) for cell in cells):
            return
        cells = [cell for cell in cells if (cell.name, "") not in self._left_out]
        starters = [cell for cell in cells if cell.author == "book" and self._homed(cell)]
        steps = plan([Cell("", PRELUDE, author="book"), *cells], starters)
        with repeatable(), diverted(self._check):
            for place, self._cell in enumerate(steps):
                homed = self._homed(self._cell)
                self._tell(cell=self._cell.name, home=[each.name for each in homed])
                if (error := run(self._shell, self._cell)) is not None:
                    self._tell(raised=explain(error, "__main__")[0])
                elif _is_own(self._cell):
                    self._fall_back(homed, [each for each in steps[place + 1 :] if _is_own(each)])

    def _may_concern(self, cell: Cell) -> bool:
        code = cell.code.replace("_", "-")
        words = (word for it in self._exercises for word in (it.name, it.answer, it.spelled))
        return bool(self._homed(cell)) or any(word.replace("_", "-") in code for word in words)

    def _homed(self, cell: Cell) -> list[Exercise]:
        """List the exercises that a cell sets out to answer."""
        named = self._chapter.exercises.get(cell.name)
        return [
            each
            for each in self._exercises
            if each.name == named or (_is_own(cell) and each.is_called_in(cell.code))
        ]

    def _check(self, given: Any, answer: Any) -> Any:
        """Take the place of `check`."""
        space = self._shell.user_ns
        homed = self._homed(self._cell)
        meant = [each for each in self._exercises if each.is_meant_by(given, space)]
        meant = meant or [each for each in homed if "(" in each.spelled]
        # Several of a lecturer's exercises may share one check.
        named = self._chapter.exercises.get(self._cell.name)
        meant = [each for each in meant if each.name == named] or meant
        meant = [each for each in meant if space.get(each.answer, self) is answer] or meant
        verdicts = [
            self._judge(each, answer, "call" if _is_own(self._cell) else "starter")
            for each in meant
            if _is_own(self._cell) or each in homed
        ]
        if isinstance(given, str) and verdicts and verdicts[0] is not None:
            return verdicts[0]
        return Postponed(given, answer)

    def _fall_back(self, homed: list[Exercise], below: list[Cell]) -> None:
        """With no call of `check`, take the starter's name: in the exercise's cell, or the last."""
        for exercise in self._exercises:
            name = exercise.answer
            if exercise not in homed and name not in names(self._cell.code).sets:
                continue
            if exercise.name in self._judged or any(exercise in self._homed(c) for c in below):
                continue
            if exercise not in homed and any(name in names(cell.code).sets for cell in below):
                continue
            if name in self._shell.user_ns:
                self._judge(exercise, self._shell.user_ns[name], "name")
            elif exercise in homed:
                self._tell(undefined=exercise.name, answer=name)

    def _judge(self, exercise: Exercise, answer: Any, found_by: str) -> Verdict | None:
        if found_by != "starter":
            self._judged.add(exercise.name)
        if exercise.name in self._passed or (self._cell.name, exercise.name) in self._left_out:
            return None
        self._tell(checking=exercise.name, found_by=found_by)
        try:
            verdict = verdict_on(exercise.suite, answer)
        except BaseException as error:
            self._tell(result="error", message=explain(error, "__main__")[0])
            return None
        if verdict.passed and found_by == "call":
            self._passed.add(exercise.name)
        self._tell(**_in_brief(verdict), html=verdict._repr_html_())
        return verdict


def _is_own(cell: Cell) -> bool:
    """Only these can give an answer. One that a student has changed in a solution cannot."""
    return cell.author == "reader" and not cell.solution


def _in_brief(verdict: Verdict) -> dict[str, str]:
    if verdict.passed or verdict.broken:
        bound = verdict.broken if verdict.sequence else ""
        result = "passed" if verdict.passed else "failed"
        return {"result": result, "message": f"{verdict.report[0]} {bound}"}
    words = next(block.words for block in verdict.report if isinstance(block, Listing))
    return {"result": "error", "message": words}
