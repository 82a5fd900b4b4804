"""The controls with which readers bring their own data: a file, a choice from it, some text."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from drift_and_regret.figures.controls import Control, control_names
from drift_and_regret.figures.uploads import Upload
from lib import checks


class File(Control):
    """A file of the reader's own, as an `Upload`; `None` until one is chosen.

    Args:
        sample: A small file with which the tests drive the figure.
        megabytes: The largest file to accept.
    """

    kind = "file"

    def __init__(
        self, sample: Upload, *, megabytes: float = 10, label: str | None = "Choose a file"
    ) -> None:
        self.megabytes = checks.number("megabytes", megabytes, 0, 1000, "(]")
        self.max_bytes = round(self.megabytes * 1e6)
        self.hint = f"up to {self.megabytes:g} MB"
        if not isinstance(sample, Upload):
            raise TypeError(f"sample must be an Upload(name, data), not {checks.show(sample)}")
        self.sample = self.check("sample", sample)
        super().__init__(None, label)

    def check(self, name: str, value: Any) -> Upload | None:
        match value:
            case None:
                return None
            case [str(file_name), str(contents)]:  # an Upload, or what JSON makes of one
                if len(contents) > self.max_bytes:
                    raise ValueError(
                        f"{file_name} is larger than the {self.megabytes:g} MB that this figure "
                        "accepts; choose a smaller file."
                    )
                if isinstance(value, Upload):
                    return value
                return Upload(file_name, contents.encode("latin-1"))
        raise TypeError(f"{name} must be an Upload or None, not {checks.show(value)}")

    def extremes(self) -> list[Any]:
        return [None, self.sample]


class ChoiceFrom(Control):
    """One of the strings that a function finds in the reader's file, such as its columns.

    The figure receives `None` if there are none. A new file brings back the default.

    Args:
        source: The name of a `File` control.
        options: Takes that control's value, which may be `None`, and lists the strings.
            It is called for each drawing, so cache it if it is slow.
        default: The position of the option to start with; -1 is the last.
        given: Names of other controls, whose values `options` takes as keywords.
        examples: The choices for the tests to try; by default the first and last for `None`.
    """

    kind = "choice-from"

    def __init__(
        self,
        source: str,
        options: Callable[..., Sequence[str]],
        default: int = 0,
        *,
        given: Sequence[str] = (),
        examples: Sequence[str] = (),
        label: str | None = None,
    ) -> None:
        if not callable(options):
            raise TypeError(f"options must be a function of the file, not {checks.show(options)}")
        self.source = source
        self.restart_on = (source,)
        self._options = options
        self._position = checks.integer("default", default, -1)
        self.given = control_names(given)
        self._examples = list(examples)
        super().__init__(None, label)

    def check(self, name: str, value: Any) -> str | None:
        if not isinstance(value, str | None):
            raise TypeError(f"{name} must be a string or None, not {checks.show(value)}")
        return value

    def offer(
        self, file: Upload | None, wanted: str | None, given: Mapping[str, Any] | None = None
    ) -> tuple[list[str], str | None]:
        """Return the options for a file, and the one that is chosen."""
        options = list(dict.fromkeys(map(str, self._options(file, **(given or {})))))
        if wanted in options:
            return options, wanted
        return options, options[min(self._position, len(options) - 1)] if options else None

    def extremes(self) -> list[Any]:
        options, _ = self.offer(None, None)
        return [None, *(self._examples or options[:1] + options[-1:])]


class Text(Control):
    """One line that the reader types. The figure is redrawn on Enter, or on leaving the box.

    Args:
        default: What the box holds at first.
        examples: What the tests should type; at least one must change the drawing.
        hint: Grey words that the box shows while it is empty.
        restart_on: Names of other controls; changing one of them brings back the default.
    """

    kind = "text"
    longest = 1000

    def __init__(
        self,
        default: str = "",
        *,
        examples: Sequence[str] = (),
        hint: str = "",
        restart_on: Sequence[str] = (),
        label: str | None = None,
    ) -> None:
        self.hint = hint
        self.restart_on = control_names(restart_on)
        self._examples = [self.check("each of examples", example) for example in examples]
        super().__init__(default, label)

    def check(self, name: str, value: Any) -> str:
        if not isinstance(value, str):
            raise TypeError(f"{name} must be a string, not {checks.show(value)}")
        if len(value) > self.longest or "\n" in value or "\r" in value:
            allowed = f"one line of at most {self.longest} characters"
            raise ValueError(f"{name} must be {allowed}, not {checks.show(value)}")
        return value

    def extremes(self) -> list[Any]:
        return [self.default, *self._examples]
