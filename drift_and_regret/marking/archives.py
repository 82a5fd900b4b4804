"""Unpacking a zip from a course platform or a student, within limits."""

import lzma
import zipfile
import zlib
from pathlib import Path, PurePosixPath

from drift_and_regret.places import BookError

_MOST_FILES = 50_000
_MOST_FOLDERS = 20  # one inside another
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError)


def is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def unpack(archive: Path, folder: Path, room: int) -> int:
    """Unpack up to `room` bytes, and return how many there were. Nothing lands outside `folder`."""
    try:
        with _opened(archive) as files:
            members = files.infolist()
            size = sum(member.file_size for member in members)
            if size > room or len(members) > _MOST_FILES:
                limits = f"{room / 1e6:,.0f} MB or {_MOST_FILES:,} files"
                raise BookError(f"{archive.name} holds more than the limit of {limits}.")
            for member in members:
                member.filename = member.filename.replace("\\", "/")  # as Windows once wrote them
                if len(PurePosixPath(member.filename).parts) > _MOST_FOLDERS:
                    raise BookError(f"{archive.name} has folders over {_MOST_FOLDERS} deep.")
            folder.mkdir(parents=True, exist_ok=True)
            files.extractall(folder, members)
    except (*_DAMAGE, OSError) as error:
        reason = getattr(error, "strerror", None) or str(error).partition("<")[0].strip()
        reason = "it needs a password" if "encrypted" in str(error) else reason
        raise BookError(f"{archive.name} could not be unpacked: {reason}.") from None
    return size


def _opened(archive: Path) -> zipfile.ZipFile:
    try:  # macOS writes names in UTF-8 without saying so
        return zipfile.ZipFile(archive, metadata_encoding="utf-8")
    except UnicodeDecodeError:
        return zipfile.ZipFile(archive)
