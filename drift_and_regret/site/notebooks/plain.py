"""A page in the Markdown that JupyterLab, VS Code, Colab and nbconvert have in common."""

import json
import mimetypes
import re
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from itertools import groupby
from typing import Any
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from drift_and_regret.site.notebooks.myst import Block
from drift_and_regret.site.notebooks.numbering import Book, Page

_INLINE = re.compile(
    r"""\\.
    | \{(?P<role>[\w:]+)\}`(?P<content>[^`]+)`
    | (?P<ticks>`+).+?(?P=ticks)
    | (?P<formula>(?P<dollars>\$\$?)(?:\\.|[^$\\])+(?P=dollars))
    | (?P<picture>!)?\[(?P<words>(?:[^\[\]]|\[[^\[\]]*\])*)\]\((?P<target>[^()\s]+)\)
    | <a\ href="(?P<href>[^"]+)">(?P<inside>.*?)</a>""",
    re.S | re.X,
)
_FOLD = '<details style="margin-bottom: 1em">'  # or the next paragraph seems to be its content
# A summary is HTML, in which a front end sets formulas but reads no Markdown.
_TITLES = MarkdownIt().use(dollarmath_plugin)
_TITLES.add_render_rule("math_inline", lambda _, tokens, i, *__: f"${escape(tokens[i].content)}$")


