"""Columns that gather one number a row, and note the cells that they cannot read."""

import math
import re
from array import array
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from drift_and_regret.tables.files import cells as cell_text
from drift_and_regret.tables.files.cells import BadCell, decimal_mark, number, require
from drift_and_regret.tables.files.table import CellGrid, Mask, folded, quoted

MAX_CATEGORIES = 100
Reader = Callable[[str], float]


class Column:
    """One column of a table, being read. A cell that cannot be read is kept as NaN."""

    def __init__(self, table: CellGrid, position: int, way: str = "", read: Reader = float) -> None:
        self.table = table
        self.position = position
        self.name = table.names[position]
        self._read = read
        self._values = array("d")
        self.ways: dict[object, str] = {way: way} if way else {}  # how it was converted, by kind

    def read(self, cell: str) -> float:
        """Return the number that stands for a cell, or raise `BadCell`."""
        return self._read(cell)

    def extend(self, cells: Sequence[str]) -> tuple[int, str] | None:
        """Add cells, and return the index of the first bad one with what is wrong with it."""
        allowed = self.table.allowed.get(self.position)
        found = dict.fromkeys(cells, math.nan)
        first = None
        for cell in found:
            try:
                if allowed and require(cell) not in allowed:
                    raise BadCell(f"{quoted(cell)} is not among the values in the header")
                found[cell] = self.read(cell)
            except BadCell as error:
                first = first or (cells.index(cell), str(error))
        self._values.fromlist(list(map(found.__getitem__, cells)))
        return first

    def values(self) -> NDArray[np.float64]:
        return np.frombuffer(self._values, dtype=np.float64)

    def encoded(self, keep: Mask) -> dict[str, NDArray[Any]]:
        """Return the features that this column gives in the rows to keep, by name."""
        return {self.name: self.values()[keep]}


class NumberColumn(Column):
    """Finite numbers, read with a `decimal` mark if anything is known of it."""

    proved = ""  # the decimal mark that its own cells prove, once they do
    marked = hundreds = ""  # until then, the first cells such as 1.349 and such as 985

    def __init__(self, table: CellGrid, position: int, decimal: str) -> None:
        way = "as numbers, though declared nominal" if position in table.allowed else ""
        super().__init__(table, position, way)
        self.decimal = decimal

    def read(self, cell: str) -> float:
        if (value := number(text := require(cell), self.decimal)) is None:
            unit = " until it is written with no unit or symbol" if cell_text.is_adorned(text) else ""
            raise BadCell(f"{quoted(text)} is not a number{unit}")
        if not math.isfinite(value):
            raise BadCell(f"{quoted(text)} is not a finite number")
        if (given := self.table.decimal) and decimal_mark([text]) not in ("", given):
            raise BadCell(f"{quoted(text)} is not a number if the decimal mark is {given!r}")
        if not (cell_text.PLAIN.fullmatch(text) and float(text) == value):
            notation = re.sub(r"[^,. '’\xa0\u202f]", "", text), value != number(text)
            self.ways.setdefault(notation, f"with {quoted(text)} meaning {value:.15g}")
        return value

    def extend(self, cells: Sequence[str]) -> tuple[int, str] | None:
        text = "\0".join(cells)
        if not self.proved and (self.marked or "." in text or "," in text):
            self.proved = decimal_mark(cells)
            self.marked = self.marked or next(filter(cell_text.AMBIGUOUS.fullmatch, cells), "")
        if not (self.proved or self.hundreds):
            self.hundreds = next(filter(re.compile(r"\s*-?[1-9]\d\d\s*").fullmatch, cells), "")
        grouping = {".": ",", ",": "."}.get(self.decimal, "_")
        plain = text.isascii() and "_" not in text and grouping not in text
        if plain and self.position not in self.table.allowed:
            with suppress(ValueError):  # the quick way, which serves unless a cell is bad
                if "," in text:
                    self.read(next(cell for cell in cells if "," in cell))
                if math.isfinite(sum(values := [*map(float, text.replace(",", ".").split("\0"))])):
                    return self._values.fromlist(values)
        return super().extend(cells)


class TextColumn(Column):
    """Numbers its values in order of appearance, and keeps the first `spellings` of them."""

    def __init__(self, table: CellGrid, position: int) -> None:
        declared = table.allowed.get(position, frozenset())
        self._exact = len(set(map(folded, declared))) < len(declared)  # it has both A and a
        way = "as one 0/1 feature for each value"
        super().__init__(table, position, way if self._exact else f"{way}, ignoring case")
        self.spellings: list[str] = []
        self.codes: dict[float | str, int] = {}

    def key(self, cell: str) -> float | str:
        """Return what is the same for all spellings of a value."""
        return require(cell) if self._exact else folded(require(cell))

    def read(self, cell: str) -> float:
        code = self.codes.setdefault(self.key(cell), len(self.codes))
        if code == len(self.spellings):
            self.spellings.append(cell.strip())
        if code >= MAX_CATEGORIES:
            raise self.too_varied()
        return code

    def too_varied(self) -> ValueError:
        return ValueError(
            f"Column {quoted(self.name)} is text with more than {MAX_CATEGORIES} different "
            "values, which is too many to give each a feature; leave it out (features=A,B)."
        )

    def encoded(self, keep: Mask) -> dict[str, NDArray[Any]]:
        codes = self.values()[keep]
        ones = {f"{self.name}={word}": codes == i for i, word in enumerate(self.spellings)}
        return {name: ones[name] for name in sorted(ones, key=str.casefold) if ones[name].any()}
