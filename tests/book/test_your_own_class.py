"""The appendix "Your own class", with other shapes in the one cell that a reader rewrites."""

import io
import json
import re
from contextlib import redirect_stdout
from functools import cache
from itertools import product
from math import comb, dist
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.figure import Figure

from drift_and_regret.cells.notebook import code_cells
from drift_and_regret.conformance import check_class
from drift_and_regret.figures import drawing
from drift_and_regret.figures.hosts import showing
from tests.book import shapes
from tests.chapters import Page, extreme_settings, notebook

CHAPTER = "your-own-class"
THEIRS = f"{CHAPTER}.cad5965a"  # readers' edits are stored under this name
OURS = code_cells(notebook(CHAPTER), CHAPTER)
CLASSES = {
    "discs": shapes.DISCS,
    "quadrants": shapes.QUADRANTS,
    "two intervals": shapes.TWO_INTERVALS,
    "triangles": shapes.TRIANGLES,
}

pytestmark = pytest.mark.filterwarnings("error")


def cells_with(code):
    assert THEIRS in [cell.name for cell in OURS]
    return [cell._replace(code=code) if cell.name == THEIRS else cell for cell in OURS]


@cache
def chapter_with(code):
    """Run every code cell in order, and keep its names, its figures and all that it prints."""
    names, shown = {"__name__": "chapter"}, []
    with showing(shown.append), redirect_stdout(io.StringIO()) as printed:
        for cell in cells_with(code):
            exec(compile(cell.code, cell.name, "exec"), names)
    figures = {figure.name: figure for figure in shown}
    return SimpleNamespace(names=names, figures=figures, printed=printed.getvalue())


def grid_table(kind):
    """The number of hypotheses and the VC dimension, for each size of grid."""
    rows = re.findall(r"^(\d) × \d +(\d+) +(\d+) ", chapter_with(CLASSES[kind]).printed, re.M)
    return {int(n): (int(count), int(dimension)) for n, count, dimension in rows}


@pytest.mark.parametrize("kind", CLASSES)
def test_every_cell_runs_and_every_figure_draws_at_its_extremes(kind):
    chapter = chapter_with(CLASSES[kind])
    assert list(chapter.figures) == ["best_box", "race", "fair_race", "grid_tree"]
    for figure in chapter.figures.values():
        assert drawing.png(figure, {})[0].startswith(b"\x89PNG")
        for values in extreme_settings(figure):
            scene = figure.scene(values)
            json.dumps(scene, allow_nan=False)
            words = f"{figure.caption} {figure.alt} {scene['readout']}"
            assert not re.search("box|rectangle|square", words)
    assert "may be too low" not in chapter.printed


@pytest.mark.parametrize(
    ("kind", "count"),
    [("discs", 26), ("two intervals", 31)],  # both meet Sauer's bound; rectangles give 23
)
def test_the_first_figure_counts_the_labellings_of_their_class(kind, count):
    readout = chapter_with(CLASSES[kind]).figures["best_box"].scene({})["readout"]
    assert f"give {count} of the 32 labellings" in readout


def test_the_grid_has_the_size_and_dimension_of_their_class():
    assert grid_table("quadrants") == {n: (n * n + 1, 2) for n in range(3, 8)}
    assert grid_table("two intervals") == {
        n: (1 + comb(n + 1, 2) + comb(n + 1, 4), min(n, 4)) for n in range(3, 8)
    }
    assert {dimension for _, dimension in grid_table("discs").values()} == {3}


def test_a_grid_that_is_too_large_ends_the_table_with_a_reason():
    assert chapter_with(shapes.DISCS).printed.endswith("are too many to search\n")
    assert chapter_with(shapes.TRIANGLES).printed.endswith("has too many candidates to list\n")


def test_candidates_that_fail_only_when_points_line_up_are_reported():
    careless = shapes.QUADRANTS.replace(
        "        return [(inf, inf),",
        "        xs = list({u: (u, v) for u, v in xs}.values())\n        return [(inf, inf),",
    )
    assert "3 × 3  has labellings that candidates misses" in chapter_with(careless).printed


