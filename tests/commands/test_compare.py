"""`drift-and-regret compare`, as a user meets it."""

import errno
import gzip
import os
import re
import subprocess
import sys
import tempfile

import pytest
from matplotlib.figure import Figure

from drift_and_regret.commands.main import main
from drift_and_regret.places import SOURCE

# The label changes every fifth row, so repeating it costs 7 mistakes in 40.
ROWS = [
    f"2024-01-{t % 28 + 1:02},{t % 10},{t % 3},{'up' if t % 10 > 4 else 'down'}" for t in range(40)
]
TEXT = "\n".join(["day,price,noise,move", *ROWS]) + "\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "good.csv").write_text(TEXT)
    (tmp_path / "gap.csv").write_text(TEXT + "2024-02-01,,1,up\n")
    (tmp_path / "empty.csv").touch()
    return tmp_path


def compare(capsys, line):
    try:
        status = main(["compare", *line.split()])
    except SystemExit as stop:
        status = stop.code
    return status, *capsys.readouterr()


def test_it_prints_the_rates_beside_the_baselines_and_shows_progress(capsys):
    status, out, err = compare(capsys, "good.csv")
    assert status == 0
    assert re.search(r"repeat the last label +7 +17\.50% +baseline", out)
    assert re.search(r"majority label +20 +50\.00% +baseline", out)
    assert len(re.findall(r"\d\.\d\d%", out)) == 16 and out.count("best single expert") == 1
    assert "Left out 'day'" in err and "40/40" in err


def test_the_options_reach_the_reader(capsys):
    out = compare(capsys, "good.csv --label PRICE --above 7 --features noise")[1]
    assert "'price' > 7, which is 1 in 20.0%" in out and "Features: 'noise'\n" in out
    out = compare(capsys, "good.csv --positive down --rows 5")[1]
    assert "the first 5 of 40" in out and "1 in 100.0%" in out
    status, out, err = compare(capsys, "gap.csv --drop-bad-rows")
    assert status == 0 and "Dropped 1 bad row" in err and "40 in gap.csv" in out


@pytest.mark.parametrize(("name", "start"), [("p.png", b"\x89PNG"), ("p.PDF", b"%PDF")])
def test_it_saves_a_plot_whatever_the_file_is_called(capsys, folder, name, start):
    (folder / "$x^$.csv").write_text(TEXT)
    assert compare(capsys, f"$x^$.csv --rows 1 --plot {name}")[0] == 0
    assert (folder / name).read_bytes().startswith(start)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "FILE"),
        ("absent.csv", "absent.csv"),
        (". ", "."),
        ("empty.csv", "empty"),
        ("gap.csv", "42"),
        ("good.csv --label cost", "cost"),
        ("good.csv --features price,cost", "cost"),
        ("good.csv --positive sideways", "sideways"),
        ("good.csv --above 1", "does not hold numbers"),
        ("good.csv --above nan", "must be a number"),
        ("good.csv --above 1 --positive up", "not both"),
        ("good.csv --rows 0", "at least 1"),
        ("good.csv --plot good.csv", "must end in"),
        ("good.csv --plot nowhere/p.png", "no folder"),
    ],
)
def test_a_mistake_gets_one_sentence_and_a_failing_status(capsys, line, words):
    status, out, err = compare(capsys, line)
    assert status and not out
    assert words in err and err.count("\n") == 1


def test_a_name_that_the_terminal_cannot_show_is_escaped(folder):
    (folder / "greek.csv").write_text(TEXT.replace("price", "τιμή"), encoding="utf-8")
    root = str(SOURCE)
    done = subprocess.run(
        [sys.executable, "-m", "drift_and_regret.commands.main", "compare", "greek.csv"],
        env=os.environ | {"PYTHONIOENCODING": "ascii", "PYTHONPATH": root},
        capture_output=True,
    )
    assert done.returncode == 0 and rb"\u03c4" in done.stdout


