"""Weka's ARFF format: declared columns, then dense or sparse rows."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile

from drift_and_regret.tables.files.source import Source
from drift_and_regret.tables.files.table import CellGrid, Row, quoted

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]+)\s*(.+)", re.I)
# Either quotation mark may be used, and a comment may end any line: too much for `csv`.
_PIECE = re.compile(rf"(?<![^\s,{{])(?:{_QUOTED})|[\w.]+|.", re.S)
_WORD = re.compile(rf"(?:{_QUOTED})(?!\S)|\S+")
_SPECIAL = re.compile(r"""['"%{]""")
_WEIGHT = re.compile(r"[,\s}]\s*\{\s*[\d.eE+-]+\s*\}\s*$")
_TYPES = ("numeric", "real", "integer", "string", "date")
# The fields of Java's date formats, as `strptime` has them. Most are the same at any length.
_FIELDS = {"yy": "%y", "MMM": "%b", "MMMM": "%B", "EEEE": "%A"}
_FIELDS |= {java: f"%{to}" for java, to in zip("yMdDEHhmsSaXZ", "YmdjaHIMSfpzz", strict=True)}


def is_arff(source: Source) -> bool:
    """Go by the contents, since a file's name is often wrong."""
    first = next((line for line in source.lines() if line.strip()[:1] not in ("", "%")), "")
    return bool(re.match(r"\s*@(relation|attribute)\s", first, re.I))


def read_arff(source: Source) -> CellGrid:
    def rows() -> Iterator[Row]:
        for line, text in enumerate(islice(source.lines(), start, None), start + 1):
            if "{" in text and _WEIGHT.search(",".join(_split(text))):
                raise ValueError(f"Line {line} has a row weight, and weights are not supported.")
            cells = _cells(text, zeros)
            if len(cells) > len(zeros) and not "".join(cells[len(zeros) :]).strip():
                del cells[len(zeros) :]
            if "".join(cells).strip():
                yield line, cells

    table = CellGrid([], rows)
    zeros: list[str] = []  # what a sparse row means by leaving each column out
    for start, line in enumerate(source.lines(), 1):
        text = ",".join(_split(line)).strip()
        if text.lower() == "@data" and zeros:
            return table
        if text and not text.lower().startswith("@relation"):
            zeros.append(_declare(table, text, start))
    raise ValueError(f"{source.name} begins as an ARFF file, but has no @data line.")


def _declare(table: CellGrid, text: str, line: int) -> str:
    """Add an attribute to the table, and return its value in a sparse row that omits it."""
    parts = _ATTRIBUTE.fullmatch(text)
    if not parts:
        raise ValueError(f"Line {line} should be '@attribute NAME TYPE', not {quoted(text)}.")
    column = len(table.names)
    kind = parts[2]
    table.names.append(_unquoted(parts[1]).strip())
    if kind.startswith("{") and kind.endswith("}"):
        values = [_unquoted(value).strip() for value in _split(kind[1:-1])]
        table.allowed[column] = frozenset(values)
        return values[0]
    if (word := kind.split()[0].lower()) not in _TYPES:
        raise ValueError(f"Line {line} declares the type {quoted(kind)}, which is not supported.")
    table.kinds[column] = {"string": "text", "date": "dates"}.get(word, "number")
    layout = _unquoted(kind[4:]) if word == "date" else ""
    if not re.fullmatch(r"|yyyy.MM.dd(.{1,3}HH:mm(:ss)?)?", layout):  # those need no telling
        fields = re.finditer(r"'([^']*)'|(.)\2*", layout)
        steps = (f[1] or _FIELDS.get(f[0]) or _FIELDS.get(f[2], f[0]) for f in fields)
        table.layouts[column] = "".join(steps)
    return "0" if table.kinds[column] == "number" else "?"


def _cells(text: str, zeros: list[str]) -> list[str]:
    if not _SPECIAL.search(text) and text.count(",") + 1 == len(zeros):
        return text.strip().split(",")
    pieces = _split(text.strip())
    whole = ",".join(pieces).strip()
    if not (whole.startswith("{") and whole.endswith("}")):
        if len(pieces) < len(zeros):  # tabs and spaces separate cells too
            pieces = [word for piece in pieces for word in _WORD.findall(piece) or [""]]
        return list(map(_unquoted, pieces))
    cells = zeros.copy()
    seen = set()
    for entry in filter(str.strip, _split(whole[1:-1])):
        parts = re.fullmatch(r"([0-9]{1,9})\s+(.+)", entry.strip())
        if not parts or int(parts[1]) >= len(cells) or int(parts[1]) in seen:
            return [whole]  # which is reported as a ragged row
        seen.add(int(parts[1]))
        cells[int(parts[1])] = _unquoted(parts[2])
    return cells


def _split(text: str) -> list[str]:
    """Split at the commas, and stop at a comment, except within quotes."""
    pieces = takewhile("%".__ne__, _PIECE.findall(text))
    return "".join("\0" if piece == "," else piece for piece in pieces).split("\0")


def _unquoted(text: str) -> str:
    text = text.strip()
    return re.sub(r"\\(['\"\\%])", r"\1", text[1:-1]) if re.fullmatch(_QUOTED, text) else text
