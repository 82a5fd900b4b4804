"""Writing marks as CSV that a spreadsheet opens safely."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Literal

from drift_and_regret.places import drafted

_LONGEST = 1000  # characters in one value


def write(path: Path, rows: Iterable[Iterable[object]], mode: Literal["w", "a"] = "w") -> None:
    """The byte-order mark is for Excel."""
    with path.open(mode, encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        csv.writer(file, quoting=csv.QUOTE_ALL).writerows(map(_as_text, row) for row in rows)


def replace(path: Path, rows: Iterable[Iterable[object]]) -> None:
    """Replace a table only once the new one is whole."""
    with drafted(path) as draft:
        write(draft, rows)


def one_line(message: str) -> str:
    return " ".join(message.replace("\0", " ").split())[:_LONGEST]


def _as_text(value: object) -> str:
    """Keep a spreadsheet from taking a student's words for a formula."""
    words = str(value)
    return "'" + words if re.match(r"[\s=+\-@＝＋－＠]", words) else words
