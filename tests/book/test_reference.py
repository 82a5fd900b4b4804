"""The library reference lists every public name, and the docstrings say enough about each."""

import inspect
import pkgutil
import re
from importlib import import_module

import pytest

import lib
from drift_and_regret import exercises, figures, tables
from drift_and_regret.places import SOURCE
from drift_and_regret.site.extension.docstrings import describe, parse
from drift_and_regret.site.extension.reference import entries, imports, names_in
from tests.chapters import NOTEBOOKS, notebook

FOLDER = SOURCE / "chapters"
CELLS = notebook("library")["cells"]
TEXT = "\n\n".join("".join(cell["source"]) for cell in CELLS if cell["cell_type"] == "markdown")
NAMES = [key for paragraph in TEXT.split("\n\n") for key in names_in(paragraph)]
ENTRIES = entries(NAMES, FOLDER)


def defined_in(package):
    """Yield the functions and classes of a package's modules, except the checks of arguments."""
    inner = pkgutil.iter_modules(getattr(import_module(package), "__path__", []), package + ".")
    for module in [package, *(each.name for each in inner)]:
        for name, thing in vars(import_module(module)).items():
            own = callable(thing) and getattr(thing, "__module__", None) == module
            if own and not name.startswith(("_", "check_")):
                yield module, name


def missing(wanted):
    """List the names with no entry, either in their own module or as names of `lib`."""
    listed = {(name, id(pkgutil.resolve_name(f"{module}:{name}"))) for module, name in NAMES}
    found = {(module, name): pkgutil.resolve_name(f"{module}:{name}") for module, name in wanted}
    assert found
    return sorted(key for key, thing in found.items() if (key[1], id(thing)) not in listed)


def test_every_exported_name_is_listed_once():
    assert sorted(name for module, name in NAMES if module == "lib") == sorted(lib.__all__)
    assert len(NAMES) == len(set(NAMES))
    for package in (exercises, figures, tables):
        assert missing((package.__name__, name) for name in package.__all__) == []


@pytest.mark.parametrize(
    "package",
    [
        "lib.bounds",
        "lib.lower_bounds",
        "drift_and_regret.figures.pictures",
        "drift_and_regret.figures.trees",
    ],
)
def test_every_bound_and_drawing_is_listed(package):
    assert missing(defined_in(package)) == []


def test_all_that_a_chapter_imports_is_listed():
    wanted = {key for name in NOTEBOOKS for key in imports(FOLDER / f"{name}.ipynb")}
    assert missing(wanted) == []


def test_every_entry_has_a_first_line_and_a_chapter():
    bare = [key for key, entry in ENTRIES.items() if not (entry.doc.paragraphs and entry.chapter)]
    assert bare == []


def test_every_parameter_is_described():
    # For these, the first line or the page around the entry explains the arguments.
    explained = tuple(
        f"drift_and_regret.figures.{name}"
        for name in ("controls", "file_controls", "hosts", "style", "uploads")
    )
    silent = [
        (name, parameter)
        for (module, name), entry in ENTRIES.items()
        for parameter, words in entry.doc.args.items()
        if not words and not getattr(import_module(module), name).__module__.startswith(explained)
    ]
    assert silent == []


def test_no_docstring_describes_a_parameter_that_is_gone():
    for module, name in NAMES:
        thing = getattr(import_module(module), name)
        if callable(thing) and (described := parse(thing.__doc__).args):
            assert set(described) <= set(inspect.signature(thing).parameters), name


def test_every_section_has_an_example_with_an_output():
    outline = "".join(
        "c" * bool(cell["outputs"])
        if cell["cell_type"] == "code"
        else "H" * len(re.findall(r"^## ", "".join(cell["source"]), re.M))
        for cell in CELLS
    )
    assert re.fullmatch("(Hc+)+", outline)


def test_an_entry_gathers_what_its_module_and_its_parents_say():
    bound = describe("lib.bounds.experts", "horizon_bound")
    assert (bound.signature, bound.chapter) == ("horizon_bound(log_n, horizon)", 6)
    assert bound.doc.args["horizon"] == "The number of rounds, T."
    assert list(bound.doc.args) == ["log_n", "horizon"]

    tracker = describe("lib", "Tracker", [lib.FixedShare, lib.Learner])
    assert tracker.doc.args["eta"] == "The learning rate."
    assert (tracker.parents, list(tracker.doc.attributes)) == (["FixedShare"], ["names"])
    assert "split(x)" in describe("lib", "FiniteClass").methods


def test_a_docstring_is_cut_into_its_sections():
    doc = parse("""First.

    Second, on
    two lines.

    Args:
        a: One,
            b: and more of one.
        **rest: Two.

    Returns:
        Three.

    >>> 1
    1
    """)
    assert doc.paragraphs == ["First.", "Second, on two lines."]
    assert doc.args == {"a": "One, b: and more of one.", "rest": "Two."}
    assert (doc.returns, doc.example) == ("Three.", ">>> 1\n1")


def test_no_entry_points_to_a_file_that_the_site_lacks():
    pointing = [key for key, entry in ENTRIES.items() if re.search(r"docs/|\.md\b", repr(entry))]
    assert pointing == []
    doc = parse("First.\n\nKeep 0.5 of it. See a.b in docs/files.md for more. Keep this.")
    assert doc.paragraphs == ["First.", "Keep 0.5 of it. Keep this."]


def test_the_reading_path_names_files_that_exist():
    path = re.findall(r"^\| `([\w/]+\.py)`", TEXT, re.M)
    assert len(path) == 10
    assert [name for name in path if not (SOURCE / "lib" / name).is_file()] == []
