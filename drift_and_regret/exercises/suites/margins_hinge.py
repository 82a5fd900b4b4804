"""Chapter 9: the separators with the least hinge loss and margin loss, on a periodic stream."""

import numpy as np

from drift_and_regret.exercises.trial import Wrong
from lib import checks, hinge_loss, margin_loss

ANSWER = "findings"

_X = np.array([[1, 0], [0.25, 0], [0.25, 0], [0.25, 0]])
_LABELS = np.array([0, 1, 1, 1])
_MU = 0.25
_LOSSES = {"hinge": hinge_loss, "margin": margin_loss}
_NEAR = 0.02  # leaves room for a search on a grid


def judge(findings: object) -> str:
    if not isinstance(findings, dict) or set(findings) != set(_LOSSES):
        raise Wrong(
            'findings must be a dict with the keys "hinge" and "margin", '
            f"not {checks.show(findings)}."
        )
    rivals = np.mgrid[-40:41, -40:41].reshape(2, -1).T / 40
    rivals = rivals[np.linalg.norm(rivals, axis=1) <= 1]
    for name, loss in _LOSSES.items():
        try:
            (across, up), share = findings[name]
            w = np.array([float(across), float(up)])
            share = float(share)
        except (TypeError, ValueError):
            raise Wrong(
                f'findings["{name}"] must be a separator and a share, such as ((0.6, 0.8), 0.5), '
                f"not {checks.show(findings[name])}."
            ) from None
        shown = f"w = ({w[0]:g}, {w[1]:g})"
        if not np.linalg.norm(w) <= 1 + 1e-9:
            raise Wrong(f"A separator has length at most 1, unlike {shown}.")
        own = loss(_X @ w, _LABELS, _MU).sum()
        if own > loss(rivals @ _X.T, _LABELS, _MU).sum(axis=1).min() + _NEAR:
            raise Wrong(f"On one period {shown} has {name} loss {own:g}, and another has less.")
        if not abs(((_X @ w > 0) != _LABELS).mean() - share) <= 1e-9:
            raise Wrong(
                f"{shown} has the least {name} loss, but the share of the examples that it gets "
                f"wrong is not {share:g}."
            )
    return "No separator on a fine grid beats either of yours, and both shares are right."
