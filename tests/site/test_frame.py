"""What surrounds the chapters: storage, the search, the indexes and a phone's menus."""

import hashlib
import re
from functools import cache
from urllib.parse import quote

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from drift_and_regret.tools.chromium import visiting
from tests.chapters import PAGES
from tests.site.driving import hold_python

STORES = '["localStorage", "sessionStorage"]'
BLOCKS = {
    "refused": "Object.defineProperty(window, name, {get() { throw new Error('blocked') }})",
    "absent": "Object.defineProperty(window, name, {value: null})",
    "no room": "Storage.prototype.setItem = () => { throw new Error('full') }",
}
NUMBERED = re.compile(
    r'<div class="(?:proof|exercise) [^>]*id="([^"]+)">\s*'
    r'<p class="admonition-title"><span class="caption-number">(\w+ [\d.]+) '
)


@cache
def parsed(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def at(site, link):
    """Return the element that a link from the top of the site leads to."""
    page, _, anchor = link.partition("#")
    return parsed(site / page).find(id=anchor)


@pytest.fixture(scope="module")
def numbered(site):
    """The label and the address of each numbered box, as the pages show them."""
    found = {
        (label, f"chapters/{name}.html#{anchor}")
        for name in PAGES
        for anchor, label in NUMBERED.findall((site / f"chapters/{name}.html").read_text("utf-8"))
    }
    assert len(found) > 200
    return found


@pytest.fixture(scope="module")
def search(browser, address):
    """Give a function from a query to the links that the search page shows."""
    with visiting(browser) as visit:
        page = visit.page
        page.route("**/chapters/*", lambda route: route.fulfill(body='<p class="bd-article">'))
        page.goto(f"{address}/search.html")

        def links(query):
            page.evaluate("document.getElementById('search-results').replaceChildren()")
            page.evaluate("query => Search.performSearch(query)", query)
            page.wait_for_function("Search.status.textContent")
            return page.locator("ul.search > li > a").evaluate_all(
                "all => all.map(link => link.getAttribute('href'))"
            )

        yield links
        assert visit.problems == []


@pytest.mark.parametrize("block", BLOCKS)
def test_blocked_storage_raises_nothing_and_the_theme_still_switches(browser, address, block):
    with visiting(browser) as visit:
        page = visit.page
        page.add_init_script(f"for (const name of {STORES}) {BLOCKS[block]}")
        for name in ("search.html?q=Hölder", "chapters/bibliography.html"):
            page.goto(f"{address}/{name}")
            if "?" in name:
                page.get_by_text("Search finished").wait_for()
                page.wait_for_load_state("networkidle")
        modes = set()
        for _ in range(3):
            page.locator(".theme-switch-button").click()
            modes.add(page.locator("html").get_attribute("data-mode"))
        assert modes == {"light", "dark", "auto"}
        assert visit.problems == []


def test_with_storage_blocked_a_chapter_gives_the_editor_s_warning_alone(browser, address):
    with visiting(browser) as visit:
        page = visit.page
        page.add_init_script(f"for (const name of {STORES}) {BLOCKS['refused']}")
        page.context.route("**/worker.js", lambda route: route.abort())
        page.goto(f"{address}/chapters/05-littlestone.html")
        page.locator(".tag_editable > .cell-name button").first.click()
        page.get_by_text("does not let the page save your edits").first.wait_for()
        assert [problem for problem in visit.problems if "worker.js" not in problem] == []


def test_a_chapter_s_layout_waits_for_python_unless_the_reader_jumps(browser, address):
    laid_out = "exercises.lastElementChild.checkVisibility({contentVisibilityAuto: true})"
    with visiting(browser) as visit:
        page, release = visit.page, hold_python(visit.page)
        page.goto(f"{address}/chapters/05-littlestone.html")
        assert not page.evaluate(laid_out)
        release()
        page.wait_for_function("!document.querySelector('.starting')")
        assert page.evaluate(laid_out)
    with visiting(browser) as visit:
        hold_python(page := visit.page)
        page.goto(f"{address}/chapters/05-littlestone.html")
        page.locator(".nav-link[href='#exercises']:visible").click()
        expect(page.locator("#exercises > h2")).to_be_in_viewport()
        assert page.locator(".starting").count() == 0


def test_every_page_guards_storage_before_the_theme_uses_it(site):
    for path in [*site.glob("*.html"), *site.glob("chapters/*.html")]:
        before, used, _ = path.read_text(encoding="utf-8").partition("localStorage.getItem")
        assert not used or STORES in before, path.name


def test_the_search_finds_every_numbered_result_and_exercise(search, numbered):
    for label, link in numbered:
        found = search(label)
        assert found[0] == link if "." in label else link in found, label
    theorem = dict(numbered)["Theorem 6.2"]
    for query in ("Theorem 6.2", "thm. 6.2", " THEOREM6.2", "proof of Theorem 6.2"):
        assert search(query) == [theorem]
    assert {theorem, dict(numbered)["Exercise 6.2"]} <= set(search("6.2"))
    assert search("Theorem 6.99") == []


@pytest.mark.parametrize("title", ["Hoeffding's inequality", "Shifting regret"])
def test_a_result_s_title_leads_first_to_its_statement(site, search, title):
    heading = at(site, search(title)[0]).select_one(".admonition-title")
    assert title in heading.text.replace("’", "'")


@pytest.mark.parametrize("query", ["(10.1)", "equation 10.1", "Eq. (10.1)"])
def test_the_search_finds_an_equation_by_its_number(site, search, query):
    [link] = search(query)
    assert at(site, link).select_one(".eqno").text.startswith("(10.1)")


def test_the_search_finds_a_result_by_its_number_in_a_paper(site, search):
    [link] = search("Lemma 22")
    assert "Some expert imitates each hypothesis where it is confident" in at(site, link).text


@pytest.mark.parametrize(
    ("queries", "meaning"),
    [
        (["ε", "ϵ", "epsilon", r"\varepsilon", r"$\epsilon$"], "a level of error"),
        (["ρ", "rho", "ρ_k"], "the radius of a ball"),
        (["Δ", "∆", "Delta"], "drift rate"),
        (["δ"], "a chance of failure"),
        (["ℓ"], "the hinge loss"),
        (["⌊"], "rounded down"),
        (["T"], "horizon"),
    ],
)
def test_a_symbol_leads_first_to_its_meaning(site, search, queries, meaning):
    for query in queries:
        assert meaning in at(site, search(query)[0]).text, query


def test_every_greek_letter_of_the_notation_is_found(site, search):
    cells = parsed(site / "chapters/notation.html").select("tr[id] > td:first-child")
    letters = {
        mi.text for cell in cells for mi in cell.select("math > mi") if "Α" <= mi.text <= "ω"
    }
    assert len(letters) > 12
    for letter in letters:
        assert letter in at(site, search(letter)[0]).td.text
    assert "chapters/08-noise.html" in search("ρ")


def test_accents_do_not_matter_and_the_search_loads_one_deployment(browser, address, site):
    with visiting(browser) as visit:
        page, asked = visit.page, []
        page.on("request", lambda request: asked.append(request.url.removeprefix(f"{address}/")))
        for query in ("Holder", "Hölder"):
            page.goto(f"{address}/search.html?q={quote(query)}")
            assert "Hölder" in page.locator("ul.search > li:first-child .context").text_content()
    digest = hashlib.sha256((site / "searchindex.js").read_bytes()).hexdigest()[:12]
    assert {f"searchindex.js?v={digest}", f"chapters/probability.html?v={digest}"} <= set(asked)
    assert [url for url in asked if url.endswith(".js") and not url.startswith("_live/")] == []


@pytest.mark.parametrize("width", [390, 1280])
def test_the_magnifier_is_clear_of_what_is_typed(browser, address, width):
    with visiting(browser, width) as visit:
        page = visit.page
        for name in ("search.html", "chapters/bibliography.html"):
            page.goto(f"{address}/{name}")
            if name != "search.html":
                page.keyboard.press("Control+k")
            form = page.locator("form.bd-search:visible")
            icon, box = (form.locator(part).bounding_box() for part in ("i", "input"))
            assert icon["x"] + icon["width"] <= box["x"]


def test_a_phone_s_contents_close_on_the_section_that_was_chosen(browser, address):
    with visiting(browser, 390, has_touch=True) as visit:
        page = visit.page
        page.goto(f"{address}/chapters/notation.html")
        for _ in range(2):  # the second time, the address does not change
            page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
            page.locator(".secondary-toggle:visible").tap()
            page.locator("dialog[open]").get_by_role("link", name="Regret").tap()
            page.wait_for_function(
                "Math.abs(document.getElementById('regret').getBoundingClientRect().top) < 150",
                timeout=20_000,
            )
            assert page.locator("dialog[open]").count() == 0


@pytest.mark.parametrize("name", ["genindex.html", "prf-prf.html"])
def test_an_index_lists_the_results_by_the_book_s_numbers(site, numbered, name):
    article = parsed(site / name).article
    listed = {(link.text, link["href"]) for link in article.select("li > a")}
    assert {each for each in listed if "notation" not in each[1]} == numbered
    assert not re.search(r"\b(thm|lem|alg)-", article.text)


def test_the_index_of_results_leads_to_the_very_note_and_the_very_entry(site):
    article = parsed(site / "chapters/index-of-results.html").article
    notes = {
        link.parent.strong.text: at(site, f"chapters/{link['href']}")
        for link in article.select("p:has(> strong) > a")
        if link.text in ("Corrected", "Noted")
    }
    assert all(note.name == "tr" or (note.h3 and not note.section) for note in notes.values())
    assert notes["Lemma 22."].h3.text.startswith("Lemma 22")
    assert notes["Lemma 8."].h3.text.startswith("Lemma 8")
    assert notes["Lemma 16."].td.text == "Lemma 16"
    names = [code for code in article.select("code") if code.text.startswith("lib.")]
    assert len(names) > 80
    for code in names:
        page, anchor = code.parent["href"].split("#")
        assert page == "library.html"
        assert anchor in (code.text, code.text.rpartition(".")[0])
