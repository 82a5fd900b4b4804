"""Chapter 10's figure for a reader's file."""

from drift_and_regret.figures import Upload
from tests.chapters import session


def sentence(data, **settings):
    figure = session("10-real-streams").figures["your_file"]
    return figure.scene({"file": Upload("t.csv", data), **settings})["readout"]


def test_dropped_rows_are_reported_before_anything_else():
    data = b"t,x,y\nMon,1,no\nTue,,yes\nWed,3,yes\n"
    assert sentence(data).endswith("(“Drop bad rows”).")
    assert sentence(data, drop=True).startswith("Dropped 1 bad row")


def test_a_message_names_the_control_and_the_option_that_answer_it():
    data = b"x;y\n1.349;0\n985;1\n"
    assert "“Decimal mark”: comma or “Decimal mark”: point" in sentence(data)
    assert "meaning 1349" in sentence(data, decimal="comma")
    assert "“Header”: yes" in sentence(b"0,1,0\n0.5,2,1\n0.7,3,0\n")
    assert "“Encoding”: cp1251" in sentence("ж,y\n1,0\n2,1\n".encode("cp1251"))


def test_the_columns_on_offer_follow_the_controls_that_overrule_a_guess():
    assert "label 'дождь'" in sentence("x,дождь\n1,0\n2,1\n".encode("cp1251"), encoding="cp1251")
    assert "All 2 rows" in sentence(b"5,6,1\n0.5,2,1\n0.7,3,0\n", header="yes")


def test_a_level_is_read_with_the_decimal_mark_of_the_file():
    data = b"x;y\n0,5;1.500,5\n1,5;2.500\n2,5;12\n3,5;13\n"
    for decimal in ("guess", "comma"):
        assert "'y' > 2000 is 1 in 25%" in sentence(data, above="2.000", decimal=decimal)
        assert "'y' > 12.5 is 1 in 75%" in sentence(data, above="12,5", decimal=decimal)
    assert "'y' > 2 is 1 in 50%" in sentence(b"x,y\n1,1\n2,3000\n", above="2.000")
    assert "may be 2000 or 2" in sentence(b"x;y\n1;1\n2;3000\n", above="2.000")


def test_features_whose_names_hold_commas_can_be_chosen():
    data = b"temp, max;rain, mm;wind;y\n1;2;3;0\n4;5;6;1\n"
    assert "with 2 features" in sentence(data, features="temp, max, rain, mm")


def test_too_few_rows_to_show_both_labels_are_named_as_the_cause():
    data = b"x,y\n" + b"1,0\n" * 200 + b"2,1\n"
    assert "nothing to learn until later rows (“Rows”)" in sentence(data)
