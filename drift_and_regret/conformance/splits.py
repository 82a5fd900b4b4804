"""Tests of a class that can be split or listed, against the theorems of chapters 5 to 7."""

import math

import numpy as np

from drift_and_regret.conformance.sampling import Class, Sampler, require
from lib import SOA, AgnosticLearner, Halving, Hedge, HypothesisClass, ListedAgnostic, ldim, regret
from lib import run as play
from lib.bounds.agnostic import agnostic_bound
from lib.bounds.experts import horizon_bound
from lib.classes.base import Example, Splittable
from lib.solvers.search import all_candidates


def split(H: Class, sampler: Sampler) -> None:
    """Follow a branch. The sides must be classes, with dimensions that a tree could have."""
    space = H
    past = list[Example]()
    for x in sampler.instances(6):
        sides = space.split(x)
        where = f"after {past}, split({x!r})"
        whole = len(sides) == 2 and all(isinstance(side, Splittable) for side in sides)
        require(whole, f"{where} must return two classes, even if one is empty")
        d = ldim(space)
        depths = [ldim(side) for side in sides]
        possible = min(depths) < d and max(depths) <= d and (H.abstains or max(depths) >= 0)
        require(possible, f"{where} turns dimension {d} into {depths}, which is impossible")
        if type(H).candidates is not HypothesisClass.candidates and not H.abstains:
            known = all_candidates(H, [*(seen for seen, _ in past), x])
            given = {H.label(h, x) for h in known if not H.mistakes(h, past)}
            offered = {y for y in (0, 1) if depths[y] >= 0}
            require(given == offered, f"{where} allows {offered}, but the candidates say {given}")
        if max(depths) >= 0:
            (y,) = sampler.pick([y for y in (0, 1) if depths[y] >= 0], 1)
            space = sides[y]
            past = [*past, (x, y)]


def soa(H: Class, sampler: Sampler) -> None:
    mistakes, stream = _contradict(SOA(H), sampler)
    require(mistakes <= ldim(H), f"SOA made {mistakes} mistakes on {stream}, over the dimension")


def halving(H: Class, sampler: Sampler) -> None:
    mistakes, stream = _contradict(Halving(H), sampler)
    require(2**mistakes <= len(H), f"Halving made {mistakes} mistakes on {stream}")


def agnostic(H: Class, sampler: Sampler) -> None:
    stream = _contradict(SOA(H), sampler)[1][:6] or [(x, 0) for x in sampler.instances(1)]
    noisy = [(x, y ^ int(sampler.rng.random() < 0.2)) for x, y in stream]
    merged, listed = (play(kind(H, 6), noisy) for kind in (AgnosticLearner, ListedAgnostic))
    same = np.allclose(merged.p, listed.p)
    require(same, f"on {noisy}, version spaces that compare equal must hold the same hypotheses")
    flips = sum(one[1] != other[1] for one, other in zip(stream, noisy, strict=True))
    within = merged.mistakes.sum() <= flips + agnostic_bound(ldim(H), 6) + 1e-9
    require(within, f"AgnosticLearner broke its bound on {noisy}")


def hedge(H: Class, sampler: Sampler) -> None:
    stream = [(x, lambda p: p <= 0.5) for x in sampler.instances(30)]
    found = regret(H, play(Hedge.for_horizon(H, 30), stream))
    require(found <= horizon_bound(math.log(len(H)), 30) + 1e-9, f"Hedge's regret was {found}")


def _contradict(learner: SOA | Halving, sampler: Sampler) -> tuple[int, list[Example]]:
    """Make the learner wrong whenever some hypothesis allows it."""
    mistakes = 0
    stream = []
    for x in sampler.instances(20):
        guess, sides = learner.predict_one(x), learner.version_space.split(x)
        for y in [y for y in (1 - guess, guess) if ldim(sides[y]) >= 0][:1]:
            learner.learn_one(x, y)
            mistakes += y != guess
            stream.append((x, y))
    return mistakes, stream


TESTS = {"split": split, "SOA": soa, "AgnosticLearner": agnostic}
