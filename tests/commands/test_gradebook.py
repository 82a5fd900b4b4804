"""A course platform's download, as it comes, to a row and a page for each student."""

import io
import json
import zipfile

import pytest

from drift_and_regret.commands.main import main
from tests.commands.test_mark import WRONG, table, work


def answer(length):
    code = f"from drift_and_regret.exercises import check\ncheck('worse', {length})"
    return json.dumps({"cells": [{"cell_type": "code", "metadata": {}, "source": code}]})


def zipped(files):
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


RIGHT, FAILING, HELPED = answer(150), answer(10), answer("__import__('helper').M")
ATTEMPT = "Sheet_1_{}_attempt_2027-01-0{}-10-00-00"
ROSTER = "submission_7:\n  :submitters:\n  - :name: Ada L\n  :created_at: 2027-01-01 10:00:00 Z\n"
# For each layout: its files, and each student's total with a word of their notes.
LAYOUTS = {
    "Moodle": (
        {
            "Ada Ä_1_assignsubmission_file/my-work.ipynb": FAILING,
            "Ada Ä_1_assignsubmission_file/my-work (1).ipynb": RIGHT,
            "Ada Ä_2_assignsubmission_file/my-work.ipynb.txt": FAILING,
            "Bo_3_assignsubmission_file/w.zip": zipped(
                {"w/a.ipynb": HELPED, "w/helper.py": "M=150"}
            ),
            "Bo_3_assignsubmission_onlinetext/onlinetext.html": "",
            "Cy_4_assignsubmission_file/work.pdf": "",
            "Di_5_assignsubmission_file/w.zip": "not a zip",
            "Ed_6_assignsubmission_file/w.zip": zipped({"b.zip": zipped({"c.zip": zipped({})})}),
            "__MACOSX/._a.ipynb": "",
        },
        {
            "Ada Ä (1)": ("1", "best of 2"),
            "Ada Ä (2)": ("0", ""),
            "Bo (3)": ("1", ""),
            "Cy (4)": ("0", "only work.pdf"),
            "Di (5)": ("0", "could not be unpacked"),
            "Ed (6)": ("0", "limit"),
        },
    ),
    "Canvas": (
        {
            "ada_11_9001_my-work.ipynb": HELPED,
            "ada_11_9002_helper.py": "M = 150",
            "bo_LATE_12_9003_my-work-1.ipynb": HELPED,
            "bo_LATE_12_9004_helper.py": "M = 10",
            "cy_13_9005_work.ipynb": "{",
        },
        {"ada (11)": ("1", ""), "bo (12)": ("0", ""), "cy (13)": ("0", "damaged")},
    ),
    "Blackboard": (
        {
            ATTEMPT.format("ada_l", 1) + ".txt": "Name: Ada",
            ATTEMPT.format("ada_l", 1) + "_my-work.ipynb": FAILING,
            ATTEMPT.format("ada_l", 2) + "_my-work.ipynb": RIGHT,
            ATTEMPT.format("bo", 1) + ".txt": "Name: Bo",
        },
        {"ada_l": ("1", "best of 2"), "bo": ("0", "No notebook")},
    ),
    "Gradescope": (
        {
            "assignment_1_export/submission_7/my-work.ipynb": RIGHT,
            "assignment_1_export/submission_8/my-work.ipynb": FAILING,
            "assignment_1_export/submission_metadata.yml": ROSTER,
        },
        {"Ada L (submission_7)": ("1", ""), "submission_8": ("0", "")},
    ),
}


def run(tmp_path, source, *flags):
    outs = ["--gradebook", tmp_path / "grades.csv", "--feedback", tmp_path / "pages"]
    return main(list(map(str, ["mark", source, tmp_path / "marks.csv", *outs, *flags])))


@pytest.mark.parametrize("unzipped", [False, True])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_student_has_one_result(tmp_path, layout, unzipped):
    files, expected = LAYOUTS[layout]
    (source := tmp_path / "all.zip").write_bytes(zipped(files))
    if unzipped:
        with zipfile.ZipFile(source) as archive:
            archive.extractall(source := tmp_path / "all")
    assert run(tmp_path, source) == 0
    rows = table(tmp_path / "grades.csv")
    assert list(rows[0]) == ["student", "worse", "total", "notes"]
    assert {row["student"]: row["total"] for row in rows} == {k: v[0] for k, v in expected.items()}
    assert all(expected[row["student"]][1] in row["notes"] for row in rows)
    assert len(table(tmp_path / "marks.csv")) == len([*(tmp_path / "pages").iterdir()]) == len(rows)


def test_feedback_has_the_code_and_the_counterexample(tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped({"ada.ipynb": work(WRONG), "Ada!.ipynb": RIGHT}))
    assert run(tmp_path, tmp_path / "all.zip") == 0
    assert sorted(path.name for path in (tmp_path / "pages").iterdir()) == [
        "Ada.html",
        "ada-2.html",
    ]
    page = (tmp_path / "pages" / "ada-2.html").read_text(encoding="utf-8")
    assert "class Nudge" in page and "the error never grows" in page and "<table" in page


def test_no_entry_is_written_outside_its_folder(tmp_path, monkeypatch):
    (deep := tmp_path / "a" / "b" / "c").mkdir(parents=True)
    monkeypatch.setattr("tempfile.tempdir", str(deep))
    names = ["../../up.ipynb", f"{tmp_path}/absolute.ipynb", "..\\..\\back.ipynb"]
    (tmp_path / "all.zip").write_bytes(zipped(dict.fromkeys(names, RIGHT)))
    assert run(tmp_path, tmp_path / "all.zip") == 0
    assert list(tmp_path.rglob("*.ipynb")) == [] and len(table(tmp_path / "marks.csv")) == 3


@pytest.mark.parametrize("fault", ["large", "deep"])
def test_an_archive_past_a_limit_is_refused_before_it_is_unpacked(tmp_path, capsys, fault):
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.writestr("a/" * (30 if fault == "deep" else 1) + "a.ipynb", RIGHT)
        if fault == "large":
            archive.infolist()[0].file_size = 3 * 10**9
    assert run(tmp_path, tmp_path / "all.zip") == 1
    assert {"large": "2,000 MB", "deep": "20 deep"}[fault] in capsys.readouterr().err
