"""Each guess is reported with the option that overrules it, and the option works."""

import codecs
import gzip
import io
import tracemalloc
import zipfile
from datetime import date
from pathlib import Path

import pytest

from drift_and_regret.figures import Upload
from drift_and_regret.tables.files import column_names, read_stream, source, stream

CASES = Path(__file__).with_name("cases")
PLAIN = [line.split(",") for line in (CASES / "plain.csv").read_text().splitlines()[1:]]
BUSY = [int(int(visits) > 1500) for _, _, visits in PLAIN]
ARFF = "@relation r\n@attribute a {}\n@attribute b real\n@attribute y {{0,1}}\n@data\n"


def case(name, *names, **options):
    return read_stream(CASES / name, *names, quiet=True, **options)


def said(found):
    return " ".join(found.notices)


def column(*cells, separator=";"):
    return f"a{separator}y\n" + "".join(f"{c}{separator}{i % 2}\n" for i, c in enumerate(cells))


def zipped(**members):
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return saved.getvalue()


def test_grouped_thousands_are_refused_until_the_decimal_mark_is_named():
    with pytest.raises(ValueError, match=r"'2\.119'.*beside '921'.*2119 or 2\.119.*decimal=\","):
        case("thousands.csv", above=1500)
    assert case("thousands.csv", above=1500, decimal=",").y.tolist() == BUSY


@pytest.mark.parametrize("gap", [0, 5000])  # the two need not be in the rows that are sampled
@pytest.mark.parametrize(("separator", "mark", "decimal"), [";.,", ",.,", "\t,.", ";,."])
@pytest.mark.parametrize("order", [1, -1])
def test_thousands_are_noticed_wherever_they_stand(read, gap, separator, mark, decimal, order):
    text = column(*[f"-12{mark}500", *["7"] * gap, "985"][::order], separator=separator)
    with pytest.raises(ValueError, match=r"-12500 or -12\.5"):
        read(text)
    assert read(text, decimal=decimal).X[::order][0] == -12500
    assert read(text, decimal=mark).X[::order][0] == -12.5


def test_late_proof_of_the_other_mark_is_not_ignored(read):
    with pytest.raises(ValueError, match=r"may be 1234 or 1\.234"):
        read(column(*["1.234"] * 3000, "1.234.567"))


def test_a_mark_that_nothing_proves_gets_a_notice_and_a_proved_one_does_not(read):
    assert 'if it is 1125, name the decimal mark (decimal=",")' in said(read(column("1.125", 2)))
    assert not read(column("1.125", 985, "0.5")).notices
    assert not read(column("1.125", 2), decimal=".").notices
    assert not read(ARFF.format("real") + "1.125,1,0\n985,2,1\n").notices
    assert "if it is 1349" in said(read("a;b;y\n1.349;0.5;0\n985;1;1\n"))


@pytest.mark.parametrize(("cell", "decimal"), [("0.5", ","), ("0,5", "."), ("1,234.5", ",")])
def test_a_number_that_contradicts_the_named_mark_is_bad(read, cell, decimal):
    with pytest.raises(ValueError, match=r"Line 3.*not a number if the decimal mark is"):
        read(column(1, cell), decimal=decimal)


def test_the_notice_of_an_encoding_offers_the_option_that_mends_it():
    assert 'encoding="cp1251"' in said(case("cyrillic.csv", above=1500))
    found = case("cyrillic.csv", "визиты", above=1500, encoding="cp1251")
    assert (found.features, found.y.tolist()) == (("температура",), BUSY)
    assert "UTF-8" not in said(found)
    assert column_names(CASES / "cyrillic.csv", encoding="cp1251")[0] == "дата"
    with pytest.raises(ValueError, match=r"(?s)no column 'визиты'.*encoding="):
        case("cyrillic.csv", "визиты")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_unicode_is_read_across_the_end_of_the_first_block(read, monkeypatch, encoding, mark):
    for block in range(400, 440, 4):
        monkeypatch.setattr(source, "_BLOCK", block)
        text = mark + "t°,y\r\n" + "".join(f"{i},{'雨晴'[i % 2]}\r\n" for i in range(100))
        found = read(text.encode(encoding), positive="晴")
        assert (found.features, found.notices) == (("t°",), ())
        assert (found.X[:, 0].tolist(), found.y.tolist()) == (list(range(100)), [0, 1] * 50)


def test_a_windows_byte_far_down_the_file_is_read(read, monkeypatch):
    monkeypatch.setattr(source, "_BLOCK", 2000)
    found = read(b"x,y\n" + b"1,no\n" * 1000 + b"2,s\xed\n")
    assert "'sí' as 1" in said(found) and "not UTF-8" in said(found)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"encoding": "utf-8"}, "cannot be read as 'utf-8'"),
        ({"encoding": "klingon"}, "unknown encoding"),
        ({"encoding": "hex"}, "not a text encoding"),
        ({"separator": ";;"}, "one character"),
        ({"separator": "|"}, "only one column"),
        ({"decimal": "x"}, "no decimal mark"),
    ],
)
def test_an_option_that_cannot_be_right_is_refused_and_not_replaced_by_a_guess(options, words):
    with pytest.raises(ValueError, match=words):
        case("cyrillic.csv", above=1500, **options)


