"""Writing and checking code in the static page."""

import re

import pytest
from playwright.sync_api import expect

from drift_and_regret.tools.chromium import visiting
from tests.chapters import EDITABLE, notebook, solution
from tests.site.accessibility import findings
from tests.site.driving import copied_link, drawn, follow, slide, wait_for
from tests.site.editing import Editor, open_page

CHAPTER, STARTER = EDITABLE["tracking"]


@pytest.fixture(scope="module")
def shared(browser, address):
    with visiting(browser, 390) as visit:
        yield Editor(open_page(visit.page, address))
        assert visit.problems == []


@pytest.fixture
def editor(shared):
    shared.write(STARTER)
    return shared


@pytest.fixture
def page(browser):
    with visiting(browser) as visit:
        yield visit.page


def test_an_error_marks_the_readers_line_until_it_is_edited(editor):
    wrong = STARTER.replace("pass  #", "self.hypothesis = z  #")
    line = 1 + wrong[: wrong.index("= z")].count("\n")
    assert editor.run(wrong) == "failed"
    assert f"Line {line}, in learn_one" in editor.output.text_content()
    assert "= z" in editor.cell.locator(".editor-faulty").text_content()
    editor.text.press("a")
    assert editor.cell.locator(".editor-faulty").count() == 0
    assert editor.run("x = 1\nprint('<b>bold</b>'\n") == "error"
    assert editor.status.text_content() == "There is an error in line 2."


def test_what_code_prints_or_returns_is_shown_as_text(editor):
    assert editor.run("print('<b>one</b>')\n'<b>two</b>'") == "done"
    assert editor.output.text_content() == "<b>one</b>\n'<b>two</b>'"
    assert editor.run("input()") == "error"
    assert "EOFError" in editor.output.text_content()


def test_the_rest_of_the_standard_library_arrives_when_it_is_imported(editor):
    source = (
        "import graphlib, logging, xml.dom.minidom as dom\ndom.parseString('<a/>').toxml()[-4:]"
    )
    assert editor.run(source + ", logging.INFO") == "done"
    assert editor.output.text_content() == "('<a/>', 20)"


def test_the_keyboard_can_indent_run_and_leave(editor):
    keyboard, run = editor.page.keyboard, editor.bar.get_by_role("button", name="Run")
    editor.write("")
    keyboard.press("Backspace")
    keyboard.type("if 6:\nprint(6 * 7)")
    keyboard.press("Tab")
    assert editor.code() == "if 6:\n        print(6 * 7)"
    keyboard.press("Control+Enter")
    editor.output.get_by_text("42").wait_for()
    for key in ("Escape", "Tab"):
        keyboard.press(key)
    expect(run).to_be_focused()
    for key in ("Shift+Tab", "Tab"):  # passing through changes nothing
        keyboard.press(key)
    expect(run).to_be_focused()
    assert editor.code() == "if 6:\n        print(6 * 7)"


def test_an_endless_loop_can_be_stopped_and_leaves_the_figures_live(browser, address):
    with visiting(browser) as visit:
        visit.page.goto(f"{address}/chapters/{CHAPTER}.html")
        editor = Editor(visit.page)
        editor.write("while True:\n    print('again')")
        editor.press("Run")
        editor.output.get_by_text("the rest is not shown").wait_for()
        visit.wait_until_live()
        figure = visit.page.locator(".live-figure").first
        before = figure.locator(".figure-readout").text_content()
        figure.locator("[type=range]").first.press("Home")
        expect(figure.locator(".figure-readout")).not_to_have_text(before, timeout=60_000)
        editor.press("Stop")
        assert editor.code() == "while True:\n    print('again')"
        assert editor.run("6 * 7") == "done"
        assert editor.output.text_content() == "42"
        assert visit.problems == []


def test_a_full_store_or_a_python_that_cannot_start_is_reported(page, address):
    page.add_init_script("Storage.prototype.setItem = () => { throw new Error('full') }")
    page.context.route("**/worker.js", lambda route: route.abort())
    editor = Editor(open_page(page, address))
    assert editor.run("6 * 7") == "error"
    assert "could not start" in editor.status.text_content()
    assert "did not save your edits" in editor.status.text_content()
    page.context.unroute("**/worker.js")
    assert editor.run() == "done"


