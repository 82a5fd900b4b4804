"""A lecturer's Markdown, which was written for Jupyter, made fit for the book's build."""

import re
from collections.abc import Callable
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from drift_and_regret.cells.notebook import written_cells
from drift_and_regret.marking.sheets import tags
from drift_and_regret.places import SOURCE
from drift_and_regret.site.notebooks.numbering import Book
from drift_and_regret.site.notebooks.plain import block_name

_IMG = re.compile(r"""(<img\s[^>]*?src=["'])([^"'>]+)""")
_REFERENCE = re.compile(r"\{(?:prf:ref|ref|numref|eq)\}`(?:([^`<]+?) *<)?([\w-]+)>?`")
_MARKDOWN = MarkdownIt().use(dollarmath_plugin).disable("inline")


def tidy(notebook: Any, say: Callable[[str], None]) -> None:
    """Drop empty and raw cells, mend the text, and fold any solution that is bare."""
    answers = written_cells(notebook).values()
    notebook["cells"] = [
        cell
        for cell in notebook["cells"]
        if cell["cell_type"] != "raw"
        and ("".join(cell["source"]).strip() or cell.get("outputs") or cell in answers)
    ]
    texts = [cell for cell in notebook["cells"] if cell["cell_type"] == "markdown"]
    whole = "\n".join("".join(cell["source"]) for cell in texts)
    for cell in texts:
        text = _with_rules(_with_pictures("".join(cell["source"]), cell.pop("attachments", {})))
        cell["source"] = _REFERENCE.sub(lambda found: _reference(found, whole, say), text)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and not cell["source"]:  # MyST would skip its output too
            cell["source"] = "# Its code is not published."
        if cell["cell_type"] == "code" and "solution" in tags(cell) and "{solution}" not in whole:
            prompts = {"code_prompt_show": "Solution", "code_prompt_hide": "Solution"}
            cell["metadata"] |= {"tags": sorted({*tags(cell), "hide-cell"}), "mystnb": prompts}


def _with_pictures(text: str, attachments: dict[str, Any]) -> str:
    for name, forms in attachments.items():
        for kind, data in forms.items():
            inline = f"data:{kind};base64,{''.join(''.join(data).split())}"
            text = text.replace(f"attachment:{name}", inline)
    # docutils would drop the spaces in a picture's name.
    return _IMG.sub(lambda tag: tag[1] + tag[2].replace(" ", "%20"), text)


def _with_rules(text: str) -> str:
    """Write each rule as HTML. docutils allows its own only between two paragraphs."""
    lines = text.split("\n")
    for token in _MARKDOWN.parse(text):
        if token.type == "hr" and token.map and not token.level:
            lines[token.map[0]] = "\n<hr>\n"
    return "\n".join(lines)


def _reference(found: re.Match[str], whole: str, say: Callable[[str], None]) -> str:
    """Put into words a reference to the book, whose address the page does not know."""
    words, label = found.groups()
    if re.search(rf":(label|name): {label}\s|\({label}\)", whole):
        return found[0]
    if not (place := Book(SOURCE).labels.get(label)):
        say(f"Neither the notebook nor the book has the label {label}, so it is shown as text.")
        return words or f"`{label}`"
    return words or f"{block_name(place[1])} of *Drift and Regret*"


def title(notebook: Any, otherwise: str) -> str:
    """Return the notebook's first heading if that is a title, and otherwise give it one."""
    texts = ("".join(c["source"]) for c in notebook["cells"] if c["cell_type"] == "markdown")
    tokens = [token for text in texts for token in _MARKDOWN.parse(text)]
    first = next((i for i, token in enumerate(tokens) if token.type == "heading_open"), None)
    if first is not None and tokens[first].tag == "h1":
        return tokens[first + 1].content
    cell = {"cell_type": "markdown", "id": "added-title", "metadata": {}}
    notebook["cells"].insert(0, cell | {"source": f"# {otherwise}"})
    return otherwise
