"""Printing a built site as one book, with Chromium. `print/` lays the pages out."""

import io
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import matplotlib
import yaml
from playwright.sync_api import Browser, Error, Page, Request, Route, sync_playwright
from pypdf import PdfReader, PdfWriter
from pypdf.generic import Fit, IndirectObject

from drift_and_regret.places import SITE, SOURCE, BookError, cache, drafted
from drift_and_regret.site import chromium
from drift_and_regret.site.runtime import runtime
from drift_and_regret.site.server import served

_FOLDERS = {
    "print": SITE / "print",
    "fonts": Path(matplotlib.get_data_path(), "fonts", "ttf"),  # so every machine prints alike
}
_PASSES = 4
_OLDEST = 131  # the first Chromium that can print in a page's margins


def check_browser() -> None:
    """Find out whether Chromium starts, before a build that may take minutes."""
    with _browser() as browser:
        if int(browser.version.partition(".")[0]) < _OLDEST:
            raise BookError(
                f"The PDF needs Chromium {_OLDEST} or later, and found {browser.version}: "
                "name a newer one in $CHROMIUM."
            )


def typeset(site: Path, out: Path, say: Callable[[str], None]) -> int:
    """Write the site's pages to `out` as a PDF, all at once, and return its number of pages."""
    say("Gathering the chapters...")
    with gathered(site) as (page, outline):
        document = _print(page, say)
    say("Adding the outline...")
    writer = PdfWriter(document, incremental=True)
    _add_outline(writer, outline, _places(document))
    writer.add_metadata({"/Author": book()["author"]})
    writer.page_mode = "/UseOutlines"
    with drafted(out) as draft:
        writer.write(draft)
    return len(document.pages)


@contextmanager
def gathered(site: Path) -> Iterator[tuple[Page, list[dict[str, Any]]]]:
    """Yield the whole book as one web page that is ready to print, and its outline."""
    with served(site) as address, _browser() as browser:
        page = browser.new_page()
        missing: list[str] = []
        page.on(
            "response", lambda answer: missing.append(answer.url) if answer.status >= 400 else None
        )
        page.route(chromium.ELSEWHERE, lambda route: route.abort())
        fonts = runtime(print) / "vendor" / "mathjax" / "fonts"
        for name, folder in (_FOLDERS | {"mathjax": fonts}).items():
            page.route(f"{address}/_print/{name}/*", partial(_send, folder))
        page.emulate_media(media="print")
        page.goto(f"{address}/_print/print/book.html", timeout=0)
        outline = page.evaluate("async book => (await import('./book.js')).gather(book)", book())
        if missing:
            raise BookError(f"The PDF needs {missing[0].removeprefix(address)}, which is missing.")
        yield page, outline


def _send(folder: Path, route: Route, request: Request) -> None:
    path = folder / request.url.rpartition("/")[2]
    if path.is_file():
        route.fulfill(path=path)
    else:
        route.fulfill(status=404)


def book() -> dict[str, Any]:
    """Read the title, the author, and each part's pages in order."""
    config, toc = (
        yaml.safe_load((SOURCE / name).read_text(encoding="utf-8"))
        for name in ("_config.yml", "_toc.yml")
    )
    parts = [{"pages": [toc["root"]]}] + [
        {"caption": part.get("caption"), "pages": list(_pages(part.get("chapters", ())))}
        for part in toc.get("parts", [toc])
    ]
    return {key: config[key] for key in ("title", "author", "copyright")} | {"parts": parts}


def _pages(entries: list[dict[str, Any]]) -> Iterator[str]:
    for entry in entries:
        if "file" in entry:
            yield entry["file"]
        yield from _pages(entry.get("sections", ()))


@contextmanager
def _browser() -> Iterator[Browser]:
    failure = (
        "The PDF needs Chromium, which is missing or would not start: put it on the PATH, "
        "name it in $CHROMIUM, or run `playwright install chromium`"
    )
    flags = [*chromium.FLAGS, "--font-render-hinting=none"]  # hinting spaces letters unevenly
    try:
        with (
            sync_playwright() as playwright,
            playwright.chromium.launch(executable_path=chromium.installed(), args=flags) as browser,
        ):
            failure = "Chromium could not print the book, and any earlier PDF is unchanged"
            yield browser
    except KeyboardInterrupt:
        logging.getLogger("asyncio").disabled = True  # or it laments Playwright's unfinished call
        raise
    except Error as error:
        log = cache() / "failure.log"
        log.parent.mkdir(parents=True, exist_ok=True)
        log.write_text(error.message, encoding="utf-8")
        raise BookError(f"{failure} (details in {log}).") from None


def _print(page: Page, say: Callable[[str], None]) -> PdfReader:
    """Print until the page numbers in the text are right. Only a print can tell what they are."""
    numbers: dict[str, int] = {}
    for _ in range(_PASSES):
        say("Setting the pages with their numbers..." if numbers else "Finding the page breaks...")
        document = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True, print_background=True)))
        found = {name: index + 1 for name, (index, _) in _places(document).items()}
        if found == numbers:
            return document
        numbers = found
        page.evaluate("async numbers => (await import('./book.js')).number(numbers)", numbers)
    raise BookError("The PDF's page numbers did not settle, and any earlier PDF is unchanged.")


def _places(document: PdfReader) -> dict[str, tuple[int, Fit]]:
    """Find the page, counted from 0, and the height on it, of everything that a link leads to."""
    return {
        name.removeprefix("/"): (index, Fit.xyz(top=place.top))
        for name, place in document.named_destinations.items()
        if (index := document.get_destination_page_number(place)) is not None
    }


def _add_outline(
    writer: PdfWriter,
    entries: list[dict[str, Any]],
    places: dict[str, tuple[int, Fit]],
    parent: IndirectObject | None = None,
) -> None:
    for entry in entries:
        index, fit = places[entry["id"]]
        item = writer.add_outline_item(
            title=entry["title"], page_number=index, parent=parent, fit=fit, is_open="open" in entry
        )
        _add_outline(writer, entry["children"], places, item)
