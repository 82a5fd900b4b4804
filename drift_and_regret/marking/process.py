"""The marker's hold on a process that runs students' code: starting, hearing and ending it."""

import json
import os
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from drift_and_regret.places import PACKAGE, BookError

_PROGRAM = "from drift_and_regret.marking.serving import serve; serve()"
_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MPLBACKEND": "agg",
    "PYTHONUTF8": "1",
    "PYTHONHASHSEED": "0",  # which fixes the order of a set of strings
    "PIP_DRY_RUN": "1",  # a student's `%pip install` must not change what others run on
    "PIP_NO_INDEX": "1",
}


class Process:
    """Runs `serving.serve` with some settings.

    Attributes:
        home: The folder in which the lecturer's checks were loaded, with the files that they use.
    """

    def __init__(self, settings: dict[str, object]) -> None:
        self._scratch = Path(tempfile.mkdtemp())
        self.home = self._scratch / "home"
        self.home.mkdir()
        self._word = secrets.token_hex(8)
        self._group: int | None = None
        self._killed = False
        path = os.pathsep.join(filter(None, [str(PACKAGE.parent), os.environ.get("PYTHONPATH")]))
        places = {"PYTHONPATH": path, "IPYTHONDIR": str(self._scratch)}
        self._process: Any = subprocess.Popen(
            [sys.executable, "-B", "-c", _PROGRAM],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self.home,
            env=os.environ | _ENVIRONMENT | places,
            start_new_session=True,
        )
        self._send(settings | {"word": self._word})
        self._ready = False

    def wait_until_ready(self) -> None:
        if not self._ready:
            silent = {"fault": "The process that loads the checks ended before it had done so."}
            if fault := next(self._events(), silent)["fault"]:
                raise BookError(fault)
            self._ready = True

    def is_alive(self) -> bool:
        return not self._killed and self._process.poll() is None

    def work(self, job: dict[str, object]) -> Iterator[dict[str, Any]]:
        """Yield a job's events. The last says with what status it "ended"."""
        self._send(job)
        for event in self._events():
            self._group = event.get("group", self._group)
            if "ended" in event:
                self._end_group()
                yield event
                return
            yield event
        self.kill()
        yield {"ended": self._process.wait()}

    def kill(self) -> None:
        """End it, and all that it started. Any thread may call this."""
        self._killed = True
        self._end_group()
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError):
            self._process.stdin.close()
        self._process.stdout.close()
        self._process.wait()
        shutil.rmtree(self._scratch, ignore_errors=True)

    def _end_group(self) -> None:
        group = self._group if sys.platform == "linux" else self._process.pid
        self._group = None
        if group and sys.platform != "win32":
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(group, signal.SIGKILL)

    def _send(self, message: dict[str, object]) -> None:
        with suppress(OSError):  # if it has ended, reading will say so
            self._process.stdin.write(json.dumps(message).encode() + b"\n")
            self._process.stdin.flush()

    def _events(self) -> Iterator[dict[str, Any]]:
        for line in self._process.stdout:
            if line.startswith(self._word.encode()):
                with suppress(ValueError):  # it was ended in the middle of a line
                    yield json.loads(line[len(self._word) :])
