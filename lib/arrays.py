"""Values that are safe to hand out, and arrays that lose nothing of what they are given."""

import copy
from collections.abc import Hashable, Sequence
from contextlib import suppress
from typing import Any, TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
Floats: TypeAlias = NDArray[np.float64]
Whole: TypeAlias = NDArray[np.int64]
Flags: TypeAlias = NDArray[np.bool_]

_A = TypeVar("_A", bound=Array)
_PLAIN = frozenset({bool, int, float, str})


def frozen(values: _A) -> _A:
    """Make an array read-only, so that whoever receives it cannot change what others see."""
    values.flags.writeable = False
    return values


def immutable(value: object) -> Any:
    """Turn arrays and lists into tuples, and numpy's numbers into Python's.

    >>> immutable([np.arange(2), "ab"])
    ((0, 1), 'ab')
    """
    plain: Any = value.tolist() if isinstance(value, (np.ndarray, np.generic)) else value
    if type(plain) not in (list, tuple):
        return plain
    return tuple(plain if _PLAIN.issuperset(map(type, plain)) else map(immutable, plain))


def snapshot(x: Any) -> Any:
    """Copy an instance, if the stream that gave it could fill it again for the next round."""
    if isinstance(x, np.ndarray):
        return x.copy()
    if type(x) in (list, tuple):
        return type(x)(x if _PLAIN.issuperset(map(type, x)) else map(snapshot, x))
    return x if isinstance(x, Hashable) else copy.deepcopy(x)


def column(values: Sequence[object]) -> Array:
    """Stack numbers, equal rows of numbers, or strings. Keep anything else as objects.

    >>> column([(1, 2), (3, 4)]).shape, column([1, "a"]).tolist()
    ((2, 2), [1, 'a'])
    """
    kinds = int, float, str, tuple, list, np.generic, np.ndarray
    types = set(map(type, values))
    rounded = int in types and any(type(v) is int and abs(v) > 2**53 for v in values)  # by a float
    if all(issubclass(each, kinds) for each in types):
        with suppress(ValueError):  # their lengths differ
            found = np.array(values)
            exact = found.dtype.kind in ("biu" if rounded else "biuf")
            if exact or all(isinstance(value, str) for value in values):
                return found
    return np.fromiter(values, dtype=object, count=len(values))
