import numpy as np
import pytest

from lib import RecordedStream, RepeatLast, run
from lib.streams.noise import NoisyStream, noisy

CLEAN = [(x % 2, x % 3 == 0) for x in range(20_000)]


def test_flips_have_the_given_rate_and_ignore_their_neighbours_and_the_label():
    stream = noisy(CLEAN, 0.3)
    flips = stream.y != [y for _, y in CLEAN]
    assert np.array_equal(flips, stream.flipped)
    for part in (flips, flips[1:][flips[:-1]], flips[stream.true_labels == 1]):
        assert part.mean() == pytest.approx(0.3, abs=4 * np.sqrt(0.21 / len(part)))


def test_the_rate_may_depend_on_the_instance():
    flips = noisy(CLEAN, lambda x: 0.4 * x).flipped
    assert not flips[::2].any()
    assert flips[1::2].mean() == pytest.approx(0.4, abs=0.02)


def test_a_seed_fixes_the_flips_and_more_noise_only_adds_to_them():
    low, again, high = (noisy(CLEAN[:500], noise, seed=4) for noise in (0.1, 0.1, 0.3))
    assert list(low) == list(low) == list(again) != list(noisy(CLEAN[:500], 0.1, seed=5))
    assert high.flipped[low.flipped].all()


def test_true_mistakes_are_counted_against_the_labels_before_the_noise():
    trace = run(RepeatLast(), NoisyStream([0, 0, 0], [1, 1, 1], [0, 1, 0]))
    assert trace.mistakes.tolist() == [1, 1, 1]
    assert trace.true_mistakes.tolist() == [1, 0, 1]


def test_vectors_and_empty_streams_pass_through():
    assert noisy([((0.5, 2), 1)], 0).X.tolist() == [[0.5, 2]]
    assert list(noisy([], lambda x: 0.1)) == []


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: noisy([(0, 1)], 0.5), r"noise must be a number in \[0, 0.5\), not 0.5"),
        (lambda: noisy([(0, 1), (7, 1)], lambda x: x), r"noise\(7\) must be"),
        (lambda: noisy([1, 2], 0.1), "stream must yield"),
        (lambda: noisy([(0, -1)], 0.1), "must be the label 0 or 1"),
        (lambda: NoisyStream([0, 1], [0, 1], [0]), "flipped must be"),
        (lambda: NoisyStream([0, 1], [0, 1], [0, 2]), r"flipped\[1\] must be"),
    ],
)
def test_bad_arguments_are_named(make, words):
    with pytest.raises((ValueError, TypeError), match=words):
        make()


@pytest.mark.parametrize(
    "xs",
    [
        [1, "a"],
        [("win",), ("win", "now")],
        [("a", 1), ("b", 2)],
        [2**63, -1],
        [2**53 + 1, 0.5],
        [{1}, None],
    ],
)
def test_noise_and_recording_leave_the_instances_untouched(xs):
    for stream in (noisy([(x, 1) for x in xs], 0), RecordedStream(xs, [1, 1])):
        assert [(x, type(x)) for x, _ in stream] == [(x, type(x)) for x in xs]
