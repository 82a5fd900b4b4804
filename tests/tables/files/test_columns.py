"""Choosing the label and the features."""

import pytest

from drift_and_regret.tables.files import FileNotice, column_names
from lib import RecordedStream

WEATHER = (
    ",Day, Wind Speed ,sky,cold,rain\n"
    "10,1970-01-02,3,grey,TRUE,0.4\n20,1970-01-04,5,Blue,false,0\n30,1970-01-05,4,blue,False,2\n"
)


def labelled(*labels):
    return "x,y\n" + "".join(f"{i}.5,{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(
    "pair",
    ["0 1", "-1 +1", "0.0 1.0", "2 10", "- +", "False True", "no YES", "DOWN up", "ham spam"],
)
def test_the_label_that_sorts_last_is_1_whichever_comes_first(read, pair):
    zero, one = pair.split()
    assert read(labelled(zero, one, one)).y.tolist() == [0, 1, 1]
    stream = read(labelled(one, zero, zero))
    assert stream.y.tolist() == [1, 0, 0]
    said = (f"In the label 'y', read {zero!r} as 0 and {one!r} as 1.",)
    assert stream.notices == (() if zero.startswith("0") else said)


def test_spellings_of_one_label_count_as_one(read):
    assert read(labelled("1", "1.0", "+1", "0")).y.tolist() == [1, 1, 1, 0]
    assert read(labelled("été", " ÉTÉ ", "e\u0301te\u0301", "autre")).y.tolist() == [1, 1, 1, 0]


@pytest.mark.parametrize(
    ("labels", "positive"),
    [("cat dog", " CAT"), ("-1 1", -1), ("0 1", "0.0"), ("false true", False), ("0 1", False)],
)
def test_the_positive_value_can_be_named(read, labels, positive):
    assert read(labelled(*labels.split()), positive=positive).y.tolist() == [1, 0]


def test_a_level_is_passed_strictly(read):
    assert read(labelled(1, 2, 2.5, -3), above=2).y.tolist() == [0, 0, 1, 0]


@pytest.mark.parametrize(("word", "label"), [("0", 0), ("1", 1), ("no", 0), ("True", 1)])
def test_a_label_that_never_changes_keeps_its_meaning(read, word, label):
    stream = read(labelled(word, word))
    assert stream.y.tolist() == [label, label]
    assert "nothing to learn" in stream.notices[-1]


def test_names_match_whatever_their_case_and_spaces(read):
    stream = read(WEATHER, " COLD ", ["rain", "wind  speed"])
    assert (stream.features, stream.label) == (("rain", "Wind Speed"), "cold")
    assert (stream.X.tolist(), stream.y.tolist()) == ([[0.4, 3], [0, 5], [2, 4]], [1, 0, 0])
    assert read(WEATHER, "cold", "rain, wind speed").features == stream.features
    assert read("x,X,y\n1,2,0\n3,4,1\n", features="X").X.tolist() == [[2], [4]]


def test_columns_that_are_left_out_can_be_asked_for(read, tmp_path):
    assert read(WEATHER, above=0).features == ("Wind Speed", "cold")
    assert column_names(tmp_path / "data.csv")[:2] == ["row names", "Day"]
    stream = read(WEATHER, features=["row names", "day", "sky", "cold"], above=0)
    assert stream.features == ("row names", "Day", "sky=Blue", "sky=grey", "cold")
    assert stream.X.tolist() == [[10, 1, 0, 1, 1], [20, 3, 1, 0, 0], [30, 4, 1, 0, 0]]
    assert len(stream.notices) == 3


def test_every_notice_is_also_a_warning_at_the_callers_line(read):
    with pytest.warns(FileNotice) as caught:
        stream = read(WEATHER, above=0, quiet=False)
    assert isinstance(stream, RecordedStream)
    assert [str(each.message) for each in caught] == [f"data.csv: {n}" for n in stream.notices]
    assert {each.filename.endswith("conftest.py") for each in caught} == {True}


@pytest.mark.parametrize(
    ("contents", "options", "words"),
    [
        (WEATHER, {"label": "snow"}, "no column 'snow'; the columns are 'row names', 'Day'"),
        (WEATHER, {"features": ["rain"]}, "'rain' is the label"),
        (WEATHER, {"features": []}, "at least one"),
        (WEATHER, {"features": "sky,SKY"}, "'sky' twice"),
        (WEATHER, {"label": "sky", "above": 1}, "does not hold numbers"),
        (WEATHER, {"label": "sky", "positive": "red"}, "'red' is not in the label 'sky'"),
        (WEATHER, {"positive": 2, "above": 1}, "not both"),
        (WEATHER, {"above": float("nan")}, "above must be a number"),
        ("x,x,y\n1,2,0\n", {"features": "x"}, "Columns 1 and 2 are both named 'x'"),
        ("t,y\nab,0\ncd,1\n", {}, "No column but the label holds numbers"),
        ("t,y\n01/02/2024,0\n", {"features": "t"}, "Line 2, column 't'.*year-month-day"),
        ("t,y\n5%,0\n6%,1\n", {"features": "t"}, "Line 2, column 't': '5%' is not a number"),
        ("t,y\n" + "".join(f"w{i},0\n" for i in range(101)), {"features": "t"}, "more than 100"),
        (labelled("cat", "cat"), {}, "has only 'cat';"),
        (labelled(*range(11)), {"drop_bad_rows": True}, "give a level"),
        (labelled(*"abcdefghijk"), {"drop_bad_rows": True}, "many values"),
    ],
)
def test_a_choice_that_cannot_work_is_explained(read, contents, options, words):
    with pytest.raises(ValueError, match=words):
        read(contents, **options)
