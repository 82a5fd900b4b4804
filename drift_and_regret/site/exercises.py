"""Finding the exercises in a chapter's text. Each can be answered in words."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

_EXERCISE = re.compile(r"(?m)^:+\{exercise\} (.*?)(?: \([^(]*;.*\))?\n:label: (\S+)")


class Written(NamedTuple):
    """An exercise, which goes by its label, and the `place` of its cell in the notebook."""

    name: str
    title: str
    place: int


def written_exercises(notebook: Any) -> Iterator[Written]:
    for place, cell in enumerate(notebook["cells"]):
        if cell["cell_type"] == "markdown":
            for title, label in _EXERCISE.findall("".join(cell["source"])):
                yield Written(label, title, place)
