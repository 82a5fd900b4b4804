"""ERM under limits: the one search from which a class's other abilities are derived.

Window ERM asks for the fewest mistakes on a window. The adaptive window limits the mistakes at
every age, and a version space limits those in each epoch. All three ask `constrained_erm`.
"""

from typing import NamedTuple, TypeVar

X = TypeVar("X")  # a checked instance
H = TypeVar("H")  # a hypothesis


class Limit(NamedTuple):
    """At most `most` mistakes on `examples[start:stop]`, in `constrained_erm` (chapter 2).

    Args:
        start: The place of the first example that counts.
        stop: The place after the last.
        most: The mistakes allowed there.
    """

    start: int
    stop: int
    most: int
