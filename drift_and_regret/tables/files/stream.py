"""`read_stream`, and the stream that it returns (chapter 10)."""

import warnings
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import numpy as np

from drift_and_regret.tables.files.arff import is_arff, read_arff
from drift_and_regret.tables.files.cells import total_word
from drift_and_regret.tables.files.columns import Clock, Column, NumberColumn
from drift_and_regret.tables.files.delimited import read_delimited
from drift_and_regret.tables.files.features import Survey, choose_features
from drift_and_regret.tables.files.labels import ClassLabels, reject_missing
from drift_and_regret.tables.files.reading import Reading
from drift_and_regret.tables.files.source import MAX_ROWS, Readable, Source, TooLarge
from drift_and_regret.tables.files.table import CellGrid, counted, quoted
from lib import checks
from lib.streams.recorded import RecordedStream

MAX_VALUES = 100_000_000  # in X, which then takes 800 MB


class FileNotice(UserWarning):
    """Something in a file was left out, converted or guessed."""


@dataclass(eq=False, repr=False, kw_only=True)
class FileStream(RecordedStream):
    """The stream that `read_stream` returns.

    Attributes:
        name: The file's name.
        features: The name of each column of `X`.
        label: The name of the column that `y` came from.
        notices: A sentence for each thing that was left out, converted or guessed.
        dropped: How many bad rows were dropped.
        decimal: The label column's decimal mark, or "" if nothing shows it.
    """

    X: Any = field(kw_only=False)
    y: Any = field(kw_only=False)
    name: str
    features: tuple[str, ...]
    label: str
    notices: tuple[str, ...] = ()
    dropped: int = 0
    decimal = ""

    def __post_init__(self) -> None:
        super().__init__(self.X, self.y)