@pytest.mark.parametrize(
    ("contents", "flag"),
    [
        (TEXT + "2024-02-01,,1,up\n", "--drop-bad-rows"),
        ("x;y\n1.349;0\n985;1\n", "--decimal ,"),
        ("sky,go\nsun,yes\nrain,no\n", "--features all"),
        ("x,y\n" + "".join(f"1,{i}\n" for i in range(20)), "--above LEVEL"),
        ("x,y\n1,0\n2,1\n3,2\n", "--positive VALUE"),
        ("x:y\n1:0\n2:1\n", "--separator CHARACTER"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_the_flag_that_cures_it(capsys, folder, contents, flag):
    (folder / "t.csv").write_text(contents)
    status, _, err = compare(capsys, "t.csv")
    assert status == 1 and flag in err and "=" not in err
    cure = re.sub("LEVEL|VALUE", "1", flag).replace("CHARACTER", ":")
    assert compare(capsys, f"t.csv {cure}")[0] == 0


def test_a_notice_names_the_flag_that_overrules_it(capsys, folder):
    (folder / "t.csv").write_bytes("ж,да\nр,нет\n".encode("cp1251"))
    err = compare(capsys, "t.csv --features all")[2]
    assert "(--encoding cp1251)" in err and "(--no-header)" in err
    out = compare(capsys, "t.csv --features all --encoding cp1251 --no-header")[1]
    assert "2 in t.csv" in out and "'column 1=ж'" in out


def test_the_first_rows_of_a_file_over_the_limit_are_compared(capsys, folder):
    (folder / "t.gz").write_bytes(gzip.compress(b"1,0\n2,1\n" * 100_000) * 100)
    assert "(--rows N)" in compare(capsys, "t.gz")[2]
    status, out, err = compare(capsys, "t.gz --rows 100")
    assert status == 0 and "100 in t.gz" in out and "only its start" in err


def test_a_feature_that_gives_the_label_away_gets_a_hint(capsys, folder):
    rows = "".join(f"{t % 7},{t % 3 // 2 * 5},{t % 3 // 2}\n" for t in range(60))
    (folder / "t.csv").write_text("a,copy,y\n" + rows)
    assert "gives the label away" in compare(capsys, "t.csv")[1]
    assert "gives the label away" not in compare(capsys, "t.csv --features a")[1]


def test_a_full_disk_keeps_the_old_plot(capsys, folder, monkeypatch):
    def fill(figure, path, **options):
        path.write_bytes(b"half")
        raise OSError(errno.ENOSPC, "No space left on device")

    (folder / "p.png").write_bytes(b"old")
    before = sorted(folder.iterdir())
    monkeypatch.setattr(Figure, "savefig", fill)
    status, out, err = compare(capsys, "good.csv --plot p.png")
    assert status == 1 and "tracker" in out and "p.png: No space" in err
    assert (folder / "p.png").read_bytes() == b"old" and sorted(folder.iterdir()) == before


def test_an_unwritable_folder_is_refused_before_the_run(capsys, monkeypatch):
    def refuse(**options):  # a folder's mode would not stop the superuser
        raise PermissionError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(tempfile, "TemporaryFile", refuse)
    status, out, err = compare(capsys, "good.csv --plot p.png")
    assert status == 1 and not out and "Permission denied" in err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_the_plot_outlives_a_closed_pipe_and_a_name_that_is_not_unicode(folder):
    name = os.fsdecode(b"caf\xe9.csv")
    (folder / name).write_text(TEXT)
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, "-m", "drift_and_regret.commands.main", "compare", name, "--plot=p.png"],
        env=os.environ | {"PYTHONPATH": str(SOURCE)},
        stdout=writer,
        stderr=subprocess.PIPE,
    )
    os.close(writer)
    assert (folder / "p.png").read_bytes().startswith(b"\x89PNG") and b"Error" not in done.stderr


def test_rows_that_leave_one_label_are_named_as_the_cause(capsys):
    assert "first 5 has the label 0" in compare(capsys, "good.csv --rows 5")[2]
    assert "nothing to learn" not in compare(capsys, "good.csv --rows 6")[2]


def test_a_level_is_never_read_against_the_decimal_mark_of_the_file(capsys, folder):
    (folder / "t.csv").write_text("x;y\n0,5;1.500,5\n1,5;2.500\n2,5;12\n3,5;13\n")
    assert "> 12.5, which is 1 in 75.0%" in compare(capsys, "t.csv --above 12,5")[1]
    assert "> 2000, which is 1 in 25.0%" in compare(capsys, "t.csv --above 2.000 --decimal ,")[1]
    status, _, err = compare(capsys, "t.csv --above 2.000")
    assert status == 1 and "may be 2000 or 2" in err and "--decimal ," in err


def test_features_whose_names_hold_commas_can_be_chosen(capsys, folder):
    (folder / "t.csv").write_text("temp, max;wind;rain;y\n1;2;3;0\n4;5;6;1\n")
    assert "Features: 'temp, max', 'rain'\n" in compare(capsys, "t.csv --features temp,max,rain")[1]
