"""What stands above the data of a delimited file: a title, a header, both or neither."""

import re
from collections import Counter
from itertools import pairwise, takewhile

from drift_and_regret.tables.files.cells import is_date, is_missing, is_number, is_void
from drift_and_regret.tables.files.table import Row, counted, listed, quoted

_INDEX = re.compile(r"|Unnamed: 0(\.\d+)?")  # what pandas calls an index, however often saved


def trimmed(cells: list[str]) -> list[str]:
    """Remove the empty cells that trailing separators leave."""
    return cells[: max((i for i, cell in enumerate(cells, 1) if cell.strip()), default=0)]


def find_heading(
    sample: list[Row], lines: list[str], header: bool | None
) -> tuple[list[str], int, int, list[str]]:
    """Return the names, the first line of data, how many columns are row names, and notices."""
    body = _Body([cells for _, cells in sample])
    top = 0
    notices = []
    for _, cells in sample[:20]:  # numpy's savetxt writes "# a b y"
        if cells[0] == "#" and len(trimmed(cells)) == body.width + 1:
            del cells[0]
    while top + 1 < len(sample) and _is_title(sample[top], sample[top + 1], lines, body):
        line, cells = sample[top]
        if header is not None and len(trimmed(cells)) == body.width and lines[line - 1][0] != "#":
            break
        top += 1
    if top:
        title = quoted(lines[sample[0][0] - 1])
        notices.append(f"Skipped {counted(top, 'line')} of title above the table: {title}.")

    line, first = sample[top]
    below = [cells for _, cells in sample[top + 1 :]]
    if not (_Body(below or [[]]).is_header(first) if header is None else header):
        names = [f"column {i + 1}" for i in range(body.width)]
        guess = f"Saw no header above 'column 1' to {names[-1]!r}; say if it has one (header=True)."
        return names, line, 0, [*notices, guess] if header is None else notices
    if not below:
        return trimmed(first), len(lines) + 1, 0, notices
    body = _Body(below)
    if header is None and (any(map(is_number, first)) or not body.heads_numbers(first)):
        notices.append(f"Line {line} was taken as the header; say if it is data (header=False).")

    names = [" ".join(name.split()) for name in trimmed(first)]
    names[0] = names[0].removeprefix("# ")  # as numpy's savetxt writes it
    if len(first) >= body.length:  # any extra columns are there, with empty names
        names += [""] * (body.width - len(names))
    elif len(names) == body.width - 1 and len(set(body.columns[0])) == len(body.columns[0]):
        names.insert(0, "")
    elif len(first) == len(names) == body.length - 1 and body.starts_with_ids():
        # Either there are row names and a last column of gaps, or only trailing separators.
        if any(body.columns[-1]):
            names.insert(0, "")
        else:
            notices.append(
                "Ignored the separator that ends each row but not the header; if the first "
                "column is row names instead, start the header with a separator."
            )
    row_names = len(list(takewhile(_INDEX.fullmatch, names)))
    names[0] = names[0] or "row names"
    if unnamed := [f"column {i + 1}" for i, name in enumerate(names) if not name]:
        notices.append(f"The header has no name for {listed(unnamed)}.")
    names = [name or f"column {i + 1}" for i, name in enumerate(names)]
    return names, sample[top + 1][0], row_names, notices


class _Body:
    """The typical row: its `length`, and its `width` without trailing separators."""

    def __init__(self, rows: list[list[str]]) -> None:
        with_values = [cells for cells in rows if any(map(_is_value, cells))]
        with_values = rows if len(with_values) < len(rows) / 10 else with_values
        self.length = max((n, size) for size, n in Counter(map(len, with_values)).items())[1]
        regular = [cells for cells in with_values if len(cells) == self.length]
        widths = sorted(len(trimmed(cells)) for cells in regular)
        self.width = widths[len(widths) * 3 // 4]  # not the most, which may be one stray cell
        self.columns = [[cell.strip() for cell in each] for each in zip(*regular, strict=True)]
        ends = [column[-20:] for column in self.columns]
        self.numeric = [sum(map(_is_value, end)) > sum(map(_is_word, end)) for end in ends]

    def starts_with_ids(self) -> bool:
        """Say whether the first column has no repeats, and holds words or a rising count."""
        cells = self.columns[0]
        if all(cell.isdecimal() and len(cell) < 19 for cell in cells):
            return all(int(a) < int(b) for a, b in pairwise(cells))
        return len(set(cells)) == len(cells) and not any(map(is_number, cells))

    def heads_numbers(self, cells: list[str]) -> bool:
        """Say whether a row has a word where the others have numbers."""
        if len(cells) == self.length - 1 and not any(map(_is_value, cells)):
            cells = [cells[0], *cells]  # the names may be one short
        return any(_is_word(c) and numeric for c, numeric in zip(cells, self.numeric, strict=False))

    def is_header(self, row: list[str]) -> bool:
        cells = [cell.strip() for cell in trimmed(row)]
        pairs = list(zip(cells, self.columns, strict=False))
        values = [cell for cell in cells if _is_value(cell)]
        if not values:
            words = [(cell, column) for cell, column in pairs if _is_word(cell)]
            strange = any(map(_is_word, cells)) and not any(c in column for c, column in words)
            under = zip(cells, self.numeric, strict=False)
            gaps = any(cell and is_missing(cell) and numeric for cell, numeric in under)
            return self.heads_numbers(row) or (strange and not gaps)
        # Names can be numbers too: years, or 0, 1, 2, ... as pandas writes by default.
        if not all(value.isascii() and value.isdigit() and len(value) < 9 for value in values):
            return False
        counting = len(values) > 1 and all(int(b) == int(a) + 1 for a, b in pairwise(values))
        unlike = [cell not in column for cell, column in pairs if cell]
        if counting and values[0] == "0" and len(values) == len(unlike):
            return len(values) > 2 and unlike[-1]
        if self.heads_numbers(row):
            return counting or all(unlike) or len(values) < len(cells) / 2
        return counting and _is_word(cells[-1]) and unlike[-1] and len(set(pairs[-1][1])) == 2


def _is_title(row: Row, after: Row, lines: list[str], body: _Body) -> bool:
    line, cells = row[0], trimmed(row[1])
    next_line, following = after
    if not any(map(_is_word, cells)):
        return False
    if len(cells) == 1:
        return body.width > 1
    remark = lines[line - 1].startswith("#")
    prose = remark or (", " in lines[line - 1] and ", " not in lines[next_line - 1])
    if not body.heads_numbers(following) and len(trimmed(following)) > 1:  # so data come next
        return (prose and len(cells) < body.width - 1) or (remark and len(cells) > body.width)
    if len(cells) < body.width and any(map(_is_value, cells)):  # a setting, such as "Station,12"
        return True
    # A row with a name for each column is the header, unless a better one follows.
    if len(cells) in (body.width, body.width - 1) and body.is_header(cells):
        better = len(trimmed(following)) >= len(cells) and not any(map(_is_value, following))
        gaps = not all(cell.strip() for cell in cells[1:])
        apart = next_line > line + 1
        return prose or (better and (apart or gaps or len(cells) < len(trimmed(following))))
    return len(cells) != body.width or body.heads_numbers(cells)


def _is_value(cell: str) -> bool:
    return is_number(cell) or is_date(cell)


def _is_word(cell: str) -> bool:
    return not is_void(cell) and not _is_value(cell)
