"""Chapter 2: a stream on which examples come back into the adaptive window."""

from collections.abc import Iterable
from itertools import islice

from drift_and_regret.exercises.trial import Wrong
from lib import AdaptiveWindow, Thresholds, checks

ANSWER = "comeback"
_LONGEST = 2000


def judge(stream: object) -> str:
    if not isinstance(stream, Iterable) or isinstance(stream, str):
        raise Wrong(f"The answer must be a list of pairs (x, y), not {checks.show(stream)}.")
    learner = AdaptiveWindow(Thresholds())
    t = 0
    for t, example in enumerate(islice(stream, _LONGEST), start=1):
        before = learner.window
        try:
            x, y = example
            learner.learn_one(x, y)
        except (TypeError, ValueError):
            raise Wrong(
                f"Example {t:,} must be a pair of a finite number and a label, 0 or 1, "
                f"not {checks.show(example)}."
            ) from None
        if learner.window > before + 1:
            return f"Example {t:,} takes the window from {before:,} to {learner.window:,}."
    cut = " The check reads no further." if t == _LONGEST else ""
    raise Wrong(
        f"In {t:,} examples the window never grew by more than one at a time, "
        f"and it ended at {learner.window:,}.{cut}"
    )
