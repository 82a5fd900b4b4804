"""Which of the book's cells run before a reader's. In these notebooks, a reader's begins with *."""

import pytest

from drift_and_regret.cells.notebook import Cell
from drift_and_regret.cells.planning import plan
from tests.chapters import Page


def cells(*codes):
    return [
        Cell(str(i), code.removeprefix("*"), author="reader" if code[0] == "*" else "book")
        for i, code in enumerate(codes)
    ]


def in_order(notebook):
    """The slow twin: run every cell."""
    return Page().run(*(cell._replace(author="reader") for cell in notebook))


@pytest.mark.parametrize(
    ("codes", "above"),
    [
        (["a = 1", "a = 2", "b = 3", "*a"], [1]),
        (["a = 1", "b = a + 1", "a = 5", "*a * b"], [0, 1, 2]),
        (["a = 1", "*a = 3; a"], []),
        (["a = 1", "*a += 1; a"], [0]),
        (["a = 1", "*if not 1: a = 7\na"], [0]),
        (["a = 1", "*for a in []: pass\na"], [0]),
        (["a = 1", "*try: a = 1 / 0\nexcept: pass\na"], [0]),
        (["a = 1", "*1 / 0; a = 2", "*a"], [0, 1]),
        (["x = 1", "*for x in [2]:\n    if x: break\n[x for x in [3]], (lambda x: x)(3)"], []),
        (["import math; a = 1", "*math.floor(2.5)"], []),
        (["*floor = 1", "from math import floor; a = 1", "*floor(2.5)"], [0]),
        (["k = 2", "def f(): return k", "k = 3", "*f()"], [0, 1, 2]),
        (["fs = []", "*fs.append(lambda: k)", "k = 3", "*fs[0]()"], [0, 1, 2]),
        (["*log = []\ndef f(): log.append(1)", "f()", "a = 1", "*log"], [0, 1]),
        (["d = {}", "*e = d", "*e[1] = 2", "a = 1", "*d"], [0, 1, 2]),
        (["a = 1", "b = 2", "*%time c = a\nc"], [0]),
        (["a = 1", "b = 2", "*globals()['a']"], [0, 1]),
        (["a = 1", "b = 2", "*eval('a')"], [0, 1]),
    ],
)
def test_only_the_books_cells_are_skipped_and_it_changes_nothing(codes, above):
    notebook = cells(*codes)
    assert [int(cell.name) for cell in plan(notebook, notebook[-1:])[:-1] if cell.name] == above
    assert Page().run(*notebook)["text"] == in_order(notebook)["text"] != ""


def test_only_a_solution_sees_the_books_solution():
    mine, books = Cell("mine", "a = 'mine'"), Cell("books", "a = 'books'", True, "book")
    assert Page().run(mine, books, "a")["text"] == "'mine'"
    assert Page().run(mine, books, Cell("next", "a", True))["text"] == "'books'"