def test_a_byte_order_mark_alone_is_an_empty_file(read, caplog):
    with pytest.raises(ValueError, match="is empty"):
        read(codecs.BOM_UTF8)
    assert not caplog.records


def test_the_separator_can_be_named(read):
    assert read("a:y\n1:0\n2:1\n", separator=":").X.tolist() == [[1], [2]]
    assert read("a,b\ty\n1,5\t0\n", separator="tab").features == ("a,b",)
    both = "1,5;0,1\n2,5;1,0\n"
    assert 'separator=","' in said(read(both, above=0.5))
    assert read(both, separator=",").X.tolist() == [[1], [2]]


def test_the_header_can_be_named_or_denied(read):
    guessed = case("numbered-header.csv")
    assert len(guessed) == 41 and "header=True" in said(guessed)
    told = case("numbered-header.csv", header=True)
    assert (len(told), told.features, told.notices) == (40, ("0", "1"), ())
    text = "Title\n0,1,2\n0.5,0.5,5\n0.7,0.1,0\n"
    assert "header=False" in said(read(text, above=1))
    assert read(text, above=1, header=False).y.tolist() == [1, 1, 0]


@pytest.mark.parametrize("above", ["", "# run 7\n", "# made by a long and wordy script\n"])
def test_the_header_of_savetxt_is_read(read, above):
    found = read(above + (CASES / "savetxt.txt").read_text())
    assert (len(found), found.features, found.X[0].tolist()) == (40, ("a", "b"), [1.34, 8.47])
    assert read("# a y\n1 5 0\n2 6 1\n").features == ("#", "a")


def test_rows_with_words_for_a_date_are_refused_or_dropped():
    with pytest.raises(ValueError, match="Line 14, column 'date': 'Jan Total' is not a date"):
        case("subtotals.csv", above=1500)
    found = case("subtotals.csv", above=1500, drop_bad_rows=True)
    assert (found.y.tolist(), found.dropped) == (BUSY, 2)


@pytest.mark.parametrize("odd", ["Summe", "Q1", "2020-01 Total", "Jan 2020 total", "合計"])
@pytest.mark.parametrize("day", ["{}.01.2020", "2020-01-{}T08:00Z", "{}. Okt 2020", "1/{}/20"])
def test_a_row_without_a_date_is_found_in_any_layout(read, odd, day):
    rows = "".join(f"{day.format(i)};{i};{i % 2}\n" for i in range(10, 20))
    assert len(read(f"t;a;y\n{rows}")) == 10
    with pytest.raises(ValueError, match="Line 12, column 't'"):
        read(f"t;a;y\n{rows}{odd};45;1\n{rows}")


@pytest.mark.parametrize("layout", ["%Y-%m-%d", "%d.%m.%Y", "%m/%d/%y", "%b %d, %Y"])
@pytest.mark.parametrize("step", [1, 7, 31])
def test_time_that_runs_backwards_gets_a_notice(read, layout, step):
    days = [date.fromordinal(737_000 + step * i).strftime(layout) for i in range(60)]
    if step == 31 and "%b" in layout:
        days = [f"Jan 15, {year}" for year in range(1990, 2020)]
    for order in (1, -1):
        text = "t;a;y\n" + "".join(f"{day};1;0\n{day};2;1\n" for day in days[::order])
        assert ("backwards" in said(read(text))) == (order == -1)


def test_timestamps_are_dates(read):
    assert "backwards" in said(case("newest-first.csv", above=1500))
    found = case("timestamps.csv", features="utc,local", above=1500)
    day = (date(2020, 1, 20) - date(1970, 1, 1)).days
    assert found.X[0].tolist() == pytest.approx([day + 8 / 24, day + 9 / 24], abs=1e-9)
    noon = ["1970-01-02T13:00+01:00", "1970/1/2 12:00:00.0 UTC", "19700102T120000Z"]
    assert read(column(*noon), features="a").X.tolist() == [[1.5]] * 3


@pytest.mark.parametrize("members", [{}, {"__MACOSX/._t.csv": "x", "folder/": ""}])
def test_a_zip_of_one_table_is_read(read, members):
    found = read(zipped(table=(CASES / "plain.csv").read_text(), **members), above=1500)
    assert found.y.tolist() == BUSY


def test_arff_keeps_its_declared_dates_and_letter_case():
    found = case("day-first.arff", features="day,grade")
    assert found.features == ("day", "grade=A", "grade=a")
    first = (date(2020, 2, 1) - date(1970, 1, 1)).days
    assert found.X[:3].tolist() == [[first, 1, 0], [first + 1, 1, 0], [first + 2, 0, 1]]


