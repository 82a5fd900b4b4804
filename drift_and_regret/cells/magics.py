"""The magics that the page runs. It refuses the rest by name."""

import getopt
import statistics
import time
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from drift_and_regret.cells.syntax import python


class Use(NamedTuple):
    """What follows a magic on its line, the `body` of a cell magic, and where they are to run."""

    line: str
    body: str | None
    run: Callable[[str], Any]
    names: dict[str, Any]


def refusal(what: str) -> str:
    return f"the page cannot run {what}; JupyterLab can"


def call(name: str, use: Use) -> Any:
    spelled = f"%{name}" if use.body is None else f"%%{name}"
    if spelled in ("%pinfo", "%pinfo2"):
        raise NotImplementedError(refusal(f"{use.line}? (which is {spelled})"))
    if spelled not in _MAGICS:
        raise NotImplementedError(refusal(spelled))
    try:
        return _MAGICS[spelled](use)
    except getopt.GetoptError as error:
        raise NotImplementedError(refusal(f"{spelled} with the option {error.opt}")) from None


def _time(use: Use) -> Any:
    if use.body is not None and use.line.strip():
        raise SyntaxError("nothing may follow %%time on its line")
    start = time.perf_counter()
    value = use.run(use.line if use.body is None else use.body)
    print(f"Wall time: {_duration(time.perf_counter() - start)}")
    return value


@dataclass(repr=False)
class TimeitResult:
    """What `%timeit -o` returns, with IPython's names."""

    loops: int
    all_runs: list[float]

    def __post_init__(self) -> None:
        self.timings = [seconds / self.loops for seconds in self.all_runs]
        self.repeat = len(self.timings)
        self.best, self.worst = min(self.timings), max(self.timings)
        self.average, self.stdev = statistics.fmean(self.timings), statistics.pstdev(self.timings)

    def __repr__(self) -> str:
        spread = f"mean ± std. dev. of {self.repeat} runs, {self.loops:,} loops each"
        return f"{_duration(self.average)} ± {_duration(self.stdev)} per loop ({spread})"


def _timeit(use: Use) -> TimeitResult | None:
    given, words = getopt.getopt(use.line.strip().split(" "), "n:r:oq")
    options = dict(given)
    line = " ".join(words)
    setup, timed = ("", line) if use.body is None else (line, use.body)
    timer = timeit.Timer(python(timed), python(setup), globals=use.names)
    loops = int(options.get("-n", 0)) or timer.autorange()[0]
    result = TimeitResult(loops, timer.repeat(int(options.get("-r", 7)), loops))
    if "-q" not in options:
        print(result)
    return result if "-o" in options else None


def _writefile(use: Use) -> None:
    appending, words = getopt.getopt(use.line.split(), "a", ["append"])
    path = Path(" ".join(words).strip("'\""))
    doing = "Appending to" if appending else "Overwriting"
    print(doing if path.exists() else "Writing", path)
    with path.open("a" if appending else "w", encoding="utf-8") as file:
        file.write(use.body or "")


def _duration(seconds: float) -> str:
    for unit, size in (("s", 1), ("ms", 1e-3), ("μs", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:.3g} {unit}"
    return f"{seconds * 1e9:.3g} ns"


_MAGICS: dict[str, Callable[[Use], Any]] = {
    "%time": _time,
    "%%time": _time,
    "%timeit": _timeit,
    "%%timeit": _timeit,
    "%%writefile": _writefile,
    "%matplotlib": lambda use: None,  # it chooses where plots appear, and the page has one place
}
