"""Columns that gather one number a row, and note the cells that they cannot read."""

import math
import re
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import pairwise

import numpy as np

from drift_and_regret.tables.files import cells as cell_text
from drift_and_regret.tables.files.cells import BadCell, decimal_mark, number, require
from drift_and_regret.tables.files.table import CellGrid, Mask, Numbers, folded, quoted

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

    def values(self) -> Numbers:
        return np.frombuffer(self._values, dtype=np.float64)

    def encoded(self, keep: Mask) -> dict[str, Numbers | Mask]:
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
            unit = " until it has no unit or symbol" if cell_text.is_adorned(text) else ""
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
                    self._values.fromlist(values)
                    return None
        return super().extend(cells)

    def two_readings(self, known: bool) -> Iterator[str]:
        """Speak of a cell such as 1.349, unless the file proves it. Refuse a likely error."""
        text = self.marked.strip()
        taken = number(text, self.decimal)
        declared = self.table.decimal or self.position in self.table.kinds
        if not text or declared or (self.proved and number(text, self.proved) == taken):
            return
        mark, other = ".," if number(text, ".") == taken else ",."
        where = f"{quoted(text)} in {quoted(self.name)}"
        beside = f", beside {quoted(self.hundreds)}," if self.hundreds and mark in text else ""
        if self.proved or (beside and not known):
            raise ValueError(
                f"The value {where}{beside} may be {number(text, other):.15g} or {taken:.15g}; "
                f'name the decimal mark (decimal="{other}" or decimal="{mark}").'
            )
        if beside or not known:
            yield (
                f"Took {where} for {taken:.15g}; if it is {number(text, other):.15g}, "
                f'name the decimal mark (decimal="{other}").'
            )

    def wild_value(self, lines: Sequence[int], keep: Mask) -> Iterator[str]:
        """Speak of a value far outside the middle nine tenths of the different values."""
        different = np.unique(self.values()[keep])
        ends = min(1 + len(different) // 20, (len(different) - 1) // 2)
        low, high = float(different[ends]), float(different[-1 - ends])
        for value in map(float, different[[0, -1]]):
            reach = (high - low) * (1 if (code := value in cell_text.NINES) else 30)
            if (code or len(different) >= 10) and not low - reach <= value <= high + reach:
                yield (
                    f"Line {lines[int((keep & (self.values() == value)).argmax())]} has "
                    f"{value:.15g} in {quoted(self.name)}, far from the other values; if it stands "
                    "for a missing one, empty such cells and drop bad rows (drop_bad_rows=True)."
                )


class Clock(Column):
    """Watches a table's first column of dates. A gap, which may mark a total, reads as 1."""

    def __init__(self, table: CellGrid, position: int) -> None:
        super().__init__(table, position)
        self._dates: dict[str, None] = {}

    def read(self, cell: str) -> float:
        if not (cell_text.is_dated(cell) or cell_text.is_number(cell) or cell_text.is_void(cell)):
            raise BadCell(f"{quoted(cell)} is not a date")
        if not (void := cell_text.is_void(cell)) and len(self._dates) < 1000:
            self._dates[cell.strip().replace(",", ".")] = None
        return void

    def runs_backwards(self) -> bool:
        # Most steps change only the finest field, so the order of the fields need not be known.
        fields = [list(map(float, re.findall(r"^\d{5,}\.\d+|\d+", date))) for date in self._dates]
        return sum(a > b for a, b in pairwise(fields)) > 2 * sum(a < b for a, b in pairwise(fields))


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

    def encoded(self, keep: Mask) -> dict[str, Numbers | Mask]:
        codes = self.values()[keep]
        ones = {f"{self.name}={word}": codes == i for i, word in enumerate(self.spellings)}
        return {name: ones[name] for name in sorted(ones, key=str.casefold) if ones[name].any()}
