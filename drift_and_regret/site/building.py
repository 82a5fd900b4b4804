"""Building the site, so that a failure never harms the last good one."""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock

from drift_and_regret.places import SOURCE, BookError, cache, fingerprint, workshop
from drift_and_regret.site.runtime import runtime

RECORD = ".drift-and-regret.json"  # marks a folder as our site, and lists the files that are ours
ONLY_VARIABLE = "DRIFT_AND_REGRET_ONLY"
NO_SOLUTIONS_VARIABLE = "DRIFT_AND_REGRET_NO_SOLUTIONS"
ABOUT_SHEET = "_sheet.json"  # a lecturer's "live" code, and the "notebook" and "file" to give back
NEWS = "drift-and-regret: "  # begins each line of the build's log that the user should see

# Sphinx keeps most of the objects that it makes, so looking for garbage often only slows it.
_START = "import gc; gc.set_threshold(200_000); from jupyter_book.cli.main import main; main()"
_JUPYTER_BOOK = [sys.executable, "-u", "-c", _START]


def build(
    out: Path, say: Callable[[str], None], only: Sequence[str] | None = None, solutions: bool = True
) -> None:
    """Build with warnings as errors, and copy the result into `out` if all went well.

    Args:
        out: A new or empty folder, or an earlier site. Files added to that site are kept.
        say: Receives a line for each step.
        only: Run just these notebooks, and make a draft of any other that has changed.
        solutions: Whether the exercises have their solutions.
    """
    check_destination(out)
    chapters = [path.stem for path in notebooks()]
    for name in only or ():
        if name not in chapters:
            raise BookError(f"There is no chapter {name!r}; choose from {', '.join(chapters)}.")
    work = workshop() / "work"
    work.mkdir(parents=True, exist_ok=True)
    with FileLock(work / "lock"):
        for stale in ("html", ".doctrees"):
            shutil.rmtree(work / "_build" / stale, ignore_errors=True)
        say("Building the book..." if only is None else "Building a draft of the book...")
        choices = {ONLY_VARIABLE: json.dumps(only), NO_SOLUTIONS_VARIABLE: "" if solutions else "1"}
        publish(jupyter_book(SOURCE, work, say, choices), out)
    if not solutions and (added := _added(out)):
        names = ", ".join(added[:5]) + (f" and {len(added) - 5} more" if added[5:] else "")
        say(f"Kept what you added, which may still hold solutions: {names}.")
    what = "site" if only is None else "draft"
    say(f"The {what}{'' if solutions else ', without solutions,'} is in {out}.")


def notebooks() -> list[Path]:
    return sorted((SOURCE / "chapters").glob("*.ipynb"))


def current(say: Callable[[str], None], solutions: bool = True) -> Path:
    """Return this copy's own site in the given edition, building it first if need be."""
    out = place(solutions)
    if not is_current(out, solutions):
        build(out, say, solutions=solutions)
    return out


def place(solutions: bool = True) -> Path:
    """Return the folder in which this copy keeps an edition for its own use."""
    return workshop() / ("html" if solutions else "html-no-solutions")


def is_current(out: Path, solutions: bool = True) -> bool:
    """Say whether `out` holds a whole build of the present sources, in the given edition."""
    record = _record(out)
    present = all((out / name).is_file() for name in record.get("files", ()))
    state = (record.get("fingerprint"), record.get("solutions", True))
    return present and state == (fingerprint(), solutions)


def write_record(site: Path, state: str | None) -> None:
    """Mark a site as ours. `state` is the sources' fingerprint, if the build is whole."""
    names = sorted(path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    solutions = not os.environ.get(NO_SOLUTIONS_VARIABLE)
    record = {"fingerprint": state, "solutions": solutions, "files": names}
    (site / RECORD).write_text(json.dumps(record), encoding="utf-8")


def publish(site: Path, out: Path) -> None:
    """Copy a site over an older one, and remove only the files that the older build wrote."""
    old, new = set(_record(out).get("files", ())), set(_record(site)["files"])
    out.mkdir(parents=True, exist_ok=True)
    # If the copy is interrupted, the next one must know the files of both builds for ours.
    unfinished = {"fingerprint": None, "files": sorted(old | new)}
    (out / RECORD).write_text(json.dumps(unfinished), encoding="utf-8")
    shutil.copytree(site, out, dirs_exist_ok=True, ignore=shutil.ignore_patterns(RECORD))
    for name in old - new - {RECORD}:
        if (out / name).resolve().is_relative_to(out.resolve()):
            (out / name).unlink(missing_ok=True)
            with suppress(OSError):  # it stops at the first folder that holds anything
                os.removedirs((out / name).parent)
    shutil.copy(site / RECORD, out)


def _record(site: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((site / RECORD).read_text(encoding="utf-8")))
    except (OSError, ValueError):
        return {}


def _added(site: Path) -> list[str]:
    """List the files that no build wrote. A hidden folder, such as `.git`, counts as one."""
    ours = {*_record(site)["files"], RECORD}
    paths = (path.relative_to(site) for path in site.rglob("*") if path.is_file())
    others = (path for path in paths if path.as_posix() not in ours)
    return sorted({p.parts[0] if p.parts[0].startswith(".") else p.as_posix() for p in others})


def check_destination(out: Path) -> None:
    if out.exists() and not out.is_dir():
        raise BookError(f"{out} is a file; give a folder for the site.")
    if out.is_dir() and not (out / RECORD).exists():
        visible = [path for path in out.iterdir() if not path.name.startswith(".")]
        if visible:
            raise BookError(f"{out} holds other files; give a new or empty folder for the site.")


def jupyter_book(
    source: Path,
    work: Path,
    say: Callable[[str], None],
    variables: dict[str, str],
    strict: bool = True,
) -> Path:
    """Build the book in `source` under `work`, and return the site. If `strict`, warnings fail."""
    options = ["--path-output", str(work), *(["-W", "--keep-going"] if strict else [])]
    command = [*_JUPYTER_BOOK, "build", str(source), *options]
    environment = os.environ | variables | {"PYTHONUTF8": "1"}
    log = work / "build.log"
    with (
        log.open("w", encoding="utf-8") as file,
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=environment,
            encoding="utf-8",
            errors="replace",
        ) as process,
    ):
        try:
            runtime(say)  # meanwhile Sphinx reads the pages, and then waits for this
        except BookError:
            process.kill()
            raise
        for line in process.stdout or ():
            file.write(line)
            if line.startswith(NEWS):
                say("  " + line.removeprefix(NEWS).strip())
            elif re.search(r"(WARNING|ERROR|CRITICAL):", line):
                say(
                    "  "
                    + re.sub(r"\x1b\[[\d;]*m", "", line).replace(f"{source}{os.sep}", "").strip()
                )
    if process.returncode:
        kept = shutil.copy(log, cache() / "failure.log")  # `work` may be about to go
        raise BookError(f"The build failed, and any earlier site is unchanged (details in {kept}).")
    return work / "_build" / "html"
