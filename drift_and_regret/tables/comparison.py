"""Run the tracker on a table, and keep the score of every learner in its pool (chapter 10)."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from lib import checks
from lib.base import Learner
from lib.game import run
from lib.learners.tracker import BASELINES, Tracker
from lib.streams.recorded import RecordedStream

_CHECKPOINTS = 100
_LONGEST_STRETCH = 2000  # rounds between two reports of progress


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """The scores at up to 100 evenly spaced checkpoints. Printing it gives a table.

    Attributes:
        rounds: The round of each checkpoint.
        mistakes: By name, each learner's expected mistakes up to each checkpoint. The first
            name is "tracker"; then come its experts, and last the reader's own learners.
        weights: By name, each expert's share of the tracker's weight at each checkpoint.
    """

    rounds: NDArray[np.int64]
    mistakes: dict[str, NDArray[np.float64]]
    weights: dict[str, NDArray[np.float64]]

    @property
    def rates(self) -> dict[str, float]:
        """Each learner's mistakes a round, over the whole run."""
        return {name: float(own[-1] / self.rounds[-1]) for name, own in self.mistakes.items()}

    @property
    def best(self) -> str:
        """The name of the best single expert in hindsight, which may be a baseline."""
        return min(self.weights, key=self.rates.__getitem__)

    @property
    def hint(self) -> str:
        """A caution if some expert made under a fifth of each baseline's mistakes, or else ""."""
        baseline = min(self.mistakes[name][-1] for name in BASELINES)
        if baseline < 5 or self.mistakes[self.best][-1] >= baseline / 5:
            return ""
        return (
            "The best expert is far below both baselines: check that no feature gives the label "
            "away, as a part of it or a value known only afterwards would."
        )

    def __repr__(self) -> str:
        width = max(24, *map(len, self.mistakes))
        best = self.best
        lines = [f"{'learner':{width}}{'mistakes':>12}{'rate':>9}"]
        for name, rate in self.rates.items():
            notes = ["baseline"] if name in BASELINES else []
            if name == best:
                notes.append("best single expert")
            line = f"{name:{width}}{self.mistakes[name][-1]:12,.0f}{rate:9.2%}  {', '.join(notes)}"
            lines.append(line.rstrip())
        return "\n".join(lines)


def compare(
    stream: RecordedStream,
    learners: Mapping[str, Learner] | Iterable[Learner] = (),
    *,
    rounds: int | None = None,
    progress: Callable[[int], object] = lambda done: None,
) -> Comparison:
    """Play a new `Tracker` against a table, in the order of its rows.

    Args:
        stream: A stream with `X` and `y`, such as `read_stream` returns.
        learners: New learners of your own, by name or as a list. Each plays the same rows, and is
            scored beside the tracker without joining its pool.
        rounds: Stop after this many rounds, if the stream lasts that long.
        progress: Called now and then with the number of rounds played so far.

    Returns:
        The scores, which print as a table. `rates` maps each learner's name to its mistakes a
        round, `best` names the best single expert, and `hint` warns of a score that may be too
        good. `mistakes` and `weights` map each name to its values at up to 100 checkpoints, whose
        rounds are in `rounds`.

    >>> result = compare(RecordedStream([[1], [2], [3], [4]], [0, 0, 1, 1]))
    >>> result.rates["repeat the last label"], result.rates["majority label"]
    (0.25, 0.5)
    >>> from lib import Thresholds, WindowERM
    >>> mine = {"last two": WindowERM(Thresholds(), 2)}
    >>> compare(RecordedStream([1, 4, 2, 5], [0, 1, 0, 1]), mine).rates["last two"]
    0.25
    """
    checks.offers("stream", stream, "X", "a table, such as read_stream or RecordedStream returns")
    if not stream.X.size:
        raise ValueError(f"stream must have a row and a feature, but X has shape {stream.X.shape}")
    if stream.X.dtype.kind not in "biuf":
        raise TypeError(f"stream's X must be equal rows of numbers, not {checks.show(stream.X)}")
    if not np.isfinite(stream.X).all():
        row = np.argwhere(~np.isfinite(stream.X))[0, 0]
        raise ValueError(f"stream's X must be finite, but row {row + 1} is {stream.X[row]}")
    total = len(stream.y)
    if rounds is not None:
        total = min(total, checks.integer("rounds", rounds, 1))
    stops = np.linspace(0, total, min(total, _CHECKPOINTS) + 1)[1:].round().astype(np.int64)
    tracker = Tracker(stream.X[0].size)
    examples = iter(stream)
    own = _named(learners, taken=("tracker", *tracker.names))
    players = {"tracker": tracker, **own}
    done = 0
    made = np.zeros(len(players))
    scores = []
    weights = []
    for stop in stops.tolist():
        while done < stop:
            stretch = list(islice(examples, min(stop - done, _LONGEST_STRETCH)))
            for i, (name, learner) in enumerate(players.items()):
                try:
                    made[i] += run(learner, stretch).mistakes.sum()
                except Exception as error:
                    error.add_note(f"That run was of {name!r}, and began at row {done + 1}.")
                    raise
            done += len(stretch)
            progress(done)
        scores.append([made[0], *tracker.expert_mistakes, *made[1:]])
        weights.append(tracker.weights)
    return Comparison(
        stops,
        dict(zip(("tracker", *tracker.names, *own), np.array(scores).T, strict=True)),
        dict(zip(tracker.names, np.array(weights).T, strict=True)),
    )


def _named(
    learners: Mapping[str, Learner] | Iterable[Learner], taken: Iterable[str]
) -> dict[str, Learner]:
    """Check the reader's learners. Those in a list take the names of their types."""
    if isinstance(learners, Mapping):
        pairs = [(str(name), learner) for name, learner in learners.items()]
    elif isinstance(learners, Iterable):
        pairs = [(type(learner).__name__, learner) for learner in learners]
    else:
        raise TypeError(f"learners must be a dict or a list of them, not {checks.show(learners)}")
    named: dict[str, Learner] = {}
    for name, learner in pairs:
        checks.offers(repr(name), learner, "wants_label", "a Learner (from_river wraps River's)")
        if name in (*taken, *named):
            raise ValueError(f"the name {name!r} is taken; give learners as a dict with new names")
        if any(learner is other for other in named.values()):
            raise ValueError(f"{name!r} is given twice, and would see each row twice; make another")
        named[name] = learner
    return named
