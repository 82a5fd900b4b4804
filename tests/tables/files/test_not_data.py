"""Totals, codes for a missing label and dates as numbers look like data, but are not."""

from pathlib import Path

import pytest

CASES = Path(__file__).with_name("cases")
CLEAN = [list(map(float, row.split(","))) for row in (CASES / "clean.csv").read_text().split()[1:]]
GROUP = "a,1.5,10\na,4,30\na,9.5,80\n"  # its sums are 15 and 120, and its means 5 and 40


def case(name):
    return (CASES / name).read_text()


def labelled(*labels):
    return "x,y\n" + "".join(f"{i}.5,{label}\n" for i, label in enumerate(labels))


@pytest.mark.parametrize(("name", "line"), [("shop-subtotals.csv", 12), ("last-total.csv", 402)])
def test_totals_are_refused_by_line_and_dropping_them_leaves_the_clean_file(read, name, line):
    with pytest.raises(ValueError, match=f"^Line {line}, column 'shop'.*total.*drop_bad_rows"):
        read(case(name), above=200)
    found = read(case(name), above=200, drop_bad_rows=True)
    assert found.X.tolist() == [row[:2] for row in CLEAN]
    assert found.y.tolist() == [row[2] > 200 for row in CLEAN]


@pytest.mark.parametrize("features", [None, "all"])
@pytest.mark.parametrize("layout", ["{0}{1}{0}{1}", "{1}{0}{1}{0}"], ids=["below", "above"])
@pytest.mark.parametrize(
    "row", ["Total,15,120", "a Total,15,120", "Summe:,15,120", "Average,5,40", "Sub-total,1,1"]
)
def test_a_total_is_found_above_or_below_its_group(read, row, layout, features):
    text = "shop,x,y\n" + layout.format(GROUP, row + "\n")
    found = read(text, features=features, above=20, drop_bad_rows=True)
    assert (found.X[:, -1].tolist(), found.dropped) == ([1.5, 4, 9.5] * 2, 2)


@pytest.mark.parametrize("word", ["Total", "grand total", "SUM", "Average:"])
def test_a_last_row_that_says_total_need_not_add_up(read, word):
    with pytest.raises(ValueError, match=r"^Line 5, column 'shop'"):
        read(f"shop,x,y\n{GROUP}{word},77,7\n\n", above=20)


def test_a_total_is_found_in_an_unused_first_column_of_numbers(read):
    with pytest.raises(ValueError, match="Line 5, column 'year': the row is a total"):
        read(f"year,x,y\n{GROUP.replace('a', '2020')}Total,15,120\n", features="x", above=20)


@pytest.mark.parametrize("word", ["total", "average", "Total Recall", "Totnes"])
@pytest.mark.parametrize("every", [3, 7, 50])
def test_a_category_that_sounds_like_a_total_is_data(read, word, every):
    names = ["other" if (i + 1) % every else word for i in range(len(CLEAN))]
    rows = "".join(f"{name},{a},{b},{y}\n" for name, (a, b, y) in zip(names, CLEAN, strict=True))
    assert len(read("kind,a,b,y\n" + rows, above=200)) == 400


def test_a_row_without_a_date_is_a_total_only_if_it_adds_up(read):
    rows = "t,x,y\n" + GROUP.replace("a", "2020-01-05")
    assert len(read(rows + ",2,7\n", above=20)) == 4
    with pytest.raises(ValueError, match="Line 5, column 't': the row is a total"):
        read(rows + ",15,120\n", above=20)


def test_serial_dates_are_left_out_and_known_to_run_backwards(read):
    found = read(case("serial-dates.csv"), above=200)
    assert found.X.tolist() == [row[:2] for row in CLEAN[::-1]]
    assert found.notices == (
        "Left out 'date' (dates as numbers).",
        "Time runs backwards in 'date'; sort the file oldest first.",
    )
    assert read(case("serial-dates.csv"), features="date", above=200).X[0, 0] == 45691


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("name", "start", "step"),
    [("Order Date", 45292, 0.125), ("Datum", 20240101, 1), ("timestamp", 1_700_000_000_000, 999)],
)
def test_dates_as_numbers_are_known_by_name_and_size(read, name, start, step, order):
    rows = "".join(f"{start + step * i},{i},{i % 2}\n" for i in range(25)[::order])
    found = read(f"{name},x,y\n{rows}")
    assert found.features == ("x",)
    assert ("backwards" in found.notices[-1]) == (order == -1)
    assert read(f"updates,x,y\n{rows}").features == ("updates", "x")
    assert read(f"{name},y\n3,0\n45292,1\n").features == (name,)


def test_a_code_for_a_missing_label_makes_a_bad_row(read):
    with pytest.raises(ValueError, match=r"^Line 13, column 'count': -9999 marks a missing value"):
        read(case("missing-label.csv"), above=200)
    lines = case("missing-label.csv").split()[1:]
    kept = [row for row, line in zip(CLEAN, lines, strict=True) if "-9999" not in line]
    found = read(case("missing-label.csv"), above=200, drop_bad_rows=True)
    assert found.X.tolist() == [row[:2] for row in kept]
    assert found.y.tolist() == [row[2] > 200 for row in kept]


@pytest.mark.parametrize("options", [{}, {"positive": 1}, {"above": 0.5}])
@pytest.mark.parametrize("code", [-99, "-9999.0", -999.9, -99.99, 99, 9999])
def test_a_code_is_missing_even_if_it_is_the_commonest_label(read, code, options):
    found = read(labelled(code, 0, code, 1, code), drop_bad_rows=True, **options)
    assert (found.y.tolist(), found.dropped) == ([0, 1], 3)


def test_nines_among_other_labels_or_named_as_positive_are_labels(read):
    assert read(labelled(10, 70, 99), above=50).y.tolist() == [0, 1, 1]
    assert read(labelled(-80, 50, -99), above=0).y.tolist() == [0, 1, 0]
    assert read(labelled(0, 99)).y.tolist() == [0, 1]
    assert read(labelled(0, 1, -99), positive=-99).y.tolist() == [0, 0, 1]


@pytest.mark.parametrize("kind", ["numeric", "string", "date", "{a,b}"])
def test_an_empty_column_is_left_out_of_arff_as_it_is_of_csv(read, kind):
    text = case("empty-column.arff").replace("unused numeric", f"unused {kind}")
    found = read(text, features="all")
    twin = read(case("empty-column.csv"))
    assert (found.X.tolist(), found.notices) == (twin.X.tolist(), twin.notices)
    assert found.notices[0] == "Left out 'unused' (empty)."


def test_what_left_only_one_label_is_named(read):
    text = case("one-label-left.arff")
    with pytest.raises(
        ValueError, match=r"only 'calm' after dropping 2 bad rows.*8, column 'flow'"
    ):
        read(text, drop_bad_rows=True)
    with pytest.raises(ValueError, match="only 'calm' in the first 2 rows"):
        read(text, rows=2)
    assert "in the first 2 rows has the label 0" in read(labelled(0, 0, 1), rows=2).notices[-1]
    found = read("x,y\n1,0\n2,0\n,1\n", drop_bad_rows=True)
    assert "that was not dropped has the label 0" in found.notices[-1]
