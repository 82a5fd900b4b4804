"""The tracker beside six of River's classifiers, for mistakes and rounds a second.

With no file it runs on the bundled streams, and on those inside River's package, which need no
download. A file takes the options of `compare`:

    python -m benchmarks.real_streams FILE [--label NAME] [--above LEVEL] [--features A,B]
"""

import argparse
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.report import row, seconds
from drift_and_regret.commands import compare as compare_command
from drift_and_regret.places import BookError
from drift_and_regret.tables import compare
from lib import (
    FixedShare,
    RecordedStream,
    Thresholds,
    Tracker,
    WindowERM,
    bursts,
    jfk_flights,
    rotation,
    run,
    seattle_dry_days,
    seattle_temperatures,
)
from lib.bounds.shifting import drift_bound
from lib.learners.tracker import standard_pool
from lib.streams.drift import DriftingStream

MOST_ROWS = 10_000  # of River's streams, since its nearest neighbours take a millisecond a row


def rivals() -> dict[str, Any]:
    """River's classifiers at their default settings."""
    from river import drift, forest, linear_model, neighbors, preprocessing, tree

    scaler: Any = preprocessing.StandardScaler
    detector: Any = drift.ADWIN()  # it gives no warnings, so nothing can train in the background
    return {
        "scaled passive-aggressive": scaler() | linear_model.PAClassifier(),
        "scaled logistic": scaler() | linear_model.LogisticRegression(),
        "scaled logistic, retrained by ADWIN": drift.DriftRetrainingClassifier(
            scaler() | linear_model.LogisticRegression(), detector, train_in_background=False
        ),
        "Hoeffding adaptive tree": tree.HoeffdingAdaptiveTreeClassifier(seed=0),
        "adaptive random forest": forest.ARFClassifier(seed=0),
        "scaled nearest neighbours": scaler()
        | neighbors.KNNClassifier(engine=neighbors.SWINN(seed=0)),
    }


def inside_river() -> Iterator[tuple[str, RecordedStream]]:
    """The tables of numbers that River's package holds, each with a yes-or-no question."""
    from river import datasets

    questions: list[tuple[str, Any, Callable[[Any], bool]]] = [
        ("Phishing", datasets.Phishing, bool),
        ("Bananas", datasets.Bananas, bool),
        ("Shuttle", datasets.Shuttle, bool),
        ("Image segments, foliage", datasets.ImageSegments, lambda y: y == "foliage"),
        ("Yeast, first class", datasets.Yeast, lambda y: y["Class1"]),
        ("S&P 500, a rise", datasets.SP500Stocks, lambda y: y > 0),
    ]
    for title, dataset, question in questions:
        rows = list(dataset().take(MOST_ROWS))
        X = [[x[key] for key in rows[0][0]] for x, _ in rows]
        yield title, RecordedStream(X, [question(y) for _, y in rows])


def beside_river(title: str, stream: RecordedStream) -> None:
    """Each side gets its own form of input, made beforehand, and plays the stream once."""
    n = len(stream)
    start = time.process_time()
    result = compare(stream)
    spent = time.process_time() - start
    own, best = result.rates["tracker"], result.rates[result.best]
    row(f"{title}: tracker", f"{own:.2%}, {n / spent:,.0f} rounds/s ({spent:.1f} s for {n:,})")
    target = "tracker within 1.5 points"
    row(f"{title}: best expert ({result.best})", f"{best:.2%}", target, own <= best + 0.015)
    row(f"{title}: repeat the last label", f"{result.rates['repeat the last label']:.2%}")
    if not find_spec("river"):
        row(f"{title}: River", "not measured, since River is not installed")
        return
    examples = [(dict(enumerate(x.tolist())), bool(y)) for x, y in stream]
    rates = []
    for name, model in rivals().items():
        mistakes = 0
        start = time.process_time()
        for x, y in examples:
            mistakes += bool(model.predict_one(x)) != y  # no answer counts as 0, as in `run`
            model.learn_one(x, y)
        theirs = time.process_time() - start
        rates.append(mistakes / n)
        speed = f"{n / theirs:,.0f} rounds/s ({spent / theirs:.1f} times the tracker's)"
        row(f"{title}: {name}", f"{rates[-1]:.2%}, {speed}")
    found = f"{own:.2%} against {min(rates):.2%}"
    row(f"{title}: tracker against River's best", found, "fewer mistakes", own < min(rates))


