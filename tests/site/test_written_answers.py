"""Answers in words, on the book's own pages."""

import nbformat
import pytest
from playwright.sync_api import expect

from drift_and_regret.site.exercises import written_exercises
from drift_and_regret.tools.chromium import visiting
from tests.chapters import NOTEBOOKS, notebook
from tests.commands.test_mark import mark, table
from tests.site.accessibility import findings
from tests.site.editing import open_page, write_answer
from tests.site.test_handing_in import download, load

PROOF = "So *each* $a_1 * b_1$ has\n\n$$x^2\n= y$$\n\nand `$code$` costs \\$1."
MARKUP = r"""<img src="http://example.invalid/a" onerror="window.ran = 1"><script>window.ran = 1</script>
![a](http://example.invalid/b) [c](javascript:window.ran=1) <http://example.invalid/d>
$\href{http://example.invalid/e}{e}$ $\includegraphics{http://example.invalid/f}$
$\style{background: url(http://example.invalid/g)}{g}$ $\text{<img src=x onerror="window.ran = 1">}$
"""  # noqa: E501
ACTIVE = "a, img, script, [href], [src], [style*=url]"


@pytest.fixture
def page(browser, address):
    with visiting(browser) as visit:
        yield open_page(visit.page, address)
        assert visit.problems == []


@pytest.mark.parametrize("chapter", NOTEBOOKS)
def test_every_exercise_has_a_place(site, chapter):
    html = (site / "chapters" / f"{chapter}.html").read_text(encoding="utf-8")
    names = [each.name for each in written_exercises(notebook(chapter))]
    assert len(names) == html.count('<div class="exercise admonition')
    assert all(f'class="written" data-name="{name}"' in html for name in names)


def test_an_answer_is_previewed_kept_handed_in_and_loaded(page, tmp_path):
    place = write_answer(page, "ex-settling", PROOF)
    assert (place.locator("math").count(), place.locator("em").all_text_contents()) == (2, ["each"])
    assert "$code$ costs $1." in place.locator(".written-preview").text_content()
    assert findings(page, ".written") == []
    page.reload()
    expect(place.locator("textarea")).to_have_value(PROOF)
    book = nbformat.read(download(page, tmp_path / "ada.ipynb"), 4)
    nbformat.validate(book)
    assert (book.cells[-1].cell_type, book.cells[-1].source) == ("markdown", PROOF)
    place.locator("textarea").fill("")
    expect(place.get_by_role("button", name="Earlier answer")).to_be_visible()
    expect(load(page, tmp_path / "ada.ipynb")).to_contain_text("Loaded 1 cell")
    expect(place.locator("textarea")).to_have_value(PROOF)


def test_what_a_student_writes_stays_text_in_the_page_and_in_the_feedback(page, tmp_path):
    place = write_answer(page, "ex-vc", MARKUP)
    assert place.locator(ACTIVE).count() == 0 and page.evaluate("window.ran") is None
    download(page, tmp_path / "=<b>ada.ipynb")
    mark(tmp_path, "--feedback", str(tmp_path / "pages"), "--gradebook", str(tmp_path / "g.csv"))
    assert table(tmp_path / "g.csv") == [
        {"student": "'=<b>ada", "ex-vc": "", "total": "0", "notes": ""}
    ]
    page.set_content((tmp_path / "pages" / "b-ada.html").read_text(encoding="utf-8"))
    assert page.locator(ACTIVE).count() == 0 and page.locator("math").count() > 0
    assert page.locator("h1").text_content() == "Feedback for =<b>ada"
