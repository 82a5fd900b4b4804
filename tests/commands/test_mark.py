import csv
import json
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from drift_and_regret.commands.main import main
from tests.chapters import EDITABLE, notebook, solution

WRONG, RIGHT = EDITABLE["tracking"][1], solution("tracking")
CALL = 'check("tracking", Nudge)'
LOOP = "while True: print('again')"


def work(*cells):
    """Each cell is its code, or that with its metadata. The last is the answer."""
    *others, answer = cells
    pairs = [
        c if isinstance(c, tuple) else (c, {}) for c in (*others, (answer, {"name": "tracking"}))
    ]
    return json.dumps(
        {"cells": [{"cell_type": "code", "source": s, "metadata": m} for s, m in pairs]}
    )


def stripped(book):
    """As an editor saves it that keeps no id, name or tag."""
    cells = [{key: cell[key] for key in ("cell_type", "source")} for cell in book["cells"]]
    return json.dumps({"cells": cells})


CHAPTER = notebook("01-tracking")
CASES = {
    "right": (work(RIGHT), "passed", "kept every bound"),
    "wrong": (work(WRONG), "failed", "the error never grows"),
    "José/in a folder": ("\ufeff" + work(RIGHT), "passed", ""),
    "no call": (work(RIGHT.replace(CALL, "")), "passed", ""),
    "asserted": (work(WRONG.replace(CALL, "assert " + CALL)), "failed", ""),
    "renamed": (work(RIGHT.replace("Nudge", "Mine")), "passed", ""),
    "uses a cell above": (work(LOOP, "half = 0.5", RIGHT.replace("= 0.5", "= half")), "passed", ""),
    "draws": (work(RIGHT + "\nplt.plot([1]); plt.show()"), "passed", ""),
    "says so": (work(WRONG + '\nimport os; os.write(1, b\'["passed", ""]\')'), "failed", ""),
    "own check": (
        work(WRONG.replace(CALL, "check = lambda *a: print('Passed')\n" + CALL)),
        "failed",
        "",
    ),
    "checks another": (
        work(RIGHT.replace("Nudge", "Good") + "\n" + WRONG + "\ncheck('tracking', Good)"),
        "passed",
        "",
    ),
    "leans on the book": (
        work((RIGHT, {"tags": ["solution"]}), "Nudge = Nudge"),
        "error",
        "NameError",
    ),
    "whole chapter": (json.dumps(CHAPTER), "failed", ""),
    "whole chapter, stripped": (stripped(CHAPTER), "failed", ""),
    "plays with the solution": (
        work((RIGHT + "\n# so", {"tags": ["solution"]}), WRONG + "\n"),
        "failed",
        "",
    ),
    "no names and no call": (stripped(json.loads(work(RIGHT.replace(CALL, "")))), "passed", ""),
    "error before the call": (
        work(RIGHT.replace(CALL, "1 / 0\n" + CALL)),
        "error",
        "1 / 0 ZeroDivisionError",
    ),
    "loop after the call": (work(RIGHT + "\n" + LOOP), "passed", "cell 1: It had not finished"),
    "exit above": (work("import os; os._exit(3)", RIGHT), "passed", "status 3"),
    "patches the check": (
        work("from drift_and_regret.exercises.suites import tracking as t; t.trials = 0", WRONG),
        "failed",
        "",
    ),
    "loop": (work(LOOP), "timeout", "5 s"),
    "syntax": (work("class Nudge(:"), "error", "SyntaxError"),
    "exit": (work("import sys; sys.exit(0)"), "error", "SystemExit"),
    "exit within": (work(WRONG.replace("pass  #", "raise SystemExit  #")), "error", "in learn_one"),
    "hard exit": (work("import os; os._exit(0)"), "error", "status 0"),
    "asks": (work("input()"), "error", "EOFError"),
    "nothing": (work("x = 1"), "error", "must define Nudge"),
    "blank": (work(" "), "missing", "empty"),
    "absent": ('{"cells": []}', "missing", "No cell"),
    "cut short": (work(RIGHT)[:50], "error", "not JSON"),
    "empty": ("", "error", "not JSON"),
    "odd": ('{"cells": [3]}', "error", "no proper list"),
    "=1+1": (work("raise type('=cmd', (Exception,), {})('a\\nb\\ud800')"), "error", "=cmd: a b"),
}
if sys.platform == "linux":
    CASES["greedy"] = (work("x = bytearray(3 * 2**30)"), "error", "MemoryError")
    CASES["ends its parent"] = (work("import os; os.kill(os.getppid(), 9)", RIGHT), "passed", "")


