"""Build the book if need be, and serve it."""

import argparse
import os
import sys
import webbrowser
from threading import Thread

from drift_and_regret.commands.shared import add_serving_options, say
from drift_and_regret.places import BookError, workshop
from drift_and_regret.site import building, outputs, server


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_serving_options(parser, 8000, "0 for any free one (default: 8000)")


def act(options: argparse.Namespace) -> None:
    # Claim the port first, so that a busy one does not cost a whole build.
    with server.open_server(building.place(), options.port) as running:
        whole = building.is_current(running.site)
        if not whole and any(map(outputs.is_draft, building.notebooks())):
            running.site = workshop() / "draft"
            running.progress = _progress
            building.build(running.site, say, only=())
        else:
            building.current(say)
        serving = Thread(target=running.serve_forever, daemon=True)
        serving.start()
        _announce(f"http://{server.ADDRESS}:{running.server_port}/", options.no_browser)
        try:
            if running.progress:
                _complete(running)
            while serving.is_alive():
                serving.join(1)  # on Windows, Ctrl-C cannot end a wait with no limit
        except KeyboardInterrupt:
            say("\nStopped.")
        finally:
            running.shutdown()


def _announce(address: str, quietly: bool) -> None:
    say(f"The book is at {address} (Ctrl-C stops it).")
    # With no screen, a text browser would take over the terminal.
    screen = sys.platform != "linux" or {"DISPLAY", "WAYLAND_DISPLAY"} & os.environ.keys()
    if screen and not quietly:
        webbrowser.open(address)


def _complete(running: server.Server) -> None:
    """Put the whole site in the draft's place. If it cannot be built, the draft stays."""
    say("You can read it now. Its stills will appear as their notebooks finish.")
    try:
        running.site = building.current(say)
    except BookError as error:
        running.progress = lambda page: _progress(page) | {"stopped": True}
        print(error, "The draft is still being served.", file=sys.stderr)
    else:
        say("The book is complete.")


def _progress(page: str) -> dict[str, object]:
    """Count the notebooks that have run, and once the page's has, give its cells' HTML."""
    paths = {path.stem: path for path in building.notebooks()}
    if page in paths and (cells := outputs.kept(paths[page])):
        shown = ([each.get("data", {}).get("text/html", "") for each in cell] for cell in cells)
        return {"cells": ["".join(parts) for parts in shown]}
    return {"done": sum(not outputs.is_draft(path) for path in paths.values()), "total": len(paths)}
