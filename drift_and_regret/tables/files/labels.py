"""From a column of classes to zeros and ones."""

import numpy as np

from drift_and_regret.tables.files.cells import NINES, BadCell, is_adorned, number, require
from drift_and_regret.tables.files.columns import Column, TextColumn
from drift_and_regret.tables.files.reading import Reading
from drift_and_regret.tables.files.table import CellGrid, Numbers, listed, quoted

_SIGNS = {"+": 1.0, "-": -1.0}
_ALONE = {0: 0, -1: 0, "false": 0, "no": 0, 1: 1, "true": 1, "yes": 1}
_MAX_VALUES = 10  # with more, a column is a measurement or a name, not two labels and some slips


class ClassLabels(TextColumn):
    """A `positive` value against the rest, or else two values, of which the later is 1."""

    def __init__(self, table: CellGrid, position: int, decimal: str, positive: object) -> None:
        super().__init__(table, position)
        self._decimal = decimal
        self._positive = positive
        self.ways = {}

    def key(self, cell: str) -> float | str:
        if (value := number(text := require(cell), self._decimal)) is None:
            return _SIGNS.get(text) or super().key(text)
        if not np.isfinite(value):
            raise BadCell(f"{quoted(text)} is not a finite number")
        return value

    def too_varied(self) -> ValueError:
        advice = "give a level above which it counts as 1 (above=LEVEL)"
        if is_adorned(self.spellings[0]):
            advice = f"remove its units or symbols from the file, and then {advice}"
        elif not self._numeric():
            one = " or positive=VALUE" if len(self.codes) <= 100 else ""
            advice = f"choose another label (label=NAME{one})"
        return ValueError(
            f"The label {quoted(self.name)} has many values, such as "
            f"{listed(self.spellings[:3])}, not two; {advice}."
        )

    def decide(self, reading: Reading, scope: str, notices: list[str]) -> Numbers:
        """Return each row's label, and reject the rows with a missing or a third one."""
        codes = np.nan_to_num(self.values()).astype(np.intp)  # a bad row's does not matter
        keys = list(self.codes)
        one = None if self._positive is None else self._named()
        numbers = [k if isinstance(k, float) else np.nan for k in keys]
        reject_missing(reading, self, np.array(numbers)[codes], 0 if one is None else numbers[one])
        counts = np.bincount(codes[reading.keep], minlength=len(keys))
        # The commonest two are the labels, so that a typing error in row 1 is not one of them.
        common = [int(code) for code in np.argsort(-counts, kind="stable") if counts[code]]
        scattered = counts[common[:2]].sum() < counts.sum() / 2
        if one is not None:
            zeros = [code for code in common if code != one]
            slips = reading.drop and counts[zeros[1:]].sum() <= max(1, counts.sum() / 20)
            meanings = dict.fromkeys(zeros[:1] if slips else zeros, 0) | {one: 1}
        elif len(common) > _MAX_VALUES and (scattered or self._numeric()):
            raise self.too_varied()
        elif len(common) > 1:
            pair = sorted(common[:2], key=lambda code: (isinstance(keys[code], str), keys[code]))
            meanings = {pair[0]: 0, pair[1]: 1}
        elif keys[common[0]] in _ALONE:
            meanings = {common[0]: _ALONE[keys[common[0]]]}
        else:
            after = f" after dropping {reading.dropped()}" if reading.fault else ""
            raise ValueError(
                f"The label {quoted(self.name)} has only {quoted(self.spellings[common[0]])}"
                f"{scope}{after}; choose other columns (label=NAME or features=A,B)."
            )
        labels = np.array([meanings.get(code, np.nan) for code in range(len(keys))])[codes]
        if (third := reading.keep & np.isnan(labels)).any():
            stray = quoted(self.spellings[codes[third.argmax()]])
            taken = listed([self.spellings[code] for code in meanings])
            cures = " or positive=VALUE" + (" or above=LEVEL" if self._numeric() else "")
            reading.reject(third, f"{stray} is a third label beside {taken}", self, cures)
        obvious = one is not None or all(keys[c] == m for c, m in meanings.items())
        if not obvious or len(meanings) > 2:
            sides = ([self.spellings[c] for c in meanings if meanings[c] == m] for m in (0, 1))
            rule = " and ".join(f"{listed(side)} as {m}" for m, side in enumerate(sides) if side)
            notices.append(f"In the label {quoted(self.name)}, read {rule}.")
        return labels

    def _numeric(self) -> bool:
        return 2 * sum(isinstance(key, float) for key in self.codes) > len(self.codes)

    def _named(self) -> int:
        text = str(self._positive)
        spellings = [text, str(int(self._positive))] if type(self._positive) is bool else [text]
        try:
            return next(self.codes[key] for key in map(self.key, spellings) if key in self.codes)
        except (BadCell, StopIteration):
            raise ValueError(
                f"The positive value {quoted(text)} is not in the label {quoted(self.name)}, "
                f"which has {listed(self.spellings)} (positive=VALUE)."
            ) from None


def reject_missing(reading: Reading, label: Column, numbers: Numbers, named: float = 0) -> None:
    """Reject rows whose label is a code such as -9999, far from the rest and not `named` as 1."""
    nines = np.isin(numbers, NINES) & (numbers != named)
    if len(others := numbers[reading.keep & ~nines & ~np.isnan(numbers)]):
        low, high = float(others.min()), float(others.max())
        below = numbers < (0 if low >= 0 else 2 * low - high)
        missing = reading.keep & nines & (below | (numbers > 2 * high - low) & (high > low))
        reading.reject(missing, f"{numbers[missing.argmax()]:.15g} marks a missing value", label)
