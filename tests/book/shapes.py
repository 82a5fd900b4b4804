"""Cells that a reader might write in place of the rectangles of the appendix "Your own class"."""

QUADRANTS = """
from math import inf


class Shapes(HypothesisClass):
    known_vcdim = 2

    def label(self, corner, x):
        return int(x[0] >= corner[0] and x[1] >= corner[1])

    def candidates(self, xs):
        return [(inf, inf), *((u, v) for u, _ in xs for _, v in xs)]

    def target(self, u, v):
        return (u, v)
"""

# Of the discs with two given points on or near their edge, one is tried between each two
# neighbouring centres at which a third point crosses it.
DISCS = """
from itertools import combinations, pairwise, product
from math import dist


class Shapes(HypothesisClass):
    known_vcdim = 3

    def label(self, disc, x):
        u, v, radius = disc
        return int(dist(x, (u, v)) <= radius)

    def candidates(self, xs):
        xs = sorted(set(xs))
        yield (0, 0, -1)
        yield from ((u, v, 0) for u, v in xs)
        for (a, b), (c, d) in combinations(xs, 2):
            crossings = {0.0}
            for u, v in xs:
                if side := (u - a) * (b - d) + (v - b) * (c - a):
                    crossings.add(round(((u - a) * (u - c) + (v - b) * (v - d)) / side / 2, 9))
            ends = [min(crossings) - 1, *sorted(crossings), max(crossings) + 1]
            for s, t in pairwise(ends):
                centre = (a + c + (s + t) * (b - d)) / 2, (b + d + (s + t) * (c - a)) / 2
                yield (*centre, dist(centre, (a, b)) + 1e-10)

    def target(self, u, v):
        return (u, v, 0.28)
"""

TWO_INTERVALS = """
from itertools import combinations_with_replacement


class Shapes(HypothesisClass):
    known_vcdim = 4

    def label(self, ends, x):
        return int(ends[0] <= x[0] < ends[1] or ends[2] <= x[0] < ends[3])

    def candidates(self, xs):
        return combinations_with_replacement(sorted({2, *(u for u, _ in xs)}), 4)

    def target(self, u, v):
        return (u - 0.3, u - 0.1, u + 0.1, u + 0.3)
"""

# A triangle is where three half-planes meet, and has about m**6 / 6 candidates.
TRIANGLES = """
from itertools import combinations_with_replacement, permutations
from math import hypot


class Shapes(HypothesisClass):
    known_vcdim = 7

    def label(self, h, x):
        u, v = x
        return int(
            h[0] * u + h[1] * v >= h[2]
            and h[3] * u + h[4] * v >= h[5]
            and h[6] * u + h[7] * v >= h[8]
        )

    def candidates(self, xs):
        sides = {(0,) * len(xs): (0, 0, 1), (1,) * len(xs): (0, 0, -1)}
        for (a, b), (c, d) in permutations(sorted(set(xs)), 2):
            length = hypot(c - a, d - b)
            for turn in (1e-7, -1e-7):
                p = (b - d + turn * (c - a)) / length
                q = (c - a + turn * (d - b)) / length
                r = (p * (a + c) + q * (b + d)) / 2
                sides.setdefault(tuple(int(p * u + q * v >= r) for u, v in xs), (p, q, r))
        return (f + g + h for f, g, h in combinations_with_replacement(sides.values(), 3))

    def target(self, u, v):
        return (0, 1, v - 0.2, 1, -0.5, u - v / 2 - 0.25, -1, -0.5, -u - v / 2 - 0.25)
"""
