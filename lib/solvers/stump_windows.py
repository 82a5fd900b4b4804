"""Window ERM over stumps, for several windows in one pass: most of the tracker's work."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from lib.arrays import Floats
from lib.base import Label, Learner
from lib.classes.stumps import Stump, Stumps
from lib.classes.thresholds import midpoint
from lib.instances import Row

_CONSTANTS = (Stump(0, math.inf, 0), Stump(0, math.inf, 1))
_NO_GAP = (math.inf, math.inf)
_NO_CUT = 2**15 - 1  # no value has this balance


class StumpWindows:
    """The hypotheses of `WindowERM(Stumps(dim), m)` for each length m, ties included.

    As in the tally of `Stumps`, each value held has a balance: the 1s less the 0s at or below it,
    in its column and window. A window keeps a ring of slots for each column, and all the rings lie
    end to end in one flat array, so that one call to numpy serves them all. An empty slot holds
    infinity, and has the sign 0.

    Attributes:
        stumps: Each window's best stump.
        rounds: The number of examples so far.
    """

    def __init__(self, dim: int, lengths: Sequence[int]) -> None:
        self.dim = dim
        self.rounds = 0
        self.stumps = [_CONSTANTS[1]] * len(lengths)
        self._lengths, self._edges = np.array(lengths), np.cumsum([0, *lengths])
        self._spans = [slice(*ends) for ends in pairwise(self._edges.tolist())]
        # Each ring's size, first slot and column.
        self._sizes = self._lengths.repeat(dim)
        self._starts = self._sizes.cumsum() - self._sizes
        self._sources = np.tile(np.arange(dim), len(lengths))
        self._values = np.full(dim * sum(lengths), math.inf)
        self._signs = np.zeros(len(self._values), dtype=np.int8)
        self._balances = np.zeros(len(self._values), dtype=np.int16)  # ample for short windows
        self._counts = [[0, 0] for _ in lengths]
        self._columns = [0] * len(lengths)  # the column that won last
        # The slots of the winners' rings.
        self._places = np.arange(sum(lengths)) + (dim - 1) * self._edges[:-1].repeat(lengths)
        self._gaps = [_NO_GAP] * len(lengths)  # the values on each side of the cut

    def views(self) -> list[Learner]:
        """Return a learner for each window, which always answers with that window's stump."""
        return [_Window(self, i, m) for i, m in enumerate(self._lengths.tolist())]

    def add(self, x: Row, y: Label) -> None:
        """Put the example in the place of each window's oldest."""
        values, balances, signs = self._values, self._balances, self._signs
        sizes = self._sizes
        slots = self._starts + self.rounds % self._sizes
        self.rounds += 1
        old = values[slots]
        old_signs = signs[slots]
        new = x.array[self._sources]
        values[slots] = new
        signs[slots] = 2 * y - 1
        loss = (values >= old.repeat(sizes)).view(np.int8) * old_signs.repeat(sizes)
        new = new.repeat(sizes)
        (np.subtract if y else np.add)(loss, (values >= new).view(np.int8), out=loss)
        balances -= loss.astype(np.int16)
        under = (values <= new).view(np.int8) * signs
        balances[slots] = np.add.reduceat(under.astype(np.int16), self._starts, dtype=np.int16)
        for counts, sign in zip(self._counts, old_signs[:: self.dim].tolist(), strict=True):
            counts[y] += 1
            counts[sign > 0] -= sign != 0
        self._cut(self._choose_columns(), x, old.reshape(-1, self.dim))

    def _choose_columns(self) -> list[int]:
        """Settle each window's column, and return the balance of the best cuts in it.

        That is negative if they say 1 above, positive if they say 0, and `_NO_CUT` if a constant
        rule is as good.
        """
        lows = np.minimum.reduceat(self._balances, self._starts).reshape(-1, self.dim)
        highs = np.maximum.reduceat(self._balances, self._starts).reshape(-1, self.dim)
        firsts = zip(lows.argmin(1).tolist(), highs.argmax(1).tolist(), strict=True)
        wanted = []
        for i, (lowest, highest) in enumerate(firsts):
            (zeros, ones), column = self._counts[i], self._columns[i]
            rising, falling = zeros + lows.item(i, lowest), ones - highs.item(i, highest)
            fewest = rising if rising < falling else falling
            if fewest in (zeros, ones):
                wanted.append(_NO_CUT)
            elif lows.item(i, column) == fewest - zeros:
                wanted.append(fewest - zeros)
            elif highs.item(i, column) == ones - fewest:
                wanted.append(ones - fewest)
            else:
                wanted.append(fewest - zeros if rising == fewest else ones - fewest)
                self._columns[i] = lowest if rising == fewest else highest
                self._places[self._spans[i]] += (self._columns[i] - column) * self._lengths[i]
                self._gaps[i] = _NO_GAP
        return wanted

    def _cut(self, wanted: list[int], x: Row, old: Floats) -> None:
        """Take the middle one of each window's best cuts. x has come, and `old` have gone."""
        values, balances = self._values[self._places], self._balances[self._places]
        best = (balances == np.array(wanted, np.int16).repeat(self._lengths)).nonzero()[0]
        found = values[best].tolist()
        ends = best.searchsorted(self._edges).tolist()
        for i, balance in enumerate(wanted):
            if balance == _NO_CUT:
                zeros, ones = self._counts[i]
                self.stumps[i] = _CONSTANTS[ones <= zeros]
                self._gaps[i] = _NO_GAP
                continue
            cuts = found[ends[i] : ends[i + 1]]
            if len(cuts) > 1:
                cuts = sorted(set(cuts))
            below = cuts[len(cuts) // 2]
            column = self._columns[i]
            low, high = self._gaps[i]
            moved = below != low or low < x[column] < high or old.item(i, column) == high
            if moved or self.stumps[i].above != (balance < 0):
                window = values[self._spans[i]]
                higher = window[window > below]
                self._gaps[i] = gap = below, higher.item(higher.argmin())
                self.stumps[i] = Stump(column, midpoint(*gap), int(balance < 0))


class _Window(Learner):
    """One of the windows, to look at and to ask. They can only learn together."""

    def __init__(self, windows: StumpWindows, place: int, length: int) -> None:
        self.hypotheses = Stumps(windows.dim)
        self._windows = windows
        self._place = place
        self._length = length

    @property
    def hypothesis(self) -> Stump:
        return self._windows.stumps[self._place]

    @property
    def window(self) -> int:
        return min(self._windows.rounds, self._length)

    def predict_one(self, x: object) -> Label:
        return self.hypotheses.predict(self.hypothesis, x)

    def learn_one(self, x: object, y: Label | None) -> None:
        raise TypeError("this expert learns with its tracker; standard_pool gives separate ones")
