"""Turn one notebook of your own into a live page."""

import argparse
from pathlib import Path

from drift_and_regret.commands.shared import add_edition_option, say
from drift_and_regret.site.sheets.building import build


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("notes", metavar="NOTES.ipynb", type=Path, help="it is run, not changed")
    parser.add_argument("out", metavar="OUT", type=Path, help="a new folder, or an earlier page")
    add_edition_option(parser)


def act(options: argparse.Namespace) -> None:
    build(options.notes, options.out, say, options.solutions)
