"""ipywidgets' common sliders, menus and boxes, each as one of the book's controls."""

from collections.abc import Callable, Iterable, Mapping
from numbers import Integral, Real
from typing import Any

from drift_and_regret.figures import controls, file_controls, tex
from drift_and_regret.figures.refusals import refusal

_MOST_RUNGS = 5000


class Widget:
    """Holds a `value`. Whatever else it is given concerns only its look.

    Attributes:
        in_use: Whether a figure shows it, so that it need not be shown by itself.
    """

    def __init__(self, value: Any = None, *, description: str = "", **look: Any) -> None:
        self.value = value
        self.description = description
        self.in_use = False

    def __getattr__(self, name: str) -> Any:
        if name in ("layout", "style"):
            return Layout()
        raise AttributeError(refusal(f"a widget's {name}").replace("matplotlib", "ipywidgets"))

    def __repr__(self) -> str:
        return f"<drawn {type(self).__name__}>"

    def parts(self) -> list[Any]:
        """List what showing it should show."""
        if not self.in_use:
            raise NotImplementedError(f"the page shows a {type(self).__name__} only in `interact`")
        return []

    def _ipython_display_(self) -> None:
        """Show nothing at the build, where a figure shows its own controls."""

    def control(self, name: str) -> controls.Control:
        return self._control(tex.plain(self.description or name).rstrip(":"))

    def _control(self, label: str) -> controls.Control:
        raise TypeError(f"a {type(self).__name__} cannot set an argument")

    def given(self, setting: Any) -> Any:
        """Return what the function receives for a setting of the control."""
        return setting


class _Rungs(controls.LogSlider):
    """A slider over some given numbers."""

    def __init__(self, values: Iterable[float], default: float, label: str) -> None:
        self.values = sorted({*values, default})
        controls.Slider.__init__(self, self.values[0], self.values[-1], default, label=label)
        self.whole = all(isinstance(value, int) for value in self.values)


class FloatSlider(Widget):
    kind: Callable[[Any], Any] = float

    def __init__(
        self, value: Any = 0, *, min: Any = 0, max: Any = 100, step: Any = 0.1, **more: Any
    ) -> None:
        self.min, self.max, self.step = self.kind(min), self.kind(max), self.kind(step) or 1
        super().__init__(self.kind(self._within(value)), **more)

    def _within(self, value: Any) -> Any:
        return min(max(value or 0, self.min), self.max)

    def _places(self) -> list[Any]:
        count = int((self.max - self.min) / self.step + 1e-9) + 1
        return [self.kind(f"{self.min + i * self.step:.12g}") for i in range(count)]

    def _control(self, label: str) -> controls.Control:
        try:
            return controls.Slider(self.min, self.max, self.value, step=self.step, label=label)
        except ValueError:  # it does not start, or end, at a step
            if self.min == self.max:
                return controls.Choice([self.value], label=label)
            if (self.max - self.min) / self.step > _MOST_RUNGS:
                return _Rungs(_coarse(self.min, self.max, self.kind), self.value, label)
            return _Rungs(self._places(), self.value, label)

    def given(self, setting: Any) -> Any:
        return self.kind(setting)


def _coarse(low: float, high: float, kind: Callable[[Any], Any]) -> list[Any]:
    return [kind(low + (high - low) * i / _MOST_RUNGS) for i in range(_MOST_RUNGS + 1)]


class IntSlider(FloatSlider):
    kind = int

    def _places(self) -> list[Any]:
        return list(range(self.min, self.max + 1, self.step))


class FloatLogSlider(FloatSlider):
    def __init__(self, value: Any = 1, *, base: float = 10, max: Any = 4, **more: Any) -> None:
        self.base = float(base)
        super().__init__(value, max=max, **more)

    def _within(self, value: Any) -> Any:
        return min(max(value, self.base**self.min), self.base**self.max)

    def _control(self, label: str) -> controls.Control:
        return _Rungs((self.base**power for power in self._places()), self.value, label)


