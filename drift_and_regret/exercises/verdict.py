"""What a check reports, as plain text and as HTML that suits JupyterLab and the site."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from drift_and_regret.figures import style
from drift_and_regret.figures.pictures import BOUND, LEARNER

_CELL = "padding: 1px min(8px, 0.8vw); text-align: right; white-space: normal"
_SCROLL = 'tabindex="0" style="overflow-x: auto; margin: 0.4em 0"'


@dataclass(frozen=True)
class Listing:
    """Text whose lines and spaces matter."""

    words: str

    def text(self) -> str:
        return self.words

    def html(self) -> str:
        return f'<pre style="white-space: pre-wrap; margin: 0.4em 0">{escape(self.words)}</pre>'


@dataclass(frozen=True)
class Rows:
    """A table of rounds."""

    head: Sequence[str]
    body: Sequence[Sequence[str]]

    def text(self) -> str:
        rows = [self.head, *self.body]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        return "\n".join("  ".join(map(str.rjust, row, widths)) for row in rows)

    def html(self) -> str:
        def row(tag: str, cells: Sequence[str]) -> str:
            inner = "".join(f'<{tag} style="{_CELL}">{escape(cell)}</{tag}>' for cell in cells)
            return f"<tr>{inner}</tr>"

        body = "".join(row("td", cells) for cells in self.body)
        table = f"<thead>{row('th', self.head)}</thead><tbody>{body}</tbody>"
        return f'<div {_SCROLL}><table style="margin: 0; width: auto">{table}</table></div>'


@dataclass(frozen=True)
class Chart:
    """The two sides of a bound, round by round. The browser has no matplotlib to draw it."""

    quantity: str
    measured: NDArray[np.float64]
    allowed: NDArray[np.float64]

    def text(self) -> str:
        return ""

    def html(self) -> str:
        rounds = len(self.measured)
        shown = np.unique(np.linspace(0, rounds - 1, 80).round().astype(int))
        both = np.concatenate([self.measured, self.allowed, [0]])
        low, high = both[np.isfinite(both)].min(), both[np.isfinite(both)].max()

        def line(values: NDArray[np.float64], style: str) -> str:
            at = shown[np.isfinite(values[shown])]
            xs = 46 + 286 * at / max(rounds - 1, 1)
            ys = 126 - 100 * (values[at] - low) / (high - low or 1)
            points = " ".join(f"{x:.0f},{y:.1f}" for x, y in zip(xs, ys, strict=True))
            return f'<polyline points="{points}" fill="none" stroke-width="2" {style}/>'

        def words(x: int, y: int, anchor: str, text: str) -> str:
            return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(text)}</text>'

        solid = f'stroke="{LEARNER}"'
        dashed = f'stroke="{BOUND}" stroke-dasharray="5 3"'
        parts = [
            '<path d="M46 24V126H334" fill="none" stroke="currentColor"/>',
            f'<path d="M46 10h20" stroke-width="2" {dashed}/>{words(70, 14, "start", "allowed")}',
            f'<path d="M130 10h20" stroke-width="2" {solid}/>',
            words(154, 14, "start", self.quantity),
            words(42, 30, "end", f"{high:.3g}" if high < 999 else f"{high:.0f}"),
            words(42, 129, "end", f"{low:.2g}" if low > -99 else f"{low:.0f}"),
            words(46, 141, "middle", "1"),
            words(189, 141, "middle", "round"),
            words(334, 141, "end", f"{rounds:,}"),
            line(self.allowed, dashed),
            line(self.measured, solid),
        ]
        label = escape(f"The {self.quantity} in each round, beside what the bound allows.")
        return (
            f'<svg role="img" aria-label="{label}" viewBox="0 0 340 146" font-size="11" '
            f'fill="currentColor" style="width: 100%; max-width: 400px">{"".join(parts)}</svg>'
        )


Block: TypeAlias = str | Listing | Rows | Chart


@dataclass(frozen=True, eq=False, repr=False)
class Verdict:
    """The result of a check. As the last line of a cell, it shows itself.

    Attributes:
        passed: Whether the learner kept every bound.
        report: The paragraphs, tables and charts that it shows.
        broken: The bound that broke, in words; `None` after a pass or an error.
        sequence: The shortest failing sequence found, as `(x, y)` pairs for `run`. After an
            error, a label that the learner had not been shown is `None`.
        arguments: What the learner's class was given, for that sequence.
        line: The line of the reader's code that raised an error, if one did.
    """

    passed: bool
    report: Sequence[Block]
    broken: str | None = None
    sequence: Sequence[tuple[Any, Any]] = field(default_factory=list)
    arguments: tuple[Any, ...] = ()
    line: int | None = None

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        texts = (block if isinstance(block, str) else block.text() for block in self.report)
        return "\n".join(filter(None, texts))

    def _repr_html_(self) -> str:
        headline, *rest = self.report
        parts = [f'<p style="margin: 0.4em 0"><strong>{escape(str(headline))}</strong></p>']
        for block in rest:
            parts.append(
                f'<p style="margin: 0.4em 0">{escape(block)}</p>'
                if isinstance(block, str)
                else block.html()
            )
        border = f"border-left: 4px solid {style.GREEN if self.passed else style.ORANGE}"
        look = f"{border}; padding-left: 10px; max-width: 720px"
        return f'<div class="verdict" style="{look}">{"".join(parts)}</div>'
