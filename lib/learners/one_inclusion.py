"""The one-inclusion tracker (chapter 11)."""

from collections import deque
from contextlib import suppress
from typing import Any

from lib import checks
from lib.base import Label, Learner, fixed
from lib.classes.base import check_has
from lib.learners.cube import MAX_POSITIONS, oriented
from lib.randomness import generator


@fixed("hypotheses")
class OneInclusion(Learner):
    """Follow an arrow of the cube of labellings of the window and the new instance.

    This is a reconstruction of Long's tracker, from descriptions of it. It has no `hypothesis`,
    so a trace counts its mistakes and has no `error`. Its bound is a mean over the seed too.

    Args:
        hypotheses: The class H, which needs only `label` and `candidates`.
        window: The length m, at most 14, since the cube has 2^(m + 1) vertices.
        seed: Seeds the order in which each round lists its instances.

    Attributes:
        window: How many examples the next prediction rests on.

    >>> from lib import Thresholds
    >>> learner = OneInclusion(Thresholds(), 4)
    >>> for x, y in [(1, 0), (3, 0), (6, 1), (8, 1)]:
    ...     learner.learn_one(x, y)
    >>> learner.predict_one(2), learner.predict_one(7)
    (0, 1)
    """

    def __init__(self, hypotheses: Any, /, window: int, *, seed: int = 0) -> None:
        check_has(hypotheses, "candidates")
        self.hypotheses = hypotheses
        self.seed = checks.integer("seed", seed)
        length = checks.integer("window", window, 1, MAX_POSITIONS - 1)
        self._examples: deque[tuple[Any, Label]] = deque(maxlen=length)
        self._rounds = 0
        if next(iter(hypotheses.candidates([])), None) is None:
            raise ValueError("the class must have a hypothesis to choose, but it is empty")

    @property
    def window(self) -> int:
        return len(self._examples)

    def predict_one(self, x: object) -> Label:
        examples: list[tuple[Any, Label]] = [*self._examples, (self.hypotheses.instance(x), 0)]
        # The shuffle hides which instance is new, even among repeats. Whatever follows may depend
        # on the order, and sorting makes the same cube recur, so that it is seldom oriented afresh.
        order = generator(self.seed, "order", self._rounds).permutation(len(examples)).tolist()
        with suppress(TypeError, ValueError):
            order = sorted(order, key=lambda i: examples[i][0])
        cube = oriented(len(order), self._labellings([examples[i][0] for i in order]))
        says_0 = sum(examples[i][1] << place for place, i in enumerate(order))
        return int(cube.leaves[says_0, order.index(self.window)])

    def learn_one(self, x: object, y: Label | None) -> None:
        self._examples.append(self.hypotheses.example(x, y))
        self._rounds += 1

    def _labellings(self, xs: list[Any]) -> frozenset[int]:
        label = self.hypotheses.label
        budget = self.hypotheses.search_budget
        found = set()
        for count, h in enumerate(self.hypotheses.candidates(xs), start=1):
            if count * len(xs) > budget:
                raise ValueError(
                    f"listing the labellings of {len(xs)} instances passed the limit of "
                    f"{budget:,} steps; shorten the window, or raise the class's search_budget"
                )
            found.add(sum(1 << place for place, x in enumerate(xs) if label(h, x)))
        return frozenset(found)
