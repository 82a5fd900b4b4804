"""Chapter 7: a game in which the panel needs the expert with no flips."""

from itertools import combinations
from numbers import Integral
from typing import Any

from drift_and_regret.exercises.suites._zeros_and_ones import zeros_and_ones
from drift_and_regret.exercises.trial import Wrong
from lib import FiniteClass, FlipExpert, checks, ldim, run

ANSWER = "counterexample"
_MOST_ROUNDS, _MOST_ROWS = 10, 64  # every expert is listed and run


def judge(answer: Any) -> str:
    if not _is_pair(answer):
        raise Wrong(f"{ANSWER} must be a pair (table, examples), not {checks.show(answer)}.")
    given, examples = answer
    wanted = "The table must have a row of 0s and 1s for each hypothesis"
    table = zeros_and_ones(getattr(given, "matrix", given), 2, wanted)
    if not 2 <= len({tuple(row) for row in table}) <= _MOST_ROWS:
        raise Wrong(f"Give from 2 to {_MOST_ROWS} different rows, so that some expert remains.")
    if not isinstance(examples, list | tuple) or not 1 <= len(examples) <= _MOST_ROUNDS:
        raise Wrong(f"Give a list of 1 to {_MOST_ROUNDS} examples, not {checks.show(examples)}.")
    for example in examples:
        whole = _is_pair(example) and all(isinstance(part, Integral) for part in example)
        if not (whole and 0 <= example[0] < table.shape[1] and example[1] in (0, 1)):
            raise Wrong(
                f"Each example must be a pair of a column, from 0 to {table.shape[1] - 1}, "
                f"and a label, 0 or 1, not {checks.show(example)}."
            )
    H = FiniteClass(table)
    rounds = range(1, len(examples) + 1)
    best = min(sum(row[x] != y for x, y in examples) for row in table)
    sets = (flips for size in range(1, ldim(H) + 1) for flips in combinations(rounds, size))
    fewest, flips = min((run(FlipExpert(H, F), examples).mistakes.sum(), F) for F in sets)
    if fewest <= best:
        raise Wrong(
            f"The expert that flips in rounds {list(flips)} is no worse than the best hypothesis: "
            f"their mistakes are {fewest:.0f} and {best}."
        )
    return f"Mistakes: the best hypothesis {best}, the best expert that flips {fewest:.0f}."


def _is_pair(value: object) -> bool:
    return isinstance(value, list | tuple) and len(value) == 2
