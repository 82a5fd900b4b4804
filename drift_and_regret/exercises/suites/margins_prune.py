"""Chapter 9: the Perceptron experts with pruning, against the library's."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

import numpy as np

from drift_and_regret.exercises.trial import Wrong
from lib import PerceptronExperts, SeparatedStream, checks, noisy, run
from lib.arrays import Floats

ANSWER = "pruned_experts"

Examples = tuple[tuple[tuple[float, ...], int], ...]
Game = tuple[str, Examples, float]


def judge(pruned_experts: Any) -> str:
    return compare(pruned_experts, games())


def games() -> Iterator[Game]:
    yield "x = (0.5,) with the label 1, right on the margin", (((0.5,), 1),) * 5, 0.5
    yield "x = (0.25,) with the label 1, inside the margin", (((0.25,), 1),) * 5, 0.5
    for dim, mu, rounds in ((3, 0.7, 12), (2, 0.4, 8), (10, 0.5, 12), (2, 0.9, 60), (40, 0.3, 7)):
        yield random_game(dim, mu, rounds, 0)
    yield random_game(3, 0.8, 1010, 0)


@cache
def random_game(dim: int, mu: float, rounds: int, seed: int) -> Game:
    stream = noisy(SeparatedStream(dim, mu, rounds, seed=seed), 0.2, seed=seed)
    story = f"noisy(SeparatedStream({dim}, {mu}, {rounds}, seed={seed}), 0.2, seed={seed})"
    return story, tuple((tuple(x.tolist()), y) for x, y in stream), mu


def compare(pruned_experts: Any, games: Iterable[Game]) -> str:
    if not callable(pruned_experts):
        raise Wrong(f"pruned_experts must be a function, not {checks.show(pruned_experts)}.")
    played = 0
    for story, examples, mu in games:
        rounds = len(examples)
        where = f"On {story}, with mu = {mu},"
        stream = [(np.array(x), y) for x, y in examples]
        answer = pruned_experts(stream, len(examples[0][0]), mu, rounds)
        try:
            found, weights = (np.array(list(part), dtype=float) for part in answer)
        except (TypeError, ValueError):
            raise Wrong(
                "pruned_experts must return two things, the probabilities and the last weights, "
                f"not {checks.show(answer)}."
            ) from None
        if found.shape != (rounds,):
            raise Wrong(f"{where} there must be one probability for each of the {rounds} rounds.")
        expected, survivors = _library(examples, mu)
        if not (close := abs(found - expected) < 1e-9).all():
            t = close.argmin()
            raise Wrong(
                f"{where} your probability in round {t + 1} is {found[t]:.9g}, "
                f"and the library's is {expected[t]:.9g}."
            )
        if np.count_nonzero(weights) != survivors:
            raise Wrong(
                f"{where} {np.count_nonzero(weights):,} of your experts end with a weight "
                f"that is not 0, but {survivors:,} should survive."
            )
        played += 1
    return f"Your probabilities and your count of survivors are the library's, on {played} streams."


@cache
def _library(examples: Examples, mu: float) -> tuple[Floats, int]:
    learner = PerceptronExperts(len(examples[0][0]), mu, len(examples), prune=True)
    return run(learner, examples).p, len(learner.pool)
