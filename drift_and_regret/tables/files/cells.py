"""What the text of one cell means: nothing, a number, a date or a total."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime

from drift_and_regret.tables.files.table import quoted

PLAIN = re.compile(r"[+-]?((\d+\.?\d*|\.\d+)(e[+-]?\d+)?|inf|infinity)", re.I | re.A)
AMBIGUOUS = re.compile(r"\s*[+−-]?[1-9]\d{0,2}[.,]\d{3}\s*")
# What instruments and surveys write for a missing number: 99, -9999, 999.9 and so on.
NINES = [sign * (10**n - gap) for sign in (1, -1) for n in range(2, 10) for gap in (1, 0.1, 0.01)]
_MISSING = {"", "?", "na", "n/a", "#n/a", "<na>", "nan", "nat", "null", "\\n"}
_PLACEHOLDERS = {"-", "--", "–", "—", ".", "none", "missing"}  # but a label may be "-" or "none"
_COMMA = re.compile(r"[+-]?\d*,\d+(e[+-]?\d+)?", re.I | re.A)
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([,. '’\xa0\u202f])\d{3}(\1\d{3})*((?!\1)[.,]\d+)?")
_TYPESET = str.maketrans("−－＋．０１２３４５６７８９", "--+.0123456789")
_ADORNED = re.compile(r"-?[$€£¥(] ?-?[\d.,]+\)?|-?[\d.,]+(\s?[-%$€£¥]| ?°\w?| [^\W\d][\w/]{0,4})")
_DATE = re.compile(r"\d{1,4}([-/.])\w{1,3}\1\d{1,4}(\b|T\d)|\d{4}-\d\d$|\d\d?:\d\d|\d{8}T\d")
_YEAR_FIRST = re.compile(r"(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?:[T ]+(\d\d?)(.*?)(?: ?UTC)?)?")
_WORDED = re.compile(r"(\b\d\d?\.?[ -][^\W\d]+\.?|[^\W\d]\.? \d\d?),?[ -]\d{4}")  # 2 May 2020
_SUMS = "tota+l[es]?|sum|average|mean|summe|gesamt|somme|suma|итого|合計"
_TOTAL = re.compile(rf"(?i)\b((?P<sure>(grand|sub)[- ]?totals?|(gesamt|zwischen)summe)|{_SUMS})\b")


class BadCell(ValueError):
    """Says what is wrong with a cell. Whoever catches it knows the line and the column."""


def is_missing(cell: str) -> bool:
    return cell.strip().casefold() in _MISSING


def is_void(cell: str) -> bool:
    """Say whether a cell is missing, or is what people write in place of a number."""
    return is_missing(cell) or cell.strip().casefold() in _PLACEHOLDERS


def is_number(cell: str) -> bool:
    return number(cell) is not None


def is_adorned(cell: str) -> bool:
    """Say whether a cell is a number with a unit, a currency or an accountant's minus."""
    return bool(_ADORNED.fullmatch(cell.strip())) and not is_number(cell)


def is_date(cell: str) -> bool:
    return bool(_DATE.match(cell.strip()))


def is_dated(cell: str) -> bool:
    """Say whether a cell is a date in any layout, even one that `days` cannot read."""
    return (is_date(cell) or bool(_WORDED.search(cell))) and not _TOTAL.search(cell)


def total_word(cell: str) -> float:
    """Return 2 for a word such as "Total" alone, 1 for it among others, and otherwise 0."""
    if (found := _TOTAL.search(cell)) and found["sure"] == cell.strip(" :"):  # never a category
        raise BadCell(f"{quoted(cell)} marks a total of other rows")
    return 0 if not found else 2 if found[0] == cell.strip(" :") else 1


def require(cell: str) -> str:
    """Return the cell without the spaces around it, unless it is missing."""
    if is_missing(cell):
        raise BadCell(f"the value is missing{f' ({quoted(cell)})' if cell.strip() else ''}")
    return cell.strip()


def number(cell: str, decimal: str = "") -> float | None:
    """Return the number in a cell, or `None`. Only one such as 1,234 needs the `decimal` mark.

    >>> [number(cell) for cell in ("0,5", "1.234,5", "1,234", "1_000")], number("1,234", ".")
    ([0.5, 1234.5, 1.234, None], 1234.0)
    """
    text = cell.strip().translate(_TYPESET)
    if decimal and decimal not in text and AMBIGUOUS.fullmatch(text):
        return float(text[:-4] + text[-3:])
    if PLAIN.fullmatch(text) or _COMMA.fullmatch(text):
        return float(text.replace(",", "."))
    if grouped := _GROUPED.fullmatch(text):
        return float(text.replace(grouped[1], "").replace(",", "."))
    return None


def decimal_mark(cells: Iterable[str]) -> str:
    """Return the decimal mark, if some of the cells prove it and none proves the other."""
    marks = set()
    for cell in cells:
        last = max(cell.rfind(","), cell.rfind("."))
        if last >= 0 and not AMBIGUOUS.fullmatch(cell) and is_number(cell):
            other = "," if cell[last] == "." else "."
            marks.add(other if cell.count(cell[last]) > 1 else cell[last])
    return marks.pop() if len(marks) == 1 else ""


def truth(cell: str) -> float:
    if (word := require(cell).casefold()) not in ("true", "false"):
        raise BadCell(f"{quoted(cell)} is neither true nor false")
    return float(word == "true")


def days(cell: str, layout: str = "") -> float:
    """Return a date, in a `strptime` layout or else year first, as days since the start of 1970.

    >>> days("1970/1/3 6:00"), days("2.1.1970", "%d.%m.%Y")
    (2.25, 1.0)
    """
    text = require(cell)
    if not layout and (parts := _YEAR_FIRST.fullmatch(text)):
        text = "{}-{:0>2}-{:0>2}T{:0>2}{}".format(*parts.groups(""))
    try:
        moment = datetime.strptime(text, layout) if layout else datetime.fromisoformat(text)
    except (ValueError, re.error):
        way = "the header declares" if layout else "year-month-day, on a 24-hour clock"
        raise BadCell(f"{quoted(cell)} is not a date written as {way}") from None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp() / 86_400
