"""From bytes to lines of text: compression, encodings and the limits on size."""

import gzip
import io
import json
import os
import re
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any, TypeAlias

from drift_and_regret.figures.uploads import Upload
from lib import checks

Readable: TypeAlias = str | os.PathLike[str] | Upload

MAX_ROWS = 5_000_000
MAX_BYTES = 1_000_000_000  # after decompression
MAX_LINE = 1_000_000  # characters

_BLOCK = 1 << 22  # bytes; more than the longest line takes in any encoding
_PREAMBLE = 100_000  # the lines allowed for a header, before anyone knows where it ends
_UNREAD = "that format is not read, so save it as CSV."
_TOO_WIDE = f"has more than {MAX_LINE:,} characters."
_OTHER_FORMATS = {
    rb"\xd0\xcf\x11\xe0|PAR1\x15|%PDF-": "a spreadsheet, a Parquet file or a PDF document",
    rb"BZh91AY|\xfd7zXZ": "compressed with bzip2 or xz",
    rb'\s*(\[\s*)?\{\s*"|\s*\[\s*\[': "JSON",
    rb"(?i)\s*<(\?xml|!doctype|html)": "XML or HTML",
    rb"(#.*\n)*[-+\d.,]+([ \t]+(qid|\d+):[-+.\deE]+)+[ \t]*[#\r\n]": "a LIBSVM file",
}


class TooLarge(ValueError):
    def __init__(self, name: str, amount: str) -> None:
        super().__init__(f"{name} has more than {amount}, the limit; read its start (rows=N).")


class Source:
    """A text file, or enough of it for some `rows`, whose size is within the limits."""

    def __init__(self, file: Readable, encoding: str | None, most: int, rows: int | None) -> None:
        if isinstance(file, str | os.PathLike):
            self._contents: Path | bytes = Path(os.path.expanduser(file))
            self.name = self._contents.name or str(file)
        elif isinstance(file, Upload):
            self._contents, self.name = file.data, file.name
        else:
            raise TypeError(f"path must be a file's path or an upload, not {checks.show(file)}")
        self._encoding = encoding
        self.notices: list[str] = []
        self._measure(most, 2 * (rows or most) + 1000)
        self._start = self._text(_BLOCK)

    def lines(self) -> Iterator[str]:
        """Yield each line. Only a caller who goes past the first block has the rest decoded."""
        done = 0
        for rest in range(1 + (self._size > _BLOCK)):
            text = self._text(self._size) if rest else self._start
            for found in islice(re.finditer(r".*\n|.+", text), done, None):
                done += 1
                if len(line := found[0]) > MAX_LINE + 1:
                    raise ValueError(f"Line {done} of {self.name} {_TOO_WIDE}")
                yield line

    @contextmanager
    def _open(self) -> Iterator[Any]:
        try:
            if isinstance(self._contents, Path) and not self._contents.is_file():
                with self._contents.open("rb") as pipe:  # which can be read only once
                    self._contents = pipe.read(MAX_BYTES + 1)
            saved = self._contents
            with saved.open("rb") if isinstance(saved, Path) else io.BytesIO(saved) as file:
                start = file.read(4)
                file.seek(0)
                if start == b"PK\x03\x04":
                    archive = zipfile.ZipFile(file)
                    names = [n for n in archive.namelist() if not re.search(r"(^|/)\.|/$", n)]
                    if len(names) != 1:
                        raise zipfile.BadZipFile
                    yield archive.open(names[0])
                else:
                    yield gzip.GzipFile(fileobj=file) if start[:2] == b"\x1f\x8b" else file
        except (zipfile.BadZipFile, RuntimeError):
            what = "a spreadsheet, or a zip file without one readable table"
            raise ValueError(f"{self.name} is {what}; {_UNREAD}") from None
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise ValueError(f"{self.name} is a damaged or incomplete compressed file.") from None
        except OSError as error:
            reason = (error.strerror or str(error)).lower()
            raise ValueError(f"{error.filename or self.name} cannot be read: {reason}.") from None

    def _measure(self, most: int, enough: int) -> None:
        """Count bytes and lines a block at a time, and stop at the first limit that is passed."""
        self._size = self.line_count = feeds = returns = 0
        with self._open() as file:
            while self.line_count <= enough and (block := file.read(_BLOCK)):
                for mark, what in () if self._size else _OTHER_FORMATS.items():
                    if re.match(mark, block):
                        raise ValueError(f"{self.name} is {what}; {_UNREAD}")
                if len(block) == _BLOCK and b"\n" not in block and b"\r" not in block:
                    raise ValueError(f"Line {self.line_count or 1} of {self.name} {_TOO_WIDE}")
                self._size += len(block)
                feeds, returns = feeds + block.count(b"\n"), returns + block.count(b"\r")
                self.line_count = max(feeds, returns) + (block.rstrip(b"\0")[-1:] not in b"\r\n")
                if self._size > MAX_BYTES:
                    raise TooLarge(self.name, f"{MAX_BYTES // 10**6:,} MB of text")
                if self.line_count > most + _PREAMBLE:
                    raise TooLarge(self.name, f"{most:,} rows")

    def _text(self, size: int) -> str:
        """Decode the whole lines in the first `size` bytes, and end each with a line feed."""
        with self._open() as file:
            data, more = file.read(size), file.read(1)
        if more:  # cut between two characters
            data = data[: next(n for n in range(size, -1, -4) if data[n - 1 : n].isascii())]
        if not data.strip(b"\xef\xbb\xbf\xfe\xff"):
            raise ValueError(f"{self.name} is empty.")
        text = self._decoded(data).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
        if "\0" in text:
            raise ValueError(f"{self.name} is not text, or not valid UTF-16 (encoding=NAME).")
        return text[: text.rfind("\n") + 1] if more else text

    def _decoded(self, data: bytes) -> str:
        if self._encoding is not None:
            try:
                return data.decode(self._encoding)
            except (LookupError, UnicodeError) as error:
                fault = f"{self.name} cannot be read as {self._encoding!r}: {error}"
                raise ValueError(f"{fault}; try another, such as cp1251 (encoding=NAME).") from None
        from bs4 import UnicodeDammit  # here, because a page has to fetch it

        found = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), "cp1252", "latin1"])
        if not str(found.original_encoding).startswith("utf"):
            self.notices[:] = [
                "The file is not UTF-8, so it was read as Western European text; if its words "
                'look wrong, name its encoding, such as this one for Cyrillic (encoding="cp1251").'
            ]
        return str(found.unicode_markup)