class Plain:
    """Writes one page.

    Args:
        address: The site's, with a final slash. With none, links go to the files beside the page.
    """

    def __init__(self, book: Book, page: Page, address: str = "") -> None:
        self._book = book
        self._page = page
        self._address = address

    def file(self) -> str:
        """Return the page's whole file, with any outputs that it stores."""
        if self._page.path.suffix == ".md":
            return "\n\n".join([self._blocks(self._page.cells[0]), *self._references()]) + "\n"
        return as_file(self.notebook(self.stored()))

    def stored(self) -> dict[str, Any]:
        """Return the page's notebook as it is kept, but for progress bars, which stand at 0%."""
        notebook = json.loads(self._book.source(self._page.path))
        for cell in notebook["cells"]:
            if "outputs" in cell:
                cell["outputs"] = [o for o in cell["outputs"] if "0%|" not in str(o.get("data"))]
        return dict(notebook)

    def notebook(self, source: dict[str, Any]) -> dict[str, Any]:
        """Return this edition's notebook with its Markdown rewritten. Code cells are unchanged."""
        cells = []
        texts = iter(self._page.cells)
        for cell in source["cells"]:
            if cell["cell_type"] != "markdown":
                cells.append(cell)
                continue
            for name, blocks in groupby(next(texts), lambda block: block.cell):
                lines = self._blocks(blocks).splitlines(keepends=True)
                cells.append(cell | {"id": name, "source": lines})
        last = {"cell_type": "markdown", "id": "references", "metadata": {}}
        return source | {"cells": cells + [last | {"source": text} for text in self._references()]}

    def _references(self) -> list[str]:
        listed = any(block.kind == "bibliography" for block in self._page.blocks())
        works = self._works(self._page.cited)
        return [f"## References\n\n{works}"] if works and not listed else []

    def _works(self, keys: Iterable[str]) -> str:
        return "\n\n".join(
            f"{_anchor(f'cite-{key}')}[{work.number}] {' '.join(work.html.split())}"
            for key, work in self._book.works.items()
            if key in keys
        )

    def _blocks(self, blocks: Iterable[Block]) -> str:
        texts = []
        for block in blocks:
            first, *rest = self._block(block).strip("\n").split("\n")
            indent = re.sub(r"[^>]", " ", block.margin)
            texts.append("\n".join([block.margin + first, *(indent + line for line in rest)]))
        return "\n\n".join(filter(str.strip, texts))

    def _block(self, block: Block) -> str:
        anchor = _anchor(block.anchor)
        match block.kind:
            case "verbatim":
                return block.text
            case "prose":
                return self._inline(block.text)
            case "target":
                return anchor
            case "heading":
                number = f"{block.number}. " if block.number else ""
                return f"{anchor}\n\n{'#' * block.level} {number}{self._inline(block.text)}"
            case "math":
                tag = rf" \tag{{{block.number}}}" if block.number else ""
                return f"{anchor}\n\n$${_one_line(block.text)}{tag}$$"
            case "bibliography":
                return self._works(self._book.works)
            case "image" | "figure":
                picture = self._picture(block.text, block.options.get("alt", ""))
                return f"{anchor}{picture}\n\n{self._blocks(block.children)}"
            case "prf:proof":
                body = self._blocks(block.children)
                gap = " " if body.endswith(".") else "\n\n"
                return f"*Proof.* {body}{gap}∎"
        title, body = self._title(block), self._blocks(block.children)
        if "dropdown" in [block.kind, *block.options.get("class", "").split()]:
            summary = f"<summary>{anchor}{_TITLES.renderInline(title)}</summary>"
            return f"{_FOLD}\n{summary}\n\n{_quoted(body)}\n\n</details>"
        return _quoted(f"{anchor}{title}\n\n{body}")

    def _title(self, block: Block) -> str:
        words = self._inline(block.text)
        if block.kind in ("admonition", "dropdown"):
            return f"**{words}**"
        if block.kind == "solution":
            _, exercise = self._book.labels.get(block.text, (None, Block("exercise")))
            return f"**Solution to {block_name(exercise)}**"
        if words and block.kind.startswith("prf:"):
            words = f"({words})"
        return f"**{block_name(block)}** {words}".strip()

    def _inline(self, text: str) -> str:
        def plain(found: re.Match[str]) -> str:
            if found["role"]:
                return self._role(found["role"], _one_line(found["content"]))
            if found["formula"]:
                return _one_line(found["formula"])
            if found["picture"]:
                return self._picture(found["target"], found["words"])
            if target := found["target"] or found["href"]:
                return self._link(self._inline(found["words"] or found["inside"] or ""), target)
            return found[0]

        return _INLINE.sub(plain, text)

    def _role(self, role: str, content: str) -> str:
        if role.startswith("cite"):
            works = {key: self._book.works.get(key) for key in re.split(r"\s*,\s*", content)}
            links = (f"[{w.number}](#cite-{key})" if w else key for key, w in works.items())
            return f"[{', '.join(links)}]"
        if role == "math":
            return f"${content}$"
        titled = re.fullmatch(r"(.+?)\s*<([^<>]+)>", content)
        words, target = titled.groups() if titled else ("", content)
        if role == "doc" or target in self._book.labels:
            return self._link(words, target)
        return words or f"`{content}`"

    def _link(self, words: str, target: str) -> str:
        if re.match(r"[a-z]+:", target):
            return f"[{words}]({target})"
        file, _, fragment = unquote(target).partition("#")
        path = (self._page.path.parent / file).resolve() if file else self._page.path
        pages = self._book.pages.values()
        page = next((p for p in pages if path in (p.path, p.path.with_suffix(""))), None)
        if page and fragment in page.headings:
            block = page.headings[fragment]
            return f"[{words or block.text}]({self._url(page, block)})"
        if (not page or fragment) and (label := fragment or file) in self._book.labels:
            page, block = self._book.labels[label]
            return f"[{words or block_name(block)}]({self._url(page, block)})"
        if page:
            title = next((block.text for block in page.headings.values()), page.name)
            # Such a fragment is an entry of the reference, which only the site has.
            ending = f"#{fragment}" if fragment and self._address else ""
            return f"[{words or title}]({self._file(page)}{ending})"
        # Only the site has this file, at an address that may change. Its page has the link.
        return f"[{words}]({self._file(self._page)})" if self._address else words

    def _url(self, page: Page, block: Block) -> str:
        if page is self._page:
            return f"#{block.anchor}"
        # JupyterLab cannot find an anchor in a notebook that it has yet to draw.
        by_cell = block.cell and not self._address
        return f"{self._file(page)}#{f'cell-id={block.cell}' if by_cell else block.anchor}"

    def _file(self, page: Page) -> str:
        return f"{self._address}{quote(page.name)}.html" if self._address else quote(page.path.name)

    def _picture(self, source: str, alt: str) -> str:
        folder = self._book.folder if source.startswith("/") else self._page.path.parent
        path = folder / unquote(source).lstrip("/")
        if re.match(r"[a-z]+:", source) or not path.is_file():
            return f"![{alt}]({source})"
        return embedded(path.read_bytes(), mimetypes.guess_type(path)[0] or "", alt)


def as_file(notebook: dict[str, Any]) -> str:
    return json.dumps(notebook, indent=1, ensure_ascii=False) + "\n"


def embedded(picture: bytes, kind: str, alt: str) -> str:
    """Return a picture as HTML, the one form in which an untrusted notebook may show an SVG."""
    return f'<img alt="{escape(alt)}" src="data:{kind};base64,{b64encode(picture).decode()}">'


def block_name(block: Block) -> str:
    """Return what a reference calls a block."""
    if block.kind == "math":
        return f"({block.number})"
    if block.kind == "target":
        return block.text or block.label
    return f"{block.kind.removeprefix('prf:').capitalize()} {block.number}".strip()


def _anchor(name: str) -> str:
    return name and f'<a id="{name}"></a>'


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" if line else ">" for line in text.split("\n"))


def _one_line(tex: str) -> str:
    """Jupyter takes formulas out before it reads the Markdown, margins of quotations and all."""
    return " ".join(re.sub(r"(?<!\\)%.*", "", tex).split())
