"""Sweeps over parameters and seeds, and the slopes that summarise them (chapter 1)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from drift_and_regret.progress import progress_bar
from lib import checks

if TYPE_CHECKING:  # it brings logging and threading, which a page would wait for
    from concurrent.futures import Executor


def sweep(
    measure: Callable[[Any, int], ArrayLike],
    values: Iterable[Any],
    *,
    seeds: int | Iterable[int] = 5,
    executor: "Executor | None" = None,
    progress: bool = True,
) -> NDArray[np.float64]:
    """Call `measure(value, seed)` for every value and seed.

    Args:
        measure: Returns a number, or an array of one fixed shape.
        values: The settings to try.
        seeds: The seeds, or how many to use, counting from 0.
        executor: Shares out the calls, and changes no result. A process pool needs a
            `measure` that it can import.
        progress: Show a bar in a terminal or in JupyterLab.

    Returns:
        An array with a row for each value and a column for each seed.

    >>> sweep(lambda value, seed: value + seed, [10, 20], seeds=2).tolist()
    [[10.0, 11.0], [20.0, 21.0]]
    """
    values = list(values)
    if not isinstance(seeds, Iterable):
        seeds = range(checks.integer("seeds", seeds, 1))
    seeds = [checks.integer("each seed", seed) for seed in seeds]
    if not values or not seeds:
        raise ValueError(f"values and seeds must not be empty, but they are {values} and {seeds}")
    each_value = [v for v in values for _ in seeds]
    each_seed = seeds * len(values)
    results = (map if executor is None else executor.map)(measure, each_value, each_seed)
    found = []
    with progress_bar(len(each_seed), "run", show=None if progress else False) as report:
        for result in results:
            found.append(result)
            report(len(found))
    if any(result is None for result in found):
        raise TypeError("measure must return a number or an array, not None")
    if len(shapes := {np.shape(result) for result in found}) > 1:
        raise ValueError(f"measure must return arrays of one shape, not {sorted(shapes)}")
    table = np.array(found, dtype=np.float64)
    return table.reshape(len(values), len(seeds), *table.shape[1:])


@dataclass(frozen=True)
class PowerLaw:
    """The fit y = constant * x**slope, with the standard error of the slope."""

    slope: float
    standard_error: float
    constant: float

    def __str__(self) -> str:
        return f"{self.slope:.3f} ± {self.standard_error:.3f}"


def fit_slope(x: ArrayLike, y: ArrayLike) -> PowerLaw:
    """Fit a line to log y against log x, by least squares.

    The standard error comes from the points' scatter about the line, so it reflects
    curvature as well as chance. It does not see a bias that all the points share.

    Args:
        x: At least three different positive numbers.
        y: A positive number for each. It may instead have a column for each seed, as `sweep`
            returns it, and then the line is fitted to the means.

    Returns:
        The fit y = constant * x**slope, with `slope`, `standard_error` and `constant`.

    >>> print(fit_slope([1, 100, 10_000], [3, 30, 300]))
    0.500 ± 0.000
    """
    xs = checks.array("x", x)
    by_seed = np.asarray(y, dtype=object).ndim == 2  # as objects, so that `checks` sees ragged rows
    ys = checks.array("y", y, ndim=2).mean(axis=1) if by_seed else checks.array("y", y)
    if len(xs) != len(ys) or len(set(xs)) < 3:
        raise ValueError(
            f"x and y must pair up, with at least 3 different x, not {checks.show(xs)} "
            f"and {checks.show(ys)}"
        )
    for name, values in (("x", xs), ("y", ys)):
        if values.min() <= 0:
            raise ValueError(f"{name} must be positive to take logarithms, not {values.min():g}")
    u, v = np.log(xs), np.log(ys)
    centred = u - u.mean()
    slope = centred @ v / (centred @ centred)
    residuals = v - v.mean() - slope * centred
    variance = residuals @ residuals / (len(u) - 2) / (centred @ centred)
    return PowerLaw(
        float(slope), float(np.sqrt(variance)), float(np.exp(v.mean() - slope * u.mean()))
    )
