"""Putting into words what the search found."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from drift_and_regret.exercises.errors import explain, home
from drift_and_regret.exercises.playing import Crash, Maker, Record, play
from drift_and_regret.exercises.search import Finding
from drift_and_regret.exercises.verdict import Block, Chart, Listing, Rows, Verdict

_FIRST_ROWS, _LAST_ROWS = 4, 8
_ELIDED = "To see every round, print check(...).sequence."
_UNREPEATABLE = (
    "A new learner answered differently when this sequence was played again. Keep what it learns "
    "on self, in __init__, where no other learner shares it. If it is randomised, return its "
    "probability from predict_proba_one and toss no coins."
)


def passed(findings: Sequence[Finding]) -> Verdict:
    trials = {id(finding.trial): finding for finding in findings}.values()
    sequences = sum(len(each.trial.streams) for each in trials)
    rounds = sum(len(each.trial.streams) * len(each) for each in trials)
    blocks: list[Block] = [
        f"Passed. Your learner kept every bound, on {sequences:,} sequences "
        f"and {rounds:,} rounds in all."
    ]
    for statement in dict.fromkeys(finding.bound.statement for finding in findings):
        closest = max((f for f in findings if f.bound.statement == statement), key=_closeness)
        blocks.append(
            f"✓ {statement} It ended closest on {closest.trial.story}: {_sides(closest)}."
        )
    return Verdict(True, [*blocks, _chart(closest)])


def _closeness(finding: Finding) -> tuple[float, int]:
    measured, allowed = finding.measured[-1], finding.allowed[-1]
    return round(measured / allowed, 6) if 0 < allowed < np.inf else -np.inf, len(finding)


def failed(make: Maker, found: Finding) -> Verdict:
    trial = found.trial
    bound = found.bound
    rounds = len(found)
    again, record = play(make, trial, found.sequence)
    story = f"This is the shortest failing sequence found. It comes from {trial.story}"
    if found.thinned_from:
        story += f", thinned from {found.thinned_from:,} rounds"
    columns: dict[str, Sequence[Any]] = {
        "x": found.trace.x,
        "prediction" if np.isin(found.trace.p, (0, 1)).all() else "p": found.trace.p.tolist(),
        "label": found.trace.y.tolist(),
    }
    if not found.trace.queried.all():
        columns["asked"] = ["yes" if asked else "no" for asked in found.trace.queried]
    columns |= {name: v.tolist() for name, v in found.trace.watched.items() if v.ndim == 1}
    columns |= {bound.quantity: found.measured.tolist(), "allowed": found.allowed.tolist()}
    if len(trial.streams) > 1:
        story += f". The last two columns are means over {len(trial.streams)} random streams"
        story += ", and the others show the worst of those"
    blocks: list[Block] = [
        f"Not yet. A bound broke in round {rounds:,}: {_sides(found)}.",
        f"✗ {bound.statement}",
        story + ".",
        _rows(rounds, columns),
    ]
    if rounds > _FIRST_ROWS + _LAST_ROWS:
        blocks += [_chart(found), _ELIDED]
    if not np.allclose(again.p, found.trace.p[:rounds]):
        blocks.append(_UNREPEATABLE)
    blocks += _printed(record)
    return Verdict(False, blocks, bound.statement, found.sequence, trial.arguments)


def crashed(make: Maker, crash: Crash) -> Verdict:
    record, rounds = crash.record, len(crash.record.sequence)
    words, line = explain(crash.error, home(make))
    when = f" in round {rounds:,}" if rounds else ""
    blocks: list[Block] = [f"Not yet. Your learner stopped with an error{when}.", Listing(words)]
    if rounds:
        instances, labels = zip(*record.sequence, strict=True)
        blocks.append(f"This is what it had been shown. It comes from {record.trial.story}.")
        blocks.append(_rows(rounds, {"x": instances, "label": labels}))
    blocks += _printed(record)
    return Verdict(False, blocks, None, record.sequence, record.trial.arguments, line)


def _printed(record: Record) -> list[Block]:
    words = record.printed.rstrip()
    return ["On this sequence, your learner printed:", Listing(words)] if words else []


def _sides(found: Finding) -> str:
    measured, allowed = found.measured[-1], found.allowed[-1]
    digits = 3
    while found.broken and digits < 12 and _text(measured, digits) == _text(allowed, digits):
        digits += 1
    mean = "mean " if len(found.trial.streams) > 1 else ""
    quantity = mean + found.bound.quantity
    return f"{quantity} {_text(measured, digits)}, with {_text(allowed, digits)} allowed"


def _chart(found: Finding) -> Chart:
    return Chart(found.bound.quantity, found.measured, found.allowed)


def _rows(rounds: int, columns: dict[str, Sequence[Any]]) -> Rows:
    def row(t: int) -> list[str]:
        return [str(t + 1), *(_text(values[t]) for values in columns.values())]

    head = ["round", *columns]
    if rounds <= _FIRST_ROWS + _LAST_ROWS:
        return Rows(head, [row(t) for t in range(rounds)])
    first, last = map(row, range(_FIRST_ROWS)), map(row, range(rounds - _LAST_ROWS, rounds))
    return Rows(head, [*first, ["…"] * len(head), *last])


def _text(value: Any, digits: int = 3) -> str:
    if isinstance(value, np.ndarray | list | tuple):
        entries = [_text(entry) for entry in value[:8]] + ["…"] * (len(value) > 8)
        return f"({', '.join(entries)})"
    if value is None or (isinstance(value, float) and value == np.inf):
        return "–"
    if isinstance(value, float):
        if 10**digits <= abs(value) < 1e9:
            return f"{value:,.0f}"
        return f"{round(value, 12) + 0.0:.{digits}g}"  # neither 1e-17 nor -0
    return str(value)
