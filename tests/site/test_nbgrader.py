"""An assignment through the real nbgrader, `page`, a student's browser, and nbgrader again."""

import os
import subprocess
import sys

import nbformat
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from drift_and_regret.commands.main import main
from drift_and_regret.tools.chromium import served, visiting
from tests.commands.test_mark import table
from tests.site.editing import Editor, write_answer

PROOF = "Since $x^2 \\ge 0$."


def graded(make, name, source, **roles):
    about = {"grade": False, "solution": False, "locked": False, "schema_version": 3}
    return make(source, id=name, metadata={"nbgrader": about | {"grade_id": name} | roles})


def question(name, power, points):
    body = f"    ### BEGIN SOLUTION\n    return x**{power}\n    ### END SOLUTION"
    hidden = f"### BEGIN HIDDEN TESTS\nassert {name}(3) == {3**power}\n### END HIDDEN TESTS"
    test = f"assert {name}(1) == 1\n{hidden}"
    return [
        graded(new_code_cell, name, f"def {name}(x):\n{body}", solution=True),
        graded(new_code_cell, f"{name}-test", test, grade=True, locked=True, points=points),
    ]


def test_nbgrader_finds_the_points_and_the_written_answer(browser, tmp_path, capsys):
    def nbgrader(*arguments):
        homes = {"HOME": str(tmp_path), "JUPYTER_CONFIG_DIR": str(tmp_path)}
        # nbgrader runs its own dependencies' commands by name.
        path = {"PATH": os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])}
        command = [sys.executable, "-m", "nbgrader", *arguments]
        subprocess.run(command, cwd=tmp_path, env=os.environ | homes | path, check=True)

    proof = graded(new_markdown_cell, "why", "A model.", grade=True, solution=True, points=4)
    cells = [
        new_markdown_cell("# Powers"),
        *question("square", 2, 2),
        *question("cube", 3, 5),
        proof,
    ]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
    (tmp_path / "source" / "hw").mkdir(parents=True)
    nbformat.write(
        new_notebook(cells=cells, metadata=kernel), tmp_path / "source/hw/Powers 1.ipynb"
    )
    nbgrader("generate_assignment", "hw")
    released = tmp_path / "release/hw/Powers 1.ipynb"
    assert main(["page", str(released), str(tmp_path / "site")]) == 0
    assert "In the page" not in capsys.readouterr().out

    with served(tmp_path / "site") as address, visiting(browser) as visit:
        page = visit.page
        page.goto(f"{address}/Powers-1.html")
        Editor(page, "Powers-1.square").write("def square(x):\n    return np.square(x)")
        Editor(page, "Powers-1.cube").write("def cube(x):\n    return x")  # passes what is shown
        assert Editor(page, "Powers-1.cube-test").run() == "done"
        write_answer(page, "why", PROOF)
        with page.expect_download() as started:
            page.get_by_role("button", name="Download my work").click()
        handed_in = tmp_path / "submitted/ada/hw" / started.value.suggested_filename
        started.value.save_as(handed_in)
        assert visit.problems == []

    back = {cell.id: cell for cell in nbformat.read(handed_in, 4).cells}
    for cell in nbformat.read(released, 4).cells:
        assert back[cell.id].metadata.items() >= cell.metadata.items()
    nbgrader("autograde", "hw")
    nbgrader("export")
    (row,) = table(tmp_path / "grades.csv")
    assert (float(row["score"]), float(row["max_score"])) == (2, 11)
    assert nbformat.read(tmp_path / "autograded/ada/hw/Powers 1.ipynb", 4).cells[-1].source == PROOF
