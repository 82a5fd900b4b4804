"""Running a reader's cell, as the page's worker does."""

import json
import signal
import sys

import pytest

from drift_and_regret.cells.notebook import Cell
from tests.chapters import EDITABLE, Page


def typed(source):
    page = Page()
    answer = page.run(source)
    assert [answer.pop(key) for key in ("passed_over", "skipped", "spent")] == [{}, [], True]
    return answer, page.printed


def test_it_shows_what_is_printed_and_the_last_value():
    assert typed("print(__name__)\nx = 6\nx * 7") == ({"text": "42"}, "__main__\n")
    assert typed("x = 6") == typed("") == ({"text": ""}, "")


def test_each_run_starts_clean():
    page = Page()
    page.run("x = 6")
    assert "NameError" in page.run("x")["error"]


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        ("x = 1\nif x = 2:\n    pass", 2, "if x = 2:\n       ^\nSyntaxError"),
        ("def f():\nreturn 1", 2, "IndentationError"),
        ("x = 1\n\nreturn x", 3, "return x\n    ^\nSyntaxError: 'return' outside function"),
        ("def f():\n    return 1 / 0\n\nf()", 2, "Line 4:\n    f()\nLine 2, in f:"),
        ("from lib import Hedge\nHedge(3, 4)", 2, "Line 2:\n    Hedge(3, 4)\nTypeError"),
        ("\nassert False, 'no'", 2, "AssertionError: no"),
        ("import sys\nsys.exit(3)", 2, "SystemExit: 3"),
        ("def f():\n    f()\nf()", 2, "RecursionError"),
        ("x = '\x0c\u2028'\nx.nothing", 2, "Line 2:\n    x.nothing"),
    ],
)
def test_an_error_has_the_readers_line_and_none_of_ours(source, line, words):
    main = sys.modules["__main__"]
    answer, _ = typed(source)
    assert answer["line"] == line
    assert words in answer["error"]
    assert ".py" not in answer["error"] and len(answer["error"]) < 400
    assert sys.modules["__main__"] is main


def test_a_flood_of_output_is_cut_with_a_notice():
    _, printed = typed("for i in range(10**5): print(i)")
    assert printed.startswith("0\n1\n") and printed.endswith("(the rest is not shown)\n")
    assert len(printed) < 21_000


def books(*codes):
    return [Cell(f"book-{i}", code, author="book") for i, code in enumerate(codes)]


def test_a_python_that_ran_a_readers_code_serves_only_the_cells_below_it():
    page = Page()
    page.run("a = 1")
    first = page.editing
    assert page.run("a = 1", "b = a", "b")["text"] == "1"
    assert (page.editing, page.told("earlier")) == (first, ["cell-1"])
    page.run("a = 1", "b = a", "b")
    assert page.editing is not first


def test_a_python_that_ran_only_the_books_code_serves_anything_with_none_of_its_names():
    page = Page()
    assert not page.run(*books("x = 6"))["spent"]
    first = page.editing
    assert "NameError" in page.run("x")["error"] and page.editing is first


@pytest.mark.parametrize("broken", ["def f(:", "1 / 0", "%load_ext x", "raise SystemExit"])
def test_a_cell_above_that_fails_is_named_and_passed_over(broken):
    page = Page()
    answer = page.run("a = 1; print('hidden')", broken, "a")
    assert (answer["text"], list(answer["passed_over"]), page.printed) == ("1", ["cell-1"], "")


def test_a_lecturers_cell_goes_on_past_a_line_that_the_page_cannot_run_and_shows_no_line():
    theirs = Cell("theirs", "import absent\ndef judge(x):\n    return x - 2.41", author="lecturer")
    answer = Page().run(theirs, "judge('2')")
    assert "TypeError" in answer["error"] and "2.41" not in answer["error"]
    assert "absent" in answer["passed_over"]["theirs"]


@pytest.mark.parametrize(
    ("code", "text", "printed"),
    [
        ("a = 1\n%time a = 2\na", "2", "Wall time"),
        ("%%time\na = 2\na", "2", "Wall time"),
        ("def f(k):\n    v = %time k + 1\n    return v\nf(1)", "2", "Wall time"),
        ("xs = []\nt = %timeit -o -n3 -r 2 xs.append('a  b')\nlen(xs), t.loops", "(6, 3)", "per"),
        ("%%timeit -n2 -r1 k = 7\nprint(k)", "", "7\n7\n"),
        ("display({2, 1}, int); 3; # quiet", "", "{1, 2}\nint\n"),
        ("from IPython.display import display as show\nshow('a')", "", "'a'\n"),
        ("%matplotlib inline\n(7\n% 4)", "3", ""),
    ],
)
def test_the_common_magics_work(code, text, printed):
    answer, shown = typed(code)
    assert answer == {"text": text} and printed in shown


