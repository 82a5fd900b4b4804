"""Nothing that a lecturer withholds is published. Each secret here says where it was planted."""

import gzip
import io
import re
import zipfile
from contextlib import redirect_stdout

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from drift_and_regret.commands.main import main


def code(source, *tags, **more):
    return new_code_cell(source, metadata={"tags": list(tags)}, **more)


def secrets(name, data):
    yield from re.findall(rb"SECRET_\w+", name.encode() + b" " + data)
    if name.endswith(".gzip"):
        yield from secrets("", gzip.decompress(data))
    elif data.startswith(b"PK\x03\x04"):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for inside in archive.namelist():
                yield from secrets(inside, archive.read(inside))


def test_only_the_removed_code_that_the_page_needs_goes_out_and_that_is_said(tmp_path):
    stale = new_output("stream", text="SECRET_stored_output")
    cells = [
        new_markdown_cell("# Sheet"),
        new_markdown_cell(
            "## SECRET_words ![](SECRET_name.txt)", metadata={"tags": ["remove-cell"]}
        ),
        code("import math\nprint(open('grades.csv').read())  # SECRET_code", "remove_cell"),
        code("needed = 'SECRET_needed'", "remove-cell"),
        code("def square(x): return math.pow(x, 2) + 0 * len(needed)", outputs=[stale]),
        code("assert square(3) == 9, 'SECRET_test'", "remove-cell"),
        code("print('SECRET' + '_output', square(2))", "remove-output"),
        code("print('shown' + ' anyway')  # SECRET_input", "remove-input"),
        code("unseen = 2; print('SECRET' + '_both')", "remove-input", "remove-output"),
        code("print(unseen)"),
        code("import SECRET_module; answer = 'SECRET_solution'", "Solution"),
        code("print(open('data.txt').read(), eval('1'))"),
    ]
    widgets = {"widgets": {"state": "SECRET_widget"}}
    nbformat.write(new_notebook(cells=cells, metadata=widgets), tmp_path / "sheet.ipynb")
    files = {"grades.csv": "SECRET_grades", "data.txt": "SECRET_data"}
    for name, text in (files | {"SECRET_name.txt": "", "SECRET_module.py": ""}).items():
        (tmp_path / name).write_text(text)
    out = tmp_path / "out"
    with redirect_stdout(io.StringIO()) as said:
        assert main(["page", str(tmp_path / "sheet.ipynb"), str(out), "--no-solutions"]) == 0
    paths = (path for path in out.rglob("*") if path.is_file())
    found = {each for path in paths for each in secrets(path.name, path.read_bytes())}
    assert found == {b"SECRET_needed", b"SECRET_data"}
    assert "secret_words" not in (out / "searchindex.js").read_text("utf-8").lower()
    assert "shown anyway" in (out / "sheet.html").read_text("utf-8")
    assert re.findall(r"cell (\d+) .*so its (\w+)", said.getvalue()) == [
        ("3", "imports"),
        ("4", "code"),
        ("9", "code"),
    ]


@pytest.mark.parametrize(
    ("cell", "command"),
    [
        (code("def f():\n    ### BEGIN SOLUTION\n    pass\n    ### END SOLUTION"), "nbgrader"),
        (code("### BEGIN HIDDEN TESTS\n### END HIDDEN TESTS", "remove-cell"), "nbgrader"),
        (new_markdown_cell("=== BEGIN MARK SCHEME ===\n=== END MARK SCHEME ==="), "nbgrader"),
        (new_markdown_cell("Because.", metadata={"nbgrader": {"solution": True}}), "nbgrader"),
        (code("x = 3  # SOLUTION"), "otter assign"),
        (nbformat.v4.new_raw_cell("# BEGIN QUESTION\nname: q1"), "otter assign"),
    ],
)
def test_an_instructors_version_is_refused_with_the_command_for_the_students(
    tmp_path, capsys, cell, command
):
    nbformat.write(new_notebook(cells=[cell]), tmp_path / "a.ipynb")
    assert main(["page", str(tmp_path / "a.ipynb"), str(tmp_path / "out")]) == 1
    assert f"Run `{command}" in capsys.readouterr().err and not (tmp_path / "out").exists()