def test_a_tree_of_fewer_than_four_levels_ends_the_game_at_its_leaves():
    figure = chapter_with(shapes.QUADRANTS).figures["grid_tree"]
    assert figure.scene({"labels": ()})["readout"].endswith("10 of 10. The tree has depth 3.")
    assert [figure.scene({"labels": (1,) * n})["over"] for n in (2, 3, 4)] == [False, True, True]


def test_the_race_draws_a_round_target_and_two_round_hypotheses():
    chapter = chapter_with(shapes.DISCS)
    square, curves = Figure().subplots(1, 2)
    chapter.figures["race"](square, curves, now=150, step=1.0, window=25, noise=0.0)
    play = chapter.names["play"]
    angle = 2 * np.pi * 149 / 299
    discs = [
        (0.5 + 0.2 * np.cos(angle), 0.5 + 0.2 * np.sin(angle), 0.28),
        play("Nudge", 1.0, 0.0, 0).hypothesis[149],
        play("window ERM", 25, 0.0, 0).hypothesis[149],
    ]
    for outline, (u, v, radius) in zip(square.lines, discs, strict=True):
        points = [p for p in outline.get_xydata() if all(0 < z < 1 for z in p)]
        assert len(points) > 100
        assert all(abs(dist(point, (u, v)) - radius) <= 0.0051 for point in points)


@pytest.mark.parametrize("name", ["Nudge", "window ERM", "adaptive window"])
def test_each_runner_predicts_with_a_disc_and_is_scored_against_one(name):
    names = chapter_with(shapes.DISCS).names
    trace, stream = names["play"](name, 0.2 if "adaptive" in name else 2, 0.0, 0), names["orbit"](0)

    def inside(disc, points):
        return np.hypot(*(np.array(points) - disc[:2]).T) <= disc[2]

    for t in range(0, 300, 7):
        own, target = trace.hypothesis[t], stream.targets[t]
        assert (trace.p[t], trace.y[t]) == (inside(own, trace.x[t]), inside(target, trace.x[t]))
        differ = inside(own, names["SCATTERED"]) != inside(target, names["SCATTERED"])
        assert trace.error[t] == pytest.approx(differ.mean())


def test_the_search_of_the_shortlist_agrees_with_brute_force():
    shortlisted = chapter_with(shapes.QUADRANTS).names["Shortlisted"]()
    assert "constrained_erm" in check_class(shortlisted)


@pytest.mark.parametrize("kind", CLASSES)
def test_the_worked_examples_stay_with_rectangles(kind):
    cells = notebook(CHAPTER)["cells"]
    worked = [c for c in cells if c["cell_type"] == "code" and "Rectangles" in "".join(c["source"])]
    stored = ["".join(output["text"]) for cell in worked for output in cell["outputs"]]
    assert len(stored) == 3
    assert all(text in chapter_with(CLASSES[kind]).printed for text in stored)


def test_the_copy_of_our_class_is_a_true_copy():
    names = {}
    for cell in OURS:
        if cell is OURS[0] or re.search(r"^class (Shapes|Rectangles)\(", cell.code, re.M):
            exec(cell.code, names)
    points = list(product(range(3), repeat=2))
    ours, copy = (
        {tuple(H.label(h, x) for x in points) for h in H.candidates(points)}
        for H in (names["Shapes"](), names["Rectangles"]())
    )
    assert ours == copy
    assert len(ours) == 1 + comb(4, 2) ** 2


def test_the_page_forgets_the_rectangles_once_the_cell_is_edited():
    page = Page()
    assert "error" not in page.run(*OURS)
    assert re.search(r"3 × 3 +37 +4 ", page.printed)
    edited = cells_with(shapes.QUADRANTS)
    for place, cell in enumerate(edited):
        if "print(" in cell.code:
            assert "error" not in page.run(*edited[: place + 1])
            assert page.printed in chapter_with(shapes.QUADRANTS).printed