def on_bursts() -> None:
    windows = (8, 16, 24, 32, 48, 64, 96, 128, 256, 512, 2048)
    for seed in range(3):
        # At this drift a burst ends back at 1/2, and not at a wall, where all labels are alike.
        stream = bursts(Thresholds(), 10_000, drift=0.004, seed=seed)
        own = run(Tracker(1), stream).mistakes.mean()
        best, m = min((run(WindowERM(Thresholds(), m), stream).mistakes.mean(), m) for m in windows)
        found = f"{own:.2%} against {best:.2%} (window {m})"
        row(f"bursts, seed {seed}: tracker against the best window", found, "fewer", own < best)


def _shared_mistakes(stream: DriftingStream, n: int, block: int) -> float:
    """Fixed Share's true mistakes over n evenly spaced thresholds, at the learning rate 1."""
    places = (np.arange(n) + 0.5) / n
    weights = np.full(n, 1 / n)
    total = 0.0
    for (x, y), truth in zip(stream, stream.true_labels, strict=True):
        advice = x >= places
        total += weights @ (advice != truth)
        weights = weights * np.exp(-1.0 * (advice != y))
        weights = (1 - 1 / block) * weights / weights.sum() + 1 / (block * n)
    return total


def over_a_cover(rounds: int = 20_000, seeds: int = 3) -> None:
    drifts = np.array([1e-5, 1e-4, 1e-3])
    for noise in (0, 0.1):
        means = []
        for drift in drifts:
            n = round(drift**-0.5)
            streams = [
                rotation(Thresholds(), drift, rounds, noise=noise, seed=s) for s in range(seeds)
            ]
            bound = drift_bound(n, rounds, drift, radius=0.5 / n, block=4 * n, noise=noise)
            means.append((np.mean([_shared_mistakes(each, n, 4 * n) for each in streams]), bound))
        own, bounds = np.array(means).T
        slope = np.polyfit(np.log(drifts), np.log(own), 1)[0]
        most = max(own / bounds)
        title = f"Fixed Share over thresholds, noise {noise:.0%}"
        row(f"{title}: slope in the drift", f"{slope:.2f}", "0.4 to 0.6", 0.4 <= slope <= 0.6)
        row(f"{title}: true mistakes over the bound, largest", f"{most:.2f}", "1", most <= 1)


def shared_work() -> None:
    """The two take turns at a hundred rounds, so that a busy spell slows both alike."""
    for dim in (1, 8, 50, 200):
        X = np.random.default_rng(0).normal(size=(1000, dim))
        examples = list(RecordedStream(X, X[:, 0] + X[:, -1] > 0))
        learners = (Tracker(dim), FixedShare(standard_pool(dim).values()))
        spent = np.zeros(2)
        for start in range(0, len(examples), 100):
            stretch = examples[start : start + 100]
            spent += [seconds(partial(run, learner, stretch), 1) for learner in learners]
        row(f"speed over the same experts apart, {dim} columns", f"{spent[1] / spent[0]:.1f} times")


def growth() -> None:
    X = np.random.default_rng(0).random((15_000, 8))
    stream = RecordedStream(X, X[:, 0] + X[:, 1] > 1)
    short = seconds(lambda: compare(stream, rounds=1500))
    ratio = seconds(lambda: compare(stream), 1) / short
    row("time to learn from ten times the rows", f"{ratio:.1f} times", "about 10", ratio < 13)


def main() -> None:
    beside_river("Seattle temperatures", seattle_temperatures())
    beside_river("Seattle dry days, three readings", seattle_dry_days(readings=True))
    beside_river("Seattle dry days, range only", seattle_dry_days())
    beside_river("JFK flights", jfk_flights())
    for title, stream in inside_river() if find_spec("river") else ():
        beside_river(title, stream)
    on_bursts()
    shared_work()
    over_a_cover()
    growth()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=(__doc__ or "").splitlines()[0])
    parser.add_argument("file", metavar="FILE", type=Path, nargs="?")
    compare_command.add_reading_options(parser)
    options = parser.parse_args()
    try:
        if options.file:
            beside_river(options.file.name, compare_command.read(options.file, options))
        else:
            main()
    except (BookError, OSError) as error:
        sys.exit(str(error))
