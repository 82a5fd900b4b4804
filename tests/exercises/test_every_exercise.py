"""Each exercise's solution passes, and its starter and some plausible wrong answers do not."""

import re
from collections import Counter

import pytest

from drift_and_regret.exercises import check, restore
from drift_and_regret.exercises.suites import names
from tests.chapters import EDITABLE, NOTEBOOKS, Page, notebook, solution
from tests.exercises.mutants import answers

each_exercise = pytest.mark.parametrize("name", names())


def run_alone(source):
    page = Page()
    assert "error" not in (answer := page.run(source)), answer
    (verdict,) = page.told("verdict")
    return verdict


def test_every_chapter_has_one():
    chapters = {chapter for chapter in NOTEBOOKS if chapter[0].isdigit()}
    assert {EDITABLE[name][0] for name in names()} == chapters


def test_no_two_cells_would_share_their_saved_edits():
    cells = (cell for chapter in NOTEBOOKS for cell in notebook(chapter)["cells"])
    counts = Counter(c["metadata"]["name"] for c in cells if "name" in c["metadata"])
    assert set(counts.values()) == {1}


@each_exercise
def test_the_solution_passes(name):
    answer = run_alone(solution(name))
    assert answer.get("passed"), answer


@each_exercise
def test_the_starter_runs_and_breaks_a_bound(name):
    answer = run_alone(EDITABLE[name][1])
    assert "Not yet" in answer.get("html", "") and " error." not in answer["html"], answer
    assert not answer["passed"]


@each_exercise
def test_a_wrong_answer_breaks_the_bound_that_it_should(name):
    assert answers(name).WRONG
    for learner, words in answers(name).WRONG.items():
        verdict = check(name, learner)
        assert words in (verdict.broken or ""), (learner, verdict)
        assert "played again" not in repr(verdict)


@each_exercise
def test_another_right_answer_passes(name):
    assert answers(name).RIGHT
    for learner in answers(name).RIGHT:
        verdict = check(name, learner)
        assert verdict.passed, (learner, verdict)


@each_exercise
def test_the_starter_can_be_restored(name, capsys):
    restore(name)
    assert capsys.readouterr().out == EDITABLE[name][1] + "\n"


@pytest.mark.parametrize("name", ["traking", "", "a.b", "../x", 3, None])
def test_an_unknown_name_lists_the_known_ones(name):
    with pytest.raises(ValueError, match=r"exercise must be one of .*tracking"):
        check(name, object)
    with pytest.raises(ValueError, match=r"exercise must be one of .*tracking"):
        restore(name)


def exercises():
    """Yield each exercise's label and mark, and the cells or pieces of text up to its solution."""
    for chapter in NOTEBOOKS:
        parts = (
            "".join(c["source"])
            if c["cell_type"] == "markdown"
            else f"CELL {c['metadata'].get('name')}"
            for c in notebook(chapter)["cells"]
        )
        pattern = r"\{exercise\} [^\n]*\(([^()]*)\)\n:label: ex-(?:check-)?(\S+)(.*?)\{solution\}"
        yield from re.findall(pattern, "\n".join(parts) + "\n", re.S)


@pytest.mark.parametrize(("mark", "name", "text"), [pytest.param(*e, id=e[1]) for e in exercises()])
def test_code_has_an_editor_and_a_hard_exercise_has_a_hint(mark, name, text):
    assert f"CELL {name}\n" in text or "code" not in mark
    assert "{admonition} Hint" in text or "hard" not in mark