@pytest.mark.parametrize(
    ("layout", "cell"),
    [("dd/MM/yy'T'HH", "02/01/70T12"), ("d MMM yyyy h:mm a", "2 Jan 1970 12:00 PM")],
)
def test_arff_dates_follow_java_s_formats(read, layout, cell):
    text = ARFF.format(f'date "{layout}"') + f'"{cell}",1,0\n'
    assert read(text, features="a").X.tolist() == [[1.5]]
    with pytest.raises(ValueError, match=r"Line 7.*as the header declares"):
        read(text + "1970-01-02,1,0\n", features="a")


def test_arff_labels_may_differ_in_case_alone(read):
    text = "@relation r\n@attribute x real\n@attribute y {A,a}\n@data\n1,A\n2,a\n"
    assert read(text, positive="A").y.tolist() == [1, 0]


def test_arff_rows_may_mix_tabs_and_commas(read):
    found = read(ARFF.format("real") + "1\t2,0\n3,\t4\t1\n5 '6',1 % so\n")
    assert found.X.tolist() == [[1, 2], [3, 4], [5, 6]]


@pytest.mark.parametrize("row", ["1,2,0,{5}", "1,2,0 {0.5} % heavy", "{0 1, 2 1}, {2}"])
def test_arff_weights_are_named_as_unsupported(read, row):
    with pytest.raises(ValueError, match="Line 6 has a row weight"):
        read(ARFF.format("real") + row, drop_bad_rows=True)


def test_addresses_are_text_but_billions_are_numbers(read):
    assert case("addresses.csv").notices == ("Left out 'b' (text).",)
    assert read(column("1.000.000.000", "2.500.100.200")).X.tolist() == [[1e9], [2_500_100_200]]


@pytest.mark.parametrize(
    "contents",
    [
        (CASES / "data.libsvm").read_bytes(),
        "3 qid:1 1:0.5\n",
        '{"a": 1, "y": 0}\n',
        "<?xml version='1.0'?>",
        zipped(one="x,y\n1,0\n", two="x,y\n1,0\n"),
    ],
    ids=["LIBSVM", "ranking", "JSON", "XML", "two tables"],
)
def test_another_format_is_named_as_such(read, contents):
    with pytest.raises(ValueError, match="that format is not read"):
        read(contents)


def test_all_takes_the_columns_of_words_too(read):
    with pytest.raises(ValueError, match='features="all"'):
        case("nominal-only.csv")
    assert case("nominal-only.csv", features="all").X[0].tolist() == [0, 1, 1, 0]
    assert read("all,b,y\n1,2,0\n", features="all").features == ("all",)


@pytest.mark.parametrize("drop", [False, True])
def test_one_class_can_be_set_against_the_rest(drop):
    found = case("three-classes.csv", positive="owl", drop_bad_rows=drop)
    assert (len(found), found.y.sum()) == (40, 13)
    assert "'hawk' and 'wren' as 0" in said(found)


def test_a_slip_beside_a_positive_value_is_still_dropped(read):
    found = read("x,y\n1,yse\n2,no\n3,yes\n4,no\n", positive="yes", drop_bad_rows=True)
    assert (found.y.tolist(), found.dropped) == ([0, 1, 0], 1)


@pytest.mark.parametrize(("wild", "flagged"), [(-9999, 1), (999.9, 1), (1e9, 1), (160, 0)])
def test_a_wild_value_gets_a_notice(read, wild, flagged):
    found = read(column(*range(20), wild, *range(20, 100)))
    assert said(found).count(f"Line 22 has {wild:.15g} in 'a'") == flagged


@pytest.mark.parametrize("options", [{}, {"above": 900}, {"above": 900, "drop_bad_rows": True}])
def test_a_label_with_a_currency_is_not_cured_by_dropping_rows(read, options):
    with pytest.raises(ValueError, match="symbol") as caught:
        read("x,y\n" + "".join(f"{i},${i + 890}.00\n" for i in range(20)), **options)
    assert "drop" not in str(caught.value)


def test_the_start_of_a_file_over_the_limit_can_be_read(read):
    saved = gzip.compress(b"1,0\n2,1\n" * 100_000) * 100
    with pytest.raises(ValueError, match=r"5,000,000 rows.*rows=N"):
        read(saved)
    assert read(saved, rows=3).y.tolist() == [0, 1, 0]


@pytest.mark.parametrize("limit", ["MAX_VALUES", "MAX_BYTES"])
def test_a_file_over_a_limit_is_never_whole_in_memory(monkeypatch, limit):
    monkeypatch.setattr(stream if limit == "MAX_VALUES" else source, limit, 10_000_000)
    file = Upload("wide.gz", gzip.compress((b"0.125," * 50 + b"1\n") * 3400) * 100)  # 100 MB
    tracemalloc.start()
    with pytest.raises(ValueError, match="the limit"):
        read_stream(file)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 30_000_000
