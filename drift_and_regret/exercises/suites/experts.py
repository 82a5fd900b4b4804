"""Chapter 6: Hedge for experts who may sleep through a round."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib.bounds.experts import horizon_bound, horizon_rate
from lib.classes.base import Example
from lib.game import Trace
from lib.randomness import generator
from lib.streams.advice import contrarian

ANSWER = "Sleepy"
_RIGHT, _WRONG, _ASLEEP = range(3)
Script = list[list[int]]  # for each round, what each expert does


def trials() -> Iterator[Trial]:
    for horizon in (4, 20, 400):
        for story, script in _scripts(horizon):
            yield _trial(story, _acted(script), horizon)
        yield _trial("the contrarian", contrarian([(0, 1)] * horizon), horizon)
        story = "the contrarian, while one expert sleeps"
        yield _trial(story, contrarian([(None, 1, 0)] * horizon), horizon)
    for label in (0, 1):  # a slip that favours one label may cancel over coin tosses
        for story, script in _scripts(100):
            yield _trial(f"{story}, when every label is {label}", _acted(script, label), 100)
    for n, horizon in ((2, 1), (1000, 10), (100, 100), (1000, 200), (12, 3500), (2, 6000)):
        story = "experts who take turns to err, until one pulls away"
        yield _trial(story, _acted(_close_race(n, horizon, 1 if n == 2 else 1.2)), horizon)
    spell = [[_WRONG, _RIGHT]] * 80 + [[_ASLEEP, _RIGHT]] * 1000
    yield _trial("a bad expert who takes long naps", _acted((spell * 3)[:2240]), 2240)
    story = "a good expert who falls asleep once the others' stored weights would underflow"
    stream = [((0, *[1] * 29), 0)] * 20_495 + [((None, *[1] * 29), 0)] * 5
    yield _trial(story, stream, len(stream))


def _trial(story: str, stream: Sequence[tuple[Any, Any]], horizon: int) -> Trial:
    n = len(stream[0][0])
    story += f", with N = {n:,} and T = {horizon:,}"
    return Trial(story, [stream], [_keeps_up(n, horizon)], (n, horizon))


def _scripts(horizon: int) -> Iterator[tuple[str, Script]]:
    half = horizon // 2
    luck = generator(horizon, "sleep")
    yield "one perfect expert among bad ones", [[_WRONG] * 7 + [_RIGHT]] * horizon
    yield "one bad expert among perfect ones", [[_WRONG] + [_RIGHT] * 7] * horizon
    bad = [[_WRONG, _ASLEEP]] * half + [[_RIGHT, _WRONG]] * half
    yield "a bad expert who sleeps through the hard rounds", bad
    good = [[_RIGHT, _ASLEEP]] * half + [[_WRONG, _RIGHT]] * half
    yield "a good expert who sleeps through the easy rounds", good
    late = [[_RIGHT, _WRONG, _ASLEEP]] * half + [[_WRONG, _ASLEEP, _RIGHT]] * half
    yield "a good expert who sleeps while the learner finds another", late
    for kind, own, others in (("good", _RIGHT, _WRONG), ("bad", _WRONG, _RIGHT)):
        race = [[_ASLEEP, *row] for row in _turns(2, horizon - horizon // 8)]
        end = [[own, others, _WRONG]] * (horizon // 8)
        yield f"a {kind} expert who sleeps through a close race", race + end
    naps = luck.choice([_WRONG, _ASLEEP], (horizon, 7)).tolist()
    yield "bad experts who come and go", [[_RIGHT, *row] for row in naps]
    pairs = [[_WRONG if i == t % 39 else _ASLEEP for i in range(39)] for t in range(horizon)]
    yield "bad experts who wake one at a time", [[*row, _RIGHT] for row in pairs]
    shifts = [[_ASLEEP] * 4 for _ in range(horizon)]
    for t, row in enumerate(shifts):
        # Each expert is wrong for a shift, beside the one who was wrong in the shift before.
        shift = 3 * t // horizon
        row[shift : shift + 2] = _RIGHT, _WRONG
    yield "experts who work in shifts", shifts


def _turns(n: int, rounds: int) -> Script:
    """Let the two halves of the panel be wrong in turn."""
    return [[_WRONG if (i + t) % 2 else _RIGHT for i in range(n)] for t in range(rounds)]


def _close_race(n: int, horizon: int, finish: float = 1.2) -> Script:
    """Force both terms of ln(N)/η + ηT/8, so that only a rate near the best one is enough.

    The turns cost η/8 a round. Then the last expert alone is right, for `finish` times as long
    as the best rate needs to find it.
    """
    needed = (math.log(n) + 4) / horizon_rate(math.log(n), horizon)
    turns = max(horizon - math.ceil(finish * needed), 0) // 2 * 2
    return _turns(n, turns) + [[_WRONG] * (n - 1) + [_RIGHT]] * (horizon - turns)


def _acted(script: Script, label: int | None = None) -> list[Example]:
    """Let each expert be right, wrong or asleep as scripted. With no label given, toss coins."""
    chance = 0.5 if label is None else label
    labels = (generator(len(script), "labels").random(len(script)) < chance).astype(int).tolist()
    return [
        (tuple(map((y, 1 - y, None).__getitem__, row)), y)
        for row, y in zip(script, labels, strict=True)
    ]


def _keeps_up(n: int, horizon: int) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        advice = np.array(trace.x, dtype=float)  # None becomes NaN
        behind = trace.mistakes[:, None] - np.abs(advice - trace.y[:, None])
        regret = np.nancumsum(behind, axis=0).max(axis=1)
        return regret, np.full(len(trace), horizon_bound(math.log(n), horizon))

    statement = (
        "Against each expert, over the rounds in which it is awake, "
        "the regret is at most √(½ T ln N)."
    )
    return Bound(statement, "regret", sides, shrinks=True)
