"""The marker's own checks, loaded before any student's code runs."""

import ast
import re
import runpy
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from drift_and_regret.cells.notebook import PRELUDE, Cell, code_cells
from drift_and_regret.exercises import suites
from drift_and_regret.exercises.checking import Postponed, diverted
from drift_and_regret.exercises.errors import explain
from drift_and_regret.marking import sheets
from drift_and_regret.marking.interpreter import new_shell, run
from drift_and_regret.places import BookError


@dataclass(frozen=True)
class Exercise:
    """One thing to mark.

    Attributes:
        suite: A copy of its check, which nothing that a student does to theirs can change.
        answer: The name that the starter gives to the answer.
        spelled: What the starter gives to `check` first, as code.
    """

    name: str
    suite: Any
    answer: str
    spelled: str

    def is_called_in(self, code: str) -> bool:
        """Say whether some code has a line that would check this exercise, were it reached."""
        code = re.sub(r"(?m)^\s*#.*", "", code)
        return f"check({_plain(self.spelled)}," in _plain(code).replace("(exercise=", "(")

    def is_meant_by(self, given: object, names: dict[str, Any]) -> bool:
        """Say whether the first argument of a call of `check` is what the starter has there."""
        if "(" in self.spelled:  # to evaluate a call would make something new
            return False
        try:
            own = eval(self.spelled, names)
        except Exception:
            return False
        if isinstance(own, str) and isinstance(given, str):
            return _plain(own) == _plain(given)
        return own is given


def _plain(code: str) -> str:
    return "".join(code.split()).replace('"', "'").replace("_", "-")


def load(wanted: list[str], own: dict[str, str]) -> Iterator[Exercise]:
    """Yield the wanted exercises. `own` has the file of each that is the lecturer's."""
    for name in wanted:
        if name not in own:
            suite = suites.find(name)
            yield Exercise(name, _copy(suite), suite.ANSWER, repr(name))
            continue
        before = set(sys.modules)
        path = Path(own[name])
        make = _from_sheet if path.suffix == ".ipynb" else _from_file
        try:
            exercise = make(name, path)
            if not (hasattr(exercise.suite, "judge") or list(exercise.suite.trials())):
                raise ValueError("it has no trials")
        except Exception as error:
            fault = " ".join(explain(error, "suite")[0].split())
            raise BookError(f"The check of {name} in {path} failed to run: {fault}") from None
        for module in set(sys.modules) - before:  # a student who imports one gets another copy
            if Path.cwd() in Path(getattr(sys.modules[module], "__file__", None) or "").parents:
                del sys.modules[module]
        yield exercise


def _from_file(name: str, path: Path) -> Exercise:
    suite = SimpleNamespace(**runpy.run_path(str(path), run_name="suite"))
    if not isinstance(getattr(suite, "ANSWER", None), str) or not vars(_copy(suite)):
        raise ValueError("it must set ANSWER, and have trials() or judge(answer)")
    return Exercise(name, _copy(suite), suite.ANSWER, repr(name))


def _from_sheet(name: str, path: Path) -> Exercise:
    notebook = sheets.read(path)
    sheets.carry(notebook, path.parent, Path.cwd())
    cells = [cell for cell in code_cells(notebook) if not cell.solution]
    cells = cells[: 1 + [cell.name for cell in cells].index(name)]
    spelled, answer = sheets.checked(cells[-1].code)
    shell = new_shell()
    with diverted(Postponed):
        errors = [run(shell, cell) for cell in (Cell("", PRELUDE), *cells)]
    shell.user_ns["__name__"] = "suite"  # so that none of its lines is shown as a student's
    try:
        suite = suites.find(eval(ast.unparse(spelled), shell.user_ns))
    except Exception as error:
        raise next(filter(None, reversed(errors[:-1])), error) from None
    return Exercise(name, _copy(suite), answer, ast.unparse(spelled))


def _copy(suite: Any) -> SimpleNamespace:
    parts = (name for name in ("trials", "judge") if hasattr(suite, name))
    return SimpleNamespace(**{name: getattr(suite, name) for name in parts})
