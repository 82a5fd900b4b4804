"""A lecturer's notebook, from `page` through a student's browser to `mark`."""

import base64
import io
import re
import shutil
from contextlib import redirect_stdout

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

from drift_and_regret.commands.main import main
from drift_and_regret.places import SOURCE
from drift_and_regret.tools.chromium import served, visiting
from tests.commands.test_mark import mark, table
from tests.site.accessibility import findings
from tests.site.driving import find, readout, slide, wait_for
from tests.site.editing import Editor, write_answer
from tests.site.test_handing_in import download, load

HOMEWORK = SOURCE / "examples" / "homework.ipynb"
SOLVED = {cell.id: cell.source for cell in nbformat.read(HOMEWORK, 4).cells}
PROOF = r"By **Hoeffding**, $e^{-2m\epsilon^2}$."
FIGURE = '''
@explore(a=Slider(1, 5, 2))
def line(ax, a):
    """A line.

    Alt: A line.
    """
    ax.plot(xs)
    return f"{a * xs.sum() + offset:g}"
'''


def write_notes(folder):
    """A notebook as people write them, with no thought for this book."""
    picture = base64.b64encode((SOURCE / "docs" / "picture.png").read_bytes()).decode()
    words = "### 3\n\n\\begin{align}a\\end{align}\n\n![A plot](attachment:a.png) [Old](2.ipynb)"
    words += " ![A plot](b%201.png) ![A plot](<c 1.png>) ![A plot](é.png)"
    words += '\n\n<img src="d 1.png" alt="A plot"> Call `load(src="a b")`.'
    for name in ("b 1", "c 1", "d 1", "é"):
        shutil.copy(SOURCE / "docs" / "picture.png", folder / f"{name}.png")
    cells = [
        new_code_cell("%matplotlib inline\nimport matplotlib.pyplot as plt, yaml"),
        new_markdown_cell(words, attachments={"a.png": {"image/png": picture}}),
        new_code_cell(""),
        new_code_cell("print('not' + 'shown')", metadata={"tags": ["remove-cell"]}),
        new_code_cell("import numpy as np\nxs = np.loadtxt('data.txt')\nplt.plot(xs); plt.show()"),
        new_code_cell("import warnings; warnings.warn('old')"),
        new_code_cell("from drift_and_regret.figures import *\nfrom mine import offset" + FIGURE),
        new_code_cell(
            "import mine\nfrom drift_and_regret.exercises import check\n"
            "window = 0\ncheck(mine, window)"
        ),
        new_markdown_cell("---\n\nSee {prf:ref}`thm-littlestone-soa`.\n\n---"),
        new_code_cell("print(np.array([2**16])[0] ** 2)"),
        new_code_cell("from ipywidgets import *\ninteract(lambda n: plt.contour(np.eye(n)), n=3);"),
        new_code_cell("k = 10\ninteractive(lambda a, b: print(a * k, b), a=(1, 3), b=['x', 'y'])"),
        new_code_cell("k = 20\ninteract(lambda a: a * k, a=IntSlider(4));"),
        new_code_cell("slope = 0\ncheck(mine, slope)", metadata={"name": "Question: 1"}),
    ]
    nbformat.write(new_notebook(cells=cells), folder / "Week 3.ipynb")
    (folder / "data.txt").write_text("1 2")
    (folder / "mine.py").write_text("offset = 100\ndef judge(answer): assert answer == 7")
    (folder / "grades.csv").write_text("private")
    return folder / "Week 3.ipynb"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    assert main(["page", str(HOMEWORK), str(folder / "homework"), "--no-solutions"]) == 0
    with redirect_stdout(io.StringIO()) as said:
        assert main(["page", str(write_notes(folder)), str(folder / "notes")]) == 0
    with served(folder) as address:
        yield folder, address, said.getvalue()


def results(folder, sheet, *options):
    return [tuple(row.values())[:3] for row in mark(folder, "--suite", str(sheet), *options)]


