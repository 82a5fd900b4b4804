"""Cutting MyST into the blocks that plain Markdown lacks, and the prose between them."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from markdown_it import MarkdownIt
from markdown_it.token import Token
from mdit_py_plugins.colon_fence import colon_fence_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.myst_blocks import myst_block_plugin

_PARSER = MarkdownIt().use(colon_fence_plugin).use(dollarmath_plugin).use(myst_block_plugin)
_PARSER.disable("inline")
_DIRECTIVE = re.compile(r"\{([\w:-]+)\}\s*(.*)")
_OPTIONS = re.compile(r"---\n(?s:.*?)\n---\n|(?::[\w-]+:.*\n(?: +\S.*\n)*)*")
_OPTION = re.compile(r"^:?([\w-]+):(.*(?:\n +\S.*)*)", re.M)
_LISTINGS = {"code", "code-block", "sourcecode"}


@dataclass
class Block:
    """Some whole lines of a page.

    Attributes:
        kind: "prose", "verbatim", "heading", "target", "math", or the name of a directive.
        text: The lines; or the words of a heading, a formula, or a directive's argument.
        label: The name by which the book refers to it.
        level: A heading's depth, from 1.
        margin: What comes before it on its first line, inside a list or a quotation.
        number: Its number on the site, which `numbering` fills in with its `anchor` there.
        cell: The id of the cell that it will be in, if the page is a notebook.
    """

    kind: str
    text: str = ""
    label: str = ""
    level: int = 0
    margin: str = ""
    options: dict[str, str] = field(default_factory=dict)
    children: list["Block"] = field(default_factory=list)
    number: str = ""
    anchor: str = ""
    cell: str = ""


def parse(text: str) -> list[Block]:
    r"""Return the blocks of a text, in order.

    >>> [(b.kind, b.label) for b in walk(parse("## Why\n:::{note}\n$$ 1 $$ (eq-one)\n:::\nSo."))]
    [('heading', ''), ('note', ''), ('math', 'eq-one'), ('prose', '')]
    """
    lines = text.rstrip("\n").split("\n")
    blocks = []
    done = 0
    tokens = _PARSER.parse(text)
    for place, token in enumerate(tokens):
        if token.map:
            start, end = token.map
            if block := _block(token, tokens[place + 1 : place + 2], lines[start:end]):
                blocks += [Block("prose", "\n".join(lines[done:start]))] * (start > done) + [block]
                done = end
    return blocks + [Block("prose", "\n".join(lines[done:]))] * (len(lines) > done)


def walk(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        yield block
        yield from walk(block.children)


def _block(token: Token, following: list[Token], lines: list[str]) -> Block | None:
    margin = lines[0].partition(token.markup)[0] if token.markup else ""
    match token.type:
        case "heading_open":
            return Block("heading", following[0].content, level=int(token.tag[1]))
        case "myst_target":
            return Block("target", label=token.content)
        case "myst_line_comment" | "myst_block_break":
            return Block("prose")
        case "math_block" | "math_block_label":
            return Block("math", token.content, token.info, margin=margin)
        case "fence" | "colon_fence" if found := _DIRECTIVE.fullmatch(token.info.strip()):
            block = _directive(found[1], found[2], token.content)
            block.margin = margin
            return block
        case "fence" | "code_block":
            return Block("verbatim", "\n".join(lines))
    return None


def _directive(name: str, argument: str, content: str) -> Block:
    (head,) = _OPTIONS.findall(content)[:1]
    options = {key: " ".join(value.split()) for key, value in _OPTION.findall(head)}
    body = content[len(head) :].strip("\n")
    label = options.get("label", options.get("name", ""))
    if name == "math":
        return Block("math", f"{argument} {body}", label)
    if name in _LISTINGS:
        return Block("verbatim", f"````{argument}\n{body}\n````")
    return Block(name, argument, label, options=options, children=parse(body))
