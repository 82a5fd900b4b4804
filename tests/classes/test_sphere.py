import numpy as np
import pytest
from scipy import optimize, stats

from lib import (
    Circle,
    DriftingStream,
    Sphere,
    SubsampledWindow,
    WindowERM,
    jumps,
    rotation,
    run,
    walk,
)
from lib.instances import direction
from lib.solvers.separation import separate


@pytest.mark.parametrize("dim", [2, 3, 20])
def test_instances_are_uniform_unit_vectors(dim):
    X = rotation(Sphere(dim), 0, 4000).X
    assert np.linalg.norm(X, axis=1) == pytest.approx(1)
    heights = X.sum(axis=1) / dim**0.5
    law = stats.beta((dim - 1) / 2, (dim - 1) / 2, loc=-1, scale=2)
    assert stats.kstest(heights, law.cdf).pvalue > 1e-3


def test_distance_is_the_share_of_instances_on_which_two_hypotheses_disagree():
    sphere, rng = Sphere(7), np.random.default_rng(0)
    X = sphere.draw(rng, 40_000)
    for u, v in rng.normal(size=(5, 2, 7)):
        share = np.mean((X @ u > 0) != (X @ v > 0))
        assert sphere.distances(u[None], v[None])[0] == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize("motion", [rotation, walk])
@pytest.mark.parametrize("drift", [1e-12, 1e-3, 1.0])
def test_the_target_moves_by_exactly_the_drift(motion, drift):
    assert motion(Sphere(6), drift, 20).rates[1:] == pytest.approx(drift, rel=1e-6, abs=0)


def test_jumps_move_the_target_only_when_due():
    assert jumps(Sphere(4), 5, size=0.4, every=2).rates == pytest.approx([0, 0, 0.4, 0, 0.4])


def test_in_the_plane_it_is_the_circle():
    u, v = np.random.default_rng(0).normal(size=(2, 50, 2))
    assert Sphere(2).distances(u, v) == pytest.approx(Circle().distances(u, v))
    assert Sphere(2).labels(u, v).tolist() == Circle().labels(u, v).tolist()
    assert Sphere(2).travel(u[:, 0]) == pytest.approx(Circle().travel(u[:, 0]))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("size", [5e-324, 1e-200, 1.0, 1e200, 1.7e308])
def test_only_the_direction_of_a_vector_matters(size):
    for x in ([size, -size], np.array([size, -size])):
        assert direction("x", x, 2) == pytest.approx([0.5**0.5, -(0.5**0.5)])
    assert DriftingStream(Sphere(2), [[size, 0]]).errors([[size, size]]) == pytest.approx([0.25])


@pytest.mark.parametrize("bad", [[0.0, 0.0], [1.0, np.nan], [np.inf, 1.0], [1.0, 2.0, 3.0]])
def test_a_zero_or_non_finite_vector_or_the_wrong_length_is_refused(bad):
    for x in (bad, np.array(bad)):
        with pytest.raises(ValueError, match="x must"):
            direction("x", x, 2)
    with pytest.raises(ValueError, match="targets must"):
        DriftingStream(Sphere(2), [bad])


@pytest.mark.parametrize("dim", [1, 2.5, "3"])
def test_a_bad_dimension_is_refused(dim):
    with pytest.raises((TypeError, ValueError), match="dim must"):
        Sphere(dim)


def test_it_does_not_pretend_to_offer_erm():
    with pytest.raises(TypeError, match=r"Sphere\(5\)"):
        WindowERM(Sphere(5), 10)


def fits_by_linear_programme(X, y):
    """Ask for w . x >= 1 on the ones and w . x <= 0 on the zeros; with no ones, for w != 0 too."""
    dim = X.shape[1]
    A, b = X * (1 - 2 * y)[:, None], -1.0 * y
    if y.any():
        problems = [(A, b)]
    else:
        problems = [(np.vstack([A, e]), [*b, -1]) for e in (*np.eye(dim), *-np.eye(dim))]
    return any(optimize.linprog(np.zeros(dim), *p, bounds=(None, None)).success for p in problems)


@pytest.mark.parametrize("dim", [2, 3, 10, 25])
def test_the_oracle_answers_exactly_when_a_linear_programme_does(dim):
    answers = []
    for seed in range(60):
        size = (dim, 2 * dim, 3 * dim, 8 * dim)[seed % 4]
        stream = rotation(Sphere(dim), 0.5 / size, size, noise=0.2 * (seed % 3), seed=seed)
        w = Sphere(dim).consistent(stream)
        assert (w is not None) == fits_by_linear_programme(stream.X, stream.y.astype(int))
        assert w is None or Sphere(dim).mistakes(w, stream) == 0
        answers.append(w is None)
    assert 10 < sum(answers) < 50


@pytest.mark.parametrize("dim", [2, 3, 4])
def test_on_a_grid_with_repeats_and_opposites_it_misses_only_fits_on_the_boundary(dim):
    rng = np.random.default_rng(dim)
    for _ in range(100):
        X = rng.integers(-1, 2, size=(2 * dim, dim))
        X = X[X.any(axis=1)]
        y = (rng.random(len(X)) < 0.3).astype(int)
        examples = list(zip(X.tolist(), y.tolist(), strict=True))
        w = Sphere(dim).consistent(examples)
        if w is None:
            assert not fits_by_linear_programme(X * (2 * y - 1)[:, None], np.ones_like(y))
        else:
            assert w.any() and Sphere(dim).mistakes(w, examples) == 0
        found = separate(X * (2 * y - 1)[:, None] / dim, y == 1)
        assert (found is not None) == fits_by_linear_programme(X, y)


def test_a_zero_may_lie_on_the_boundary_and_a_one_may_not():
    flat = [((1, 0), 0), ((-1, 0), 0)]
    assert Sphere(2).consistent([*flat, ((1, -1), 1)]).tolist() == [0, -1]
    assert Sphere(2).consistent([*flat, ((0, 1), 0), ((0, -1), 0)]) is None
    assert Sphere(2).consistent([((1, 0), 1), ((-1, 0), 1)]) is None
    assert Sphere(2).consistent([((1, 2), 1), ((2, 4), 0)]) is None


@pytest.mark.parametrize("margin", [1e-2, 1e-6, 1e-9, 1e-10])
@pytest.mark.parametrize("dim", [2, 10])
def test_the_oracle_finds_the_widest_margin_however_thin(dim, margin):
    for seed in range(10):
        rng = np.random.default_rng(seed)
        target, *others = np.linalg.qr(rng.normal(size=(dim, dim)))[0]
        flat = Sphere(dim).draw(rng, 3 * dim)[:, 1:] @ np.array(others)
        flat /= np.linalg.norm(flat, axis=1, keepdims=True)
        examples = [(x + s * margin * target, int(s > 0)) for x in flat for s in (-1, 1)]
        w = Sphere(dim).consistent(examples)
        assert w == pytest.approx(target, abs=1e-4) and Sphere(dim).mistakes(w, examples) == 0


@pytest.mark.parametrize("bad", [((0, 0), 1), ((1, 2, 3), 1), ((1, np.nan), 0), ((1, 0), 2)])
def test_the_oracle_refuses_a_bad_example(bad):
    with pytest.raises((TypeError, ValueError), match="must"):
        Sphere(2).consistent([((1, 1), 1), bad])


def test_the_reduction_tracks_in_ten_dimensions():
    trace = run(SubsampledWindow(Sphere(10), 60), rotation(Sphere(10), 2e-3, 200))
    assert trace.error[60:].mean() < 0.2  # a vector that stood still would average 0.26
