"""The book's pages, numbered as Sphinx numbers them, but from the sources alone and at once."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

import yaml
from docutils.nodes import make_id
from pybtex.database import parse_file
from pybtex.style.formatting.plain import Style

from drift_and_regret.site.notebooks.myst import Block, parse, walk
from drift_and_regret.site.solutions import without_solutions

_CITATION = re.compile(r"\{cite[\w:]*\}`([^`]+)`")


@dataclass
class Page:
    """A page of the table of contents.

    Attributes:
        name: Its path in the source folder, with no suffix.
        chapter: Its number, unless it is the introduction or an appendix.
        depth: How many levels of its headings are numbered.
        cells: The blocks of each Markdown cell; a Markdown file is one cell.
        headings: Each heading, by the name that MyST's links use.
        cited: The keys of the works that it cites.
    """

    name: str
    path: Path
    chapter: str
    depth: int
    cells: list[list[Block]]
    headings: dict[str, Block] = field(default_factory=dict)
    cited: set[str] = field(default_factory=set)

    def blocks(self) -> Iterator[Block]:
        return walk(block for cell in self.cells for block in cell)


class Work(NamedTuple):
    """An entry of the bibliography."""

    number: str
    html: str


class Book:
    """One edition of the pages that a folder's `_toc.yml` lists.

    Attributes:
        pages: Each page, by its file.
        labels: The page and the block of each label.
        works: Those that are cited, by key, in the bibliography's order.
    """

    def __init__(self, folder: Path, solutions: bool = True) -> None:
        self.folder = folder.resolve()
        self.solutions = solutions
        self.pages = {page.path: page for page in self._read_pages()}
        self.labels: dict[str, tuple[Page, Block]] = {}
        counts: Counter[tuple[str, str]] = Counter()  # pages with no number share their counters
        for page in self.pages.values():
            _number_headings(page)
            for block in page.blocks():
                if _is_numbered(block):
                    counts[page.chapter, block.kind] += 1
                    block.number = f"{page.chapter}.{counts[page.chapter, block.kind]}".lstrip(".")
                if block.label:
                    self.labels[block.label] = page, block
                    prefix = "equation-" if block.kind == "math" else ""
                    block.anchor = make_id(prefix + block.label)
                if block.kind != "verbatim":
                    for keys in _CITATION.findall(block.text):
                        page.cited |= {key.strip() for key in keys.split(",")}
        self.works = self._read_works()

    def source(self, path: Path) -> str:
        """Return a page's file as it is in this edition."""
        return (path.read_bytes() if self.solutions else without_solutions(path)).decode()

    def _read_pages(self) -> Iterator[Page]:
        contents = yaml.safe_load((self.folder / "_toc.yml").read_text(encoding="utf-8"))
        chapters = 0
        yield self._read_page(contents["root"], "", 0)
        for part in contents.get("parts", [contents]):
            depth = part.get("numbered", 0)
            for entry in part.get("chapters", ()):
                chapters += bool(depth)
                yield self._read_page(entry["file"], str(chapters) if depth else "", depth)

    def _read_page(self, name: str, chapter: str, depth: int) -> Page:
        name = re.sub(r"\.(ipynb|md)$", "", name)
        if (path := self.folder / f"{name}.ipynb").is_file():
            cells = [
                _into_cells(parse("".join(cell["source"])), cell.get("id", f"text-{place}"))
                for place, cell in enumerate(json.loads(self.source(path))["cells"])
                if cell["cell_type"] == "markdown"
            ]
        else:
            cells = [parse(self.source(path := self.folder / f"{name}.md"))]
        return Page(name, path, chapter, depth, cells)

    def _read_works(self) -> dict[str, Work]:
        cited = {key for page in self.pages.values() for key in page.cited}
        folders = sorted({path.parent for path in self.pages})
        entries = [
            entry
            for path in (path for folder in folders for path in sorted(folder.glob("*.bib")))
            for entry in parse_file(path, encoding="utf-8").entries.values()
            if entry.key in cited
        ]
        return {
            each.key: Work(each.label, re.sub(r"</?span[^>]*>", "", each.text.render_as("html")))
            for each in Style().format_entries(entries)
        }


def _into_cells(blocks: list[Block], first: str) -> list[Block]:
    """Begin a new cell at each section, result and exercise: front ends fold and link by cells."""
    cell = first
    begun = False
    for place, block in enumerate(blocks):
        opens = block.kind == "heading" or (block.label and block.kind != "math")
        if opens and begun and not block.margin and blocks[place - 1].kind != "target":
            cell = f"{first[:56]}-{place}"
        begun |= block.kind != "prose" or bool(block.text.strip())
        for each in walk([block]):
            each.cell = cell
    return blocks


def _is_numbered(block: Block) -> bool:
    if block.kind == "math":
        return bool(block.label)
    result = block.kind.startswith("prf:") and block.kind != "prf:proof"
    return (result or block.kind == "exercise") and "nonumber" not in block.options


def _number_headings(page: Page) -> None:
    """Number the sections, and give each target the words of the heading that it stands above."""
    counts: list[int] = []
    targets: list[Block] = []
    for block in page.blocks():
        if block.kind == "target":
            targets.append(block)
        elif block.kind == "heading":
            counts = [*counts, *[0] * block.level][: block.level]
            counts[-1] += 1
            if block.level <= page.depth:
                block.number = ".".join([page.chapter, *map(str, counts[1:])])
            words = re.sub(r"""\]\([^)]*\)|['"]""", "", block.text)
            block.anchor = make_id(words)
            slug = re.sub(r"[^\w-]", "", re.sub(r"\$.*?\$", "", words).lower().replace(" ", "-"))
            page.headings.setdefault(slug, block)
            while targets:
                targets.pop().text = block.text
