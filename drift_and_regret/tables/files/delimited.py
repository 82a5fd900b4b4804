"""CSV and its relatives: finding the separator, and splitting lines into cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice

from drift_and_regret.tables.files.cells import is_number
from drift_and_regret.tables.files.heading import find_heading, trimmed
from drift_and_regret.tables.files.source import Source
from drift_and_regret.tables.files.table import CellGrid, Row

_SAMPLE, _SAMPLE_CHARACTERS = 200, 200_000  # the rows from which the layout is worked out


def read_delimited(source: Source, separator: str | None, header: bool | None) -> CellGrid:
    separator = {"tab": "\t", r"\t": "\t", "space": " "}.get(str(separator), separator)
    if separator is not None and not re.fullmatch(r'[^"\r\n]', str(separator)):
        raise ValueError(f"{separator!r} is not tab, space or one character (separator=CHARACTER).")
    head = _head(source)
    # Excel reads and writes a first line that names the separator.
    stated = re.fullmatch(r'"?sep=(.)"?\s*', head[0], re.I) if head else None
    mark, *rivals = [separator] if separator else [stated[1]] if stated else _separators(head)
    # A title is prose, so its quotation marks need not obey the rules.
    sample = list(_split(head, mark, 1 if stated else 0, None))
    if not sample:
        raise ValueError(f"{source.name} is empty.")
    names, start, row_names, notices = find_heading(sample, head, header)
    for rival in rivals:
        notices.append(f'Split the rows at {mark!r}, but another mark fits (separator="{rival}").')

    def rows() -> Iterator[Row]:
        for line, cells in _split(source.lines(), mark, start - 1, notices):
            if len(cells) > len(names) and len(trimmed(cells)) <= len(names):
                del cells[len(names) :]
            yield line, cells

    return CellGrid(names, rows, mark, notices, dict.fromkeys(range(row_names), "row names"))


def _head(source: Source) -> list[str]:
    lines = []
    filled = size = 0
    for line in source.lines():
        lines.append(line)
        filled += bool(line.strip(",; \t\n"))
        size += len(line)
        if filled >= _SAMPLE or (size > _SAMPLE_CHARACTERS and filled >= 20):
            break
    return lines


def _split(lines: Iterable[str], mark: str, skip: int, notices: list[str] | None) -> Iterator[Row]:
    """Skip some lines, and yield the rows that are not blank. With `notices`, quotes are strict."""
    # Unless it is strict, the parser lets a stray quotation mark swallow the rows after it.
    line = skip + 1
    rest = islice(lines, skip, None)
    reader = csv.reader(rest, delimiter=mark, skipinitialspace=True, strict=notices is not None)
    try:
        for cells in reader:
            end = skip + reader.line_num
            # Two stray quotation marks can make one well-formed row out of several.
            joined = end > line and any(c.count(mark) >= len(cells) - 1 for c in cells if "\n" in c)
            if joined and notices is not None and "as one row" not in "".join(notices):
                notices.append(
                    f"Read lines {line} to {end} as one row, because a quoted cell spans them; "
                    "if they are separate rows, look for stray quotes there and further on."
                )
            if cells and (cells[0].strip(" \t\x1a") or "".join(cells[1:]).strip()):
                yield line, cells
            line = end + 1
    except csv.Error:
        fault = f"Line {line} has a quote that is not closed at the end of its cell"
        raise ValueError(f"{fault}, or a cell over {csv.field_size_limit():,} long.") from None


def _separators(head: list[str]) -> list[str]:
    """Return the separator that gives the most regular rows and numbers, then any close rival."""
    scores = {separator: _score(head, separator) for separator in "\t;|,"}
    best = max(scores, key=scores.__getitem__)
    # Spaces are everywhere, so they separate cells only where nothing else does.
    if scores[best] < 0.5 and _score(head, " ") > scores[best] + 0.5:
        return [" "]
    rivals = [mark for mark in scores if mark != best and scores[mark] >= 0.8 * scores[best]]
    return [best, *rivals] if scores[best] else [","]


def _score(head: list[str], separator: str) -> float:
    rows: list[list[str]] = []
    with suppress(ValueError):
        rows.extend(cells for _, cells in _split(head, separator, 0, None))
    widths = Counter(len(cells) for cells in rows if len(cells) > 1)
    if not widths:
        return 0
    width, count = widths.most_common(1)[0]
    regular = [cells for cells in rows if len(cells) == width][-20:]
    filled = [cell for cells in regular for cell in cells if cell.strip()]
    return count / len(rows) * (1 + sum(map(is_number, filled)) / len(filled))
