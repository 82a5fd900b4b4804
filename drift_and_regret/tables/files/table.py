"""A table of text cells, whichever format it came from."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lib import checks

Mask: TypeAlias = NDArray[np.bool_]  # which rows to keep
Numbers: TypeAlias = NDArray[np.float64]
Row: TypeAlias = tuple[int, list[str]]  # the line on which it starts, and its cells


@dataclass
class CellGrid:
    """Named columns, and rows that can be read again and again. Keys are positions."""

    names: list[str]
    rows: Callable[[], Iterator[Row]]  # every row that is not blank, ragged ones included
    separator: str = ","
    notices: list[str] = field(default_factory=list)  # what was skipped or guessed to find it
    kinds: dict[int, str] = field(default_factory=dict)  # as the file itself declares them
    allowed: dict[int, frozenset[str]] = field(default_factory=dict)  # in nominal columns
    layouts: dict[int, str] = field(default_factory=dict)  # of declared dates, for `strptime`
    decimal: str = ""  # the mark, if the reader has named it

    def find(self, name: str, option: str) -> int:
        """Return the position of a column, whatever the case and the spaces around its name."""
        if not isinstance(name, str):
            raise TypeError(f"a column's name must be a string, not {checks.show(name)}")
        match self.matches(name):
            case [position]:
                return position
            case [a, b, *_]:
                raise ValueError(f"Columns {a + 1} and {b + 1} are both named {quoted(name)}.")
        names = listed(self.names, 20)
        raise ValueError(f"There is no column {quoted(name)}; the columns are {names} ({option}).")

    def matches(self, name: str) -> list[int]:
        """List the columns with exactly this name or, failing that, with it in any case."""
        exact = [i for i, each in enumerate(self.names) if each == name.strip()]
        return exact or [i for i, each in enumerate(self.names) if folded(each) == folded(name)]


def folded(text: str) -> str:
    """Remove the differences of case, spacing and Unicode spelling between equal words."""
    return " ".join(unicodedata.normalize("NFKC", text).split()).casefold()


def quoted(text: str) -> str:
    """Show a file's text in a message: short, on one line, with no control characters."""
    return repr(text if len(text := text.strip()) <= 40 else text[:39] + "…")


def listed(texts: Sequence[str], most: int = 6) -> str:
    """Show several texts in a message.

    >>> listed(["a", "b", "c"]), listed(["a", "b", "c"], most=1)
    ("'a', 'b' and 'c'", "'a' and 2 more")
    """
    shown = [quoted(text) for text in texts[:most]]
    if len(texts) > most:
        shown.append(f"{len(texts) - most:,} more")
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
