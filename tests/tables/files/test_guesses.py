"""Files that can be read in two ways: the reading is the right one, or a notice shows it."""

import pytest

ARFF = "@relation r\n@attribute s string\n@attribute t real\n@attribute y {0,1}\n@data\n"


def said(stream, words):
    return any(words in notice for notice in stream.notices)


@pytest.mark.parametrize("names", ["12345678", "pqrstuvw"])
def test_row_names_are_found_though_the_last_column_is_nearly_empty(read, names):
    rows = "".join(f"{name},0.5,{i % 2},{'odd' * (i == 2)}\n" for i, name in enumerate(names))
    stream = read("a,y,note\n" + rows, "y")
    assert stream.X.tolist() == [[0.5]] * 8
    assert stream.y.tolist() == [0, 1] * 4


def test_trailing_separators_that_could_mean_row_names_get_a_notice(read):
    stream = read("id,a,y\n1,5,0,\n2,4,1,\n")
    assert stream.X.tolist() == [[1, 5], [2, 4]]
    assert said(stream, "if the first column is row names")


@pytest.mark.parametrize("index", [",", ",Unnamed: 0", "Unnamed: 0.1,Unnamed: 0"])
def test_every_column_of_a_pandas_index_is_left_out(read, index):
    stream = read(index + ",a,y\n0,0,2,1\n1,1,3,0\n")
    assert stream.features == ("a",)
    assert said(stream, "(row names)")


def test_a_column_without_a_name_gets_a_notice(read):
    assert said(read("a,b,y,\n1,1,2,0\n2,3,4,1\n"), "no name for 'column 4'")


def test_a_first_row_of_missing_numbers_is_not_a_header(read):
    with pytest.raises(ValueError, match="Line 1, column 'column 1': the value is missing"):
        read("?,?,yes\n3,4,no\n5,6,no\n")


def test_a_header_above_words_alone_gets_a_notice(read):
    stream = read("red,yes\nblue,up\ngreen,down\n", features="red")
    assert said(stream, "Line 1 was taken as the header")


def test_rows_joined_by_two_stray_quotes_get_one_notice(read):
    stream = read('a\tt\ty\n1\t"big\t0\n2\tx\t1\n3\t5"\t1\n4\tx\t1\n5\tx\t0\n')
    assert sum("lines 2 to 4 as one row" in notice for notice in stream.notices) == 1
    assert not said(read('a,t,y\n1,"x\nz",0\n2,x,1\n'), "as one row")


def test_each_notation_in_a_column_gets_one_notice(read):
    stream = read("a;y\n1,5;0\n1.234;1\n2,0;0\n")
    assert stream.notices == (
        "Read 'a' with '1,5' meaning 1.5.",
        "Read 'a' with '1.234' meaning 1234.",
    )
    assert said(read('a,y\n"1,5",0\n"1,234",1\n2.5,0\n'), "'1,234' meaning 1234")


def test_arff_rows_without_commas_may_have_quotes_and_comments(read):
    stream = read(ARFF + "'light rain'\t1\t0\nsun 2 1 % so, dry\n", features="s,t")
    assert stream.features == ("s=light rain", "s=sun", "t")
    assert stream.X.tolist() == [[1, 0, 1], [0, 1, 2]]


def test_a_sparse_row_may_not_give_a_column_twice(read):
    with pytest.raises(ValueError, match="Line 7"):
        read(ARFF + "{1 2, 2 1}\n{1 2, 1 3}\n")
