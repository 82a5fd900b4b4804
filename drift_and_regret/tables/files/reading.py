"""The pass over a table's rows, and the account of those that are bad."""

from array import array
from collections.abc import Iterator
from itertools import islice, pairwise

import numpy as np

from drift_and_regret.tables.files.columns import Clock, Column, NumberColumn
from drift_and_regret.tables.files.table import Mask, Row, counted, listed, quoted

_BATCH_CELLS = 4_000  # small enough to stay in the processor's cache


class Reading:
    """Feeds rows to columns, and stops at the first fault or else remembers it."""

    keep: Mask  # which of `lines` are good
    count = 0  # the rows seen
    fault = ""  # the first bad row's line, and what is wrong with it
    _fault_line = np.inf

    def __init__(self, columns: list[Column], drop_bad_rows: bool) -> None:
        self._columns = columns
        self._numbers = [column for column in columns if isinstance(column, NumberColumn)]
        self.drop = drop_bad_rows
        self.lines = array("q")  # of the rows that are not ragged

    def read(self, rows: Iterator[Row]) -> None:
        names = self._columns[0].table.names
        good = bytearray()
        while batch := list(islice(rows, max(50, _BATCH_CELLS // len(names)))):
            self.count += len(batch)
            if len(whole := [row for row in batch if len(row[1]) == len(names)]) < len(batch):
                line, size = next((n, len(row)) for n, row in batch if len(row) != len(names))
                end = "ends before column" if names[size:] else "goes on after the last column,"
                words = f"the row has {counted(size, 'cell')}, not {len(names)}, and {end}"
                self._note(line, f"{words} {quoted(names[min(size, len(names) - 1)])}")
            if whole:
                lines, cells = zip(*whole, strict=True)
                by_column = list(zip(*cells, strict=True))
                self.lines.extend(lines)
                for column in self._columns:
                    if found := column.extend(by_column[column.position]):
                        self._note(lines[found[0]], found[1], column)
                good += (~np.isnan([c.values()[-len(whole) :] for c in self._columns])).all(0).data
            if 1 in good:  # until then, dropping bad rows might drop them all
                self._stop(True)
        self._stop(1 in good)
        self.keep = np.frombuffer(good, dtype=bool)

    def reject(self, rows: Mask, words: str, column: Column, cures: str = "") -> None:
        """Count as bad some rows whose fault only shows when all have been read."""
        if (bad := rows & self.keep).any():
            self._note(self.lines[bad.argmax()], words, column)
            self.keep &= ~bad
            self._stop(bool(self.keep.any()), cures)

    def reject_totals(self, words: Column) -> None:
        """Reject the rows that `total_word` marked, unless it looks like an ordinary value."""
        marks = words.values()
        totals = marks != 0
        if not any(_add_up(totals, self._numbers, way) for way in (1, -1)):
            totals = (marks == 2) & (2 not in marks[:-1])  # the last row needs no arithmetic
        self.reject(totals, "the row is a total of other rows", words)

    def conversions(self) -> list[str]:
        """Give notice of every column that was not simply numbers."""
        ways: dict[object, tuple[str, list[str]]] = {}
        for column in self._columns:
            for kind, way in column.ways.items():
                ways.setdefault(kind, (way, []))[1].append(column.name)
        return [f"Read {listed(names)} {way}." for way, names in ways.values()]

    def doubts(self, decimal: str) -> Iterator[str]:
        """Give notice of what may be wrong in the rows that were kept."""
        yield from [said for c in self._numbers for said in c.two_readings(bool(decimal))][:3]
        yield from [said for c in self._numbers for said in c.wild_value(self.lines, self.keep)][:3]
        if isinstance(clock := self._columns[-1], Clock) and clock.runs_backwards():
            yield f"Time runs backwards in {quoted(clock.name)}; sort the file oldest first."

    def dropped(self) -> str:
        count = self.count - int(self.keep.sum())
        return f"{counted(count, 'bad row')}, starting with line {self.fault}"

    def _note(self, line: int, words: str, column: Column | None = None) -> None:
        if line < self._fault_line:
            self._fault_line = line
            self.fault = f"{line}{f', column {quoted(column.name)}' if column else ''}: {words}"

    def _stop(self, some_good: bool, cures: str = "") -> None:
        """Refuse the file if it has a bad row that is not to be dropped, or no good one."""
        if not some_good:
            others = "use other columns (label=NAME or features=A,B)"
            cure = others if self.lines else "name every column, and quote any decimal commas"
            raise ValueError(f"Line {self.fault}, and no row is good; correct it, or {cure}.")
        if self.fault and not self.drop:
            way = "drop bad rows or say what counts as 1" if cures else "drop bad rows"
            raise ValueError(
                f"Line {self.fault}; correct it, or choose to {way} (drop_bad_rows=True{cures})."
            )


def _add_up(marked: Mask, columns: list[NumberColumn], way: int) -> bool:
    """Say whether most marked numbers are sums or means of those above (way 1) or below (-1)."""
    fits = []
    for start, row in pairwise([-1, *np.flatnonzero(marked[::way])[:50]]):
        for values in (column.values()[::way] for column in columns):
            group = values[start + 1 : row][~np.isnan(values[start + 1 : row])]
            if len(group) > 1 and group.min() < group.max() and not np.isnan(values[row]):
                error = min(abs(values[row] - group.sum()), abs(values[row] - group.mean()))
                fits.append(error < group.std() / 20)  # which allows for rounding
    return sum(fits) > max(1, len(fits) / 2)
