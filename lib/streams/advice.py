"""Streams for learning with expert advice (chapter 6)."""

from collections.abc import Callable, Iterable
from typing import Any

from numpy.typing import ArrayLike

from lib import checks
from lib.base import Label
from lib.randomness import generator
from lib.streams.recorded import RecordedStream


def advisers(error_rates: ArrayLike, rounds: int, *, seed: int = 0) -> RecordedStream:
    """Toss a fair coin for each label, and let each expert err independently at its own rate.

    Args:
        error_rates: Each expert's chance of a mistake.
        rounds: The number of examples.
        seed: Seeds the labels and the advice.

    >>> stream = advisers([0, 1], 50)
    >>> (stream.X != stream.y[:, None]).sum(axis=0).tolist()
    [0, 50]
    """
    rates = checks.rates(error_rates, "error_rates")
    rounds = checks.integer("rounds", rounds)
    checks.size("rounds of advice", rounds * (1 + len(rates) // 6))
    labels = generator(seed, "labels").random(rounds) < 0.5
    wrong = generator(seed, "advice").random((rounds, len(rates))) < rates
    return RecordedStream((wrong ^ labels[:, None]).astype("int8"), labels)


def contrarian(instances: Iterable[Any]) -> list[tuple[Any, Callable[[float], Label]]]:
    """Cover's adversary: give each instance the label that the learner is less likely to say.

    On an even chance it chooses 1. A deterministic learner is wrong in every round.

    Args:
        instances: An instance for each round.

    >>> from lib import RepeatLast, run
    >>> run(RepeatLast(), contrarian([None] * 4)).y.tolist()
    [1, 0, 1, 0]
    """
    checks.offers("instances", instances, "__iter__", "a sequence with an instance for each round")
    return [(x, less_likely) for x in instances]


def less_likely(p: float) -> Label:
    """Return the label that a learner is less likely to say, or 1 on an even chance."""
    # The allowance keeps a rounding error from deciding a tie.
    return int(p <= 0.5 + 1e-12)
