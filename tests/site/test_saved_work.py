"""Nothing that a reader has typed is lost."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from drift_and_regret.tools.chromium import served, visiting
from tests.chapters import EDITABLE
from tests.site.editing import Editor, open_page
from tests.site.test_handing_in import download

STARTER = EDITABLE["tracking"][1]
KEY = "drift-and-regret@%2Fcourse%2Fbook%2F:code:tracking"
STORED = json.loads((Path(__file__).parent / "saved-edits-1.json").read_text(encoding="utf-8"))
STORED_2 = json.loads((Path(__file__).parent / "saved-edits-2.json").read_text(encoding="utf-8"))
FILL = """() => {
    for (let size = 2 ** 22, i = 0; size >= 64; ) {
        try { localStorage[`filler ${i++}`] = "x".repeat(size); } catch { size /= 2; }
    }
}"""


@pytest.fixture
def page(browser):
    with visiting(browser) as visit:
        yield visit.page
        assert visit.problems == []


def test_edits_survive_a_reload_reach_other_tabs_and_can_be_reset(page, address):
    editor = Editor(open_page(page, address))
    assert editor.code() == STARTER
    editor.write("mine = 'é'")
    other = Editor(open_page(page.context.new_page(), address))
    assert other.code() == "mine = 'é'"
    other.write("mine = 2")
    expect(editor.text).to_have_text("mine = 2")
    editor.press("Reset")
    assert editor.code() == STARTER
    assert page.evaluate("key => localStorage.getItem(key)", KEY) is None
    page.reload()
    Editor(page).press("Undo reset")
    page.reload()
    page.locator(".editor-edited").wait_for()  # it opens unasked
    assert Editor(page).code() == "mine = 2"


def test_edits_stored_in_format_1_still_open(page, address):
    """The fixture is what a release wrote. Never change it: a new format needs a migration."""
    assert {key.rpartition(":")[2] for key in STORED} <= set(EDITABLE)
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(STORED)})")
    assert Editor(open_page(page, address)).code() == "# mine: ε ≤ ½\nprint(1)"


def test_edits_stored_in_format_2_still_open(page, address):
    """Nor may this fixture ever change."""
    page.add_init_script(f"Object.assign(localStorage, {json.dumps(STORED_2)})")
    editor = Editor(open_page(page, address))
    assert editor.code() == "now = 'é'"
    editor.press("Earlier code")
    assert editor.code() == "before = 1"


@pytest.mark.parametrize("stored", ['{"version": 2, "lines": ["mine"]}', "{broken"])
def test_an_edit_that_cannot_be_read_is_kept_aside(page, address, stored):
    page.add_init_script(f"localStorage.setItem({json.dumps(KEY)}, {json.dumps(stored)})")
    editor = Editor(open_page(page, address))
    assert "cannot read your earlier edit" in editor.status.text_content()
    editor.write("new")
    assert page.evaluate("key => localStorage.getItem(key)", f"{KEY}:unreadable") == stored


def test_two_copies_on_one_host_start_from_format_1_and_then_part(page, site, tmp_path):
    for name in "ab":
        (tmp_path / name).symlink_to(site, target_is_directory=True)
    old = {
        f"drift-and-regret:{kind}:tracking": json.dumps({"version": 1, "code": f"old {kind}"})
        for kind in ("code", "undo")
    }
    with served(tmp_path) as host:
        open_page(page, f"{host}/a").evaluate("old => Object.assign(localStorage, old)", old)
        Editor(open_page(page, f"{host}/a")).write("in a")
        editor = Editor(open_page(page, f"{host}/b"))
        assert editor.code() == "old code"
        editor.press("Reset")
        assert Editor(open_page(page, f"{host}/a")).code() == "in a"
        editor = Editor(open_page(page, f"{host}/b"))
        assert editor.code() == STARTER
        editor.press("Undo reset")
        editor.press("Earlier code")
        assert editor.code() == "old undo"
        assert page.evaluate("({ ...localStorage })").items() >= old.items()


def test_a_second_reset_does_not_lose_what_the_first_set_aside(page, address):
    editor = Editor(open_page(page, address))
    for code in ("answer", "stray"):
        editor.write(code)
        editor.press("Reset")
    page.reload()
    editor, seen = Editor(page), []
    for words in ("Undo reset", "Earlier code", "Earlier code", "Earlier code"):
        editor.press(words)
        seen.append(editor.code())
    assert seen == ["stray", "answer", "stray", "answer"]


def test_a_reset_with_no_room_for_its_history_leaves_the_stored_code(page, address):
    editor = Editor(open_page(page, address))
    editor.write("answer" * 99)
    page.evaluate(FILL)
    editor.press("Reset")
    assert "did not save" in editor.status.text_content()
    page.evaluate("delete localStorage['filler 0']")
    page.reload()
    assert Editor(page).code() == "answer" * 99


def test_the_browser_is_asked_to_keep_the_work_and_the_reader_to_download_it(
    page, address, tmp_path
):
    page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    editor, reminder = Editor(open_page(page, address)), page.locator(".work-reminder")
    assert (page.evaluate("window.asked"), reminder.text_content()) == (None, "")
    editor.write("mine = 1")
    expect(reminder).to_contain_text("never been downloaded")
    assert page.evaluate("window.asked")
    download(page, tmp_path / "a.ipynb")
    expect(reminder).to_be_empty()
    editor.write("mine = 2")
    open_page(page, address, "06-experts")
    expect(reminder).to_contain_text("has changed since you downloaded it")
