import numpy as np
import pytest

from lib.solvers.scaling import Scale

RNG = np.random.default_rng(0)
NORMAL = RNG.normal(5, 2, 400)
COLUMNS = {
    "normal": NORMAL,
    "two values": (RNG.random(400) < 0.3) * 1.0,
    "mostly zero": (RNG.random(400) < 0.1) * NORMAL,
    "constant at first": np.r_[np.ones(100), NORMAL[100:]],
    "a clock": np.arange(400.0),
}
TABLE = np.column_stack(list(COLUMNS.values()))


def standardised(table):
    scale, found = Scale(table.shape[1]), []
    for x in table:
        found.append(scale.standardise(x))
        scale.add(x)
    return np.array(found)


def plain(table):
    """Standardise rows 201 onwards, each by the mean and deviation of the rows up to it."""
    pasts = [table[: t + 1] for t in range(200, len(table))]
    return np.array([(past[-1] - past.mean(0)) / past.std(0) for past in pasts])


def test_without_wild_values_it_is_plain_standardisation():
    assert standardised(TABLE)[200:] == pytest.approx(plain(TABLE))


@pytest.mark.parametrize("wild", [-9999, 1e5, 1.7e308, -1.7e308])
@pytest.mark.parametrize("rows", [0, 1, 2, 6, 7, 8, 15, 16, 50, 150, [0, 1], range(150, 160)])
def test_wild_values_leave_every_kind_of_column_as_it_was(wild, rows):
    spoilt = TABLE.copy()
    spoilt[rows] = wild
    assert standardised(spoilt)[200:] == pytest.approx(plain(TABLE), rel=0.15, abs=0.15)


def test_a_wild_value_does_not_hide_behind_a_wilder_one():
    spoilt = TABLE.copy()
    spoilt[0], spoilt[3], spoilt[120] = 1e300, -9999, 1e6
    assert standardised(spoilt)[200:] == pytest.approx(plain(TABLE), rel=0.15, abs=0.15)


def test_a_wild_value_is_read_as_one_deviation_on_its_own_side():
    for sign in (-1, 1):
        z = standardised(np.r_[NORMAL, sign * 1e9][:, None])
        assert z[-1, 0] == pytest.approx(sign, abs=0.01)


def test_a_column_that_changes_its_units_is_followed():
    table = np.r_[NORMAL[:100], 1000 * NORMAL[100:]][:, None]
    assert standardised(table)[200:] == pytest.approx(plain(table), abs=0.15)
