"""A lecturer's own checks, and how any verdict makes itself seen."""

import random
import re
import subprocess
import sys
from types import SimpleNamespace

import nbformat
import numpy as np
import pytest
from nbclient import NotebookClient

from drift_and_regret.exercises import Bound, Trial, Wrong, check
from drift_and_regret.places import SOURCE
from lib import Majority, RepeatLast
from tests.chapters import EDITABLE

STARTER = EDITABLE["tracking"][1]
FEW = Bound("At most two mistakes.", "mistakes", lambda trace: (trace.mistakes.cumsum(), 2))


def test_a_list_of_trials_is_a_check():
    trials = [Trial("one switch", [[(0, 0)] * 9 + [(0, 1)] * 9], [FEW])]
    assert check(trials, RepeatLast).passed
    assert check(iter(trials), Majority).broken == "At most two mistakes."


@pytest.mark.parametrize("trials", [[], [Trial("nothing", [[(0, 0)]], [])]])
def test_a_check_that_could_not_fail_is_refused(trials):
    with pytest.raises(ValueError, match="at least one trial with a bound"):
        check(trials, RepeatLast)


def test_a_judge_takes_any_kind_of_answer():
    def judge(answer):
        if answer * answer != 9:
            raise Wrong("Its square is not 9.")
        return "It is a root."

    said = [repr(check(SimpleNamespace(judge=judge), answer)) for answer in (-3, 2, ..., "a")]
    assert said[:2] == ["Passed. It is a root.", "Not yet. Its square is not 9."]
    assert "no answer" in said[2] and "TypeError" in said[3]


def test_the_example_for_instructors_tells_right_from_wrong():
    text = (SOURCE / "chapters" / "for-instructors.md").read_text(encoding="utf-8")
    suite = SimpleNamespace()
    exec(re.search(r"```python\n(.*?ANSWER.*?)```", text, re.S)[1], vars(suite))
    assert check(suite, RepeatLast).passed and not check(suite, Majority).passed


@pytest.mark.parametrize(("before", "status"), [("", 0), ("assert ", 1)])
def test_a_script_shows_a_failure_and_assert_makes_it_count(before, status):
    script = STARTER.replace('check("', before + 'check("')
    done = subprocess.run([sys.executable, "-c", script], capture_output=True)
    assert done.returncode == status and done.stderr.startswith(b"Not yet")


def test_a_notebook_shows_a_verdict_once_wherever_the_check_stands():
    call = 'check("tracking", Nudge)'
    cells = [STARTER, f"{call}\nx = 1", f"v = {call}", "v", f"assert {call}", "x = 2"]
    book = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    NotebookClient(book, allow_errors=True).execute()
    shown = [
        sum("Not yet" in o.get("data", {}).get("text/html", "") for o in c.outputs)
        for c in book.cells
    ]
    assert shown == [1, 1, 1, 1, 1, 0]


def test_an_answer_that_draws_at_random_gets_one_verdict_and_disturbs_no_generator():
    def judge(draw):
        return str(draw())

    def draw():
        return np.random.rand(), np.random.default_rng().random(), random.random()  # noqa: NPY002

    before = random.getstate(), np.random.get_state()[1].tolist()  # noqa: NPY002
    reports = {repr(check(SimpleNamespace(judge=judge), draw, quiet=True)) for _ in range(3)}
    assert len(reports) == 1
    assert before == (random.getstate(), np.random.get_state()[1].tolist())  # noqa: NPY002
    assert np.random.default_rng().random() != np.random.default_rng().random()
