"""Classes whose hypotheses lie along a line or a loop, and their quick exact answers.

Each example cuts the line where its label changes. All the hypotheses in one cell,
between neighbouring cuts, make the same mistakes, so infinitely many hypotheses
come down to a few cells.
"""

import math
from abc import abstractmethod
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress, pairwise
from typing import Any, TypeAlias

import numpy as np

from lib.base import Label
from lib.classes.base import Example, HypothesisClass
from lib.classes.constrained import H, X
from lib.classes.version_spaces import VersionSpace
from lib.solvers.histories import NEVER, MistakeTable, Rounds

Piece: TypeAlias = tuple[float, float]


class OrderedClass(HypothesisClass[X, H]):
    """A class with one real parameter. A cell is a set `low < parameter <= high`.

    Attributes:
        period: The length of the loop, or `None` if the parameter runs along a line.
    """

    period: float | None = None

    @abstractmethod
    def cuts(self, x: X) -> tuple[tuple[float, Label], ...]:
        """List where a checked instance changes label, as (parameter, the label just above it)."""

    @abstractmethod
    def inside(self, low: float, high: float) -> H:
        """Return the hypothesis that stands for a cell."""

    def parameter(self, hypothesis: Any) -> Any:
        """Return a hypothesis's place along the line."""
        return hypothesis

    def candidates(self, xs: Sequence[X]) -> list[H]:
        cuts = sorted({cut for x in xs for cut, _ in self.cuts(x)})
        looped = cuts and self.period
        edges = [cuts[-1] - looped, *cuts] if looped else [-math.inf, *cuts, math.inf]
        return [self.inside(low, high) for low, high in pairwise(edges)]

    def erm(self, examples: Iterable[Example]) -> Any:
        tally = CellTally(self)
        checked = (self.example(x, y) for x, y in examples)
        # In order, each cut joins the end of the list, and none has to be moved.
        for cut, change in sorted(_changes(self, checked).items()):
            tally.mark(cut, change)
        return tally.best()

    def tally(self) -> Any:
        return CellTally(self)

    def history(self) -> Any:
        return _CellTable(self)

    def version_space(self) -> VersionSpace:
        return CellSpace(self, ((0.0, self.period) if self.period else (-math.inf, math.inf),))


def _changes(hypotheses: Any, examples: Iterable[tuple[Any, Label]]) -> Counter[float]:
    """Return the change in the number of mistakes across each cut."""
    changes: Counter[float] = Counter()
    for x, y in examples:
        for cut, label_above in hypotheses.cuts(x):
            changes[cut] += -1 if label_above == y else 1
    return changes


