"""How soon the built site comes alive, how much it downloads, and how fast it redraws."""

import re
import statistics
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser

from benchmarks.report import row
from drift_and_regret.places import workshop
from drift_and_regret.tools.chromium import launched, served, visiting

_VISITS = 3
# Notes when each figure's state changes, on the page's own clock.
_STOPWATCH = """
window.draws = [];
const since = new Map();
new MutationObserver((changes) => {
    for (const { target } of changes) {
        const [state, now] = [target.dataset.state, performance.now()];
        if (state === "busy" && !since.has(target)) since.set(target, now);
        if (state === "live" && since.has(target)) {
            draws.push({ name: target.dataset.name, at: now, took: now - since.get(target) });
            since.delete(target);
        }
    }
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
# The floor: an empty page that starts the site's own Pyodide, and imports numpy.
_FLOOR = """<!doctype html><link rel="icon" href="data:,"><script>
const code = `import { startPython } from "${new URL("%s", location)}";
    (await startPython()).pyimport("numpy");
    postMessage(0);`;
const address = URL.createObjectURL(new Blob([code], { type: "text/javascript" }));
window.ready = new Promise((resolve) => {
    new Worker(address, { type: "module" }).onmessage = () => resolve(performance.now());
});
</script>"""

Draws = list[dict[str, float]]


def main() -> None:
    site = workshop() / "html"
    redraws: dict[str, float] = {}
    with served(site) as address, launched() as browser:
        for page in _live_pages(site):
            floors = []
            visits = []
            requested = set[str]()
            for _ in range(_VISITS):  # in turn, so that both meet the same machine
                floors.append(_floor(browser, site, address))
                visits.append(_visit(browser, f"{address}/{page}", requested))
            _report_start(site, page, statistics.median(floors), visits, requested)
            redraws |= _redraws(page, visits)
    times = f"{statistics.median(redraws.values()):.0f} ms; {max(redraws.values()):.0f} ms"
    row(f"first drawing: median of {len(redraws)} figures; slowest", times)


def _live_pages(site: Path) -> list[str]:
    return [
        path.relative_to(site).as_posix()
        for path in sorted(site.glob("chapters/*.html"))
        if re.search(r'class="book-figure live-figure"', path.read_text(encoding="utf-8"))
    ]


def _floor(browser: Browser, site: Path, address: str) -> float:
    (script,) = site.glob("_live/*/*/interpreter.js")
    body = _FLOOR % script.relative_to(site).as_posix()
    with visiting(browser) as visit:
        visit.page.route("**/floor", lambda to: to.fulfill(body=body, content_type="text/html"))
        visit.page.goto(f"{address}/floor")
        return float(visit.page.evaluate("ready"))


def _visit(browser: Browser, address: str, requested: set[str]) -> Draws:
    with visiting(browser) as visit:
        visit.page.add_init_script(_STOPWATCH)
        visit.page.context.on("request", lambda request: requested.add(request.url))
        visit.page.goto(address)
        visit.wait_until_live()
        return list(visit.page.evaluate("draws"))


def _report_start(
    site: Path, page: str, floor: float, visits: list[Draws], requested: set[str]
) -> None:
    files = {site / urlsplit(url).path.lstrip("/") for url in requested}
    size = sum(file.stat().st_size for file in files if file.is_file()) / 1e6
    start = _start(visits)
    row(
        f"{Path(page).stem}: first live figure over the floor",
        f"{start / 1000:.2f} s / {floor / 1000:.2f} s = {start / floor:.2f}; {size:.1f} MB",
        "1.4; 10 MB",
        start / floor <= 1.4 and size <= 10,
    )


def _start(visits: list[Draws]) -> float:
    return statistics.median(draws[0]["at"] for draws in visits)


def _redraws(page: str, visits: list[Draws]) -> dict[str, float]:
    """Time each figure's first drawing: at its default values, with nothing yet in its caches."""
    times = {
        draw["name"]: statistics.median(
            each["took"] for draws in visits for each in draws if each["name"] == draw["name"]
        )
        for draw in visits[0]
    }
    return {f"{page}, {name}": took for name, took in times.items()}
