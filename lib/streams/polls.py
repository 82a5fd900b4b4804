"""Five pollsters as experts, the best of whom changes over time (chapter 10)."""

import numpy as np

from lib import checks
from lib.streams.recorded import RecordedStream, bundled

POLLSTERS = ("Gallup", "Ipsos", "Morning Consult", "Rasmussen", "YouGov")
"""The names of the five experts in `approval_polls`, in order."""


def approval_polls(level: float = 41.0) -> RecordedStream:
    """Return 1,001 days from March 2017: is the US president's approval above `level` percent?

    The label is the answer by FiveThirtyEight's estimate, which is itself made from polls. The
    instance is the answer of each of the `POLLSTERS`, so it suits `Experts(5)`.

    Args:
        level: The approval rating, in percent, above which the label is 1.

    >>> stream = approval_polls(44)
    >>> stream.X[0].tolist(), int(stream.y[0]), len(stream)
    ([0, 1, 1, 1, 0], 0, 1001)
    """
    ratings = np.column_stack(bundled("approval-polls.csv", "f8")[1:])
    above = (ratings > checks.number("level", level, 0, 100)).astype(np.int64)
    credit = "Approval ratings: FiveThirtyEight (CC BY 4.0), as reshaped by the River project."
    return RecordedStream(above[:, 1:], above[:, 0], credit=credit)
