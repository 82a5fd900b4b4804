import itertools

import pytest

from drift_and_regret.figures.scene import scene
from drift_and_regret.figures.standin import StandInAxes
from drift_and_regret.figures.trees import draw_tree, draw_version_space
from lib import SOA, FiniteClass, Halving, WindowERM, is_shattered, ldim, run, shattered_tree

WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu"]
H = FiniteClass.from_predicate(lambda first, word: word >= first, "abcdefgh", WORDS)


def test_a_tree_asks_about_the_real_instances():
    tree = shattered_tree(H)
    assert (ldim(H), tree.x, {tree.left.x, tree.right.x}) == (3, "dog", {"bee", "fox"})
    assert is_shattered(H, tree)


@pytest.mark.parametrize("learner", [SOA(H), Halving(H), WindowERM(H, None)], ids=type)
def test_a_learner_takes_the_real_instances_and_no_index(learner):
    run(learner, [(word, int(word > "e")) for word in WORDS])
    assert [learner.predict_one(word) for word in ("dog", "eel")] == [0, 1]
    with pytest.raises(ValueError, match=r"x must be one of .*'ant'"):
        learner.predict_one(0)


def test_a_version_space_keeps_its_parameters():
    assert H.split("cat")[1].parameters == ["a", "b", "c"]


@pytest.mark.parametrize(
    "draw", [lambda ax: draw_tree(ax, shattered_tree(H)), lambda ax: draw_version_space(ax, H)]
)
def test_a_drawing_shows_the_real_instances(draw):
    ax = StandInAxes()
    draw(ax)
    assert "dog" in repr(scene([ax.panel], legend=[]))


def test_parameters_without_end_are_refused():
    with pytest.raises(ValueError, match="1,000,000"):
        FiniteClass.from_predicate(lambda a, x: a < x, itertools.count(), [1])


def test_a_predicate_that_gives_no_label_is_named():
    with pytest.raises(ValueError, match="what f returns must be the label 0 or 1, not 2"):
        FiniteClass.from_predicate(lambda k, x: x % k, [3], [5])
