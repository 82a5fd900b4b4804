"""From what happened as a student's cells ran to one result for each exercise."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

_BEST_LAST = ("missing", "error", "timeout", "failed", "passed")
_MOST_NOTES = 3


class Outcome(NamedTuple):
    """One result, with the `html` of its verdict if it came to one."""

    result: str
    words: str
    cell: str = ""
    found_by: str = "call"  # or by the starter's "name", or in an untouched "starter"
    html: str = ""
    notes: tuple[str, ...] = ()

    @property
    def message(self) -> str:
        return " ".join([self.words, *self.notes])


@dataclass
class Findings:
    """One chapter's, over however many tries it takes. `answers.Answers` tells the events.

    Attributes:
        attempted: The exercises that have a cell, or a call of their check.
        left_out: What did not finish, as `Answers` takes it.
    """

    attempted: set[str] = field(default_factory=set)
    left_out: list[tuple[str, str]] = field(default_factory=list)
    _outcomes: dict[str, list[Outcome]] = field(default_factory=dict)
    _troubles: dict[str, str] = field(default_factory=dict)  # by cell
    _cell: str = ""
    _home: list[str] = field(default_factory=list)  # what this cell has yet to give an answer to
    _checking: str = ""
    _found_by: str = ""

    def hear(self, event: dict[str, Any]) -> None:
        match event:
            case {"cell": cell, "home": home}:
                self._cell = cell
                self._home = home
                self.attempted.update(home)
            case {"checking": exercise, "found_by": found_by}:
                self._checking = exercise
                self._found_by = found_by
                if found_by == "call":
                    self.attempted.add(exercise)
            case {"result": result, "message": message}:
                self._conclude(result, message, event.get("html", ""))
            case {"raised": words}:
                self._blame_cell("error", words)
            case {"undefined": exercise, "answer": name}:
                self._add(exercise, "error", f"The cell must define {name}.", "name")

    def cut_short(self, result: str, message: str) -> bool:
        """Blame whatever was running. Return whether to try again without it."""
        step = self._cell, self._checking
        if self._checking:
            self._conclude(result, message)
        else:
            self._blame_cell(result, message)
        again = bool(self._cell) and step not in self.left_out
        self.left_out.append(step)
        self._cell = ""
        self._home = []
        return again

    def result(self, exercise: str) -> Outcome | None:
        """Return the best of the student's calls; or, with none, of whatever else there is."""
        found = self._outcomes.get(exercise, [])
        for found_by in ("call", "name", "starter"):
            if these := [each for each in found if each.found_by == found_by]:
                chosen = best(these)
                return chosen._replace(notes=tuple(self._notes(chosen)))
        return None

    def _conclude(self, result: str, message: str, html: str = "") -> None:
        self._add(self._checking, result, message, self._found_by, html)
        self._home = [name for name in self._home if name != self._checking]
        self._checking = ""

    def _blame_cell(self, result: str, message: str) -> None:
        if self._cell:
            self._troubles.setdefault(self._cell, message)
        for exercise in self._home:
            self._add(exercise, result, message, "name")

    def _add(self, exercise: str, result: str, message: str, found_by: str, html: str = "") -> None:
        outcome = Outcome(result, message, self._cell, found_by, html)
        self._outcomes.setdefault(exercise, []).append(outcome)

    def _notes(self, outcome: Outcome) -> list[str]:
        notes = [
            f"(Note on code cell {cell}: {words})"
            for cell, words in self._troubles.items()
            if (cell, words) != (outcome.cell, outcome.words)
        ]
        if len(notes) > _MOST_NOTES:
            return [*notes[:_MOST_NOTES], f"({len(notes) - _MOST_NOTES} more cells failed.)"]
        return notes


def best(outcomes: list[Outcome]) -> Outcome:
    """Of two that are as good, the later is the student's last word."""
    return max(reversed(outcomes), key=lambda outcome: _BEST_LAST.index(outcome.result))
