"""`check`: from a reader's answer to a verdict."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from typing import Any, cast

from drift_and_regret.exercises import reports, suites
from drift_and_regret.exercises.chance import repeatable
from drift_and_regret.exercises.errors import explain, home
from drift_and_regret.exercises.playing import Crash, Maker
from drift_and_regret.exercises.search import search
from drift_and_regret.exercises.trial import Trial, Wrong
from drift_and_regret.exercises.verdict import Listing, Verdict
from drift_and_regret.figures.hosts import host, tell_page
from lib import checks

_stand_in: ContextVar[Callable[[Any, Any], Any] | None] = ContextVar("check", default=None)


def check(exercise: Any, learner: Any, *, quiet: bool = False) -> Verdict:
    """Test an answer to an exercise, and show the verdict.

    Most checks play a learner against streams, and hold it to a theorem's bounds. The streams are
    the same on every call, and so are any random numbers that the answer draws meanwhile. A pass
    is evidence, and not a proof. A failure raises nothing: to make it count in a script or under
    an autograder, write `assert check(...)`.

    Args:
        exercise: The name that the starter code uses, such as `"tracking"`. Or a list of your
            own `Trial`s; or a suite of your own, which has `trials()` or `judge(answer)`.
        learner: The answer. For most exercises it is a subclass of `Learner`, and the check makes
            a new one for each stream.
        quiet: Only return the verdict.

    >>> from lib import Thresholds, WindowERM
    >>> verdict = check("tracking", lambda: WindowERM(Thresholds(), 1), quiet=True)
    >>> verdict.passed, len(verdict.sequence)
    (False, 2)
    """
    quiet = checks.flag("quiet", quiet)
    if stand_in := _stand_in.get():
        return cast(Verdict, stand_in(exercise, learner))
    verdict = verdict_on(exercise, learner)
    if not quiet:
        _show(verdict)
    return verdict


def verdict_on(exercise: Any, answer: Any) -> Verdict:
    """Do the work of `check`, whether or not its calls are diverted."""
    suite = suites.find(exercise)
    with diverted(None), repeatable():
        if hasattr(suite, "judge"):
            return _judged(suite.judge, answer)
        return examine(answer, suite.trials())


@contextmanager
def diverted(stand_in: Callable[[Any, Any], Any] | None) -> Iterator[None]:
    """Hand each call of `check` to another function, by whatever name the caller knows it."""
    token = _stand_in.set(stand_in)
    try:
        yield
    finally:
        _stand_in.reset(token)


class Postponed:
    """Stands for a verdict, and runs the check only if some code looks at the result."""

    def __init__(self, exercise: Any, answer: Any) -> None:
        self._verdict = cache(lambda: verdict_on(exercise, answer))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):  # asked by what copies or displays things
            raise AttributeError(name)
        return getattr(self._verdict(), name)

    def __bool__(self) -> bool:
        return self._verdict().passed

    def __repr__(self) -> str:
        return repr(self._verdict())


def examine(make: Maker, trials: Iterable[Trial]) -> Verdict:
    """Give the verdict on any trials."""
    if not callable(make):
        raise TypeError(
            f"learner must be a class, with no brackets after its name, not {checks.show(make)}"
        )
    try:
        if not (findings := search(make, trials)):
            raise ValueError("exercise must have at least one trial with a bound, but it has none")
        if findings[0].broken:
            return reports.failed(make, findings[0])
        return reports.passed(findings)
    except Crash as crash:
        return reports.crashed(make, crash)


def _judged(judge: Callable[[Any], str], answer: object) -> Verdict:
    if answer is None or answer is ...:
        return Verdict(False, ["Not yet. There is no answer to check."], "no answer")
    try:
        return Verdict(True, [f"Passed. {judge(answer) or ''}".strip()])
    except Wrong as wrong:
        return Verdict(False, [f"Not yet. {wrong}".strip()], str(wrong) or "a wrong answer")
    except Exception as error:
        words, line = explain(error, home(answer))
        return Verdict(False, ["Not yet. Your answer led to an error.", Listing(words)], line=line)


def _show(verdict: Verdict) -> None:
    """Show a verdict once, whether or not it is the last line of its cell."""
    if host() == "browser":
        tell_page(verdict)
    elif host() == "script":
        print(verdict, file=sys.stderr)
    else:
        ipython: Any = sys.modules["IPython"]

        def after_cell(outcome: Any) -> None:
            ipython.get_ipython().events.unregister("post_run_cell", after_cell)
            if getattr(outcome, "result", None) is not verdict:
                ipython.display.display(verdict)

        ipython.get_ipython().events.register("post_run_cell", after_cell)
