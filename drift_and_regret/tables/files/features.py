"""Which columns become features, and how each is read."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from itertools import islice

from drift_and_regret.tables.files import cells
from drift_and_regret.tables.files.columns import Column, NumberColumn, TextColumn
from drift_and_regret.tables.files.table import CellGrid, listed, quoted
from lib import checks

_SAMPLE, _SAMPLE_CELLS = 500, 50_000  # the rows that decide what each column holds
_ADORNED = "numbers with units or symbols, which must be removed first"
_LEFT_OUT = ("row names", "dates", "dates as numbers", "text", _ADORNED, "empty")
_TESTS: dict[str, Callable[[str], object]] = {
    "text": re.compile(r"((25[0-5]|2[0-4]\d|1\d\d|[1-9]?\d)(\.|$)){4}").fullmatch,  # an address
    "number": cells.is_number,
    "truth": re.compile("true|false", re.I).fullmatch,
    "dates": cells.is_date,
    _ADORNED: cells.is_adorned,
}
_DATE_NAME = re.compile(r"(?i)(.*[\W_])?(date|datum|fecha|(date)?time(stamp)?)([\W_].*)?|day|month")
# A spreadsheet's days from 1954 to 2091, yyyymmdd, or the seconds of Unix or their thousandths.
_SERIAL = re.compile(r"([2-6]\d{4}|(19|20)\d\d[01]\d[0-3]\d|1\d{9}(\d{3})*)([.,]\d+)?")


class Survey:
    """Judges the columns' `kinds`, which are `dated`, and the `decimal` mark by the first rows."""

    def __init__(self, table: CellGrid) -> None:
        self._table = table
        width = len(table.names)
        rows = (row for _, row in table.rows() if len(row) == width)
        head = batch = list(islice(rows, max(20, min(_SAMPLE, _SAMPLE_CELLS // width))))
        self._seen: list[list[str]] = [[] for _ in range(width)]
        while batch and (short := [i for i in range(width) if len(self._seen[i]) < 20]):
            for i in short:
                self._seen[i] += [row[i] for row in batch if not cells.is_void(row[i])]
            batch = list(islice(rows, len(head)))
        self.kinds = [
            _kind(s, table.names[i], table.kinds.get(i)) for i, s in enumerate(self._seen)
        ]
        own = [cells.decimal_mark(seen) for seen in self._seen]
        marks = {own[i] for i in range(width) if self.kinds[i] != "text"} - {""}
        self.decimal = table.decimal or ("".join(marks) if len(marks) == 1 else "")
        usual = self.decimal or ("." if table.separator == "," and not marks else "")
        self.marks = [table.decimal or mark or usual for mark in own]  # for each column
        dated = [i for i in range(width) if sum(map(cells.is_dated, self._seen[i])) > len(head) / 2]
        self.dated = dated or [i for i in range(width) if self.kinds[i] == "dates as numbers"]

    def column(self, i: int) -> Column:
        match _kind(self._seen[i]) if self.kinds[i] == "row names" else self.kinds[i]:
            case "truth":
                return Column(self._table, i, "as 1 for true and 0 for false", cells.truth)
            case "dates":
                days = partial(cells.days, layout=self._table.layouts.get(i, ""))
                return Column(self._table, i, "as days since the start of 1970", days)
            case "text":
                return TextColumn(self._table, i)
        return NumberColumn(self._table, i, self.marks[i])


def _kind(seen: list[str], name: str = "", declared: str | None = None) -> str:
    """Go by the majority, so that a typing error is reported and does not hide its column."""
    seen = list(map(str.strip, seen))
    fits = (kind for kind, test in _TESTS.items() if 2 * len([*filter(test, seen)]) >= len(seen))
    kind = (declared or next(fits, "text")) if seen else "empty"
    timed = kind == "number" and _DATE_NAME.fullmatch(name)
    serial = timed and all(map(_SERIAL.fullmatch, filter(cells.is_number, seen)))
    return "dates as numbers" if serial else kind


def choose_features(
    table: CellGrid, kinds: list[str], label: int, wanted: str | Iterable[str] | None
) -> tuple[list[int], list[str]]:
    """Return the positions of the features, and notices about the columns left out."""
    everything = isinstance(wanted, str) and wanted.lower() == "all" and not table.matches(wanted)
    if wanted is not None and not everything:
        return _named(table, label, wanted), []
    others = {i: kind for i, kind in enumerate(kinds) if i != label}
    chosen = [i for i in others if kinds[i] not in _LEFT_OUT or (everything and kinds[i] == "text")]
    if not chosen:
        way = 'features="all"' if "text" in others.values() else "features=A,B"
        names = listed([table.names[i] for i in others])
        raise ValueError(f"No column but the label holds numbers; choose from {names} ({way}).")
    notices = []
    for kind in _LEFT_OUT:
        if left := [table.names[i] for i in others if kinds[i] == kind and i not in chosen]:
            which = "the first column" if left == [kind] == ["row names"] else listed(left, 20)
            notices.append(f"Left out {which} ({kind}).")
    return chosen, notices


def _named(table: CellGrid, label: int, wanted: str | Iterable[str]) -> list[int]:
    if isinstance(wanted, str):
        wanted = [wanted] if table.matches(wanted) else filter(str.strip, wanted.split(","))
    if not isinstance(wanted, Iterable):
        raise TypeError(f"features must be a list of column names, not {checks.show(wanted)}")
    positions = [table.find(name, "features=A,B") for name in wanted]
    if not positions:
        raise ValueError("The features must name at least one column (features=A,B).")
    if label in positions:
        raise ValueError(f"{quoted(table.names[label])} is the label, not a feature (label=NAME).")
    if repeated := [table.names[i] for i in positions if positions.count(i) > 1]:
        raise ValueError(f"The features name {quoted(repeated[0])} twice (features=A,B).")
    return positions
