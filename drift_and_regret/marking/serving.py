"""The process that runs students' code: JSON comes in by the line, and events go out.

On Linux it loads everything once, and forks for each job. Elsewhere it does one job and ends.
"""

import json
import os
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from drift_and_regret.cells.notebook import PRELUDE, Cell
from drift_and_regret.marking.answers import Answers
from drift_and_regret.marking.exercises import Exercise, load
from drift_and_regret.marking.interpreter import new_shell
from drift_and_regret.marking.submissions import Chapter
from drift_and_regret.places import BookError

_LARGEST_FILE = 100 * 2**20


def serve() -> None:
    jobs, events = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    settings = json.loads(jobs.readline())

    def tell(**event: object) -> None:
        # The word sets our lines apart from whatever a student's code writes, by any route.
        events.write(f"\n{settings['word']}{json.dumps(event)}\n".encode())
        events.flush()

    try:
        exercises = list(load(settings["exercises"], settings["own"]))
    except BookError as error:
        return tell(fault=str(error))
    shell = new_shell()
    if sys.platform == "linux":
        exec(PRELUDE, {})
        os.sched_setaffinity(0, {settings["core"]})  # so that no answer can slow another down
    tell(fault="")
    for line in jobs:
        if sys.platform != "linux":
            _work(json.loads(line), shell, exercises, tell)
        elif child := os.fork():
            tell(ended=os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))
        else:
            os.setsid()
            tell(group=os.getpid())
            _limit(settings["megabytes"])
            _work(json.loads(line), shell, exercises, tell)


def _work(job: Any, shell: Any, exercises: list[Exercise], tell: Callable[..., None]) -> None:
    leave = os._exit
    try:
        os.chdir(job["folder"])
        tempfile.tempdir = os.environ["TMPDIR"] = job["folder"]
        chapter = Chapter([Cell(*cell) for cell in job["cells"]], job["exercises"])
        left_out = {(cell, exercise) for cell, exercise in job["left_out"]}
        Answers(shell, chapter, exercises, left_out, tell).find()
        tell(finished=True)
    finally:
        leave(1)  # without waiting for the student's threads


def _limit(megabytes: int) -> None:
    import resource

    ours = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    resource.setrlimit(resource.RLIMIT_FSIZE, (_LARGEST_FILE,) * 2)
    resource.setrlimit(resource.RLIMIT_AS, (ours + megabytes * 2**20,) * 2)
