"""Bad rows, bad files and the limits on size."""

import gzip

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drift_and_regret.figures import Upload
from drift_and_regret.tables.files import read_stream, source, stream

GOOD = "1,2,0\n3,4,1\n"
ARFF = "@relation r\n@attribute a numeric\n@attribute y {p,q}\n"


@pytest.mark.parametrize("before", [1, 2000])  # within the first batch of rows, and far beyond it
@pytest.mark.parametrize(
    ("row", "words"),
    [
        ("5,,1", ", column 'b': the value is missing"),
        ("?,6,1", ", column 'a': the value is missing"),
        ("5,nan,1", ", column 'b': the value is missing"),
        ("5,6,", ", column 'y': the value is missing"),
        ("5,-inf,1", ", column 'b': '-inf' is not a finite number"),
        ("5,1e999,1", ", column 'b': '1e999' is not a finite number"),
        ("5,6,inf", ", column 'y': 'inf' is not a finite number"),
        ("5,1_0,1", ", column 'b': '1_0' is not a number"),
        ("a,b,y", ", column 'a': 'a' is not a number"),
        ("5,6,2", ", column 'y': '2' is a third label"),
        ("5,6", ": the row has 2 cells, not 3, and ends before column 'y'"),
        ("5,6,1,7", ": the row has 4 cells, not 3, and goes on after the last column, 'y'"),
    ],
)
def test_a_bad_row_is_located_or_else_dropped_and_counted(read, before, row, words):
    contents = f"Title\n\na,b,y\n{GOOD * before}{row}\n{GOOD * 2}{row}\n"
    where = f"ine {4 + 2 * before}{words}"
    with pytest.raises(ValueError, match=f"^L{where}"):
        read(contents)
    found = read(contents, drop_bad_rows=True)
    assert found.X.tolist() == [[1, 2], [3, 4]] * (before + 2)
    assert (found.y.tolist(), found.dropped) == ([0, 1] * (before + 2), 2)
    assert found.notices[-1].startswith(f"Dropped 2 bad rows, starting with l{where}")


def test_lines_are_counted_through_quoted_line_breaks(read):
    with pytest.raises(ValueError, match="Line 6, column 'a'"):
        read('a,note,y\r\n1,"two\r\nlines",0\r\n\r\n2,x,1\r\n,x,1\r\n')


def test_a_slip_in_the_first_row_is_the_third_label(read):
    contents = "x,y\n1,yse\n2,no\n3,yes\n4,no\n5,yes\n"
    with pytest.raises(ValueError, match="Line 2, column 'y': 'yse' is a third label"):
        read(contents)
    assert read(contents, drop_bad_rows=True).y.tolist() == [0, 1, 0, 1]


def test_a_column_that_starts_late_is_not_left_out(read):
    contents = "a,b,y\n" + "1,,0\n" * 1000 + GOOD
    assert read(contents, drop_bad_rows=True).X.tolist() == [[1, 2], [3, 4]]


def test_a_gap_in_a_column_that_is_not_used_does_no_harm(read):
    assert len(read("a,b,y\n1,,0\n2,3,1\n", features="a")) == 2


@pytest.mark.parametrize(
    ("contents", "words"),
    [
        ("", "is empty"),
        ("\n,,\n", "is empty"),
        ("a,b,y\n", "no rows"),
        ("y\n0\n1\n", "only one column"),
        ("a,y\n1,\n,1\n", "Line 2, column 'y'.*, and no row is good"),
        ('a,y,t\n1,0,"open\n2,1,x\n3,0,x\n', "Line 2 has a quote that is not closed"),
        (b"PK\x03\x04...", "a spreadsheet"),
        (bytes(range(256)), "not text"),
        ("a,y\n1,0\n".encode("utf-16")[:-1], "not valid UTF-16"),
        (gzip.compress(GOOD.encode(), mtime=0)[:-9], "damaged or incomplete"),
        (ARFF, "no @data line"),
        (ARFF + "@attribute r relational\n", "Line 4 declares the type 'relational'"),
        (ARFF + "1,p\n", "Line 4 should be '@attribute NAME TYPE'"),
        (ARFF + "@data\n1,r\n", "Line 5, column 'y': 'r' is not among the values"),
        (ARFF + "@data\n{7 1}\n", "Line 5: the row has 1 cell"),
    ],
)
def test_a_file_that_cannot_be_used_gets_one_sentence(read, contents, words):
    with pytest.raises(ValueError, match=words) as caught:
        read(contents, drop_bad_rows=True)
    assert str(caught.value).endswith(".")
    assert ". " not in str(caught.value)


def test_a_path_that_is_no_file_gets_one_sentence(tmp_path):
    for path in (tmp_path / "absent.csv", tmp_path):
        with pytest.raises(ValueError, match=f"{path.name} cannot be read: "):
            read_stream(path)


def test_the_limit_on_rows_is_exact(read):
    assert len(read("a,b,y\n\n" + GOOD * 2, max_rows=4)) == 4
    with pytest.raises(ValueError, match="more than 3 rows"):
        read("a,b,y\n" + GOOD * 2, max_rows=3)


@pytest.mark.parametrize("rows", [5_000_001, 6_000_000])
def test_too_many_rows_are_refused_before_any_is_parsed(read, monkeypatch, rows):
    monkeypatch.delattr(stream, "Survey")
    with pytest.raises(ValueError, match="more than 5,000,000 rows"):
        read(gzip.compress(b"x,y\n" + b"1,0\n" * rows, 1))


def test_the_other_limits_hold_for_compressed_files(read, monkeypatch):
    with pytest.raises(ValueError, match=r"Line 2 of data\.csv has more than 1,000,000 char"):
        read(gzip.compress(b"x,y\n" + b"1," * 600_000, 1))
    monkeypatch.setattr(stream, "MAX_VALUES", 100)
    with pytest.raises(ValueError, match="more than 100 values"):
        read(GOOD * 26)
    monkeypatch.setattr(source, "MAX_BYTES", 2_000_000)
    with pytest.raises(ValueError, match="more than 2 MB of text"):
        read(gzip.compress(GOOD.encode() * 200_000, 1))


PIECES = [*',,,;\t \n\n\n"', "0", "1", "2.5", "x", "NA", "#", "{", "'", "sep=", ARFF, "@data\n"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), max_size=30), st.booleans())
def test_any_text_gives_a_stream_or_a_sentence(pieces, drop):
    try:
        found = read_stream(Upload("f", "".join(pieces).encode()), drop_bad_rows=drop, quiet=True)
    except ValueError as error:
        assert str(error).endswith(".")
    else:
        assert found.X.shape == (len(found.y), len(found.features))
