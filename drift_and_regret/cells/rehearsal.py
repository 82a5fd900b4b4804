"""Trying every cell and figure of a lecturer's page. It runs in the page's Python, at the build."""

import json
import warnings
from collections.abc import Callable
from typing import Any

from drift_and_regret.cells.editing import Editing
from drift_and_regret.figures import interact

_MOST_SETTINGS = 12


def rehearse(given: str, tell: Callable[[str], object]) -> None:
    """Take as JSON the "cells" and the "live" ones' code, and tell what everything does."""
    sheet = json.loads(given)
    warnings.showwarning = lambda *_, **__: None  # as they are left out of the notebook's outputs
    news: list[dict[str, Any]] = []

    def start() -> Editing:
        interact.names_taken.clear()
        return Editing(lambda each: news.append(json.loads(each)))

    editing = start()
    editing.revive(sheet["live"])
    for name, figure in editing.figures.items():
        tell(json.dumps({"trying": f"the figure {name}"}))
        extremes = [{key: it} for key, each in figure.controls.items() for it in each.extremes()]
        first, *others = (
            json.loads(editing.draw(name, json.dumps(values, default=lambda _: None)))
            for values in [{}, *extremes[:_MOST_SETTINGS]]
        )
        refused = (it["error"] for it in others if "cannot use" in it.get("error", ""))
        error = first.get("error") or next(refused, "")
        readout = "" if error else first["scene"]["readout"]
        tell(json.dumps({"figure": name, "error": error, "text": readout}))

    editing = start()
    for place, cell in enumerate(sheet["cells"]):
        tell(json.dumps({"trying": cell["name"]}))
        while not json.loads(editing.prepare(json.dumps(sheet["cells"][: place + 1]))):
            editing = start()
        news.clear()
        answer = json.loads(editing.run(json.dumps(cell)))
        printed = "".join(each.get("printed", "") for each in news)
        found = {
            "cell": cell["name"],
            "error": answer.get("error", ""),
            "text": printed + answer.get("text", ""),
            "passed": [each["verdict"]["passed"] for each in news if "verdict" in each],
            "live": [each["figure"]["name"] for each in news if "key" in each.get("figure", ())],
        }
        tell(json.dumps(found))
