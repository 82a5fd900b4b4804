"""Decision stumps: a threshold on one column of a table (chapter 10)."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from lib import checks
from lib.base import Label
from lib.classes.base import Example, HypothesisClass
from lib.classes.constrained import Limit
from lib.classes.thresholds import midpoint
from lib.instances import Row, row
from lib.solvers.search import savings_below, signs


class Stump(NamedTuple):
    """Say `above` if x[column] >= threshold, and the other label if not."""

    column: int
    threshold: float
    above: Label


class Stumps(HypothesisClass[Row, Stump]):
    """Thresholds on any one of `dim` columns, facing either way.

    A hypothesis is a tuple (column, threshold, above), which says the label `above` where
    x[column] >= threshold. An infinite threshold gives a constant rule. An instance is a row of
    `dim` numbers.

    ERM is exact, and adding or removing one of m examples takes time of order m * dim.

    Args:
        dim: The number of columns.

    >>> Stumps(2).erm([((5, 1), 1), ((1, 2), 1), ((3, 6), 0)])
    Stump(column=1, threshold=4.0, above=0)
    """

    known_ldim = math.inf  # it holds all the thresholds on a line

    def __init__(self, dim: int) -> None:
        self.dim = checks.dimension(dim)
        self.known_vcdim = _vcdim(self.dim)

    def __repr__(self) -> str:
        return f"Stumps({self.dim})"

    def instance(self, x: object) -> Row:
        return row(x, self.dim)

    def label(self, hypothesis: Stump, x: Row) -> Label:
        column, threshold, above = hypothesis
        return above if x[column] >= threshold else 1 - above

    def candidates(self, xs: Sequence[Row]) -> list[Stump]:
        cuts = [(0, math.inf), *(cut for x in xs for cut in enumerate(x))]
        return [Stump(column, at, above) for column, at in cuts for above in (1, 0)]

    def erm(self, examples: Iterable[Example]) -> Stump:
        checked = [self.example(x, y) for x, y in examples]
        found = self.constrained_erm(checked, [Limit(0, len(checked), len(checked))])
        assert found is not None  # every stump keeps that limit
        return found

    def constrained_erm(
        self, examples: Sequence[tuple[Row, Label]], limits: Sequence[Limit]
    ) -> Stump | None:
        saved, room = signs(examples, limits)
        table = np.reshape([x for x, _ in examples], (-1, self.dim))
        total = saved.sum(axis=0)
        constants = ((0 * total, Stump(0, math.inf, 1)), (-total, Stump(0, math.inf, 0)))
        # Beside its mistakes, each entry has a rank that breaks ties as a new tally would.
        found = [(more[0], 0, stump) for more, stump in constants if (more <= room).all()]
        for column, values in enumerate(table.T):
            edges, below = savings_below(values, saved)
            for above, more in ((1, below[1:-1] - total), (0, -below[1:-1])):
                if len(cells := np.flatnonzero((more <= room).all(axis=1))):
                    cells = cells[more[cells, 0] == more[cells, 0].min()]
                    i = cells[len(cells) // 2]
                    rank = 2 * bool(column) + 2 - above
                    stump = Stump(column, midpoint(edges[i + 1], edges[i + 2]), above)
                    found.append((more[i, 0], rank, stump))
        return min(found, key=lambda entry: entry[:2])[2] if found else None

    def tally(self) -> Any:
        return _StumpTally(self.dim)


def _vcdim(dim: int) -> int:
    """Return the largest n with C(n, n // 2) <= 2 dim (Leboeuf, LeBlanc and Marchand, 2020)."""
    n = 2
    while math.comb(n + 1, (n + 1) // 2) <= 2 * dim:
        n += 1
    return n


class _StumpTally:
    """For each value held in each column, the 1s less the 0s at or below that value.

    Call that the value's balance. Cutting just above the value and saying 1 on the upper side
    makes (all the 0s) + balance mistakes; facing the other way makes (all the 1s) - balance.
    An empty slot holds infinity, so it stands for the constant rules; one is always left empty.

    Ties go to a constant rule, then to the column that won last, then to the first column.
    Within a column they go to the middle one of the best cuts.
    """

    def __init__(self, dim: int) -> None:
        self._values = np.full((dim, 1), math.inf)
        self._balances = np.zeros((dim, 1), dtype=np.int32)
        self._signs = np.zeros(1, dtype=np.float64)
        self._slots: dict[tuple[Row, Label], list[int]] = {}
        self._free = [0]
        self._counts = [0, 0]
        self._column = 0

    def add(self, x: Row, y: Label) -> None:
        if len(self._free) == 1:
            self._grow()
        slot = self._free.pop()
        self._slots.setdefault((x, y), []).append(slot)
        self._counts[y] += 1
        self._values[:, slot] = x.array
        self._signs[slot] = 2 * y - 1
        self._shift(x, up=y == 1)
        self._balances[:, slot] = (self._values <= x.array[:, None]).dot(self._signs)

    def remove(self, x: Row, y: Label) -> None:
        slots = self._slots[x, y]
        slot = slots.pop()
        if not slots:
            del self._slots[x, y]
        self._free.append(slot)
        self._counts[y] -= 1
        self._shift(x, up=y == 0)
        self._values[:, slot] = math.inf
        self._signs[slot] = 0
        self._balances[:, slot] = self._counts[1] - self._counts[0]

    def best(self) -> Stump:
        zeros, ones = self._counts
        balances = self._balances
        low, high = int(balances.argmin()), int(balances.argmax())
        rising, falling = zeros + balances.item(low), ones - balances.item(high)
        fewest = min(rising, falling)
        if fewest == min(zeros, ones):
            return Stump(0, math.inf, int(ones <= zeros))
        first = (low if rising == fewest else high) // balances.shape[1]
        for column in (self._column, first):
            for above, balance in ((1, fewest - zeros), (0, ones - fewest)):
                values = self._values[column]
                cuts = sorted(set(values[balances[column] == balance].tolist()))
                if cuts:
                    self._column = column
                    below = cuts[len(cuts) // 2]
                    higher = values[values > below]
                    return Stump(column, midpoint(below, higher.item(higher.argmin())), above)
        raise AssertionError("some column holds the extreme balance")

    def _shift(self, x: Row, up: bool) -> None:
        """Move by one the balance of every value that is at least x's."""
        change = np.add if up else np.subtract
        change(self._balances, self._values >= x.array[:, None], out=self._balances)

    def _grow(self) -> None:
        size = len(self._signs)
        more = size // 4 + 2
        wider = ((0, 0), (0, more))
        total = self._counts[1] - self._counts[0]
        self._values = np.pad(self._values, wider, constant_values=math.inf)
        self._balances = np.pad(self._balances, wider, constant_values=total)
        self._signs = np.pad(self._signs, (0, more))
        self._free += range(size, size + more)
