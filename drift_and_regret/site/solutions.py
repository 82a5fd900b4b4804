"""Taking the solutions out of the book's sources."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.colon_fence import colon_fence_plugin

NOTICE = "*This edition leaves out the solutions.*"

_MARKDOWN = MarkdownIt().use(colon_fence_plugin).disable("inline")


def without_solutions(path: Path) -> bytes:
    """Return a file of `chapters/` as it is in the edition without solutions."""
    if path.suffix == ".md":
        return strip_text(path.read_text(encoding="utf-8")).encode()
    if path.suffix == ".ipynb":
        return strip_notebook(path.read_text(encoding="utf-8")).encode()
    return path.read_bytes()


def has_solutions(path: Path) -> bool:
    """Say whether a notebook, which a reader may have edited or broken, holds a solution."""
    text = path.read_text(encoding="utf-8", errors="replace")
    return bool(re.search(r'\{solution\}|>Solution to Exercise|"tags":\s*\[[^\]]*"solution"', text))


def strip_notebook(text: str, keep_code: bool = False) -> str:
    """Remove the solutions' words and, unless `keep_code`, their cells with their outputs."""
    notebook = json.loads(text)
    cells = []
    for cell in notebook["cells"]:
        if _is_solution(cell) and not (keep_code and cell["cell_type"] == "code"):
            continue
        if cell["cell_type"] == "markdown":
            source = strip_text(whole := "".join(cell["source"]))
            if source != whole and not source.strip():  # one that was empty may await an answer
                continue
            cell["source"] = source.splitlines(keepends=True)
        cells.append(cell)
    return json.dumps(notebook | {"cells": cells}, indent=1, ensure_ascii=False) + "\n"


def strip_text(text: str) -> str:
    r"""Remove each `{solution}` block from Markdown, and say so under the heading "Exercises".

    >>> strip_text("Why?\n\n:::{solution} ex-why\nBecause.\n:::\n\nNext.")
    'Why?\n\nNext.'
    """
    lines = text.split("\n")
    for start, end in reversed(list(_blocks(text))):
        blank_before = start > 0 and not lines[start - 1].strip()
        blank_after = end >= len(lines) or not lines[end].strip()
        del lines[start - (blank_before and blank_after) : end]
    return re.sub(r"^#+ Exercises$", rf"\g<0>\n\n{NOTICE}", "\n".join(lines), flags=re.M)


def _blocks(text: str, first: int = 0) -> Iterator[tuple[int, int]]:
    """Yield the range of lines of each solution, even one inside another directive."""
    for token in _MARKDOWN.parse(text):
        if token.type in ("colon_fence", "fence") and token.map:
            start, end = (first + line for line in token.map)
            if token.info.strip().startswith("{solution}"):
                yield start, end
            elif token.info.strip().startswith("{"):
                yield from _blocks(token.content, start + 1)


def _is_solution(cell: dict[str, Any]) -> bool:
    return "solution" in cell["metadata"].get("tags", ())
