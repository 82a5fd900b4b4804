"""Large requests: each is served, or refused with its limit, by a process with 1 GB to spend."""

import os
import subprocess
import sys

import pytest

import lib
from lib.dimension.budget import Budget
from lib.solvers import cells

PROGRAM = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from lib import *
try:
    eval(sys.argv[1])
except ValueError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
@pytest.mark.parametrize(
    "call",
    [
        "PerceptronExperts(3, 1e-3, 10**6)",
        "AgnosticLearner(KOnes(10**5), 10**9)",
        "rotation(Basic(1000), 1e-4, 100_000)",
        "rotation(Basic(300), 1e-4, 100_000)",
        "rotation(Thresholds(), 1e-4, 10**10)",
        "jumps(Circle(), 10**10)",
        "walk(Sphere(10**6), 1e-4, 10**4)",
        "advisers([0.1] * 10**4, 10**6)",
        "SeparatedStream(10**4, 0.01, 10**7)",
        "Perceptron(10**10)",
        "Tracker(10**8)",
        "Hedge(Experts(10**10), 1)",
        "WindowERM(Experts(10**10), 5)",
        "disagreement_coefficient(grid_thresholds(4000), 0.01)",
    ],
)
def test_a_size_that_cannot_be_served_is_refused_with_its_limit(call):
    one_thread = os.environ | {"OPENBLAS_NUM_THREADS": "1"}  # each thread reserves memory
    command = [sys.executable, "-c", PROGRAM, call]
    done = subprocess.run(command, capture_output=True, text=True, env=one_thread)
    assert done.stderr == ""
    assert "limit" in done.stdout


def calls(monkeypatch, owner, name):
    made, method = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *a, **k: made.append(a[1:]) or method(*a, **k))
    return made


def test_soa_searches_no_more_than_finding_the_dimension_a_few_times(monkeypatch):
    spent = calls(monkeypatch, Budget, "spend")
    lib.ldim(lib.grid_thresholds(300))
    once = sum(steps for (steps,) in spent)
    lib.run(lib.SOA(lib.grid_thresholds(300)), [(i, 0) for i in range(300)])
    assert sum(steps for (steps,) in spent) < 3 * once


@pytest.mark.parametrize("H", [lib.Thresholds(), lib.Circle()], ids=repr)
def test_regret_sorts_once_and_shifts_no_list(monkeypatch, H):
    trace = lib.run(lib.RepeatLast(), lib.rotation(H, 1e-3, 500))
    marks = calls(monkeypatch, cells.CellTally, "mark")
    lib.regret(H, trace)
    assert len(marks) >= 500 and marks == sorted(marks)
