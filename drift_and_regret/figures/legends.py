"""The book's way with labels that no call of `legend` has taken up. Both renderers follow it."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

Sample = TypeVar("Sample")


def arrange(
    panels: Sequence[Sequence[tuple[str, Sample]]], colour: Callable[[Sample], Hashable]
) -> tuple[dict[str, Sample], list[dict[str, Sample]]]:
    """Return one legend for all the panels; or, if they disagree over a label, one for each.

    >>> arrange([[("a", "red")], [("a", "red"), ("b", "blue")]], str)
    ({'a': 'red', 'b': 'blue'}, [{}, {}])
    >>> arrange([[("a", "red")], [("a", "blue")]], str)
    ({}, [{'a': 'red'}, {'a': 'blue'}])
    """
    own: list[dict[str, Sample]] = [{} for _ in panels]
    shared: dict[str, Sample] = {}
    for keys, entries in zip(own, panels, strict=True):
        for label, sample in entries:
            keys.setdefault(label, sample)
            shared.setdefault(label, sample)
    if all(colour(sample) == colour(shared[label]) for it in own for label, sample in it.items()):
        return shared, [{} for _ in panels]
    return {}, own
