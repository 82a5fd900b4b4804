"""Levels and lists of features, as a reader types them."""

import pytest

from drift_and_regret.tables.typed import typed_features, typed_level

COLUMNS = ["a", "b", "a,b", "temp", "temp, max", "Rain, mm, daily", 'size "L"']


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,b,temp", ["a", "b", "temp"]),
        ('"a,b", temp', ["a,b", "temp"]),
        ("temp,temp,max,", ["temp", "temp, max"]),
        ("rain, mm, daily, temp, max", ["Rain, mm, daily", "temp, max"]),
        ('size "L", temp, max', ['size "L"', "temp, max"]),
        ("a,snow", ["a", "snow"]),
    ],
)
def test_a_comma_within_a_name_does_not_split_it(text, names):
    assert typed_features(text, COLUMNS) == names


@pytest.mark.parametrize("text", ["nan", "inf", "high", "1,2,3"])
def test_a_level_must_be_a_finite_number(text):
    with pytest.raises(ValueError, match="must be a number"):
        typed_level(text, ".")