class Dropdown(Widget):
    def __init__(
        self, *, options: Any = (), value: Any = None, index: int = 0, **more: Any
    ) -> None:
        listed = list(options.items() if isinstance(options, Mapping) else options)
        paired = all(isinstance(each, tuple | list) and len(each) == 2 for each in listed)
        self._values = {str(k): v for k, v in (listed if paired else ((it, it) for it in listed))}
        super().__init__(list(self._values.values())[index] if value is None else value, **more)

    def _control(self, label: str) -> controls.Control:
        chosen = (
            key for key, it in self._values.items() if it is self.value or _same(it, self.value)
        )
        return controls.Choice(list(self._values), next(chosen, None), label=label)

    def given(self, setting: Any) -> Any:
        return self._values[setting]


def _same(one: Any, other: Any) -> bool:
    return (
        isinstance(one, str | Real | tuple)
        and isinstance(other, str | Real | tuple)
        and one == other
    )


class Checkbox(Widget):
    def _control(self, label: str) -> controls.Control:
        return controls.Toggle(bool(self.value), label=label)


class Text(Widget):
    kind: Any = str

    def _control(self, label: str) -> controls.Control:
        first = self.kind() if self.value is None else self.value
        return file_controls.Text(str(first), label=label)

    def given(self, setting: Any) -> Any:
        return self.kind(setting)


class IntText(Text):
    kind = int


class FloatText(Text):
    kind = float


class fixed(Widget):
    def given(self, setting: Any) -> Any:
        return self.value


class Layout:
    def __init__(self, **look: Any) -> None:
        """Take any look: the page has its own."""


class VBox(Widget):
    def __init__(self, children: Iterable[Any] = (), **look: Any) -> None:
        super().__init__()
        self.children = list(children)

    def parts(self) -> list[Any]:
        return self.children

    def _ipython_display_(self) -> None:
        from IPython.display import display

        display(*self.children)


HBox = Box = VBox
RadioButtons = Select = SelectionSlider = ToggleButtons = Dropdown
ToggleButton = Checkbox
BoundedIntText, BoundedFloatText = IntSlider, FloatSlider
NAMES = """BoundedFloatText BoundedIntText Box Checkbox Dropdown FloatLogSlider FloatSlider
    FloatText HBox IntSlider IntText Layout RadioButtons Select SelectionSlider Text ToggleButton
    ToggleButtons VBox fixed""".split()  # noqa: SIM905


def abbreviated(given: Any, default: Any) -> Widget:
    """Read one of `interact`'s abbreviations, for an argument that may have a default.

    >>> [abbreviated(it, None).value for it in (7, (1, 9), (0, 1, 0.3), ["a", "b"], True)]
    [7, 5, 0.3, 'a', True]
    """
    if isinstance(given, Widget):
        return given
    if hasattr(given, "model_id"):  # one of ipywidgets' own, which the page lacks
        return fixed(given.value)
    if isinstance(given, bool | str):
        return Checkbox(given) if isinstance(given, bool) else Text(given)
    if isinstance(given, Real):
        size: Any = given
        low, high = sorted((-size, 3 * size)) if size else (0, 1)
        return _slider((low, high), given, given)
    if (
        isinstance(given, tuple)
        and len(given) in (2, 3)
        and all(isinstance(v, Real) for v in given)
    ):
        return _slider(given, default, *given)
    if isinstance(given, Iterable):
        return Dropdown(options=given, value=default)
    raise ValueError(f"{given!r} cannot be transformed to a widget")


def _slider(span: tuple[Any, ...], value: Any, *numbers: Any) -> Widget:
    whole = all(isinstance(number, Integral) for number in numbers)
    low, high, *step = span
    if not isinstance(value, Real):
        middle = (low + high) // 2 if whole else (low + high) / 2
        value = low + int((middle - low) / step[0]) * step[0] if step else middle
    kind = IntSlider if whole else FloatSlider
    return kind(value, min=low, max=high, step=step[0] if step else 0.1)
