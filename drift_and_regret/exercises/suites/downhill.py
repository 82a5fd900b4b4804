"""Chapter 11: a vertex beside a set of VC dimension 1, from which every edge leads downhill."""

from typing import Any

import numpy as np

from drift_and_regret.exercises.trial import Wrong
from lib import FiniteClass, checks, vcdim

ANSWER = "peak"


def judge(peak: Any) -> str:
    try:
        labellings, vertex = peak
        rows = checks.array("labellings", labellings, 2)
        vertex = checks.labels(vertex, "vertex")
    except (TypeError, ValueError):
        raise Wrong(
            f"The answer must be a pair, a table of labels and a row, not {checks.show(peak)}."
        ) from None
    if len(rows) == 0 or rows.shape[1] != 8 or not np.isin(rows, (0, 1)).all():
        raise Wrong("Each labelling must be 8 zeros and ones, and there must be at least one.")
    if len(vertex) != 8 or vertex.sum() != 4:
        raise Wrong("The vertex must have four ones and four zeros.")
    if (d := vcdim(FiniteClass(np.unique(rows, axis=0).astype(int)))) != 1:
        raise Wrong(f"Your set has VC dimension {d}, not 1.")
    here, *beside = (
        int((rows != v).sum(axis=1).min()) for v in (vertex, *(vertex ^ np.eye(8, dtype=int)))
    )
    if here != 1:
        raise Wrong(f"The vertex is at distance {here} from your set, not 1.")
    if (nearer := beside.count(0)) < 8:
        raise Wrong(f"Only {nearer} of the vertex's 8 edges lead downhill.")
    return "Your set has VC dimension 1, and all 8 edges lead downhill from a vertex beside it."
