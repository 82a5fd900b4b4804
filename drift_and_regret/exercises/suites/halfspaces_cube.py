"""Chapter 4: a formula for the error of the modified Perceptron under noise."""

from functools import cache
from typing import Any

import numpy as np

from drift_and_regret.exercises.suites._sphere import numbers, require_function
from drift_and_regret.exercises.trial import Wrong
from lib.randomness import generator

ANSWER = "predicted_error"
_SETTINGS = ((4, 1e-2), (4, 1e-5), (10, 1e-3), (60, 1e-2), (60, 1e-4))
_FACTOR = 1.15


def judge(answer: Any) -> str:
    require_function(answer, "predicted_error(dim, noise)")
    for dim, noise in _SETTINGS:
        call = f"predicted_error({dim}, {noise})"
        (said,) = numbers(answer(dim, noise), 1, call)
        found = measured(dim, noise)
        if not found / _FACTOR <= said <= found * _FACTOR:
            raise Wrong(
                f"{call} is {said:.3g}, but in a simulation the cube root of the mean cubed "
                f"error is {found:.3g}. The two should agree to within 15%."
            )
    return (
        f"Your formula is within 15% of a simulation at {len(_SETTINGS)} settings, "
        "with d from 4 to 60 and γ from 0.00001 to 0.01."
    )


@cache
def measured(dim: int, noise: float) -> float:
    """Return the cube root of the long-run mean of the cubed error.

    Only the angle to the target matters, and only the shadow of an instance changes it. We follow
    many learners from one reflection to the next, and weight each angle by the expected wait.
    """
    rng = generator(dim, "reflections")
    learners = 1000
    settling = 5 * dim + 50
    angle = np.full(learners, 0.2)
    total = 0.0
    rounds = 0.0
    for step in range(settling + 300):
        error = angle / np.pi
        chance = error * (1 - noise) + (1 - error) * noise
        if step >= settling:
            total, rounds = total + (error**3 / chance).sum(), rounds + (1 / chance).sum()
        kind, place, length = rng.random((3, learners))
        flipped = kind * chance < (1 - error) * noise
        turn = np.where(flipped, angle + place * (np.pi - angle), place * angle)
        product = (1 - length ** (2 / (dim - 2))) * np.sin(turn) * np.sin(turn - angle)
        angle = np.arccos(np.clip(np.cos(angle) - 2 * product, -1, 1))
    return float((total / rounds) ** (1 / 3))
