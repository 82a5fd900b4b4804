"""Exact version spaces: the hypotheses that are still in the running (chapter 3)."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

from lib import checks
from lib.arrays import snapshot
from lib.base import Label


class VersionSpace(ABC):
    """An immutable, non-empty subset of a class. Its methods take checked instances."""

    @abstractmethod
    def __contains__(self, hypothesis: Any) -> bool: ...

    @abstractmethod
    def disagrees(self, x: Any) -> bool:
        """Say whether x lies in the region of disagreement: two members label it differently."""

    def prune(
        self, examples: Iterable[tuple[Any, Label]], slack: float
    ) -> tuple[Any, "VersionSpace"]:
        """Return a member with the fewest mistakes, and all that make at most `slack` more."""
        return self._prune(
            [(snapshot(x), y) for x, y in examples], checks.number("slack", slack, 0)
        )

    @abstractmethod
    def _prune(
        self, examples: list[tuple[Any, Label]], slack: float
    ) -> tuple[Any, "VersionSpace"]: ...


def version_space(hypotheses: Any, /) -> Any:
    """Return the whole class as a version space.

    The result has `disagrees(x)`, which says whether two members label x differently, and
    `prune(examples, slack)`, which returns a best member and all within `slack` mistakes of it.

    Args:
        hypotheses: The class H.

    >>> from lib import Thresholds
    >>> best, space = version_space(Thresholds()).prune([(1, 0), (2, 0), (4, 1), (7, 1)], slack=1)
    >>> best, space.pieces, space.disagrees(6), space.disagrees(7)
    (3.0, ((1, 7),), True, False)
    """
    checks.offers("the class", hypotheses, "version_space", "a hypothesis class")
    return hypotheses.version_space()
