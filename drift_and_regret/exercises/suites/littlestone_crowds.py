"""Chapter 5: classes of dimension 2 on which Halving makes many mistakes."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from drift_and_regret.exercises.suites._tables import of_dimension
from drift_and_regret.exercises.trial import Wrong
from lib import checks
from lib.classes.finite import FiniteClass
from lib.game import run
from lib.learners.halving import Halving

ANSWER = "crowds"
_LONGEST = 10_000


def judge(answer: Any) -> str:
    if not callable(answer):
        raise Wrong(f"The answer must be the function crowds(m), not {checks.show(answer)}.")
    for m in range(2, 7):
        call = f"crowds({m})"
        given = answer(m)
        if not (isinstance(given, tuple | list) and len(given) == 2):
            raise Wrong(f"{call} must return a class and a stream, not {checks.show(given)}.")
        hypotheses = of_dimension(given[0], 2, call)
        examples = _realizable(hypotheses, given[1], call)
        if (mistakes := run(Halving(hypotheses), examples).mistakes.sum()) < m:
            raise Wrong(
                f"On {call}, Halving errs in {mistakes:.0f} of the rounds, and {m} are due."
            )
    return "For each m from 2 to 6, the dimension is 2 and Halving makes at least m mistakes."


def _realizable(space: FiniteClass, stream: Any, call: str) -> list[Any]:
    if not isinstance(stream, Iterable):
        raise Wrong(f"The stream of {call} must be a list of pairs, not {checks.show(stream)}.")
    examples = list(islice(stream, _LONGEST))
    for t, example in enumerate(examples, start=1):
        try:
            x, y = example
            space = space.split(x)[checks.label(y)]
        except (TypeError, ValueError):
            raise Wrong(
                f"Example {t} of {call} must be a column's number and a label, "
                f"not {checks.show(example)}."
            ) from None
        if not len(space):
            raise Wrong(f"No hypothesis of {call} fits its stream as far as example {t}.")
    return examples
