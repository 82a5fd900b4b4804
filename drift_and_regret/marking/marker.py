"""Marking many submissions, one to a core, so that no student's accident costs another."""

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from queue import SimpleQueue
from threading import Event, Timer
from typing import NamedTuple

from drift_and_regret.marking.findings import Findings, Outcome, best
from drift_and_regret.marking.process import Process
from drift_and_regret.marking.submissions import Chapter, Submission
from drift_and_regret.places import BookError

_FULL = [os.strerror(errno.ENOSPC), os.strerror(errno.EDQUOT)]
_LEAST_ROOM = 10**6  # bytes


class Marks(NamedTuple):
    """A submission's result in every exercise, and the exercises that it has `attempted`."""

    submission: Submission
    results: dict[str, Outcome]
    attempted: set[str]


class Marker:
    """Use it once.

    Args:
        exercises: Those to mark.
        own: The file that holds each of the lecturer's own checks, by exercise.
        seconds: The limit on one cell's time, and on one check's.
        megabytes: The limit on a notebook's memory.
    """

    def __init__(
        self, exercises: list[str], own: dict[str, str], seconds: float, megabytes: int
    ) -> None:
        self._exercises = exercises
        self._seconds = seconds
        self._settings = {"exercises": exercises, "own": own, "megabytes": megabytes}
        self._processes: dict[int, Process] = {}  # by core
        self._idle: SimpleQueue[int] = SimpleQueue()
        self._stopped = Event()

    def mark_all(self, submissions: list[Submission]) -> Generator[Marks]:
        """Yield each one's marks as soon as they are final."""
        cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        for core in cores or range(os.cpu_count() or 1):
            self._idle.put(core)
        pool = ThreadPoolExecutor(self._idle.qsize())
        try:
            crowded = []
            for job in as_completed([pool.submit(self._mark, each) for each in submissions]):
                messages = str(job.result().results)
                if any(words in messages for words in _FULL):  # perhaps by a neighbour
                    crowded.append(job.result().submission)
                else:
                    yield job.result()
            for submission in crowded:
                if shutil.disk_usage(folder := tempfile.gettempdir()).free < _LEAST_ROOM:
                    raise BookError(f"The disk that holds {folder} is full.")
                yield self._mark(submission)
        finally:
            self._stopped.set()
            for process in list(self._processes.values()):
                process.kill()
            pool.shutdown(cancel_futures=True)
            for process in self._processes.values():
                process.close()

    def _mark(self, submission: Submission) -> Marks:
        core = self._idle.get()
        damage = submission.damage
        found: list[Findings] = []
        try:
            found = [self._chapter(core, submission, each) for each in submission.chapters]
        except OSError as error:
            damage = f"It could not be run: {error.strerror}."
        finally:
            self._idle.put(core)
        named = {name for chapter in submission.chapters for name in chapter.exercises.values()}
        results = {}
        for name in self._exercises:
            absent = "The cell is empty." if name in named else "No cell answers it."
            otherwise = Outcome("error", damage) if damage else Outcome("missing", absent)
            results[name] = best([otherwise, *filter(None, (it.result(name) for it in found))])
        return Marks(submission, results, named.union(*(each.attempted for each in found)))

    def _chapter(self, core: int, submission: Submission, chapter: Chapter) -> Findings:
        """Run a chapter; and run it again without whatever did not finish, until the rest has."""
        findings = Findings()
        again = True
        while again and not self._stopped.is_set():
            process = self._process(core)
            with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
                submission.furnish(Path(folder))
                shutil.copytree(process.home, folder, dirs_exist_ok=True)
                job = chapter._asdict() | {"folder": folder, "left_out": findings.left_out}
                again = self._watch(process, job, findings)
        return findings

    def _process(self, core: int) -> Process:
        if core in self._processes and not self._processes[core].is_alive():
            self._processes.pop(core).close()
        if core not in self._processes:
            self._processes[core] = Process(self._settings | {"core": core})
        self._processes[core].wait_until_ready()
        return self._processes[core]

    def _watch(self, process: Process, job: dict[str, object], findings: Findings) -> bool:
        """Hear a job to its end, and return whether it must be tried again."""
        late = Event()
        finished = False
        timed: set[str] = set()  # the exercises whose checks have had a clock in this cell

        def end() -> None:
            late.set()
            process.kill()

        def start_clock() -> Timer:
            clock = Timer(self._seconds, end)
            clock.daemon = True
            clock.start()
            return clock

        clock = start_clock()
        for event in process.work(job):
            if self._stopped.is_set():
                process.kill()
            # A check restarts the clock once only, or a loop of checks would never be ended.
            if "cell" in event or ("checking" in event and event["checking"] not in timed):
                timed = {*timed, event["checking"]} if "checking" in event else set()
                clock.cancel()
                clock = start_clock()
            finished |= "finished" in event
            findings.hear({key: _steady(value, job["folder"]) for key, value in event.items()})
        clock.cancel()
        if finished:
            return False
        if late.is_set():
            return findings.cut_short("timeout", f"It had not finished after {self._seconds:g} s.")
        return findings.cut_short("error", f"Its process ended, with status {event['ended']}.")


def _steady(value: object, folder: object) -> object:
    """Take out of a message what changes from run to run."""
    if not isinstance(value, str):
        return value
    return re.sub(r" at 0x[0-9a-fA-F]+", "", value.replace(str(folder), "."))