def test_a_reader_who_edits_nothing_fetches_nothing_for_the_editors(browser, address):
    with visiting(browser) as visit:
        page, fetched = visit.page, []
        page.context.on("request", lambda request: fetched.append(request.url))
        page.goto(f"{address}/chapters/{CHAPTER}.html")
        page.locator(".tag_editable").first.scroll_into_view_if_needed()
        visit.wait_until_live()
        assert any("lib.zip" in url for url in fetched)
        assert [
            url
            for url in fetched
            if re.search("edit|codemirror|jinja|ipython|written|temml|markdown|cells.json", url)
        ] == []
        assert page.locator(".cell-name button").count() == page.locator(".cell").count()


def test_a_blocked_store_gives_the_editors_warning_and_no_other_error(page, address):
    page.add_init_script("Object.defineProperty(window, 'localStorage', {get() { throw Error() }})")
    editor = Editor(open_page(page, address))
    editor.write("mine = 1")
    assert "did not save your edits" in editor.status.text_content()
    editor.press("Reset")
    editor.press("Undo reset")
    assert editor.code() == "mine = 1"


def test_a_verdict_is_marked_as_old_once_the_code_changes(editor):
    label = "output => getComputedStyle(output, '::before').content"
    assert editor.run(solution("tracking")) == "passed"
    assert "From your edits" in editor.output.evaluate(label)
    editor.text.press("x")
    assert "Out of date" in editor.output.evaluate(label)
    assert "Passed" not in editor.status.text_content()
    assert editor.run(STARTER + "\nx = 1") == "failed"


def test_stopping_a_check_shows_the_round_that_did_not_end_and_its_prints(editor):
    editor.write(STARTER.replace("pass  #", "while True: print('stuck')  #"))
    editor.press("Run")
    expect(editor.status).to_contain_text("Running", timeout=60_000)
    editor.page.wait_for_timeout(5000)  # the page shows nothing of this until it is stopped
    editor.press("Stop")
    assert "round 1 of" in editor.output.text_content() and "stuck" in editor.output.text_content()
    assert "while True" in editor.cell.locator(".editor-faulty").text_content()


def test_a_plain_plot_draws_and_its_words_stay_words(editor):
    code = "plt.plot([1, 3], 'ro-', label='<b>a</b>'); plt.legend(); plt.grid()"
    assert editor.run(code) == "done"
    assert editor.output.locator(".figure-room svg circle").count() == 2
    assert editor.output.locator(".figure-key-words").text_content() == "<b>a</b>"


def test_printing_shows_all_of_the_readers_code(editor):
    editor.write(code := "\n".join(f"line_{i} = {i}" for i in range(400)))
    editor.page.emulate_media(media="print")
    assert editor.cell.locator(".cell_input").inner_text() == code
    editor.page.emulate_media(media="screen")


def test_editing_a_live_figure_redraws_it_with_its_own_controls(browser, address):
    (cell,) = (c for c in notebook(CHAPTER)["cells"] if "def chase(" in "".join(c["source"]))
    code = "".join(cell["source"]).replace(
        "    seed=Seed(),", "    seed=Seed(), mine=Slider(0, 9, 4),"
    )
    code = code.replace("def chase(ax,", "def chase(ax, mine,").replace(
        'return f"', 'return f"{mine} {now} '
    )
    with visiting(browser) as visit:
        page = visit.page
        page.goto(f"{address}/chapters/{CHAPTER}.html")
        visit.wait_until_live()
        editor = Editor(page, f"{CHAPTER}.{cell['id']}")
        books, own = (
            editor.cell.locator(f"{part} .live-figure")
            for part in (".cell_output", ".editor-output")
        )
        slide(books, "now", 100)
        assert editor.run(code) == "done"
        wait_for(own, "live")
        slide(own, "mine", 7)
        wait_for(own, "live")
        assert drawn(own)["readout"].startswith("7 100 ") and not books.is_visible()
        assert "your version" in own.locator(".figure-status").text_content()
        assert findings(page) == []

        other = Editor(page)  # stopping another cell takes this figure's Python away
        other.write("while True: pass")
        other.press("Run")
        other.press("Stop")
        slide(own, "now", 50)
        expect(own.locator(".figure-readout")).to_contain_text("7 50 ", timeout=60_000)

        link = copied_link(own)
        assert link.endswith("#v=1&figure=chase&now=50&window=20&seed=0")
        assert "your setting of “mine”" in own.locator(".link-notice").text_content()
        follow(page, link)
        assert books.is_visible() and own.count() == 0 and editor.code() == code
        assert visit.problems == []
