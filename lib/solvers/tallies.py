"""ERM on a collection of examples that changes a little at a time (chapter 1)."""

from typing import Any

from lib.base import Label
from lib.classes.constrained import Limit
from lib.solvers.search import errors


class SearchedTally:
    """The tally of any class. It keeps its leader until a search finds a better one."""

    def __init__(self, hypotheses: Any) -> None:
        self._class = hypotheses
        self._examples: list[tuple[Any, Label]] = []
        self._leader = any_hypothesis(hypotheses)
        self._mistakes = self._floor = 0  # the leader's; and no hypothesis makes fewer than this

    def add(self, x: Any, y: Label) -> None:
        self._mistakes += self._class.label(self._leader, x) != y
        self._examples.append((x, y))

    def remove(self, x: Any, y: Label) -> None:
        self._examples.remove((x, y))
        self._mistakes -= self._class.label(self._leader, x) != y
        self._floor = max(0, self._floor - 1)

    def best(self) -> Any:
        if self._mistakes > self._floor:
            fewer = Limit(0, len(self._examples), self._mistakes - 1)
            if (better := self._class.constrained_erm(self._examples, [fewer])) is not None:
                self._leader = better
                self._mistakes = errors(self._class, better, self._examples)
            self._floor = self._mistakes
        return self._leader


def any_hypothesis(hypotheses: Any) -> Any:
    if (found := hypotheses.constrained_erm([], [Limit(0, 0, 0)])) is None:
        raise ValueError("the class must have a hypothesis to choose, but it is empty")
    return found
