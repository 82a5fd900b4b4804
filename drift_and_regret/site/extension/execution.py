"""Giving Sphinx each notebook with its outputs, as soon as they are ready."""

import json
import os
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment

from drift_and_regret.places import BookError
from drift_and_regret.site import outputs
from drift_and_regret.site.building import NEWS, ONLY_VARIABLE


def chosen() -> list[str] | None:
    """List the notebooks that a draft runs. A whole build runs every one."""
    return json.loads(os.environ.get(ONLY_VARIABLE, "null"))  # type: ignore[no-any-return]


def connect(app: Sphinx) -> None:
    app.connect("config-inited", _start, priority=950)  # once the contents have been read
    app.connect("env-get-outdated", _every_page)


def _start(app: Sphinx, config: Config) -> None:
    only = chosen()
    pages = config.external_site_map
    paths = [Path(app.srcdir, f"{page}.ipynb") for page in pages]
    paths = [path for path in paths if path.is_file() and (only is None or path.stem in only)]

    def say(line: str) -> None:
        print(f"\n{NEWS}{line}\n", end="", flush=True)

    jobs = outputs.start(paths, say)

    def order(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
        places = {path: place for place, path in enumerate(jobs)}
        pages.sort(key=lambda page: places.get(Path(env.doc2path(page)), -1))

    def give(app: Sphinx, page: str, source: list[str]) -> None:
        path = Path(app.env.doc2path(page))
        if path in jobs:
            try:
                jobs[path].get()
            except BookError as error:
                raise SystemExit(f"\nERROR: {error}") from None
        if path.suffix == ".ipynb":
            source[0] = json.dumps(outputs.with_outputs(path))

    app.connect("env-before-read-docs", order)
    app.connect("source-read", give, priority=100)


def _every_page(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    """Read every page again, since Sphinx cannot see that `lib` has changed."""
    return sorted(env.found_docs)
