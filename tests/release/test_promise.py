"""A program that follows the docs of the latest release keeps working.

`names.json` holds every name that the reference listed at commit 760f1ce, as `surface.describe`
saw it.
"""

import json
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from tests.release.surface import describe

NAMES = json.loads(Path(__file__).with_name("names.json").read_text(encoding="utf-8"))
COMMANDS = {
    "read": "--port --no-browser",
    "build": "OUT --only --address --no-solutions",
    "page": "NOTES.ipynb OUT --no-solutions",
    "pdf": "OUT.pdf --no-solutions",
    "lab": "DIR --port --no-browser --no-solutions",
    "compare": "FILE --label --above --positive --features --drop-bad-rows --encoding --separator "
    "--decimal --rows --plot",
    "mark": "DIR OUT.csv --exercises --timeout --memory --suite",
}


def breaks(old, new):
    """List the ways in which a call that suited the old parameters could fail with the new."""
    if old is None:
        return []
    if new is None:
        return ["it can no longer be called"]
    found, places = [], {name: i for i, (name, _, _) in enumerate(new)}
    for i, (name, kind, default) in enumerate(old):
        if name not in places:
            found.append(f"{name} is gone")
            continue
        _, new_kind, new_default = new[places[name]]
        if kind.startswith("POSITIONAL") and places[name] != i:
            found.append(f"{name} has moved")
        if new_kind not in (kind, "POSITIONAL_OR_KEYWORD"):
            found.append(f"{name} is now {new_kind}")
        if default not in (None, new_default):
            found.append(f"{name} now defaults to {new_default}")
    before = {name for name, _, _ in old}
    return found + [
        f"{name} is new and required"
        for name, kind, default in new
        if name not in before and default is None and not kind.startswith("VAR")
    ]


@pytest.mark.parametrize("address", NAMES)
def test_a_released_name_takes_the_same_calls(address):
    module, name = address.split(":")
    old, new = NAMES[address], describe(getattr(import_module(module), name))
    assert old.get("value") == new.get("value")
    assert breaks(old.get("arguments"), new.get("arguments")) == []
    for member, arguments in old.get("members", {}).items():
        assert member in new["members"]
        assert breaks(arguments, new["members"][member]) == [], member


@pytest.mark.parametrize(
    "changed",
    [
        lambda a, *, c=2: None,
        lambda b, a, *, c=2: None,
        lambda a, b=0, *, c=2: None,
        lambda a, *, b=1, c=2: None,
        lambda a, b=1, /, *, c=2: None,
        lambda a, b=1, *, c=2, d: None,
    ],
)
def test_a_changed_signature_is_noticed(changed):
    old = describe(lambda a, b=1, *, c=2: None)["arguments"]
    assert breaks(old, describe(changed)["arguments"])
    assert not breaks(old, describe(lambda a=0, b=1, c=2, d=3: None)["arguments"])


def test_a_star_import_gives_every_released_name():
    found = {}
    exec("from lib import *", found)
    exported = {address[4:] for address in NAMES if address.startswith("lib:")}
    assert exported <= found.keys()


@pytest.mark.parametrize("command", COMMANDS)
def test_the_command_keeps_its_flags(command):
    line = [
        sys.executable,
        "-W",
        "error",
        "-m",
        "drift_and_regret.commands.main",
        command,
        "--help",
    ]
    words = subprocess.run(line, capture_output=True, text=True, check=True).stdout.split()
    assert set(COMMANDS[command].split()) <= set(words)
