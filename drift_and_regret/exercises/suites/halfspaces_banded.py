"""Chapter 4: a modified Perceptron with a fixed band, and a stream on which the band hurts."""

from collections.abc import Iterable
from itertools import islice
from typing import Any

import numpy as np

from drift_and_regret.exercises.trial import Wrong
from lib import checks
from lib.classes.sphere import Sphere
from lib.game import run
from lib.learners.modified_perceptron import ModifiedPerceptron
from lib.streams.drift import rotation

ANSWER = "learner_and_stream"
_OPENING, _BAND = 300, 0.03
_LONGEST, _FEWEST = 20_000, 100


def judge(answer: Any) -> str:
    if not (isinstance(answer, tuple | list) and len(answer) == 2 and callable(answer[0])):
        raise Wrong(f"The answer must be a class and a stream, not {checks.show(answer)}.")
    make, stream = answer
    for dim, rounds in ((4, 400), (40, 1500)):
        _follows_the_rule(make, dim, rounds)
    dim, examples = _examples(stream)
    truth = getattr(stream, "true_labels", [y for _, y in examples])
    banded, plain = (
        np.abs(run(each(dim), examples).p - truth).sum() for each in (make, ModifiedPerceptron)
    )
    score = f"{banded:,.0f} mistakes with the band, and {plain:,.0f} without"
    if banded < max(2 * plain, _FEWEST):
        raise Wrong(
            f"The learner is right, but on your stream it makes {score}. "
            f"The band should cause at least {_FEWEST}, and at least twice as many."
        )
    return f"The learner follows the rule, and on your stream it makes {score}."


def _follows_the_rule(make: Any, dim: int, rounds: int) -> None:
    """Compare with a modified Perceptron that is shown the labels that the learner asked for."""
    stream = list(rotation(Sphere(dim), 1e-3, rounds, noise=0.1, seed=dim))
    trace = run(make(dim), stream)
    twin = ModifiedPerceptron(dim)
    for t, ((x, y), p, asked) in enumerate(zip(stream, trace.p, trace.queried, strict=True), 1):
        height = twin.hypothesis @ x
        where = f"In round {t} of a run in {dim} dimensions, the rule has w·x = {height:.4f}"
        if p != (height > 0):
            raise Wrong(f"{where}, but your learner predicted {p:g}.")
        if asked != (t <= _OPENING or abs(height) <= _BAND):
            raise Wrong(
                f"{where}, but your learner {'asked for' if asked else 'skipped'} the label."
            )
        if asked:
            twin.learn_one(x, y)


def _examples(stream: Any) -> tuple[int, list[Any]]:
    examples = list(islice(stream, _LONGEST + 1)) if isinstance(stream, Iterable) else []
    try:
        (dim,) = {len(x) for x, _ in examples}
        for _, y in examples:
            checks.label(y)
    except (TypeError, ValueError):
        raise Wrong(
            "The stream must hold pairs (x, y), with vectors of one length and labels 0 or 1, "
            f"unlike {checks.show(stream)}."
        ) from None
    if len(examples) > _LONGEST:
        raise Wrong(f"The stream may have at most {_LONGEST:,} rounds.")
    return dim, examples
