"""The consistency problem for halfspaces through the origin (chapter 4)."""

import math

import numpy as np

from lib.arrays import Array, Flags, Floats

_ZERO = 1e-11  # a unit vector this close to a subspace counts as lying in it
_UNSTABLE = 1e8  # with entries whose squares pass this, an inverse is not updated but made afresh
_STEPS = 100  # for each row and each dimension; the search usually needs fewer than one


def separate(rows: Floats, strict: Flags) -> Floats | None:
    """Find a unit w with `rows @ w` positive where `strict` and at least 0 elsewhere, or `None`.

    No row may be longer than 1. If every product can be positive, w makes the least one largest.
    """
    if len(rows) == 0:
        return np.eye(1, rows.shape[1]).ravel()
    w, cancelling = _shortest(rows)
    if not cancelling:
        return np.asarray(w / np.linalg.norm(w))
    # A positive combination of these rows is zero, so each must have the product 0 with w.
    if strict[cancelling].any():
        return None
    _, sizes, axes = np.linalg.svd(rows[cancelling])
    free = axes[np.count_nonzero(sizes > _ZERO) :]
    shadows = rows @ free.T
    left = np.linalg.norm(shadows, axis=1) > _ZERO
    left[cancelling] = False
    if len(free) == 0 or strict[~left].any():
        return None
    inside = separate(shadows[left], strict[left])
    return None if inside is None else inside @ free


def _shortest(rows: Floats) -> tuple[Floats, list[int]]:
    """Find the shortest w with `rows @ w >= 1`, or else list rows that cancel each other.

    This is a dual active-set method. Throughout, w is a combination of the `held` rows and the
    `new` one, with no negative weight, and its product with each held row is 1.
    """
    w: Floats = np.zeros(rows.shape[1])
    weights: Floats = np.zeros(0)
    held: list[int] = []
    inverse: Array = np.zeros((0, rows.shape[1]))  # gives a vector's parts along the held rows
    new, weight = 0, 0.0
    for _ in range(_STEPS * sum(rows.shape)):
        basis = rows[held]
        parts = np.zeros(len(held))
        across = rows[new]
        for _ in range(3):  # each pass takes out the rounding of the one before
            more = inverse @ across
            parts = parts + more
            across = across - more @ basis
        zero = _ZERO * max(1, np.abs(parts).max(initial=0) / 1e4)  # large parts round coarsely
        gap = float(across @ across)
        to_fit = (1 - rows[new] @ w) / gap if gap > zero**2 else math.inf
        to_drop = np.divide(weights, parts, out=np.full(len(held), math.inf), where=parts > zero)
        step = min(to_fit, to_drop.min(initial=math.inf))
        if step == math.inf:
            return w, [new, *(i for i, part in zip(held, parts, strict=True) if part < -zero)]
        weights, weight = weights - step * parts, weight + step
        w = w + step * across if to_fit < math.inf else w
        if step < to_fit:  # a held row's weight reached 0 first
            del held[j := int(to_drop.argmin())]
            gone = inverse[j]
            weights, inverse = np.delete(weights, j), np.delete(inverse, j, 0)
            inverse -= np.outer(inverse @ gone / (gone @ gone), gone)
            if gone @ gone > _UNSTABLE:
                inverse = np.linalg.pinv(rows[held].T)
            continue
        held = [*held, new]
        weights = np.append(weights, weight)
        inverse = np.vstack([inverse - np.outer(parts, across / gap), across / gap])
        if gap * _UNSTABLE < 1:
            inverse = np.linalg.pinv(rows[held].T)
        w = w + (1 - rows[held] @ w) @ inverse  # so that rounding errors do not build up
        products = rows @ w
        new = int(products.argmin())
        weight = 0.0
        if products[new] > 0.999:
            return w, []
    raise RuntimeError("rounding kept the search for a halfspace from ending")
