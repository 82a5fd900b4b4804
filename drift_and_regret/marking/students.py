"""Who handed in what. A student is one top-level folder or file, or a platform's run of files."""

import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

import yaml

from drift_and_regret.marking.archives import is_hidden, unpack
from drift_and_regret.places import BookError

_ROOM_FOR_ALL = 2000 * 10**6  # bytes
_ROOM_FOR_ONE = 200 * 10**6
_MOST_ARCHIVES = 2  # one inside another, in what a student sent
_ROSTER = "submission_metadata.yml"  # Gradescope's
_NAMED = r"""(?:import |from |'|\\")(?:\./)?([\w-]+)"""  # a module or a file, in a notebook's JSON
_PLATFORMS = (
    r"(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)",  # Moodle
    r"(?P<sheet>.+?)_attempt_\d{4}(-\d\d){5}_?(?P<file>.*)",  # Blackboard
    r"(?P<name>[^_]+)_(LATE_)?(?P<id>\d+)_(\d{4,}|text|link)[_.](?P<file>.+)",  # Canvas
    r"(?P<name>submission_\d+)(?P<file>)",  # Gradescope
)


@dataclass
class Student:
    """One row of the gradebook.

    Attributes:
        sent: Their top-level folders and files.
        notebooks: Where each now is, by the name that the table gives it.
        notes: What could not be marked, and why.
    """

    name: str
    sent: list[Path] = field(default_factory=list)
    notebooks: dict[str, Path] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def sent_versions(self) -> bool:
        """Say whether the notebooks are surely one person's. A folder may hold a whole group's."""
        names = {
            re.sub(r"([ _-]*\(?\d+\)?)?\.ipynb.*", "", it.name) for it in self.notebooks.values()
        }
        copies = len(names) == 1 and any(p.stem in names for p in self.notebooks.values())
        return copies or bool(_platform(self.sent[0].name))


def students(source: Path, scratch: Path, ours: Collection[Path]) -> list[Student]:
    """Account for everything in a folder or a zip, other than some files of `ours`."""
    if not source.is_dir():
        unpack(source, scratch / "all", _ROOM_FOR_ALL)
        source = scratch / "all"
    entries = _shown(source)
    while len(entries) == 1 and _holds_a_class(entries[0]):
        source, entries = entries[0], _shown(entries[0])
    entries = [path for path in entries if path.resolve() not in ours and path.name != _ROSTER]
    loose = [path for path in entries if _is_notebook(path) and not _platform(path.name)]
    named = {word for path in loose for word in _words(path)}
    entries = [path for path in entries if not _is_shared(path, named)]

    found: dict[str, Student] = {}
    for path, name in zip(entries, _names(entries, source / _ROSTER), strict=True):
        found.setdefault(name, Student(name)).sent.append(path)
    for student in found.values():
        _gather(student, scratch)
    return list(found.values())


def _shown(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not is_hidden(path.name))


def _platform(name: str) -> dict[str, str] | None:
    matches = (re.fullmatch(pattern, name, re.S) for pattern in _PLATFORMS)
    return next((match.groupdict() for match in matches if match), None)


def _holds_a_class(path: Path) -> bool:
    """Say whether a lone folder is only a wrapper, as when a folder is zipped."""
    if not path.is_dir() or _platform(path.name):
        return False
    inside = _shown(path)
    return sum(map(_holds_work, inside)) > 1 or any(_platform(each.name) for each in inside)


def _holds_work(path: Path) -> bool:
    inside = path.rglob("*") if path.is_dir() else [path]
    return any(_is_notebook(each) or each.suffix.lower() == ".zip" for each in inside)


def _is_notebook(path: Path) -> bool:
    """Browsers and mail programs add endings to a notebook's name, or change them."""
    if path.suffix.lower() == ".ipynb":
        return not path.is_dir()
    if path.suffix.lower() not in ("", ".json", ".txt") or not path.is_file():
        return False
    with suppress(OSError), path.open("rb") as file:
        return b'"cell_type"' in file.read(10_000)
    return False


def _words(notebook: Path) -> list[str]:
    with suppress(OSError), notebook.open(encoding="utf-8", errors="replace") as file:
        return re.findall(_NAMED, file.read(10**7)) if notebook.is_file() else []
    return []


def _is_shared(path: Path, named: set[str]) -> bool:
    """Say whether a top-level entry is a table of marks, or something that a notebook uses."""
    if _platform(path.name) or _holds_work(path):
        return False
    return path.suffix == ".csv" or (path.stem in named and path.suffix not in (".pdf", ".html"))


def _names(entries: list[Path], roster: Path) -> Iterator[str]:
    parts = [_platform(path.name) for path in entries]
    sheets = [each["sheet"] for each in parts if each and "sheet" in each]
    title = "_".join(os.path.commonprefix([each.split("_")[:-1] for each in sheets]))  # noqa: RUF071
    people = _people(roster)
    for path, each in zip(entries, parts, strict=True):
        if each is None:
            yield path.name if path.is_dir() else re.sub(r"(\.ipynb)?\.\w+$", "", path.name)
        elif "sheet" in each:
            yield each["sheet"].removeprefix(f"{title}_")  # which Blackboard puts first
        elif "id" in each:
            yield f"{each['name']} ({each['id']})"
        else:
            yield f"{people[path.name]} ({path.name})" if path.name in people else path.name


def _people(roster: Path) -> dict[str, str]:
    with suppress(OSError, yaml.YAMLError, LookupError, TypeError, AttributeError):
        entries = yaml.safe_load(roster.read_bytes()).items()
        return {key: ", ".join(it[":name"] for it in each[":submitters"]) for key, each in entries}
    return {}


def _gather(student: Student, scratch: Path) -> None:
    """Find a student's notebooks, inside archives too."""
    own = Path(tempfile.mkdtemp(dir=scratch))
    waiting = []
    for path in student.sent:
        place = path
        if path.is_file() and (parts := _platform(path.name)):  # give helpers their names back
            place = own / (path.name if _is_notebook(path) else parts["file"].lstrip(".") or "file")
            shutil.copyfile(path, place)
        waiting.append((path.name, place, 0))
    room = _ROOM_FOR_ONE
    others = []
    for shown, path, depth in waiting:
        try:
            if path.is_dir() and not (path.is_symlink() and "/" in shown):
                waiting += [(f"{shown}/{each.name}", each, depth) for each in _shown(path)]
            elif _is_notebook(path):
                student.notebooks[shown] = path
            elif path.suffix.lower() != ".zip":
                others.append(path.name)
            elif depth == _MOST_ARCHIVES:
                raise BookError(
                    f"{path.name} is inside more than the limit of {depth - 1} archive."
                )
            else:
                folder = Path(tempfile.mkdtemp(dir=scratch))
                room -= unpack(path, folder, room)
                waiting.append((shown, folder, depth + 1))
        except (BookError, OSError) as error:
            student.notes.append(str(error))
    student.notebooks = dict(sorted(student.notebooks.items()))
    if others and not student.notebooks:
        student.notes.append(f"No notebook was sent, only {', '.join(others[:5])}.")
    elif not student.notebooks and not student.notes:
        student.notes.append("Nothing was sent.")
