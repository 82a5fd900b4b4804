"""How the time and memory of `read_stream` grow, beside a bare pass of the csv module."""

import csv
import gzip
import tempfile
import tracemalloc
from collections import deque
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.report import row, seconds
from drift_and_regret.tables.files import read_stream

FEATURES = 8
read = partial(read_stream, quiet=True)


def table(rows: int) -> str:
    """Return CSV text with a header, eight features of six decimals and a label in words."""
    values = np.random.default_rng(0).random((1000, FEATURES))
    lines = (
        ",".join(f"{v:.6f}" for v in x) + (",UP\n" if x[0] > 0.5 else ",DOWN\n") for x in values
    )
    return ",".join("abcdefghy") + "\n" + "".join(lines) * (rows // 1000)


def bare_pass(path: Path) -> None:
    with path.open(newline="") as file:
        deque(csv.reader(file), maxlen=0)


def refusal(path: Path) -> None:
    with suppress(ValueError):
        read(path)
        raise AssertionError(f"{path.name} should have been refused")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "table.csv"
        times = []
        for rows in (100_000, 1_000_000):
            path.write_text(table(rows))
            times.append(seconds(partial(read, path), repeats=2))
            row(f"Reading {rows:,} rows of {FEATURES} features", f"{times[-1]:.2f} s")
        growth = times[1] / times[0]
        row("Ten times the rows", f"{growth:.1f} times the time", "at most 13", growth <= 13)
        bare = seconds(partial(bare_pass, path), repeats=2)
        row("Against a bare csv.reader pass", f"{times[1] / bare:.1f} times as long")

        text = table(100_000)
        declared = "".join(f"@attribute {name} numeric\n" for name in "abcdefgh")
        arff = f"@relation r\n{declared}@attribute y {{UP,DOWN}}\n@data\n{text.partition('y')[2]}"
        forms = {
            "Decimal commas": text.replace(",", ";").replace(".", ",").encode(),
            "ARFF": arff.encode(),
            "Gzipped UTF-16": gzip.compress(text.encode("utf-16"), 1),
        }
        for form, data in forms.items():
            path.write_bytes(data)
            row(
                f"{form}, against plain CSV", f"{seconds(partial(read, path)) / times[0]:.1f} times"
            )

        path.write_text(text)
        tracemalloc.start()
        size = read(path).X.nbytes
        row("Peak memory", f"{tracemalloc.get_traced_memory()[1] / size:.1f} times that of X")
        tracemalloc.stop()

        # Gzip files can be joined end to end, which makes a large one quickly.
        wide = (",".join(["0.5"] * 250) + "\n").encode()
        for what, piece, copies in (
            ("50 million short rows", b"0.5,1\n" * 100_000, 500),
            ("5 million rows and more, of 77 bytes", table(10_000).encode(), 600),
            ("2 GB of wide rows", wide * 1000, 2000),
        ):
            path.write_bytes(gzip.compress(piece) * copies)
            row(f"Refusing {what}, gzipped", f"{seconds(partial(refusal, path), 1):.2f} s")
