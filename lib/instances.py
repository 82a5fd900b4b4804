"""Checking the commonest kinds of instance: a number, a vector, a direction, a table's row."""

import math
from fractions import Fraction
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeAlias, TypeGuard

import numpy as np

from lib import checks
from lib.arrays import Floats

Vector: TypeAlias = Floats
Row: TypeAlias = tuple[float, ...]

ROUNDING = 1e-12  # how far a length or a score may stray, and still be taken for exact
_LONG = 100  # from this many entries, numpy is quicker than Python


class Affine(NamedTuple):
    """The classifier 1[weights . x + intercept > 0]."""

    weights: Vector
    intercept: float


def scalar(x: Any) -> Any:
    """Check a number or a row of length 1. Integers and fractions stay exact."""
    value = x.tolist() if isinstance(x, (np.ndarray, np.generic)) else x
    if isinstance(value, (list, tuple)) and len(value) == 1:
        value = value[0]
    if type(value) is float and math.isfinite(value):  # the usual case, and the quickest test
        return value
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Fraction):
        return value
    if not isinstance(value, Real):
        raise TypeError(f"x must be a number or a row of length 1, not {checks.show(x)}")
    if not math.isfinite(value):
        raise ValueError(f"x must be finite, not {checks.show(x)}")
    return float(value)


def vector(name: str, value: Any, dim: int) -> Vector:
    """Check a finite vector of length `dim`, and return a copy.

    >>> vector("x", [1, 2], 3)
    Traceback (most recent call last):
    ValueError: x must be a vector of length 3, not [1, 2], which has length 2
    """
    if _is_row(value, dim) and math.isfinite(np.vdot(value, value)):
        return value.copy()
    found = checks.array(name, value)
    if len(found) != dim:
        raise ValueError(
            f"{name} must be a vector of length {dim}, not {checks.show(value)}, "
            f"which has length {len(found)}"
        )
    return found


def direction(name: str, value: Any, dim: int) -> Vector:
    """Check a finite, non-zero vector of length `dim`, and return a unit vector along it.

    >>> direction("x", [3, 4], 2).tolist()
    [0.6, 0.8]
    """
    if _is_row(value, dim):
        length = math.hypot(*value.tolist()) if dim < _LONG else math.sqrt(np.vdot(value, value))
        if 1e-150 < length < 1e150:
            return value / length
    found = vector(name, value, dim)
    if not found.any():
        raise ValueError(f"{name} must be a non-zero vector, not {checks.show(value)}")
    if not 1e-300 < math.hypot(*found.tolist()) < 1e300:
        found /= np.abs(found).max()
    return found / math.hypot(*found.tolist())


def in_unit_ball(x: Any, dim: int) -> Vector:
    found = vector("x", x, dim)
    if (length := math.hypot(*found.tolist())) > 1 + ROUNDING:
        raise ValueError(
            f"x must lie in the unit {'disc' if dim == 2 else 'ball'}, but {checks.show(x)} has "
            f"length {length:.13g}; divide every instance by the greatest length"
        )
    return found


def features(x: Any, dim: int) -> Vector:
    """Check a row of `dim` finite numbers. A bare number serves for a row of length 1."""
    return vector("x", [x] if dim == 1 and isinstance(x, Real) else x, dim)


def _is_row(value: object, dim: int) -> TypeGuard[Vector]:
    """Learners check x up to four times a round, so a stream's own rows take a short cut."""
    return type(value) is np.ndarray and value.shape == (dim,) and value.dtype == np.float64


def row(x: Any, dim: int) -> Row:
    """Check x as `features` does, and return it as a tuple.

    >>> row([3, 4], 2), row(0.5, 1)
    ((3.0, 4.0), (0.5,))
    """
    return tuple(features(x, dim).tolist())
