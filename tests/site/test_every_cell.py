"""Every code cell of the book, run in the page, against the outputs that nbval holds it to.

The slowest few would take as long as all the rest, so they are run only with EVERY_CELL=1.
"""

import html
import os
import re

import pytest

from drift_and_regret.cells.notebook import code_cells
from drift_and_regret.cells.planning import plan
from drift_and_regret.tools.chromium import visiting
from tests.chapters import NOTEBOOKS, notebook
from tests.site.editing import Editor, open_page

UNFOLD = "document.querySelectorAll('.toggle-hidden .toggle-button').forEach(it => it.click())"
WORDS = """output => [...output.children].map(part => part.matches("figure")
    ? (part.querySelector(".figure-readout, p.figure-words")?.textContent ?? "")
    : part.textContent)"""
TOO_WIDE = """output => [...output.querySelectorAll(".verdict div")]
    .some(box => box.scrollWidth > box.clientWidth + 1)"""


def cells(chapter):
    raw = [cell for cell in notebook(chapter)["cells"] if cell["cell_type"] == "code"]
    return list(zip(code_cells(notebook(chapter), chapter), raw, strict=True))


def on_the_desktop(cell):
    """Yield what a cell printed, its verdict or value, and each figure's sentence."""
    for output in cell["outputs"]:
        data = {kind: "".join(text) for kind, text in output.get("data", {}).items()}
        plain, markup = data.get("text/plain", ""), data.get("text/html", "")
        if 'class="verdict"' in markup:
            yield html.unescape(re.sub(r"<[^>]*>", "", markup))
        elif markup:  # a still's sentence, if it has one, and then its caption
            yield from map(html.unescape, re.findall(r">([^<]+)</p>", markup)[:-1])
        elif "run/s]" not in plain:
            words = "".join(output.get("text", plain))
            yield re.sub(r"^(Live figure|Figure) \(run this cell.*?\)\.", "", words)


def figures(cell):
    return len(re.findall(r"igure \(run this cell", str(cell["outputs"])))


def slowest(chapter):
    """Name the cells that take six seconds or more on a desktop, or need one that does."""
    code = [cell for cell, _ in cells(chapter)]
    slow = {cell for cell, raw in cells(chapter) if raw["metadata"].get("seconds", 0) >= 6}
    return {c.name for i, c in enumerate(code) if slow & set(plan(code[: i + 1], [c]))}


def test_at_least_95_percent_of_the_cells_are_run_below():
    every = [raw for name in NOTEBOOKS for _, raw in cells(name)]
    barred = sum("desktop_only" in raw["metadata"] for raw in every)
    assert barred + sum(len(slowest(name)) for name in NOTEBOOKS) <= 0.05 * len(every)


@pytest.mark.parametrize("chapter", NOTEBOOKS)
def test_each_cell_prints_and_draws_in_the_page_what_it_does_on_the_desktop(
    browser, address, chapter
):
    with visiting(browser, 390) as visit:
        page, wrong = open_page(visit.page, address, chapter), []
        page.locator(".work-bar").wait_for()
        page.evaluate(UNFOLD)
        left_out = set() if os.environ.get("EVERY_CELL") else slowest(chapter)
        for cell, raw in cells(chapter):
            if why := raw["metadata"].get("desktop_only"):
                assert page.locator(f'[data-name="{cell.name}"]').text_content() == why
                continue
            editor = Editor(page, cell.name)
            assert "slow" in editor.status.text_content() or raw["metadata"].get("seconds", 0) < 2
            if cell.name in left_out:
                continue
            state = editor.run()
            editor.output.locator("[data-state=busy]").first.wait_for(state="detached")
            here, there = (
                "".join("".join(each).split())
                for each in (editor.output.evaluate(WORDS), on_the_desktop(raw))
            )
            drawn = editor.output.locator(".figure-panels:has(svg)").count()
            if (
                state == "error"
                or (here, drawn) != (there, figures(raw))
                or editor.output.evaluate(TOO_WIDE)
            ):
                wrong.append((cell.name, state, drawn, here, there))
        assert wrong == []
        assert page.evaluate("document.documentElement.scrollWidth") <= 390
        assert visit.problems == []
