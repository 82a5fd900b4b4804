"""How long a class takes to mark, and how long each check takes in the page."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.report import row
from drift_and_regret.cells.notebook import code_cells
from drift_and_regret.commands.main import main as command
from drift_and_regret.exercises import suites
from drift_and_regret.places import SOURCE, workshop
from drift_and_regret.tools.chromium import launched, served, visiting

_RUN = """async codes => {
    const python = new Python({ editing: true });
    await python.started;
    const times = [];
    for (const code of codes) {
        const start = performance.now();
        await python.run([{ name: "answer", code }], () => {});
        times.push((performance.now() - start) / 1000);
    }
    return times;
}"""


def main() -> None:
    notebooks = (json.loads(path.read_bytes()) for path in SOURCE.glob("chapters/*.ipynb"))
    codes = [cell.code for each in notebooks for cell in code_cells(each) if cell.solution]
    right = {name: code for name in suites.names() for code in codes if f'check("{name}"' in code}
    with served(workshop() / "html") as address, launched() as browser, visiting(browser) as visit:
        visit.page.goto(f"{address}/chapters/intro.html")
        visit.wait_until_live()
        times = dict(zip(right, visit.page.evaluate(_RUN, list(right.values())), strict=True))
    slowest = max(times, key=times.__getitem__)
    shown = f"{statistics.median(times.values()):.1f} s; {times[slowest]:.1f} s ({slowest})"
    row(f"a solution with its check in the page: median of {len(times)}; slowest", shown)

    alone, whole = (
        _mark(count, {name: right[name] for name in ("experts", "noise")}) for count in (1, 60)
    )
    shown = f"{whole:.0f} s, or {whole / alone:.0f} times one submission"
    row("marking 60 right answers to `experts` and `noise`", shown, "300 s", whole < 300)


def _mark(count: int, answers: dict[str, str]) -> float:
    cells = [
        {"cell_type": "code", "metadata": {"name": k}, "source": v} for k, v in answers.items()
    ]
    with tempfile.TemporaryDirectory() as folder:
        for i in range(count):
            Path(folder, f"{i}.ipynb").write_text(json.dumps({"cells": cells}))
        start = time.perf_counter()
        command(["mark", folder, f"{folder}/marks.csv"])
        return time.perf_counter() - start
