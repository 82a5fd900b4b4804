"""What the book numbers or defines, and the two index pages that list it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.nodes import clean_astext

from drift_and_regret.markup import render
from drift_and_regret.site.extension.reference import RESULTS

_INDEX_PAGES = {"genindex": "Index", "prf-prf": "Numbered results"}
# A table under one of these headings has a definition or a note in each row.
_LINKED_ROWS = {"Symbol": "symbol", "Place": "slip"}
_NUMBERED = re.compile(r"([A-Z][a-z]+) (\d+)\b")


@dataclass
class Item:
    """Something that a reader may look up. Its words have their formulas between null characters.

    Attributes:
        label: Such as "Theorem 6.2"; or the symbol.
        name: Its title; or what the symbol means.
        place: The title of its page, or of the paper whose number it has.
        group: "book", "equation", "paper" or "symbol".
    """

    label: str
    name: str
    place: str
    group: str
    page: str
    anchor: str


def connect(app: Sphinx) -> None:
    app.connect("doctree-read", name_rows)
    app.connect("doctree-resolved", collect, priority=900)
    app.connect("html-page-context", write_index, priority=400)  # before the formulas are set


def name_rows(app: Sphinx, doctree: nodes.document) -> None:
    """Give rows addresses, which a Markdown link can then name as it would a heading."""
    slugs = app.env.metadata[app.env.docname].setdefault("myst_slugs", {})
    for kind, row in _rows(doctree):
        words = row[1 if kind == "symbol" else 0].astext()
        anchor = nodes.make_id(f"{kind} {words[:40]}")
        anchor += f"-{len(slugs)}" if anchor in slugs else ""
        row["ids"].append(anchor)
        slugs[anchor] = (row.line, anchor, words)


def collect(app: Sphinx, doctree: nodes.document, page: str) -> None:
    place = clean_astext(app.env.titles[page])
    found = _by_page(app)[page] = []
    numbers = app.env.toc_fignumbers.get(page, {})
    for box in doctree.findall(nodes.Element):
        kind = box.get("realtype") or box.get("type")
        anchor = box.get("label")
        if number := numbers.get(box.get("countertype", kind), {}).get(anchor):
            label = f"{kind.title()} {'.'.join(map(str, number))}"
            name = re.sub(r"^[^(]*\(?|\)$", "", _words(box[0]))
            found.append(Item(label, name, place, "book", page, anchor))
    for anchor, number in numbers.get("displaymath", {}).items():
        label = f"Equation {'.'.join(map(str, number))}"
        found.append(Item(label, "", place, "equation", page, anchor))
    for kind, row in _rows(doctree):
        if kind == "symbol":
            found.append(Item(_words(row[0]), _words(row[1]), place, kind, page, row["ids"][0]))
    if page == RESULTS:
        found += _papers_results(doctree)


def items(app: Sphinx) -> list[Item]:
    """List them all, in the order of the book."""
    return [item for page in app.env.collect_relations() for item in _by_page(app).get(page, ())]


def write_index(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any
) -> str | None:
    """Fill Sphinx's two indexes: one by name, and one by number."""
    if page not in _INDEX_PAGES:
        return None
    groups: dict[str, list[Item]] = {}
    results = [item for item in items(app) if item.group == "book"]
    if page == "genindex":
        for item in sorted((each for each in results if each.name), key=_filed_as):
            groups.setdefault(_filed_as(item)[:1].upper(), []).append(item)
        groups["Symbols"] = [item for item in items(app) if item.group == "symbol"]
    else:
        for item in results:
            groups.setdefault(item.place, []).append(item)
    context["title"] = _INDEX_PAGES[page]
    context["body"] = render(
        "index.html",
        title=context["title"],
        groups=groups,
        by_name=page == "genindex",
        pathto=context["pathto"],
    )
    return "page.html"


@cache
def _by_page(app: Sphinx) -> dict[str, list[Item]]:
    return {}


def _papers_results(doctree: nodes.document) -> Iterator[Item]:
    """Address each numbered entry in the index of results."""
    for bold in doctree.findall(nodes.strong):
        entry = bold.parent
        if numbered := _NUMBERED.match(bold.astext()):
            paper = entry.parent.parent[0].astext()
            entry["ids"].append(nodes.make_id(f"{paper} {bold.astext()}"))
            name = _words(entry).removeprefix(bold.astext()).partition("\n")[0].strip()
            yield Item(numbered[0], name, paper, "paper", RESULTS, entry["ids"][0])


def _rows(doctree: nodes.document) -> Iterator[tuple[str, nodes.row]]:
    for table in doctree.findall(nodes.tgroup):
        head, *rows = table.findall(nodes.row)
        if len(head) > 1 and (kind := _LINKED_ROWS.get(head[0].astext())):
            yield from ((kind, row) for row in rows)


def _words(node: nodes.Node) -> str:
    if isinstance(node, nodes.math):
        return f"\0{node.astext()}\0"
    if isinstance(node, nodes.raw):  # a line break
        return "\n"
    return "".join(map(_words, node.children)) if node.children else node.astext()


def _filed_as(item: Item) -> str:
    return re.sub(r"^\W*(?:(?:the|an?) )?", "", item.name.lower())
