"""Copy the notebooks to a folder, and open them in JupyterLab."""

import argparse
import os
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from drift_and_regret.commands.shared import add_edition_option, add_serving_options, say
from drift_and_regret.places import SOURCE, BookError, drafted
from drift_and_regret.site.notebooks.numbering import Book
from drift_and_regret.site.notebooks.plain import Plain
from drift_and_regret.site.server import ADDRESS, open_server
from drift_and_regret.site.solutions import has_solutions


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", type=Path, help="files already there are kept")
    add_serving_options(parser, None, "default: the first free one from 8888")
    add_edition_option(parser)


def act(options: argparse.Namespace) -> None:
    if not find_spec("jupyterlab"):
        raise BookError(f"JupyterLab is missing: run `{sys.executable} -m pip install jupyterlab`.")
    if options.port:
        open_server(options.folder, options.port).server_close()
    copy_notebooks(options.folder, options.solutions)
    command = lab_command(options.folder, options.port, not options.no_browser)
    if sys.platform != "win32":
        os.execv(command[0], command)  # JupyterLab then handles Ctrl-C and other signals itself
    elif subprocess.call(command):
        raise BookError("JupyterLab stopped with an error; its messages are above.")


def copy_notebooks(folder: Path, solutions: bool = True) -> None:
    """Copy the chapters that `folder` lacks. A file that is already there is never touched."""
    if folder.exists() and not folder.is_dir():
        raise BookError(f"{folder} is a file; give a folder for the notebooks.")
    book = Book(SOURCE, solutions)
    for page in book.pages.values():
        target = folder / page.path.name
        content = Plain(book, page).file().encode()
        if not (target.exists() or target.is_symlink()):
            _write_whole(target, content)
        elif not target.is_file() or target.read_bytes() != content:
            say(f"Kept your {target.name}; rename it and run this again for the book's version.")
    kept = (path.read_bytes() for path in folder.glob("*.ipynb") if path.is_file())
    if not find_spec("jupyterlab_myst") and any(b":::{" in content for content in kept):
        say("Some of your notebooks are in MyST; to see them typeset, install jupyterlab-myst.")
    if solutions:
        say(f"The notebooks are in {folder}.")
    elif names := _with_solutions(folder):
        say(
            f"The notebooks are in {folder}, but these were there already and still hold "
            f"solutions: {', '.join(names)}. For a copy to hand out, give a new folder."
        )
    else:
        say(f"The notebooks, without solutions, are in {folder}.")


def _write_whole(target: Path, content: bytes) -> None:
    """Leave no part of a file, which the next run would keep as the reader's own."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        with drafted(target) as draft:
            draft.write_bytes(content)
    except OSError as error:
        raise BookError(f"Could not write {target}: {error.strerror}.") from None


def _with_solutions(folder: Path) -> list[str]:
    """List the notebooks that hold solutions, renamed copies and JupyterLab's backups included."""
    paths = sorted([*folder.glob("*.ipynb"), *folder.glob(".ipynb_checkpoints/*.ipynb")])
    return [str(p.relative_to(folder)) for p in paths if p.is_file() and has_solutions(p)]


def lab_command(folder: Path, port: int | None, browser: bool) -> list[str]:
    """Return the command that opens JupyterLab on the introduction."""
    command = [sys.executable, "-m", "jupyterlab", f"--ip={ADDRESS}"]
    command += [f"--ServerApp.root_dir={folder.resolve()}"]
    command += ["--LabApp.default_url=/lab/tree/intro.ipynb"]
    command += ["--allow-root"]  # containers often have no other user
    command += [] if port is None else [f"--port={port}", "--ServerApp.port_retries=0"]
    return command + ([] if browser else ["--no-browser"])
