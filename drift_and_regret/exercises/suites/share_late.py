"""Chapter 10: a wrapper that holds each example back."""

from collections.abc import Iterable
from typing import Any

from drift_and_regret.exercises.trial import Wrong
from lib import Learner, checks, run
from lib.base import Label

ANSWER = "Late"


class _Witness(Learner):
    """Notes what it is shown, and gives each instance a probability of its own."""

    def __init__(self) -> None:
        self.seen: list[tuple[Any, Label | None]] = []
        self.known: dict[int, int] = {}

    def predict_proba_one(self, x: int) -> dict[Label, float]:
        self.known[x] = len(self.seen)
        return {0: 1 - 1 / (x + 2), 1: 1 / (x + 2)}

    def learn_one(self, x: int, y: Label | None) -> None:
        self.seen.append((x, y))


def judge(late: Any, delays: Iterable[int] = (2, 0, 1, 5, 23, 150, 1200)) -> str:
    if not callable(late):
        raise Wrong(
            f"Late must be a class, with no brackets after its name, not {checks.show(late)}."
        )
    for delay in (delays := list(delays)):
        stream = [(t, t.bit_count() % 2) for t in range(1, 2 * delay + 10)]
        witness = _Witness()
        where = f"With delay = {delay}, and x = t in round t,"
        if not isinstance(wrapper := late(witness, delay), Learner):
            raise Wrong(f"Late(learner, delay) must be a Learner, not {checks.show(wrapper)}.")
        for t, p in enumerate(run(wrapper, stream).p, start=1):
            if t not in witness.known or abs(p - 1 / (t + 2)) > 1e-12:
                raise Wrong(f"{where} round {t} did not get the inner learner's probability for x.")
            seen = witness.known[t]
            due = max(0, t - 1 - delay)
            if seen != due:
                raise Wrong(
                    f"{where} the inner learner had seen {seen} of the examples when it predicted "
                    f"in round {t}. It should have seen {due}."
                )
            if due and witness.seen[due - 1] != stream[due - 1]:
                raise Wrong(
                    f"{where} the inner learner was shown {checks.show(witness.seen[due - 1])} "
                    f"when it was the turn of {stream[due - 1]}."
                )
    return (
        f"At {len(delays)} delays from {min(delays)} to {max(delays):,}, "
        "the inner learner got each example once, in order and on time."
    )