class CellTally:
    """Sorted cuts, with the change in the number of mistakes across each.

    Ties go to the middle one of the best cells (the upper of two middles).
    """

    def __init__(self, hypotheses: OrderedClass[Any, Any], /) -> None:
        self._class = hypotheses
        self._cuts: list[float] = []
        self._users: list[int] = []  # how many examples share each cut
        self._changes = array("i", [0])  # entry i leads into cell i

    def add(self, x: Any, y: Label) -> None:
        for cut, label_above in self._class.cuts(x):
            self.mark(cut, -1 if label_above == y else 1)

    def mark(self, cut: float, change: int) -> None:
        i = bisect_left(self._cuts, cut)
        if i == len(self._cuts) or self._cuts[i] != cut:
            self._cuts.insert(i, cut)
            self._users.insert(i, 0)
            self._changes.insert(i + 1, 0)
        self._users[i] += 1
        self._changes[i + 1] += change

    def remove(self, x: Any, y: Label) -> None:
        for cut, label_above in self._class.cuts(x):
            i = bisect_left(self._cuts, cut)
            self._users[i] -= 1
            self._changes[i + 1] -= -1 if label_above == y else 1
            if not self._users[i]:
                del self._cuts[i], self._users[i], self._changes[i + 1]

    def best(self) -> Any:
        cuts, period = self._cuts, self._class.period
        if not cuts:
            return self._class.inside(-math.inf, math.inf)
        # On a loop the last cell is the first one again.
        cells = len(cuts) if period else len(cuts) + 1
        excess = np.add.accumulate(np.frombuffer(self._changes, np.intc, cells), dtype=np.intc)
        winners = (excess == excess.item(excess.argmin())).nonzero()[0]
        i = winners.item(len(winners) // 2)
        low = cuts[i - 1] if i else cuts[-1] - period if period else -math.inf
        high = cuts[i] if i < len(cuts) else math.inf
        return self._class.inside(low, high)


class _CellTable(MistakeTable):
    """A column for each cell. Neighbours are merged once they agree, so the table stays small.

    On a loop the last cell is the first one again.
    Tied cells that touch count as one stretch, and ties go to the midpoint of the middle
    stretch. So the answer does not depend on which cells have been merged.
    """

    def middle(self, columns: list[int]) -> Any:
        gaps = [(left, right) for left, right in pairwise(columns) if right > left + 1]
        lows = [self._edges[i] for i in (columns[0], *(right for _, right in gaps))]
        highs = [self._edges[i + 1] for i in (*(left for left, _ in gaps), columns[-1])]
        if self._class.period and gaps and columns[0] == 0:
            lows[0] = lows.pop() - self._class.period
        i = len(lows) // 2
        return self._class.inside(lows[i], highs[i])

    def _blank(self, depth: int) -> Rounds:
        self._edges = [-math.inf, math.inf]  # column j is the cell from edge j to edge j + 1
        self._most_edges = 16
        return np.full((depth, 1), NEVER, dtype=np.intp)

    def _record(self, x: Any, y: Label, t: int) -> None:
        start = 0
        label_above = y
        for cut, label_above in sorted(self._class.cuts(x)):
            end = self._split(cut)
            if label_above == y:  # so the cells below the cut are wrong
                self._charge(slice(start, end), t)
            start = end
        if label_above != y:
            self._charge(slice(start, None), t)
        if len(self._edges) > self._most_edges:
            self._merge()

    def _split(self, cut: float) -> int:
        """Make sure that a cell ends at the cut, and return the column just above it."""
        i = bisect_left(self._edges, cut)
        if self._edges[i] != cut:
            self._edges.insert(i, cut)
            self._rounds = np.concatenate((self._rounds[:, :i], self._rounds[:, i - 1 :]), axis=1)
        return i

    def _merge(self) -> None:
        differs = (self._rounds[:, 1:] != self._rounds[:, :-1]).any(axis=0).tolist()
        self._rounds = self._rounds.compress([True, *differs], axis=1)
        self._edges = list(compress(self._edges, [True, *differs, True]))
        self._most_edges = len(self._edges) * 9 // 8 + 16


@dataclass(frozen=True)
class CellSpace(VersionSpace):
    """A version space of an ordered class. Stale labels can break it into several pieces.

    Attributes:
        pieces: The sets `low < parameter <= high` that it is made of, in order. On a loop
            they lie within (0, period], so an arc that passes 0 is listed as two pieces.
    """

    hypotheses: OrderedClass[Any, Any] = field(compare=False)
    pieces: tuple[Piece, ...]

    def __contains__(self, hypothesis: Any) -> bool:
        at = self.hypotheses.parameter(hypothesis)
        return any(low < at <= high or low == at == -math.inf for low, high in self.pieces)

    def disagrees(self, x: Any) -> bool:
        # The label flips at each cut, so two members differ if an odd number lie between them.
        cuts = self.hypotheses.cuts(x)
        parities = set()
        for low, high in self.pieces:
            odd = False
            for cut, _ in cuts:
                if low < cut < high:
                    return True
                odd ^= cut <= low
            parities.add(odd)
        return len(parities) > 1

    def _prune(self, examples: list[tuple[Any, Label]], slack: float) -> tuple[Any, VersionSpace]:
        excess = self._excess(examples)
        pieces: list[Piece] = []
        for low, high in (cell for cell, more in excess.items() if more <= slack):
            start = pieces.pop()[0] if pieces and pieces[-1][1] == low else low
            pieces.append((start, high))
        best = [cell for cell, more in excess.items() if more == 0]
        period = self.hypotheses.period
        if len(best) > 1 and best[0][0] == 0 and best[-1][1] == period:  # they meet round the back
            best[0] = (best.pop()[0] - period, best[0][1])
        return self.hypotheses.inside(*best[len(best) // 2]), replace(self, pieces=tuple(pieces))

    def _excess(self, examples: list[tuple[Any, Label]]) -> dict[Piece, int]:
        """Cut the pieces into cells, and count each cell's mistakes beyond the fewest."""
        changes = _changes(self.hypotheses, examples)
        lows, highs = map(set, zip(*self.pieces, strict=True))
        counts = {}
        count = 0
        inside = False
        for low, high in pairwise(sorted({*changes, *lows, *highs})):
            count += changes[low]
            inside = low in lows or (inside and low not in highs)
            if inside:
                counts[low, high] = count
        fewest = min(counts.values())
        return {cell: count - fewest for cell, count in counts.items()}
