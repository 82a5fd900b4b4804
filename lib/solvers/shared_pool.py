"""The tracker's experts, made to do once a round the work that they have in common."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from lib.arrays import Floats
from lib.base import Label, Learner
from lib.instances import Row, row
from lib.solvers.scaling import Scale, Scaled
from lib.solvers.stump_windows import StumpWindows


class SharedPool:
    """Stumps that sort their windows together, and learners that share one scale.

    Attributes:
        experts: A stump for each of the `windows`, then the `others`, whose scaled ones come first.
    """

    def __init__(self, dim: int, windows: Sequence[int], others: Sequence[Learner]) -> None:
        self._dim = dim
        self._windows = StumpWindows(dim, windows)
        self._scale = Scale(dim)
        self._scaled = [expert for expert in others if isinstance(expert, Scaled)]
        self._plain = others[len(self._scaled) :]
        for expert in self._scaled:
            expert.scale = self._scale
        self.experts = [*self._windows.views(), *others]
        self._asked: tuple[Row, Floats] | None = None  # learning reuses a prediction's advice

    def advice(self, x: object) -> Floats:
        x = self._row(x)
        if self._asked is None or self._asked[0] is not x:
            z = self._scale.standardise(x.array)
            answers = [int((x[j] >= cut) == above) for j, cut, above in self._windows.stumps]
            answers += [expert.answer(z) for expert in self._scaled]
            answers += [expert.predict_one(x) for expert in self._plain]
            self._asked = x, np.array(answers, dtype=float)
        return self._asked[1].copy()

    def teach(self, x: object, y: Label) -> None:
        x = self._row(x)
        z = self._scale.standardise(x.array)
        for expert in self._scaled:
            expert.update(z, y)
        for other in self._plain:
            other.learn_one(x, y)
        self._scale.add(x.array)
        self._windows.add(x, y)
        self._asked = None

    def _row(self, x: Any) -> Row:
        """Check x, unless it is the row that was just predicted."""
        if self._asked and type(x) is np.ndarray:
            known = self._asked[0].array
            if (x.dtype, x.shape) == (known.dtype, known.shape) and x.tobytes() == known.tobytes():
                return self._asked[0]
        checked = row(x, self._dim)
        return self._asked[0] if self._asked and checked == self._asked[0] else checked