def test_the_example_is_answered_handed_in_and_marked(browser, course, tmp_path):
    with visiting(browser) as visit:
        visit.page.goto(f"{course[1]}/homework/homework.html")
        wait_for(figure := find(visit.page, "majority"), "live")
        before = readout(figure)
        slide(figure, "window", 61)
        wait_for(figure, "live")
        assert readout(figure) != before
        assert findings(visit.page) == []
        follower = Editor(visit.page, "follower")
        assert (follower.run(), follower.run(SOLVED["follower-solved"])) == ("failed", "passed")
        # A student can rewrite the check in the page, but the marker uses the lecturer's.
        cheat = "shortest.judge = str\n" + SOLVED["window"]
        assert Editor(visit.page, "window").run(cheat) == "passed"
        write_answer(visit.page, "proof", PROOF)
        download(visit.page, tmp_path / "ada.ipynb")
        visit.page.goto(f"{course[1]}/notes/Week-3.html")
        assert Editor(visit.page, "window").code().startswith("import mine")
        assert visit.problems == []
    shutil.copy(HOMEWORK, tmp_path / "blank.ipynb")  # its cells have ids, and no names
    (tmp_path / "cy.pdf").write_text("%PDF")
    options = ["--gradebook", str(tmp_path / "grades.csv"), "--feedback", str(tmp_path / "pages")]
    assert results(tmp_path, HOMEWORK, *options) == [
        ("ada.ipynb", "follower", "passed"),
        ("ada.ipynb", "window", "failed"),
        ("blank.ipynb", "follower", "failed"),
        ("blank.ipynb", "window", "failed"),
        ("cy.pdf", "follower", "missing"),
        ("cy.pdf", "window", "missing"),
    ]
    assert [list(row.values()) for row in table(tmp_path / "grades.csv")] == [
        ["ada", "3", "0", "", "3", ""],
        ["blank", "0", "0", "", "0", "proof: missing."],
        ["cy", "0", "0", "", "0", "No notebook was sent, only cy.pdf."],
    ]
    assert "<strong>Hoeffding</strong>" in (tmp_path / "pages" / "ada.html").read_text("utf-8")


def test_no_file_holds_a_solution_that_was_left_out(course):
    files = [path for path in (course[0] / "homework").rglob("*") if path.is_file()]
    assert [path for path in files if b"self.last = y" in path.read_bytes()] == []
    assert sum(b"how many more ones" in path.read_bytes() for path in files) >= 3


def test_ordinary_notes_come_alive_with_the_files_that_they_use(browser, course, tmp_path):
    folder, address, said = course
    assert "uses them: b 1.png, c 1.png, d 1.png, data.txt, mine.py, é.png." in said
    for words in (
        "cell 1 (%matplotlib inline) shows its output, but fails when run",
        "No module named 'yaml'",
        "cell 6 (import warnings; warnings.warn('old')): UserWarning: old",
        "2.ipynb",
        "it shows '0' in place of '4294967296'",
        "is only a still, because it fails there: AttributeError: figures in the page cannot use",
    ):
        assert words in said
    assert "ERROR" not in said and ".rst" not in said and said.count("In the page") == 3
    with visiting(browser) as visit:
        page = visit.page
        page.goto(f"{address}/notes/Week-3.html")
        wait_for(figure := find(page, "line"), "live", "error")
        assert (page.title(), readout(figure)) == ("Week 3", "106")
        assert page.locator(".amsmath mjx-container").count() == 1
        loaded = (
            "all => Promise.all(all.map(image => image.decode().then(() => true, () => false)))"
        )
        assert page.get_by_alt_text("A plot").evaluate_all(loaded) == [True] * 5
        assert page.get_by_text('load(src="a b")').count() == 1
        assert "notshown" not in page.content()
        editor = Editor(page, "window")
        assert (editor.run(), editor.run(editor.code().replace("0", "7"))) == ("failed", "passed")
        visit.wait_until_live()
        shown = page.locator("[data-interact] .figure-readout").all_text_contents()
        assert shown == ["20 x", "80"] and page.get_by_text("need JupyterLab").count() == 1
        assert page.get_by_text(re.compile(r"See Theorem 5.\d of Drift and Regret")).count() == 1
        Editor(page, "Question: 1").write("slope = 7\ncheck(mine, slope)")
        download(page, tmp_path / "ada.ipynb")
        page.evaluate("localStorage.clear()")
        page.reload()
        expect(load(page, tmp_path / "ada.ipynb")).to_have_text("Loaded 2 cells, in: Week 3.")
        assert visit.problems == []
    assert [row[1:] for row in results(tmp_path, folder / "Week 3.ipynb")] == [
        ("Question: 1", "passed"),
        ("window", "passed"),
    ]


@pytest.mark.parametrize(
    ("code", "words"),
    [
        (None, "is not a Jupyter notebook"),
        ("check(a, b); check(c, d)", "one line check(SUITE, NAME)"),
        ("check(a, lambda: 1)", "one line check(SUITE, NAME)"),
        (
            "from drift_and_regret.figures import *\nfrom scipy.special import exp10\n"
            "xs, offset = exp10([1]), 0" + FIGURE,
            "the figure line, in cell 1 (from drift_and_regret.figures import *), fails",
        ),
        ("1 / 0", "cell 1 (1 / 0) raised ZeroDivisionError"),
        ("import os; os._exit(1)", "cell 1 (import os; os._exit(1)) ended its kernel"),
        ("open('../data.txt')", "in the notebook's folder or below it"),
    ],
)
def test_a_lecturers_slip_is_named_and_publishes_nothing(tmp_path, capsys, code, words):
    notes = tmp_path / "notes.ipynb"
    notes.write_text(nbformat.writes(new_notebook(cells=[new_code_cell(code)])) if code else "[")
    assert main(["page", str(notes), str(tmp_path / "out")]) == 1
    assert words in "".join(capsys.readouterr())
    assert not (tmp_path / "out").exists()
