"""Looking for a short sequence on which a learner breaks a bound."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drift_and_regret.exercises.playing import Crash, Maker, Record, play
from drift_and_regret.exercises.trial import Bound, Trial
from lib.base import Label
from lib.game import Trace

_ROUNDING = 1e-9
_STANDARD_ERRORS = 3
_THINNING_ROUNDS = 6000  # the most rounds to replay while thinning one sequence


@dataclass(frozen=True)
class Finding:
    """One bound on one trial, up to the round in which it first broke, if it did.

    With several streams, the two sides are means, and `trace` is the stream that did worst.
    `thinned_from` is the length of the sequence before rounds were left out.
    """

    trial: Trial
    bound: Bound
    trace: Trace
    measured: NDArray[np.float64]
    allowed: NDArray[np.float64]
    broken: bool
    thinned_from: int | None = None

    def __len__(self) -> int:
        return len(self.measured)

    @property
    def sequence(self) -> list[tuple[Any, Label]]:
        return list(zip(self.trace.x, self.trace.y.tolist(), strict=True))[: len(self)]


def search(make: Maker, trials: Iterable[Trial]) -> list[Finding]:
    """Return the shortest failure found, alone, or else a finding for every bound and trial."""
    kept: list[Finding] = []
    shortest: Finding | None = None
    for trial in trials:
        rounds = None if shortest is None else len(shortest) - 1
        if rounds == 0:
            break
        findings = _judge(make, trial, trial.bounds, trial.streams, rounds)
        kept += findings
        if failures := [finding for finding in findings if finding.broken]:
            shortest = _thin(make, min(failures, key=len))
    return kept if shortest is None else [shortest]


def breaks(make: Maker, trials: Iterable[Trial]) -> bool:
    """Say only whether the learner fails, which is much quicker than finding a short failure."""
    try:
        return any(f.broken for t in trials for f in _judge(make, t, t.bounds, t.streams))
    except Crash:
        return True


def _judge(
    make: Maker,
    trial: Trial,
    bounds: Sequence[Bound],
    streams: Sequence[Iterable[tuple[Any, Any]]],
    rounds: int | None = None,
) -> list[Finding]:
    traces = [play(make, trial, stream, rounds)[0] for stream in streams]
    return [_compare(trial, bound, traces) for bound in bounds]


def _compare(trial: Trial, bound: Bound, traces: Sequence[Trace]) -> Finding:
    measured, allowed = np.empty((2, len(traces), len(traces[0])))
    try:
        for row, trace in enumerate(traces):
            measured[row], allowed[row] = bound.sides(trace)
    except (TypeError, ValueError, IndexError) as cause:
        if not trial.watch:
            raise
        names = " and ".join(f"self.{name}" for name in trial.watch)
        error = TypeError(f"the check could not use the values of {names} ({cause})")
        raise Crash(error, Record(trial)) from None
    with np.errstate(invalid="ignore"):
        excess = measured - allowed
        doubt = excess.std(axis=0) / np.sqrt(max(len(traces) - 1, 1)) * _STANDARD_ERRORS
        holds = excess.mean(axis=0) <= doubt + _ROUNDING  # false for NaN
    failing = np.flatnonzero(~holds & ~np.isposinf(allowed).any(axis=0))
    end = failing[0] + 1 if len(failing) else len(holds)
    worst = traces[int(excess[:, end - 1].argmax())]
    means = measured.mean(axis=0)[:end], allowed.mean(axis=0)[:end]
    return Finding(trial, bound, worst, *means, broken=len(failing) > 0)


def _thin(make: Maker, found: Finding) -> Finding:
    """Leave out blocks of rounds, large ones first, for as long as the bound still breaks."""
    if not found.bound.shrinks or len(found.trial.streams) > 1:
        return found
    best = found
    budget = _THINNING_ROUNDS
    size = len(found) // 2
    while size and budget > 0:
        before = len(best)
        start = 0
        while start < len(best) and size < len(best) and budget > 0:
            fewer = best.sequence[:start] + best.sequence[start + size :]
            budget -= len(fewer)
            (finding,) = _judge(make, found.trial, [found.bound], [fewer])
            if finding.broken:
                best = replace(finding, thinned_from=len(found))
            else:
                start += size
        if size > 1 or len(best) == before:
            size //= 2
    return best
