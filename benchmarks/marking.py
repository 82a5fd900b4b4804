"""How long a class takes to mark, and how long each check takes in the page."""

import json
import statistics
import tempfile
import time
from pathlib import Path

from benchmarks import baseline
from benchmarks.report import row
from drift_and_regret.cells.notebook import code_cells
from drift_and_regret.exercises import suites
from drift_and_regret.places import SOURCE, workshop
from drift_and_regret.tools.chromium import launched, served, visiting

# Each run is timed from a Python that is ready, as it is by the time a reader has typed.
_RUN = """async codes => {
    const times = [];
    for (const code of codes) {
        const [python, cell] = [new Python({ editing: true }), { name: "answer", code }];
        await python.started;
        const start = performance.now();
        await python.call("prepare", [cell]);
        await python.call("run", cell);
        times.push((performance.now() - start) / 1000);
        python.stop();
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

    for pair in (("experts", "noise"), ("balance", "worse")):  # slow checks, and quick ones
        answers = {name: right[name] for name in pair}
        what = f"marking 60 right answers to {' and '.join(pair)}"
        ours = _mark(SOURCE, answers)
        if baseline.COMMIT:
            theirs = _mark(baseline.checkout(), answers)
            shown = f"{ours:.0f} s / {theirs:.0f} s = {ours / theirs:.2f}"
            row(f"{what}, over {baseline.COMMIT}", shown, "1.5", ours <= 1.5 * theirs)
        else:
            row(what, f"{ours:.0f} s", "300 s", ours < 300)


def _mark(source: Path, answers: dict[str, str]) -> float:
    cells = [
        {"cell_type": "code", "metadata": {"name": k}, "source": v} for k, v in answers.items()
    ]
    with tempfile.TemporaryDirectory() as folder:
        for i in range(60):
            Path(folder, f"{i}.ipynb").write_text(json.dumps({"cells": cells}))
        start = time.perf_counter()
        baseline.command(source, "mark", folder, f"{folder}/marks.csv")
        return time.perf_counter() - start
