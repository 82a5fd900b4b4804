"""One notebook in three places: a real kernel, the page in Chromium, and `mark`."""

import re
from collections import Counter

import nbformat
import pytest
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from drift_and_regret.cells.notebook import PRELUDE
from drift_and_regret.tools.chromium import visiting
from tests.commands.test_mark import mark
from tests.site.editing import open_page
from tests.site.student_notebooks import NOTEBOOKS, REFUSED

RUN = """async codes => {
    const { run } = await import(new URL("editor-python.js", document.querySelector("[src$='/cells.js']").src));
    const news = [];
    const { answer } = await run(codes.map((code, i) => ({ name: `${i}`, code })), (it) => news.push(it));
    return [answer, news];
}"""  # noqa: E501


def notebook(name):
    return new_notebook(cells=[new_code_cell(code) for code in (PRELUDE, *NOTEBOOKS[name])])


def untimed(text):
    return re.sub(r"(?m)^(CPU times|Wall time).*\n", "", text)


def in_jupyter(name, folder):
    """Return what the last cell shows, its result, and the cells above that raised."""
    client = NotebookClient(notebook(name), allow_errors=True)
    _, *above, last = client.execute(cwd=str(folder)).cells
    text, result = "", "error"
    for output in last.outputs:
        data = output.get("data", {})
        if 'class="verdict"' in data.get("text/html", ""):
            result = "passed" if data["text/plain"].startswith("Passed") else "failed"
        else:
            text += data["text/plain"] + "\n" if data else output.get("text", "")
    raised = [i for i, c in enumerate(above) if any(it.output_type == "error" for it in c.outputs)]
    return untimed(text), result, raised


@pytest.fixture(scope="module")
def page(browser, address):
    with visiting(browser) as visit:
        yield open_page(visit.page, address, "intro")
        assert visit.problems == []


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    for name in NOTEBOOKS:
        nbformat.write(notebook(name), folder / f"{name}.ipynb")
    return {row["file"].removesuffix(".ipynb"): row for row in mark(folder)}


def test_there_are_sixty_with_every_kind_of_result(marked):
    counts = Counter(row["result"] for row in marked.values())
    assert counts.total() >= 60 and min(counts["passed"], counts["failed"]) >= 15
    assert counts["error"] > 0


@pytest.mark.parametrize("name", NOTEBOOKS)
def test_outputs_and_verdicts_agree_or_the_page_refuses_by_name(name, page, marked, tmp_path):
    text, result, raised = in_jupyter(name, tmp_path)
    assert marked[name]["result"] == result
    noted = re.findall(r"Note on code cell (\d+)", marked[name]["message"])
    assert [int(number) - 2 for number in noted] == raised[:3]

    answer, news = page.evaluate(RUN, NOTEBOOKS[name])
    if name in REFUSED:
        assert re.search(f"the page cannot run .*{REFUSED[name]}", str(answer))
        return
    verdicts = [it["verdict"]["passed"] for it in news if "verdict" in it]
    assert verdicts == {"passed": [True], "failed": [False], "error": []}[result]
    assert untimed("".join(it.get("printed", "") for it in news)) == text
    assert [int(place) for place in answer["passed_over"]] == raised
