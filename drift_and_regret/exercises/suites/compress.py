"""Chapter 11: shifting a nest of sets of labellings until each is closed downwards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import product
from numbers import Real

from drift_and_regret.exercises.trial import Wrong
from lib import checks
from lib.randomness import generator

ANSWER = "compress"
Vertex = tuple[int, ...]
Nest = dict[Vertex, int]


def judge(compress: object) -> str:
    return examine(compress, nests(6, 6))


def nests(positions: int, each: int) -> Iterator[Nest]:
    """Yield distances from random sets and arbitrary levels, in turn, on ever larger cubes."""
    for n, seed in product(range(1, positions + 1), range(each)):
        rng = generator(seed, "nest", n)
        cube = list(product((0, 1), repeat=n))
        cube = [cube[i] for i in rng.permutation(len(cube))]
        members = [cube[i] for i in rng.integers(len(cube), size=1 + seed)]
        yield {v: min(sum(map(int.__ne__, u, v)) for u in members) for v in cube}
        yield {v: int(rng.integers(2 + 3 * seed)) for v in cube}


def examine(compress: object, cases: Iterable[Nest]) -> str:
    if not callable(compress):
        raise Wrong(f"The answer must be a function, not {checks.show(compress)}.")
    count = 0
    for level in cases:
        found = compress(dict(level))
        if not isinstance(found, dict) or set(found) != set(level):
            raise Wrong(f"Return a dictionary with the same keys, not {checks.show(found)}.")
        numbers = all(isinstance(k, Real) for k in found.values())
        if not numbers or Counter(found.values()) != Counter(level.values()):
            raise Wrong(f"Shifting keeps each set's size, but you changed {checks.show(level)}.")
        for k in sorted({*level.values()}):
            _compare(*({v for v in level if table[v] <= k} for table in (level, found)))
            count += 1
    return (
        f"Each of {count} sets kept its size, ended closed downwards, lost no edges, "
        "and shattered nothing new."
    )


def _compare(before: set[Vertex], after: set[Vertex]) -> None:
    case = f"You turned the set {_words(before)} into {_words(after)}"
    if any(u not in after for v in after for u in _below(v)):
        raise Wrong(f"{case}, which is not closed downwards.")
    old, new = (sum(u in each for v in each for u in _below(v)) for each in (before, after))
    if new < old:
        raise Wrong(f"{case}, which has fewer edges.")
    for w in sorted(after):
        ones = [i for i, label in enumerate(w) if label]
        if len({tuple(v[i] for i in ones) for v in before}) < 2 ** len(ones):
            raise Wrong(f"{case}, which shatters something new: the ones of {_words({w})}.")


def _below(v: Vertex) -> list[Vertex]:
    return [(*v[:i], 0, *v[i + 1 :]) for i, label in enumerate(v) if label]


def _words(vertices: set[Vertex]) -> str:
    return "{" + ", ".join("".join(map(str, v)) for v in sorted(vertices)) + "}"
