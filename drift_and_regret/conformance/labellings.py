"""Tests of a class with `candidates`. Each learner is held against a table of every labelling."""

import numpy as np

from drift_and_regret.conformance.sampling import Class, Sampler, require
from lib import AdaptiveWindow, DriftingActive, HypothesisClass, SubsampledWindow, WindowERM
from lib.arrays import Flags
from lib.bounds.adaptivity import allowance
from lib.classes.base import Example
from lib.classes.constrained import Limit
from lib.solvers.search import all_candidates

ROUNDS = 12


def candidates(H: Class, sampler: Sampler) -> None:
    """A hypothesis that is a candidate on any other sample must add no labelling of this one."""
    more = sampler.instances(8)
    for size in range(7):
        xs = more[:size]
        offered = {*map(tuple, sampler.table(all_candidates(H, xs), xs).tolist())}
        others: tuple[list[object], ...]
        others = (more, more[::-1], sampler.pick(more, 2), sampler.instances(4), [])
        rivals = [*sampler.members, *(h for other in others for h in all_candidates(H, other))]
        for h, labels in zip(rivals, sampler.table(rivals, xs).astype(int).tolist(), strict=True):
            if tuple(labels) not in offered:
                require(False, f"candidates({xs}) misses the labelling {labels}, which {h} gives")


def known_vcdim(H: Class, sampler: Sampler) -> None:
    for _ in range(5 if H.known_vcdim < 8 else 0):
        xs = sampler.instances(H.known_vcdim + 1)
        found = len(np.unique(sampler.table(all_candidates(H, xs), xs), axis=0))
        require(found < 2 ** len(xs), f"known_vcdim is {H.known_vcdim}, but {xs} is shattered")


def constrained_erm(H: Class, sampler: Sampler) -> None:
    stream, wrong = sampler.stream(ROUNDS)
    for count in (1, 1, 2, 3, 4):
        spans = np.sort(sampler.rng.integers(ROUNDS + 1, size=(count, 2))).tolist()
        limits = [Limit(start, stop, int(sampler.rng.integers(4))) for start, stop in spans]
        counts = np.column_stack([wrong[:, start:stop].sum(axis=1) for start, stop in spans])
        allowed = counts[(counts <= [limit.most for limit in limits]).all(axis=1)]
        failure = f"constrained_erm({stream}, {limits}) returned"
        if (h := H.constrained_erm(stream, limits)) is None:
            require(not len(allowed), f"{failure} None, though a hypothesis keeps the limits")
            continue
        own = [H.mistakes(h, stream[start:stop]) for start, stop in spans]
        require(own in allowed.tolist(), f"{failure} {h}, which breaks a limit")
        require(own[0] == allowed[:, 0].min(), f"{failure} {h}, which is not the best")


def window_erm(H: Class, sampler: Sampler) -> None:
    stream, wrong = sampler.stream(ROUNDS)
    learner = WindowERM(H, 6)
    for t, example in enumerate(stream, start=1):
        learner.learn_one(*example)
        window = slice(max(0, t - 6), t)
        for h in (learner.hypothesis, H.erm(stream[window])):
            own = _mistakes(H, h, stream, wrong)[window].sum()
            best = wrong[:, window].sum(axis=1).min()
            require(own == best, f"ERM on {stream[window]} gave {h}, which is not the best")


def subsampled_window(H: Class, sampler: Sampler) -> None:
    stream, wrong = sampler.stream(ROUNDS)
    learner = SubsampledWindow(H, 4)
    for t, example in enumerate(stream, start=1):
        learner.learn_one(*example)
        window = slice(max(0, t - 4), t)
        fitted = not _mistakes(H, learner.hypothesis, stream, wrong)[window].any()
        possible = not wrong[:, window].any(axis=1).all()
        require(fitted == possible, f"consistent({stream[window]}) missed a hypothesis that fits")


def adaptive_window(H: Class, sampler: Sampler) -> None:
    stream, wrong = sampler.stream(ROUNDS)
    K = float(sampler.rng.choice([0.15, 0.4, 0.7, 2]))
    learner = AdaptiveWindow(H, K=K, d=1)
    for t, example in enumerate(stream, start=1):
        learner.learn_one(*example)
        rows = np.vstack([_mistakes(H, learner.hypothesis, stream, wrong), wrong])[:, t - 1 :: -1]
        ratios = rows.cumsum(axis=1) / allowance(np.arange(1, t + 1))
        scores = np.maximum.accumulate(np.pad(ratios, ((0, 0), (1, 0))), axis=1)
        least = scores.min(axis=0)
        window = (least < K).sum() - 1
        failure = f"AdaptiveWindow with K = {K} on {stream[:t]}"
        require(learner.window == window, f"{failure} looked back {learner.window}, not {window}")
        require(np.isclose(scores[0, window], least[window]), f"{failure} missed the least score")


def drifting_active(H: Class, sampler: Sampler) -> None:
    stream, wrong = sampler.stream(ROUNDS)
    patience = float(sampler.rng.choice([0, 0.3, 0.5]))
    learner = DriftingActive(H, 0.02, patience=patience, d=1)
    alive = wrong
    asked = []
    for t, (x, y) in enumerate(stream):
        failure = f"DriftingActive with patience = {patience} on {stream[: t + 1]}"
        disputed = t > 0 and alive[:, t].any() and not alive[:, t].all()
        require(learner.wants_label(x) == disputed, f"{failure} misjudged the last instance")
        asked += [t] * bool(disputed)
        epoch = learner.epoch
        learner.learn_one(x, y if disputed else None)
        if learner.epoch > epoch:
            excess = alive[:, asked].sum(axis=1) - alive[:, asked].sum(axis=1).min()
            own = _mistakes(H, learner.hypothesis, stream, wrong)
            require((alive[excess == 0] == own).all(axis=1).any(), f"{failure} missed the best")
            alive = alive[excess <= patience * learner.schedule.slack(epoch)]
            asked = []


def distances(H: Class, sampler: Sampler) -> None:
    """The stated distance must be within five standard errors of a count on a sample."""
    known = list(sampler.members)
    if type(H).candidates is not HypothesisClass.candidates:
        known += all_candidates(H, sampler.instances(5))
    require(known, "distances cannot be tested with no candidates; give some members")
    pair, xs = sampler.pick(known, 2), H.draw(sampler.rng, 2000)
    stacked = H.stack(pair, "hypotheses")
    one, other = sampler.table(pair, [H.instance(x) for x in xs])
    stated = H.distances(stacked[:1], stacked[1:])[0]
    found = np.mean(one != other)
    close = abs(stated - found) <= 5 * np.sqrt(max(found * (1 - found), 0.002) / len(xs))
    require(close, f"the distance between {pair} is given as {stated}, but measures {found}")
    repeated = stacked[:1].repeat(len(xs), axis=0)
    require((H.labels(repeated, xs) == one).all(), f"labels and label differ on {pair[0]}")


def _mistakes(H: Class, h: object, stream: list[Example], wrong: Flags) -> Flags:
    """Return where a learner's hypothesis errs. Some candidate must err in the same places."""
    own = np.array([H.label(h, x) != y for x, y in stream])
    xs = [x for x, _ in stream]
    require((wrong == own).all(axis=1).any(), f"no candidate labels {xs} as {h} does")
    return own


TESTS = {
    "candidates": candidates,
    "known_vcdim": known_vcdim,
    "constrained_erm": constrained_erm,
    "WindowERM": window_erm,
    "SubsampledWindow": subsampled_window,
    "AdaptiveWindow": adaptive_window,
    "DriftingActive": drifting_active,
}
