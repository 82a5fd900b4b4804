"""The library reference: the Sphinx extension that turns its lists of names into entries.

In the notebook a list is the plain paragraph "From `MODULE`: `NAME`, `NAME`.", which JupyterLab
can show as it is.
"""

import ast
import json
import pkgutil
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

from docutils import nodes
from sphinx import addnodes
from sphinx.application import Sphinx
from sphinx.domains.python import PythonDomain
from sphinx.util import logging
from sphinx.util.nodes import make_refnode

from drift_and_regret.site.extension.docstrings import Entry, describe, is_ours

PAGE = "chapters/library"
RESULTS = "chapters/index-of-results"

_PARTS = "conformance", "experiments", "figures", "tables"
_PACKAGES = ("lib", *(f"drift_and_regret.{name}" for name in _PARTS))
_LIST = re.compile(r"From ([\w.]+):\s+(\w+(?:,\s+\w+)*)\.")
_MARKUP = re.compile(r"(`[^`]+`|(?<!\S)\*[a-z][a-z ]*\*)")
_log = logging.getLogger(__name__)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("doctree-read", expand)
    app.connect("doctree-resolved", link_results)
    return {"parallel_read_safe": True, "parallel_write_safe": True}


def names_in(paragraph: str) -> list[tuple[str, str]]:
    """Return the module and the name of each item, if the paragraph is a list of names."""
    found = _LIST.fullmatch(paragraph.replace("`", "").strip())
    return [(found[1], name.strip()) for name in found[2].split(",")] if found else []


def imports(notebook: Path) -> set[tuple[str, str]]:
    """Return the module and the name of all that a notebook's code takes from the library."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    found = {
        (node.module or "", alias.name)
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.ImportFrom) and is_ours(node.module or "")
        for alias in node.names
    }
    if ("drift_and_regret.figures", "pictures") in found:
        found.remove(("drift_and_regret.figures", "pictures"))
        found |= {
            ("drift_and_regret.figures.pictures", name)
            for name in re.findall(r"\bpictures\.(\w+)\(", code)
        }
    return found


def entries(names: list[tuple[str, str]], folder: Path) -> dict[tuple[str, str], Entry]:
    """Describe each name. If no docstring gives its chapter, take the first that imports it."""
    things = [pkgutil.resolve_name(f"{module}:{name}") for module, name in names]
    classes = [thing for thing in things if isinstance(thing, type)]
    used = {number: imports(path) for number, path in _chapters(folder).items()}
    found = {key: describe(*key, classes) for key in names}
    for key, entry in found.items():
        users = [n for n in used if key in used[n]]
        if not users and key[0] not in _PACKAGES:  # then go by its module
            users = [n for n in used if any(module == key[0] for module, _ in used[n])]
        entry.chapter = entry.chapter or min(users, default=None)
    return found


def expand(app: Sphinx, doctree: nodes.document) -> None:
    if app.env.docname != PAGE:
        return
    folder = Path(app.env.doc2path(PAGE)).parent
    paragraphs = [(each, names_in(each.astext())) for each in doctree.findall(nodes.paragraph)]
    try:
        found = entries([key for _, names in paragraphs for key in names], folder)
    except (ImportError, AttributeError) as error:
        _log.warning(f"the reference lists a name that does not exist: {error}", location=PAGE)
        return
    python = cast(PythonDomain, app.env.get_domain("py"))
    chapters = _chapters(folder)
    for paragraph, names in filter(lambda pair: pair[1], paragraphs):
        source = nodes.paragraph("", "", *_words(f"From `{names[0][0]}`:"))
        group = _box("reference-list", source)
        for key in names:
            entry = found[key]
            anchor = ".".join(key)
            python.note_object(anchor, "obj", anchor)  # so that the site's search finds it
            row = _box("reference-entry", *_folded(entry, anchor))
            if entry.chapter:
                row += _chapter_link(entry.chapter, chapters[entry.chapter])
            group += row
        paragraph.replace_self(group)
    _link_names(doctree, list(found))


def link_results(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """In the index of results, link each name to its entry, and a method to its class's."""
    if page != RESULTS:
        return
    listed = cast(PythonDomain, app.env.get_domain("py")).objects
    for code in list(doctree.findall(nodes.literal)):
        name = code.astext()
        anchor = name if name in listed else name.rpartition(".")[0]
        if anchor in listed:
            code.replace_self(make_refnode(app.builder, page, PAGE, anchor, code.deepcopy()))
        elif name.startswith("lib."):
            _log.warning(f"the reference has no entry for {name}", location=page)


