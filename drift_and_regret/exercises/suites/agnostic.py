"""Chapter 7: keeping up with the best of infinitely many words that might mark spam."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from drift_and_regret.exercises.trial import Bound, Trial
from lib.bounds.agnostic import agnostic_bound
from lib.dimension.trees import Node
from lib.game import Trace
from lib.lower_bounds.blocks import block_adversary
from lib.randomness import generator
from lib.streams.advice import contrarian

ANSWER = "OneWord"
_DIMENSION = 2
_TREE = Node(("win", "cash"), left=Node(("free",)), right=Node(("win",)))


def trials() -> Iterator[Trial]:
    for horizon in (5, 10, 40, 400):
        for story, stream in _games(horizon):
            yield _trial(story, stream, horizon)
    late = [(_new(t), 0) for t in range(400)] + [(("win",), 1)] * 200
    yield _trial("a spam word that comes after 1,200 others", late, 600)
    honest = [(_new(t // 25), 0) for t in range(2500)]
    yield _trial("honest mail whose words each appear in 25 of the messages", honest, 2500)
    campaign = [(("win",), 1)] * 120 + [(("hello",), 0)] * 1000
    yield _trial("a spam word that lies low between campaigns", (campaign * 4)[:3500], 3500)
    race = _close_race(("win",), 6500, 0.05)
    yield _trial("the contrarian on (win), until win pulls away", race, 6500)
    story = "so much spam with one word that a stored weight would overflow"
    yield _trial(story, [(("win",), 1)] * 6500, 6500)


def _trial(story: str, stream: Iterable[tuple[Any, Any]], horizon: int) -> Trial:
    return Trial(f"{story}, with T = {horizon:,}", [stream], [_keeps_up(horizon)], (horizon,))


def _games(horizon: int) -> Iterator[tuple[str, Iterable[tuple[Any, Any]]]]:
    rounds = range(horizon)
    half = horizon // 2
    yield "spam that always says win", [(_among("win", t), 1) for t in rounds]
    for length in (1, 4, 12):
        story = f"honest mail whose words each appear in {length} of the messages"
        yield story, [(_new(t // length), 0) for t in rounds]
    late = [(_new(t), t % 2) for t in range(half)] + [(("win",), 1)] * half
    yield "a spam word that first appears halfway", late
    decoy = [(("cash", "win"), 1)] * half + [(("cash",), 0), (("win",), 1)] * (half // 2)
    yield "two words that part company halfway", decoy
    yield "three words that always come together", [(("cash", "free", "win"), 1)] * horizon
    turncoat = [(("win",), int(t >= horizon // 5)) for t in rounds]
    yield "a word that is honest at first, and then marks spam", turncoat
    rare = [(_new(t), 0) if t % 5 else (("win",), 1) for t in rounds]
    yield "a spam word in every fifth message", rare
    yield "the contrarian", contrarian([("win",)] * horizon)
    yield "the contrarian, with new words", contrarian([_new(t // 8) for t in rounds])
    for words in (("win",), ("free", "win"), ("cash", "free", "win")):
        story = f"the contrarian on ({', '.join(words)}), until win pulls away"
        yield story, _close_race(words, horizon, 0.2)
    yield "blocks of coin tosses on a shattered tree", block_adversary(_TREE, horizon)
    luck = generator(horizon, "mail")
    mail = [tuple(f"w{i}" for i in sorted(set(row))) for row in luck.geometric(0.1, (horizon, 3))]
    false = (luck.random(horizon) < 0.1).tolist()
    reports = [(words, int(("w1" in words) != lie)) for words, lie in zip(mail, false, strict=True)]
    yield "random mail, with a tenth of the reports false", reports


def _close_race(words: tuple[str, ...], horizon: int, finish: float) -> list[tuple[Any, Any]]:
    """Punish a bold rate with the contrarian, and then a timid one for a share of the game."""
    last = round(finish * horizon)
    return [*contrarian([words] * (horizon - last)), *[(("win",), 1)] * last]


def _among(word: str, number: int) -> tuple[str, ...]:
    """Put the word first, second or third, beside two new ones."""
    return tuple(word if i == number % 3 else new for i, new in enumerate(_new(number)))


def _new(number: int) -> tuple[str, ...]:
    return tuple(f"{letter}{number}" for letter in "abc")


def _keeps_up(horizon: int) -> Bound:
    def sides(trace: Trace) -> tuple[ArrayLike, ArrayLike]:
        # Column 0 stands for the words that never appear, which save no mistakes.
        columns: dict[str, int] = {}
        saved = np.zeros(3 * len(trace) + 1)
        best = np.cumsum(trace.y, dtype=float)
        for t, (words, y) in enumerate(zip(trace.x, trace.y.tolist(), strict=True)):
            for word in words:
                saved[columns.setdefault(word, len(columns) + 1)] += 2 * y - 1
            best[t] -= saved[: len(columns) + 1].max()
        allowed = np.full(len(trace), agnostic_bound(_DIMENSION, horizon))
        return trace.mistakes.cumsum() - best, allowed

    statement = (
        "The regret against the best word is at most √(½ T ln N), where N = 1 + T + T(T − 1)/2."
    )
    return Bound(statement, "regret", sides, shrinks=True)
