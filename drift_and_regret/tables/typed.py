"""What a reader types in a control or after a flag, as arguments for `read_stream`."""

import math
import re
from collections.abc import Sequence

from drift_and_regret.tables.files.cells import AMBIGUOUS, number
from drift_and_regret.tables.files.table import folded, quoted


def typed_level(text: str, decimal: str) -> float:
    """Read a level as a cell of the label's column would be read.

    Args:
        text: A number in any notation that a file may use.
        decimal: The column's decimal mark, or "" if nothing shows it.

    >>> typed_level("2.000", ","), typed_level("2.000", "."), typed_level("12,5", "")
    (2000.0, 2.0, 12.5)
    """
    level = number(text, decimal)
    if level is None or not math.isfinite(level):
        raise ValueError(f"The level must be a number such as 150 or 0.5, not {quoted(text)}.")
    if not decimal and AMBIGUOUS.fullmatch(text):
        raise ValueError(
            f"The level {quoted(text)} may be {level * 1000:.15g} or {level:.15g}; write one of "
            'those, or name the decimal mark (decimal="," or decimal=".").'
        )
    return level


def typed_features(text: str, columns: Sequence[str]) -> str | list[str]:
    """Split a list of features at its commas, except those within a name or double quotes.

    Args:
        text: Names with commas between them, or "all".
        columns: The names of the file's columns.

    >>> typed_features("wind, temp, max", ["temp, max", "wind"])
    ['wind', 'temp, max']
    """
    known = {_spelling(name): name for name in columns}
    if text.lower() == "all" or folded(text) in map(folded, columns):
        return text
    pieces = [piece.strip() for piece in re.findall(r'\s*"[^"]*"\s*(?=,|$)|[^,]+', text)]
    pieces = [piece for piece in pieces if piece]
    if all(_spelling(piece) in known for piece in pieces):
        return pieces
    names = []
    while pieces:
        runs = (n for n in range(len(pieces), 1, -1) if _spelling(",".join(pieces[:n])) in known)
        length = next(runs, 1)
        name = ",".join(pieces[:length])
        names.append(known[_spelling(name)] if length > 1 else re.sub(r'^"(.*)"$', r"\1", name))
        del pieces[:length]
    return names


def _spelling(name: str) -> str:
    return re.sub(r" ?, ?", ",", folded(name))