def _link_names(doctree: nodes.document, names: list[tuple[str, str]]) -> None:
    """Inside an entry, make each mention of another into a link."""
    anchors = {name: f"{module}.{name}" for module, name in names if module in _PACKAGES}
    for code in list(doctree.findall(nodes.literal)):
        anchor = anchors.get(code.astext().partition("(")[0])
        if anchor and code.get("linkable"):
            code.parent.replace(code, nodes.reference("", "", code.deepcopy(), refid=anchor))


def _chapters(folder: Path) -> dict[int, Path]:
    return {int(path.name[:2]): path for path in sorted(folder.glob("[0-9][0-9]-*.ipynb"))}


def _chapter_link(number: int, notebook: Path) -> nodes.paragraph:
    link = addnodes.pending_xref(
        "",
        nodes.inline("", f"chapter {number}"),
        refdomain="std",
        reftype="doc",
        refdoc=PAGE,
        reftarget=notebook.stem,
        refexplicit=True,
        refwarn=True,
    )
    return nodes.paragraph("", "", link, classes=["reference-chapter"])


def _folded(entry: Entry, anchor: str) -> list[nodes.Node]:
    """Show the signature and the first line, and fold the rest. Only HTML has folds."""
    first = entry.doc.paragraphs[0] if entry.doc.paragraphs else ""
    name = anchor.rpartition(".")[2]
    call = [nodes.strong("", name), nodes.Text(entry.signature.removeprefix(name))]
    heading: list[nodes.Node] = [
        nodes.inline("", "", *call, classes=["reference-signature"]),
        nodes.Text(" "),
        nodes.inline("", "", *_words(first, links=False), classes=["reference-summary"]),
    ]
    body = _box("reference-body", *_details(entry))
    if not body.children:
        return [nodes.paragraph("", "", *heading, ids=[anchor], classes=["reference-heading"])]
    body["ids"] = [anchor]  # a browser opens the fold that a link leads into
    opening = _html('<details><summary class="reference-heading">')
    return [opening, nodes.inline("", "", *heading), _html("</summary>"), body, _html("</details>")]


def _details(entry: Entry) -> Iterator[nodes.Node]:
    doc = entry.doc
    for text in [*doc.paragraphs[1:], *(f"It extends `{name}`." for name in entry.parents)]:
        yield nodes.paragraph("", "", *_words(text))
    yield from _glossary("Parameters", {name: words for name, words in doc.args.items() if words})
    if doc.returns:
        yield from (_title("Returns"), nodes.paragraph("", "", *_words(doc.returns)))
    yield from _glossary("Raises", doc.raises)
    yield from _glossary("Attributes", doc.attributes)
    yield from _glossary("Methods", entry.methods)
    if doc.example:
        yield from (
            _title("Example"),
            nodes.literal_block(doc.example, doc.example, language="pycon"),
        )


def _glossary(title: str, meanings: dict[str, str]) -> Iterator[nodes.Node]:
    items = [
        nodes.definition_list_item(
            "",
            nodes.term("", "", nodes.literal("", name)),
            nodes.definition("", nodes.paragraph("", "", *_words(words))),
        )
        for name, words in meanings.items()
    ]
    if items:
        yield _title(title)
        yield nodes.definition_list("", *items, classes=[f"reference-{title.lower()}"])


def _words(text: str, links: bool = True) -> Iterator[nodes.Node]:
    """Mark up `code` and *terms*. All else is plain, so that M* and |H| need no escapes."""
    for i, part in enumerate(_MARKUP.split(text)):
        if i % 2 == 0:
            yield nodes.Text(part)
        elif part.startswith("*"):
            yield nodes.emphasis("", part[1:-1])
        else:
            yield nodes.literal("", part[1:-1], linkable=links)


def _title(words: str) -> nodes.paragraph:
    return nodes.paragraph("", words, classes=["reference-title"])


def _box(kind: str, *children: nodes.Node) -> nodes.container:
    # With `is_div`, the theme leaves out its class "container", which sets a width.
    return nodes.container("", *children, classes=[kind], is_div=True)


def _html(markup: str) -> nodes.raw:
    return nodes.raw("", markup, format="html")
