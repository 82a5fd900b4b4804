"""The commit that `make benchmarks AGAINST=COMMIT` names, to measure against in the same run."""

import io
import os
import subprocess
import sys
import tarfile
from pathlib import Path

from drift_and_regret.places import SOURCE, workshop

COMMIT = os.environ.get("AGAINST")


def checkout() -> Path:
    name = subprocess.check_output(
        ["git", "rev-parse", f"{COMMIT}^{{commit}}"], cwd=SOURCE, text=True
    )
    folder = workshop() / f"commit-{name[:12]}"
    if not folder.is_dir():
        archive = subprocess.check_output(["git", "archive", name.strip()], cwd=SOURCE)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
    return folder


def command(folder: Path, *arguments: str) -> None:
    """Run `drift-and-regret` from the packages in a folder, in place of the installed ones."""
    program = [sys.executable, "-m", "drift_and_regret.commands.main", *arguments]
    environment = os.environ | {"PYTHONPATH": str(folder)}
    subprocess.run(program, cwd=folder, env=environment, check=True, capture_output=True)
