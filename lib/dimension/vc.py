"""The VC dimension: the size of the largest set of instances that a class shatters."""

from typing import Any

from lib import checks
from lib.classes.finite import check_table
from lib.dimension.budget import DEFAULT_BUDGET, Budget, Exhausted, SearchTooLarge


def vcdim(hypotheses: Any, /, *, budget: int = DEFAULT_BUDGET) -> int:
    """Return the exact VC dimension (chapter 1). That of the empty class is -1.

    Args:
        hypotheses: The class H.
        budget: The most steps to take. A step tries one instance on up to 1,024 hypotheses.

    Raises:
        SearchTooLarge: If the budget runs out. It carries the bounds proved so far.

    >>> from lib import Circle, grid_thresholds
    >>> vcdim(grid_thresholds(100)), vcdim(Circle())
    (1, 2)
    """
    checks.integer("budget", budget, 1)
    wanted = "a FiniteClass or state its known_vcdim"
    checks.offers("the class", hypotheses, "known_vcdim", wanted)
    if hypotheses.known_vcdim is not None:
        return int(hypotheses.known_vcdim)
    check_table(hypotheses, wanted)
    if not len(hypotheses):
        return -1
    # A set of hypotheses is an integer with a bit for each row.
    everyone = hypotheses.members
    columns = sorted({min(everyone & a, everyone & b) for a, b in hypotheses.root.sides} - {0})
    allowance = Budget(budget, len(hypotheses.root.table))
    size = 0
    most = min(len(columns), len(hypotheses).bit_length() - 1)
    try:
        while size < most and _shatters([everyone], columns, size + 1, allowance):
            size += 1
    except Exhausted:
        raise SearchTooLarge("the VC dimension", size, most, budget) from None
    return size


def _shatters(groups: list[int], columns: list[int], more: int, budget: Budget) -> bool:
    """Can `more` of the columns split every group of hypotheses in every possible way?"""
    if more == 0:
        return True
    need = 2 ** (more - 1)
    usable = columns
    for group in groups:
        budget.spend(1 + len(usable))
        most = group.bit_count() - need
        usable = [column for column in usable if need <= (group & column).bit_count() <= most]
        if len(usable) < more:
            return False
    for i, column in enumerate(usable[: len(usable) - more + 1]):
        budget.spend(4 * len(groups))
        halves = [half for group in groups for half in (group & column, group & ~column)]
        if _shatters(sorted(halves, key=int.bit_count), usable[i + 1 :], more - 1, budget):
            return True
    return False
