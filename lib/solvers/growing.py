"""A set that never changes, and yet gains a member in constant time (for `KOnes`)."""

from collections.abc import Iterator
from itertools import islice


class GrowingSet:
    """The first `size` members of a record that it shares with the sets that it grew from.

    >>> one = GrowingSet().plus(5)
    >>> list(one.plus(7)), list(one.plus(9)), list(one)
    ([5, 7], [5, 9], [5])
    """

    def __init__(self, places: dict[int, int] | None = None, size: int = 0, digest: int = 0):
        self._places = places or {}
        self._size = size
        self._digest = digest

    def plus(self, x: int) -> "GrowingSet":
        """Return this set with an integer that is not in it."""
        places, size = self._places, self._size
        if places.get(x) != size:
            if len(places) > size or not size:  # the record goes on another way, or has not begun
                places = dict(islice(places.items(), size))
            places[x] = size
        return GrowingSet(places, size + 1, self._digest ^ hash((x,)))

    def __contains__(self, x: int) -> bool:
        return self._places.get(x, self._size) < self._size

    def __iter__(self) -> Iterator[int]:
        return islice(self._places, self._size)

    def __len__(self) -> int:
        return self._size

    def __hash__(self) -> int:
        return self._digest

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, GrowingSet) or self._digest != other._digest:
            return False
        shared = self._places is other._places
        return len(self) == len(other) and (shared or all(x in other for x in self))
