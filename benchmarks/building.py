"""How long a cold build takes, and how soon `read` serves a draft."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable

from benchmarks.report import row
from drift_and_regret.site import building, outputs, runtime


def main() -> None:
    runtime.runtime(print)  # the build's time does not include its downloads
    with tempfile.TemporaryDirectory() as store:
        os.environ[outputs.STORE_VARIABLE] = store
        whole = _timed(lambda: building.build(building.place(), print))
        shutil.rmtree(store)
        served = _timed(_read_until_served)
        del os.environ[outputs.STORE_VARIABLE]
    row("cold build of the whole book", f"{whole:.0f} s")
    row("`read` serves a draft, downloads included", f"{served:.0f} s", "60 s", served <= 60)


def _read_until_served() -> None:
    code = (
        "import os, sys; from drift_and_regret.commands import main, read; "
        "read.building.is_current = lambda *_: False; read._announce = lambda *_: os._exit(0); "
        "sys.exit(main.main(['read', '--port=0']))"
    )
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"DRIFT_AND_REGRET_CACHE": cache}
        subprocess.run([sys.executable, "-c", code], env=environment, check=True)


def _timed(work: Callable[[], None]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start
