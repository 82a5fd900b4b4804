"""Which of the book's own cells can be skipped. No one else's ever are.

Names are enough to tell, because a cell of the book changes nothing that another has made.
"""

import ast
import re
from collections.abc import Collection, Iterator, Sequence

from drift_and_regret.cells.names import names
from drift_and_regret.cells.notebook import Cell
from drift_and_regret.cells.syntax import statements

# Code that may reach a name without spelling it.
_DOUBTFUL = re.compile(
    r"\b(eval|exec|globals)\b|\b(locals|vars|dir)\(\)|(import|from) __main__|sys\.modules|%who"
)


def plan(cells: Sequence[Cell], chosen: Collection[Cell]) -> list[Cell]:
    """Return what must run, in order, for the chosen cells to do as they would in Jupyter.

    A cell that is skipped leaves its imports, as a cell with no name. Only
    a solution sees the book's solutions.

    >>> codes = "import math; a = 1", "b = 2", "c = b", "math.e * c"
    >>> cells = [Cell(code, code, author="book") for code in codes]
    >>> [cell.code for cell in plan(cells, cells[-1:])]
    ['import math', 'b = 2', 'c = b', 'math.e * c']
    """
    if not any(cell.solution for cell in chosen):
        cells = [cell for cell in cells if not cell.solution or cell.author == "reader"]
    running = {i for i, cell in enumerate(cells) if cell.author != "book" or cell in chosen}
    while more := set(_needed(cells, running)) - running:
        running |= more
    known = [names(cells[i].code) for i in running]
    used = {name for each in known for name in each.reads | each.later}
    steps = [cell if i in running else _imports(cell, used) for i, cell in enumerate(cells)]
    return [step for i, step in enumerate(steps) if step.code or i in running]


def _needed(cells: Sequence[Cell], running: set[int]) -> Iterator[int]:
    known = [names(cell.code) for cell in cells]
    later: set[str] = set()
    for place in sorted(running):
        if cells[place].author != "book" and _DOUBTFUL.search(cells[place].code):
            yield from range(place)
        wanted = known[place].reads | later
        later |= known[place].later
        for i in reversed(range(place)):
            if not wanted & known[i].sets:
                continue
            yield i
            if cells[i].author == "book":  # a reader's cell may have failed before it set them
                wanted -= known[i].sets
            else:  # and what it made may remember being used
                yield from (j for j in range(i, place) if known[j].reads & known[i].sets)


def _imports(cell: Cell, used: set[str]) -> Cell:
    """Cut a cell down to its imports of some names."""
    lines = []
    for line in statements(cell.code):
        if isinstance(line, ast.Import | ast.ImportFrom):
            line.names = [it for it in line.names if (it.asname or it.name.split(".")[0]) in used]
            if line.names:
                lines.append(ast.unparse(line))
    return Cell("", "\n".join(lines), author="book", imports_of=cell.name)
