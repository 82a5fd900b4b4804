"""The scripts, styles and Python that the pages load, all from the site itself."""

import json
import os
import shutil
import zipfile
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging

from drift_and_regret.figures.browser import live_cells
from drift_and_regret.markup import render
from drift_and_regret.places import (
    SITE,
    BookError,
    digest,
    files,
    fingerprint,
    library_files,
)
from drift_and_regret.site.archives import archives
from drift_and_regret.site.building import ABOUT_SHEET, NO_SOLUTIONS_VARIABLE, RECORD, write_record
from drift_and_regret.site.extension import editors, typography
from drift_and_regret.site.extension.execution import chosen
from drift_and_regret.site.outputs import is_draft, read
from drift_and_regret.site.runtime import EDITOR_MODULES, precompile, runtime, version

# Not under _static: Jupyter Book would load every script there on every page.
FOLDER = "_live"

_log = logging.getLogger(__name__)


def vendor_folder() -> str:
    """Return where the site keeps third-party files. The name changes whenever they do."""
    return f"{FOLDER}/{version()}/vendor"


@cache
def own_folder(app: Sphinx) -> str:
    """Return where the site keeps the book's scripts and Python, beside the third-party files.

    The name changes with the sources, so that no cache can give a page another build's code.
    """
    pages = sorted(Path(app.env.doc2path(page)) for page in app.env.found_docs)
    if app.config.sheet_files is not None:
        pages += [Path(app.srcdir, name) for name in (ABOUT_SHEET, *app.config.sheet_files)]
    edition = os.environ.get(NO_SOLUTIONS_VARIABLE, "")
    return f"{FOLDER}/{version()}/{digest([*pages, *library_files(), *files(SITE)])}{edition}"


def prepare(app: Sphinx, _: object) -> None:
    """Fetch the runtime now, so that a failed download stops the build before it writes."""
    if app.builder.format == "html":
        try:
            runtime(_log.info)
        except BookError as error:
            raise SystemExit(str(error)) from None
        (Path(app.outdir) / RECORD).write_text("{}", encoding="utf-8")
        _packing(app)


@cache
def _packing(app: Sphinx) -> Future[None]:
    """Compile the book's Python on another core, while Sphinx writes the pages."""
    shutil.rmtree(Path(app.outdir, FOLDER), ignore_errors=True)
    (own := Path(app.outdir, own_folder(app))).mkdir(parents=True)
    return ThreadPoolExecutor().submit(_pack_python, own)


def add_to_page(
    app: Sphinx, page: str, template: str, context: dict[str, Any], doctree: nodes.document | None
) -> None:
    folder = context["pathto"](own_folder(app), 1)
    body = context.get("body", "")
    if "body" in context:  # the page of licences links to files of the runtime
        context["body"] = body.replace(f"{FOLDER}/vendor", vendor_folder())
    has_figures = 'class="book-figure live-figure"' in body
    has_editors = any(mark in body for mark in editors.MARKS)
    cells: list[str] = []
    draft = doctree is not None and is_draft(Path(app.env.doc2path(page)))
    if draft:
        context["body"] = render("draft.html") + context["body"]
    if has_figures:
        sheet = editors.about_sheet(app)
        cells = sheet["live"] if sheet else live_cells(read(Path(app.env.doc2path(page))))
    context["metatags"] = context.get("metatags", "") + render(
        "head.html",
        folder=folder,
        sheet_files=app.config.sheet_files,
        filling=draft and chosen() == [],
        figures=has_figures,
        editors=has_editors,
        cells=cells,
        modules={
            name: f"./{folder}/../vendor/codemirror/{name}/index.js" for name in EDITOR_MODULES
        },
    )


def copy_to_site(app: Sphinx, failure: Exception | None) -> None:
    if failure is not None or app.builder.format != "html":
        return
    site = Path(app.outdir)
    _packing(app).result()
    own = site / own_folder(app)
    shutil.copytree(SITE / "static", own, dirs_exist_ok=True)
    for lasting in ("licences", "icon.svg"):
        (own / lasting).rename(site / FOLDER / lasting)
    shutil.copytree(runtime(_log.info) / "vendor", site / vendor_folder())
    (own / "formulas.css").write_text(typography.style_sheet(), encoding="utf-8")
    if app.config.sheet_files:  # not compiled, which would strip a check of its assertions
        with zipfile.ZipFile(own / "beside.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name in app.config.sheet_files:
                archive.writestr(name, Path(app.srcdir, name).read_bytes())
    cells = json.dumps(editors.catalogue(app), ensure_ascii=False, separators=(",", ":"))
    (own / "cells.json").write_text(cells, encoding="utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages drops folders that start with an underscore
    write_record(site, fingerprint() if chosen() is None else None)


def _pack_python(folder: Path) -> None:
    packed = archives()
    for name, contents in packed.items():
        with zipfile.ZipFile(folder / f"{name}.zip", "w") as archive:
            for inside, path in contents.items():
                archive.writestr(inside, path.read_bytes())
    precompile(runtime(_log.info), *(folder / f"{name}.zip" for name in packed))