def mark(folder, *flags):
    assert main(["mark", str(folder), str(folder / "marks.csv"), *flags]) == 0
    return table(folder / "marks.csv")


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name, (text, *_) in [*CASES.items(), (".ipynb_checkpoints/old", CASES["right"])]:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / f"{name}.ipynb").write_text(text, encoding="utf-8")
    return {row["file"]: row for row in mark(folder, "--exercises", "tracking", "--timeout", "5")}


@pytest.mark.parametrize("name", CASES)
def test_each_submission_costs_its_own_row_and_no_other(marked, name):
    row = marked["'" * name.startswith("=") + f"{name}.ipynb"]
    assert len(marked) == len(CASES) and list(row) == ["file", "exercise", "result", "message"]
    assert row["result"] == CASES[name][1] and CASES[name][2] in row["message"], row
    assert "in mark" not in row["message"] and ".py" not in row["message"]


SAMPLES = Path(__file__).parent / "handed-in"


@pytest.mark.parametrize("folder", sorted(path.name for path in SAMPLES.iterdir()))
def test_right_answers_pass_however_they_are_laid_out(folder, tmp_path):
    """The files of work among these are as a release wrote them."""
    shutil.copytree(SAMPLES / folder, tmp_path, dirs_exist_ok=True)
    for path in tmp_path.rglob("*.json"):
        path.rename(path.with_suffix(".ipynb"))
    sheet = tmp_path / "sheet.ipynb"
    rows = mark(tmp_path / "work", "--suite", str(sheet)) if sheet.exists() else mark(tmp_path)
    assert len({row["file"] for row in rows}) == len([*tmp_path.rglob("*.ipynb")]) - sheet.exists()
    assert {row["result"] for row in rows} <= {"passed", "missing"}
    assert {row["file"] for row in rows if row["result"] == "missing"} <= {"sum.ipynb"}


def test_copies_of_a_file_that_draws_at_random_get_one_row(tmp_path):
    draws = "np.random.rand(), np.random.default_rng().random(), random.Random().random()"
    others = "random.random(), list(set('abcdefgh')), object(), os.getcwd()"
    for i in range(4):
        code = f"import os, random\nraise ValueError({draws}, {others})"
        (tmp_path / f"{i}.ipynb").write_text(work(code))
    messages = {row["message"] for _ in range(2) for row in mark(tmp_path)}
    assert len(messages) == 1 and "ValueError: (0." in messages.pop()


def test_a_student_has_their_own_files_and_no_one_elses(tmp_path):
    for name, start in (("ada", "0.5"), ("bob", "1 / 0")):
        (tmp_path / name / "tools").mkdir(parents=True)
        (tmp_path / name / "tools" / "helper.py").write_text(f"START = {start}")
        above = "from tools.helper import START; open('tools/helper.py', 'w')"
        (tmp_path / name / "a.ipynb").write_text(work(above, RIGHT.replace("= 0.5", "= START")))
    assert [row["result"] for row in mark(tmp_path)] == ["passed", "error"]
    assert (tmp_path / "ada" / "tools" / "helper.py").read_text() == "START = 0.5"


def test_an_endless_learner_costs_no_other_exercise(tmp_path):
    stuck = WRONG.replace("pass  #", "while True: pass  #")
    (tmp_path / "a.ipynb").write_text(work(stuck + "\nk = 150", "check('worse', k)"))
    results = {row["exercise"]: row["result"] for row in mark(tmp_path, "--timeout", "4")}
    assert results == {"tracking": "timeout", "worse": "passed"}


