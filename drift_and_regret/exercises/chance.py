"""Making a reader's random numbers the same on every run, so that a verdict is too."""

import random
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

from numpy.random import bit_generator, get_state, seed, set_state


@contextmanager
def repeatable() -> Iterator[None]:
    """Seed the two global generators, and each new one that is given no seed. Then undo it all.

    >>> def draw():
    ...     with repeatable():
    ...         return random.random(), random.Random().random()
    >>> draw() == draw()
    True
    """
    entropy = random.Random(0).getrandbits
    usual_seed = random.Random.seed

    def seeded(generator: random.Random, a: Any = None, version: int = 2) -> None:
        usual_seed(generator, entropy(128) if a is None else a, version)

    swaps = [
        (bit_generator, "randbits", entropy),
        (random.Random, "seed", seeded),
        (random, "seed", partial(seeded, vars(random)["_inst"])),
    ]
    with ExitStack() as undo:
        undo.callback(random.setstate, random.getstate())
        undo.callback(set_state, get_state())  # noqa: NPY002
        for owner, name, replacement in swaps:
            undo.callback(setattr, owner, name, getattr(owner, name))
            setattr(owner, name, replacement)
        random.seed(0)
        seed(0)  # noqa: NPY002
        yield
