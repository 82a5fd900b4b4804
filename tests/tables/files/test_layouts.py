"""One small table, saved in the many ways that people save tables."""

import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from drift_and_regret.figures import Upload
from drift_and_regret.tables.files import read_stream

PLAIN = "a,b,y\n0.5,-2,1\n1.25,3,0\n7,4,1\n"
ROWS = PLAIN.partition("\n")[2]
X, Y = [[0.5, -2], [1.25, 3], [7, 4]], [1, 0, 1]
ARFF = "@relation r\n@attribute a numeric\n@attribute b real\n@attribute y {0,1}\n@data\n"

SAME = {
    "tabs": PLAIN.replace(",", "\t"),
    "semicolons": PLAIN.replace(",", ";"),
    "bars": PLAIN.replace(",", "|"),
    "aligned with spaces": "   a  b y\n 0.5 -2 1\n1.25  3 0\n   7  4 1 \n",
    "spaces after commas": PLAIN.replace(",", " , "),
    "Excel's sep line": "sep=;\n" + PLAIN.replace(",", ";"),
    "byte-order mark": "\ufeff" + PLAIN.replace("a", '"a"'),
    **{name: PLAIN.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")},
    **{repr(end): PLAIN.replace("\n", end) for end in ("\r\n", "\r", "\r\r\n", "\n\n", "\n,,\n")},
    "no last line ending": PLAIN.strip(),
    "DOS end of file": PLAIN + "\x1a",
    "blank lines first": "\n \n" + PLAIN,
    "trailing commas": PLAIN.replace("\n", ",,\n"),
    "trailing commas on rows": "a,b,y\n" + ROWS.replace("\n", ",\n"),
    "trailing comma on header": "a,b,y,\n" + ROWS,
    "trailing comma on one row": PLAIN.replace("3,0", "3,0,"),
    "quoted": '"a","b","y"\n"0.5","-2","1"\n1.25, "3",0\n7,4,1\n',
    "numpy's header": "# " + PLAIN,
    "gzip": gzip.compress(PLAIN.encode("utf-16"), mtime=0),
    "ARFF": ARFF + ROWS,
    "ARFF in capitals": "% c\n\n" + ARFF.replace("@a", "@A").replace("@data", "@DATA % c") + ROWS,
    "ARFF comments": ARFF + "% first\n0.5, -2, '1' % it's, a comment\n\n1.25,3,0,\n7 4 1\n",
    "sparse ARFF": ARFF + "{0 0.5, 1 -2, 2 1}\n{1 3,0 1.25}\n{0 7, 1 4, 2 '1'}\n",
}
NOTICED = {
    "typeset digits": (PLAIN.replace("-2", "−２"), "meaning -2"),
    "decimal commas": (PLAIN.replace(",", ";").replace(".", ","), "'0,5' meaning 0.5"),
    "quoted decimal commas": ('a,b,y\n"0,5",-2,1\n"1,25",3,0\n7,4,1\n', "'0,5' meaning 0.5"),
    "title": ("Results\n" + PLAIN, "1 line of title"),
    "padded title": ("Results,,\n,,\nRun 2,,\n" + PLAIN, "2 lines of title"),
    "title with a comma": ("Results, final\n" + PLAIN, "'Results, final'"),
    "title as wide as the table": ("Results, Seattle, 2012\n" + PLAIN, "title"),
    "title with quotes": ('"Best" results\n' + PLAIN, "title"),
    "settings above": ("Station,12\nUnits,metric\n\n" + PLAIN, "2 lines of title"),
    "comments above": ("# one\n# two,three,four\n" + PLAIN, "2 lines of title"),
    "R's row names": ('"a","b","y"\n"1",0.5,-2,1\n"2",1.25,3,0\n"3",7,4,1\n', "row names"),
    "R's words": ('"a" "b" "y"\n"p" 0.5 -2 1\n"q" 1.25 3 0\n"r" 7 4 1\n', "row names"),
    "pandas' index": (",a,b,y\n0,0.5,-2,1\n1,1.25,3,0\n2,7,4,1\n", "row names"),
    "pandas twice": ("Unnamed: 0,a,b,y\n0,0.5,-2,1\n1,1.25,3,0\n2,7,4,1\n", "row names"),
    "title and row names": ("Run\na,b,y\n1,0.5,-2,1\n2,1.25,3,0\n3,7,4,1\n", "row names"),
    "row names, trailing commas": ("a,b,y,\n1,0.5,-2,1,\n2,1.25,3,0,\n3,7,4,1,\n", "row names"),
    "date": ("t,a,b,y\n1/2/24,0.5,-2,1\n2/2/24,1.25,3,0\n3/2/24,7,4,1\n", "'t' (dates)"),
    "text": ('a,t,b,y\n0.5,"x,\n""y""",-2,1\n1.25,,3,0\n7,z;z,4,1\n', "'t' (text)"),
    "units": ("a,t,b,y\n0.5,$1,-2,1\n1.25,$2,3,0\n7,$3,4,1\n", "'t' (numbers with units"),
    "empty column": ("a,t,b,y\n0.5,,-2,1\n1.25,NA,3,0\n7,,4,1\n", "'t' (empty)"),
    "Windows": ("a,b,€,y\n0.5,-2,é,1\n1.25,3,è,0\n7,4,à,1\n".encode("cp1252"), "'€' (text)"),
}


@pytest.mark.parametrize("way", SAME)
def test_the_way_of_saving_changes_nothing(read, way):
    stream = read(SAME[way])
    assert (stream.X.tolist(), stream.y.tolist()) == (X, Y)
    assert (stream.features, stream.label, stream.notices) == (("a", "b"), "y", ())


@pytest.mark.parametrize("way", NOTICED)
def test_what_is_skipped_or_converted_gets_a_notice(read, way):
    contents, words = NOTICED[way]
    stream = read(contents)
    assert (stream.X.tolist(), stream.y.tolist()) == (X, Y)
    assert (stream.features, stream.label) == (("a", "b"), "y")
    assert words in " ".join(stream.notices)


@pytest.mark.parametrize(
    "contents",
    [
        ROWS,
        "Results\n" + ROWS,
        ROWS.replace("\n", ",\n"),
        ROWS.replace(",", ";").replace(".", ","),
        "0.5,-2,yes\n1.25,3,no\n7,4,yes\n",
        "Mon,0.5,-2,1\nTue,1.25,3,0\nWed,7,4,1\n",
        "2024-01-01,0.5,-2,1\n2024-01-02,1.25,3,0\n2024-01-03,7,4,1\n",
    ],
)
def test_without_a_header_the_first_row_is_kept(read, contents):
    stream = read(contents)
    assert (stream.X.tolist(), stream.y.tolist()) == (X, Y)
    assert "no header" in " ".join(stream.notices)


@pytest.mark.parametrize("header", ["0,1,2", "0,1,label", "2019,2020,label", "10,20,label"])
def test_a_header_may_have_numbers_for_names(read, header):
    stream = read(f"{header}\n{ROWS}")
    assert (stream.X.tolist(), stream.features) == (X, tuple(header.split(",")[:2]))
    assert "taken as the header" in stream.notices[0]


@pytest.mark.parametrize("first", ["0.5,oops,1", "NA,NA,NA", "1,?,0", "3,1", "7,oops,1"])
def test_a_bad_first_row_is_neither_a_header_nor_a_title(read, first):
    with pytest.raises(ValueError, match=r"^Line 1\b"):
        read(f"{first}\n{ROWS}")


def test_unquoted_decimal_commas_are_not_taken_for_row_names(read):
    with pytest.raises(ValueError, match=r"4 cells, not 3.*quote any decimal commas"):
        read("a,b,y\n0,5,2,1\n0,25,3,0\n1,5,4,1\n")


def test_a_last_column_that_is_mostly_empty_is_still_a_column(read):
    stream = read("a,y,note\n1,0,\n2,1,\n3,0,\n4,1,\n5,0,odd\n", "y")
    assert (stream.X.ravel().tolist(), stream.notices) == (
        [1, 2, 3, 4, 5],
        ("Left out 'note' (text).",),
    )


def test_a_table_of_words_has_a_header(read):
    stream = read("Days\nsky,play\nsun,yes\nrain,no\nsun,yes\n", features=["sky"])
    assert (stream.features, stream.y.tolist()) == (("sky=rain", "sky=sun"), [1, 0, 1])


@pytest.mark.parametrize(
    ("contents", "values"),
    [
        ("a;y\n1,234;0\n2,500;1\n", [1.234, 2.5]),
        ("a;y\n1.234;0\n2.500;1\n", [1.234, 2.5]),
        ("a;y\n1.234;0\n2,5;1\n", [1234, 2.5]),
        ("a;b;y\n1.234;0,5;0\n17;1;1\n", [1234, 17]),
        ("a;y\n1.234.567,5;0\n1 000;1\n", [1234567.5, 1000]),
        ('a,y\n"1,234",0\n17,1\n', [1234, 17]),
        ("a\ty\n1,234\t0\n2.5\t1\n", [1234, 2.5]),
        ("a;y\n" + "1;0\n" * 3000 + "2,5;1\n", [1] * 3000 + [2.5]),
    ],
)
def test_a_mark_that_could_mean_two_things_follows_the_rest_of_the_file(read, contents, values):
    stream = read(contents)
    assert stream.X[:, 0].tolist() == values
    assert any("meaning" in notice for notice in stream.notices) == (contents.count(",") > 0)


def test_arff_names_and_nominal_values_may_be_quoted(read):
    contents = (
        "@relation 'it''s'\n@attribute 'wind speed' numeric % knots\n"
        "@attribute sky{'wet, 100%', \"it's dry\"}\n@attribute id string\n"
        "@attribute day {1,2}\n@attribute y {UP,DOWN}\n@data\n"
        "3,'wet, 100%',11,2,UP\n4,'it\\'s dry',12,1,DOWN\n"
    )
    stream = read(contents)
    assert (stream.X.tolist(), stream.y.tolist()) == ([[3, 2], [4, 1]], [1, 0])
    assert stream.notices[:2] == (
        "Left out 'sky' and 'id' (text).",
        "Read 'day' as numbers, though declared nominal.",
    )
    assert read(contents, features="sky").features == ("sky=it's dry", "sky=wet, 100%")


@settings(max_examples=100)
@given(
    rows=st.lists(
        st.tuples(st.floats(-1e9, 1e9), st.integers(-9999, 9999), st.integers(0, 1)), min_size=1
    ),
    note=st.text(alphabet="ab ,;|\t\n'\"é", max_size=8),
    separator=st.sampled_from(",;\t|"),
    ending=st.sampled_from(["\n", "\r\n"]),
    quoting=st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL, csv.QUOTE_NONNUMERIC]),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
)
def test_what_the_csv_module_writes_comes_back(rows, note, separator, ending, quoting, encoding):
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting)
    writer.writerows([("a", "note", "b", "y"), *((a, f"x{note}", b, y) for a, b, y in rows)])
    stream = read_stream(Upload("file", text.getvalue().encode(encoding)), quiet=True)
    assert [(*x, y) for x, y in stream] == rows