def read_stream(
    path: Readable,
    label: str | None = None,
    features: str | Iterable[str] | None = None,
    *,
    positive: str | float | None = None,
    above: float | None = None,
    drop_bad_rows: bool = False,
    encoding: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    rows: int | None = None,
    max_rows: int = MAX_ROWS,
    quiet: bool = False,
) -> FileStream:
    r"""Read a CSV, TSV or ARFF file, plain, gzipped or zipped, as a stream of its rows in order.

    Of two labels, the one that sorts last is 1: the larger number, or the later word in
    the alphabet (true, yes, up). A guess gets a notice, and an argument overrules it.

    Args:
        path: The file's path, or the value of a `File` control.
        label: The name of the label column; by default the last column.
        features: Column names, as a list or with commas between them. By default, every
            other column except row names, dates and text; "all" takes the text too.
        positive: The value of the label that counts as 1, against all the rest.
        above: The level above which a numeric label counts as 1.
        drop_bad_rows: Drop and count the rows that are ragged, are totals, or have a missing
            or unreadable value or a third label, instead of stopping at the first.
        encoding: Such as "cp1251"; by default Unicode, or else Western European.
        separator: The character between cells, or "tab" or "space".
        decimal: The decimal mark, "." or ",". The other may then only group thousands.
        header: Whether the table's first row names its columns.
        rows: Read only the first so many rows, however large the file.
        max_rows: Refuse a file with more rows than this.
        quiet: Keep the notices in `.notices` only, without a `FileNotice` warning for each.

    Raises:
        ValueError: One sentence on what is wrong with the file, and where.

    >>> from drift_and_regret.figures import Upload
    >>> file = Upload("rain.csv", b"day;wind;rain\nMon;4,5;no\nTue;7,0;yes\n")
    >>> stream = read_stream(file, quiet=True)
    >>> stream.X.tolist(), stream.y.tolist()
    ([[4.5], [7.0]], [0, 1])
    >>> print(*stream.notices, sep="\n")
    Left out 'day' (text).
    Read 'wind' with '4,5' meaning 4.5.
    In the label 'rain', read 'no' as 0 and 'yes' as 1.
    """
    max_rows = checks.integer("max_rows", max_rows, 1)
    rows = None if rows is None else checks.integer("rows", rows, 1)
    drop = checks.flag("drop_bad_rows", drop_bad_rows)
    above = None if above is None else checks.number("above", above, ends="()")
    if above is not None and positive is not None:
        raise ValueError("Give a value or a level, not both (positive=VALUE or above=LEVEL).")
    if decimal not in (None, ".", ","):
        raise ValueError(f'{checks.show(decimal)} is no decimal mark (decimal="." or decimal=",").')
    source = Source(path, encoding, limit := max(max_rows, MAX_ROWS), rows)
    table = _table(source, separator, header)
    table.decimal = decimal or ""
    if not rows and source.line_count - next(table.rows())[0] >= limit:
        raise TooLarge(source.name, f"{limit:,} rows")
    try:
        position = len(table.names) - 1 if label is None else table.find(label, "label=NAME")
        label = table.names[position]
        survey = Survey(table)
        if set(survey.kinds) <= {"empty", "row names"}:  # so let the first row explain why
            Reading([survey.column(position)], drop).read(table.rows())
        chosen, notices = choose_features(table, survey.kinds, position, features)
        _check_size(source, min(source.line_count, rows or max_rows), len(chosen))
        if above is not None and survey.kinds[position] in ("text", "dates", "truth"):
            raise ValueError(
                f"The label {quoted(label)} does not hold numbers, so it cannot have a level; "
                "name a value or another column instead (positive=VALUE or label=NAME)."
            )
        columns = [survey.column(i) for i in chosen]
        classes = ClassLabels(table, position, mark := survey.marks[position], positive)
        labels = classes if above is None else NumberColumn(table, position, mark)
        watched = [i for i, k in enumerate(survey.kinds) if k != "number" or i in {0} - {*chosen}]
        words = [Column(table, i, read=total_word) for i in watched if i not in table.allowed]
        words += [Clock(table, i) for i in survey.dated[:1] if i != position]
        reading = Reading([*columns, labels, *words], drop)
        reading.read(islice(table.rows(), min(rows or max_rows + 1, max_rows + 1)))
        if reading.count > max_rows:
            raise TooLarge(source.name, f"{max_rows:,} rows")
        for column in words:
            reading.reject_totals(column)
        scope = f" in the first {counted(rows, 'row')}" if rows and reading.count == rows else ""
        notices += reading.conversions()
        if above is None:
            y = classes.decide(reading, scope, notices)
        else:
            reject_missing(reading, labels, labels.values())
            y = (labels.values() > above).astype(float)
        notices = [*source.notices, *table.notices, *notices, *reading.doubts(survey.decimal)]
    except ValueError as error:
        for guess in (*source.notices, *table.notices):  # one of which may be the real cause
            error.add_note(guess)
        raise

    y = y[reading.keep]
    encoded = [feature for column in columns for feature in column.encoded(reading.keep).items()]
    _check_size(source, len(y), len(encoded))
    names = tuple(each for each, _ in encoded)
    X = np.stack([values for _, values in encoded], axis=1, dtype=np.float64)
    if dropped := reading.count - len(y):
        notices.append(f"Dropped {reading.dropped()}.")
        scope += " that was not dropped"
    if y.min() == y.max():
        notices.append(f"Every row{scope} has the label {y[0]:.0f}, so there is nothing to learn.")
    for notice in () if checks.flag("quiet", quiet) else notices:
        warnings.warn(f"{source.name}: {notice}", FileNotice, stacklevel=2)
    del reading, columns, labels, classes, words, encoded  # before the stream copies X
    stream = FileStream(X, y, name=source.name, features=names, label=label, dropped=dropped)
    stream.notices = tuple(notices)
    stream.decimal = mark
    return stream


def column_names(
    path: Readable,
    *,
    encoding: str | None = None,
    separator: str | None = None,
    header: bool | None = None,
) -> list[str]:
    r"""List the names by which `read_stream` knows a file's columns.

    Args:
        path: The file's path, or the value of a `File` control.
        encoding: As for `read_stream`.
        separator: As for `read_stream`.
        header: As for `read_stream`.

    >>> from drift_and_regret.figures import Upload
    >>> column_names(Upload("no header.csv", b"0.5,1\n0.2,0\n"))
    ['column 1', 'column 2']
    """
    return _table(Source(path, encoding, MAX_ROWS, 1), separator, header).names


def _table(source: Source, separator: str | None, header: bool | None) -> CellGrid:
    header = None if header is None else checks.flag("header", header)
    table = read_arff(source) if is_arff(source) else read_delimited(source, separator, header)
    if len(table.names) < 2:
        raise ValueError(f"{source.name} has only one column; split it (separator=CHARACTER).")
    if next(table.rows(), None) is None:
        raise ValueError(f"{source.name} has a header but no rows (header=False).")
    return table


def _check_size(source: Source, rows: int, features: int) -> None:
    if rows * features > MAX_VALUES:
        raise TooLarge(source.name, f"{MAX_VALUES:,} values in its features")