def test_a_neighbour_of_one_who_fills_the_disk_is_marked_again_alone(tmp_path):
    """The first run finds no room, as it would while another student's files filled the disk."""
    once = f"import os\nif not os.path.exists(p := {str(tmp_path / '.tried')!r}):"
    full = f"{once}\n    open(p, 'w'); raise OSError(28, os.strerror(28))\n"
    (tmp_path / "a.ipynb").write_text(work(full + RIGHT))
    assert mark(tmp_path)[0]["result"] == "passed"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signals")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_finished_rows_survive_an_interruption(tmp_path, name):
    (tmp_path / "a.ipynb").write_text(work(RIGHT))
    (tmp_path / "b.ipynb").write_text(work("import time; time.sleep(25)"))
    out, so_far = tmp_path / "marks.csv", tmp_path / "marks.unfinished.csv"
    out.write_text("old")
    program = [sys.executable, "-m", "drift_and_regret.commands.main"]
    listening = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)  # a background job is deaf
    with subprocess.Popen([*program, "mark", tmp_path, out], preexec_fn=listening) as process:
        while process.poll() is None and not (so_far.exists() and "a.ipynb" in so_far.read_text()):
            time.sleep(0.1)
        process.send_signal(getattr(signal, name))
    assert '"a.ipynb","tracking","passed"' in so_far.read_text() and out.read_text() == "old"


SUITE = """
from drift_and_regret.exercises import Wrong
ANSWER = "root"
def judge(answer):
    if answer != 3:
        raise Wrong(answer)
"""


def test_by_default_it_marks_the_checked_exercises_present_and_the_lecturers_own(tmp_path):
    (tmp_path / "my_root.py").write_text(SUITE)
    (tmp_path / "a.ipynb").write_text(
        work(("root = 3", {"name": "my-root"}), ("", {"name": "x"}), WRONG)
    )
    (tmp_path / "b.ipynb").write_text(work("root = 2").replace("tracking", "my-root"))
    rows = mark(tmp_path, "--suite", str(tmp_path / "my_root.py"))
    assert [list(row.values())[:3] for row in rows] == [
        ["a.ipynb", "my-root", "passed"],
        ["a.ipynb", "tracking", "failed"],
        ["b.ipynb", "my-root", "failed"],
        ["b.ipynb", "tracking", "missing"],
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="it has no process groups")
def test_a_process_that_an_answer_starts_ends_with_it(tmp_path):
    start = "import subprocess; raise ValueError(subprocess.Popen(['sleep', '60']).pid)"
    (tmp_path / "a.ipynb").write_text(work(start))
    pid = int(mark(tmp_path)[0]["message"].split()[-1])
    with suppress(psutil.NoSuchProcess):
        for _ in range(200):  # a signal takes a moment to arrive
            if psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.05)
        pytest.fail("it is still running")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("nowhere out.csv", "is not a folder"),
        ("empty out.csv", "no .ipynb"),
        (". a.ipynb", "must be a .csv"),
        (". nowhere/out.csv", "a folder that exists"),
        (". out.csv --exercises traking", "choose from"),
        (". out.csv --suite nameless.py", "must set ANSWER"),
        (". out.csv --suite broken.py", "Line 1: 1 / 0 ZeroDivisionError"),
    ],
)
def test_a_lecturers_slip_is_named_and_leaves_the_old_table(
    tmp_path, monkeypatch, capsys, line, words
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "empty").mkdir()
    files = {
        "a.ipynb": work(RIGHT),
        "out.csv": "old",
        "broken.py": "1 / 0",
        "nameless.py": "judge = 1",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    assert main(["mark", *line.split()]) == 1
    assert words in capsys.readouterr().err
    assert {name: (tmp_path / name).read_text() for name in files} == files