@pytest.mark.parametrize(
    ("code", "name"),
    [
        ("%pip install x", "%pip"),
        ("%%capture\n1", "%%capture"),
        ("files = !ls", "!ls"),
        ("len?", "len?"),
        ("%timeit -t 1", "%timeit with the option t"),
        ("await f()", "await"),
        ("from IPython.display import HTML", "IPython.display.HTML"),
    ],
)
def test_the_rest_of_ipython_is_refused_by_name(code, name):
    assert f"the page cannot run {name}" in typed(code)[0]["error"].replace(
        "the shell command ", ""
    )


@pytest.mark.parametrize("code", ["\n\n1 / 0", "\n%%time\n1 / 0", "a = 1\n\n%time 1 / 0"])
def test_blank_lines_and_magics_move_no_line(code):
    assert typed(code)[0]["line"] == 3


def test_a_figures_function_shows_its_prints_and_the_line_of_its_error():
    page = Page()
    figure = "@explore(n=Slider(0, 9, 1))\ndef f(ax, n):\n    print('n is', n)\n    1 / n"
    page.run("from drift_and_regret.figures import *", figure)
    answer = json.loads(page.editing.draw(page.told("figure")[0]["key"], '{"n": 0}'))
    assert (answer["printed"], answer["line"]) == ("n is 0\n", 4) and "1 / n" in answer["details"]


def test_an_error_inside_an_earlier_cells_function_marks_the_call():
    answer = Page().run("def f():\n\n\n    1 / 0", "\nf()")
    assert answer["line"] == 2 and "Line 4 of an earlier cell, in f" in answer["error"]


STARTER = EDITABLE["tracking"][1]


@pytest.mark.parametrize("after", ["", "\nx = 1", "\nprint('Passed')"])
def test_a_verdict_is_shown_once_wherever_the_check_stands(after):
    page = Page()
    assert page.run(STARTER + after)["text"] == ""
    assert [verdict["passed"] for verdict in page.told("verdict")] == [False]


def test_an_answer_that_a_later_cell_uses_is_not_checked_again():
    page = Page()
    endless = STARTER.replace("pass  #", "raise SystemExit  #")
    assert page.run(endless, "Nudge().hypothesis")["text"] == "0.5"


def test_a_check_above_runs_after_all_if_its_verdict_is_looked_at():
    assert Page().run(STARTER.replace("\ncheck(", "\nv = check("), "v.passed")["text"] == "False"


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such signal")
def test_a_run_reports_the_round_and_the_prints_of_a_check_that_does_not_end():
    page = Page()
    stuck = "print('at', x); signal.raise_signal(signal.SIGUSR1); raise SystemExit  #"
    usual = signal.signal(signal.SIGUSR1, page.editing.report)
    page.run("import signal", STARTER.replace("pass  #", stuck))
    signal.signal(signal.SIGUSR1, usual)
    (where,) = page.told("where")
    assert where["line"] == 1 + STARTER[: STARTER.index("pass  #")].count("\n")
    assert where["round"] == 1 and where["printed"].startswith("at 0.")


@pytest.mark.parametrize(
    ("code", "panels"),
    [
        ("plt.plot([1, 2])", [1]),
        ("from matplotlib import pyplot as p\np.hist([1, 2]); p.title('a'); p.show()", [1]),
        ("plt.plot([1]); plt.figure(figsize=(4, 9)); plt.bar(['a'], [1])", [1, 1]),
        ("fig, (a, b) = plt.subplots(1, 2); a.plot([1]); fig.tight_layout(); fig", [2]),
        ("fig, axes = plt.subplots(2, 3); axes[1, 2].plot([1]); fig.suptitle('a')", [3, 3]),
        ("plt.subplot(121); plt.plot([1]); plt.subplot(1, 2, 2); plt.xticks(rotation=9)", [2]),
        ("plt.plot([1]); plt.close()", []),
    ],
)
def test_pyplot_draws_once(code, panels):
    page, real = Page(), sys.modules.get("matplotlib")
    assert page.run(code)["text"] == ""
    assert [len(figure["scene"]["panels"]) for figure in page.told("figure")] == panels
    assert sys.modules.get("matplotlib") is real


def test_shared_axes_cover_the_data_of_both():
    page = Page()
    page.run("_, (a, b) = plt.subplots(1, 2, sharey=True); a.plot([0, 1]); b.plot([9, 10])")
    assert [p["y"]["limits"] for p in page.told("figure")[0]["scene"]["panels"]] == [
        [-0.5, 10.5]
    ] * 2


def test_a_live_figure_keeps_its_own_names_while_other_cells_run():
    page = Page()
    figure = "@explore(n=Slider(0, 9, 1))\ndef f(ax, n):\n    '<b>'\n    return str(n * k)"
    page.run(*books("from drift_and_regret.figures import Slider, explore; k = 7", figure))
    (made,) = page.told("figure")
    assert 'data-name="n"' in made["html"] and "<b>" not in made["html"]
    page.run("k = 0")
    assert json.loads(page.editing.draw(made["key"], '{"n": 3}'))["scene"]["readout"] == "21"


def test_a_sweep_reports_its_progress():
    page = Page()
    page.run("from drift_and_regret.experiments import sweep", "sweep(max, [1, 2], seeds=2)")
    assert page.told("progress") == [0.25, 0.5, 0.75, 1]
