"""A stand-in for ipywidgets, in which `interact` makes a live figure."""

import inspect
import io
import math
import re
import sys
from base64 import b64decode
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import redirect_stdout
from functools import partial
from itertools import chain
from types import ModuleType
from typing import Any

from drift_and_regret.figures import interact_widgets, pyplot
from drift_and_regret.figures.figure import Figure
from drift_and_regret.figures.hosts import host, showing, tell_page
from drift_and_regret.figures.html import markup
from drift_and_regret.figures.interact_widgets import Widget, abbreviated, fixed
from drift_and_regret.figures.scene import scene
from drift_and_regret.figures.style import NARROW, WIDE, Layout

names_taken: Counter[str] = Counter()  # one function may be behind several figures of a page


class Interaction(Figure):
    """A function of some widgets, which draws with pyplot and may print."""

    interacts = True

    def __init__(self, function: Callable[..., Any], widgets: Mapping[str, Any]) -> None:
        self._widgets = dict(widgets)
        controls = {k: it.control(k) for k, it in widgets.items() if not isinstance(it, fixed)}
        super().__init__(lambda ax: None, Layout(), {})
        self.function = function
        self.controls = controls
        word = re.sub(r"\W", "", getattr(function, "__name__", ""), flags=re.ASCII) or "figure"
        names_taken[word] += 1
        self.name = word if names_taken[word] == 1 else f"{word}_{names_taken[word]}"
        self.alt = f"What {word} draws."

    def call(self, values: Mapping[str, Any]) -> None:
        settings = self.settings(values)
        given = {name: it.given(settings.get(name)) for name, it in self._widgets.items()}
        if (result := self.function(**given)) is not None:
            _display(result)

    def scene(self, values: Mapping[str, Any]) -> dict[str, Any]:
        """Put the panels of all that it draws into one grid, whose "sizes" follow from theirs."""
        shown: list[Any] = []
        with showing(shown.append), redirect_stdout(io.StringIO()) as printed:
            self.call(values)
            pyplot.show()
        canvases = [each for each in shown if isinstance(each, pyplot.Canvas) and each.panels]
        panels = [each.panels[place].panel for each in canvases for place in sorted(each.panels)]
        columns = max(
            (max(Counter(top for top, *_ in it.panels).values()) for it in canvases), default=1
        )
        shapes = (each.figsize or (7.2, 3.6) for each in canvases)
        height = sum(min(max(WIDE * tall / wide, 160), 720) for wide, tall in shapes)
        sizes = [[WIDE, math.ceil(height) or 1], [NARROW, 250 * len(panels) or 1]]
        lines = [*(each.title for each in canvases if each.title), printed.getvalue().rstrip()]
        words = {"readout": "\n".join(lines).strip(), "over": False}
        keys = list(chain.from_iterable(each.keys for each in canvases))
        return scene(panels, keys) | words | {"columns": columns, "sizes": sizes}

    def _ipython_display_(self) -> None:
        """Show it at the build, with matplotlib's own picture as its still."""
        from IPython.utils.capture import capture_output
        from matplotlib import pyplot as real

        with capture_output() as captured:
            self.call({})
            real.show()
        pictures = [each.data["image/png"] for each in captured.outputs if "image/png" in each.data]
        texts = [
            each.data["text/plain"] for each in captured.outputs if "image/png" not in each.data
        ]
        sizes = [_png_size(b64decode(picture)) for picture in pictures]
        self.layout = Layout(min(max(round(sum(WIDE * h / w for w, h in sizes)), 80), 1200))
        stills = "".join(
            f'<img alt="" src="data:image/png;base64,{it.strip()}">' for it in pictures
        )
        readout = "\n".join([captured.stdout.rstrip(), *texts]).strip()
        html = markup(self, self.name, readout, stills, stills)
        _display({"text/html": html, "text/plain": self.alt}, raw=True)


def _png_size(data: bytes) -> tuple[int, int]:
    return int.from_bytes(data[16:20]), int.from_bytes(data[20:24])


def _display(thing: object, **options: Any) -> None:
    from IPython.display import display

    display(thing, **options)


def _widgets(function: Callable[..., Any], given: dict[str, Any]) -> Iterator[tuple[str, Any]]:
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind == parameter.VAR_KEYWORD:
            yield from ((key, abbreviated(value, None)) for key, value in given.items())
        elif parameter.kind != parameter.VAR_POSITIONAL:
            default = None if parameter.default is parameter.empty else parameter.default
            if name not in given and parameter.default is parameter.empty:
                raise ValueError(f"cannot find widget or abbreviation for argument: {name!r}")
            yield name, abbreviated(given.pop(name, default), default)


def interactive(function: Callable[..., Any], options: Any = None, /, **given: Any) -> Interaction:
    return Interaction(function, dict(_widgets(function, given)))


def interactive_output(f: Callable[..., Any], controls: Mapping[str, Widget]) -> Interaction:
    for widget in controls.values():
        widget.in_use = True
    return Interaction(f, controls)


def interact(function: Callable[..., Any] | None = None, /, **given: Any) -> Any:
    if function is None:
        return partial(interact, **given)
    figure = interactive(function, **given)
    if host() == "browser":
        tell_page(figure)
    else:
        figure._ipython_display_()  # directly, since `display` would swallow an error
    return function


def module(missing: Callable[[str], Any]) -> ModuleType:
    """Make what `import ipywidgets` finds. `missing` answers for any other name."""
    vars(interact)["options"] = lambda **_: interact
    functions = {"interactive": interactive, "interactive_output": interactive_output}
    functions |= dict.fromkeys(("interact", "interact_manual"), interact)
    contents = functions | {
        name: getattr(interact_widgets, name) for name in interact_widgets.NAMES
    }
    made = ModuleType("ipywidgets")
    vars(made).update(contents, widgets=made, __all__=[*contents, "widgets"], __getattr__=missing)
    return made


def replace_ipywidgets() -> None:
    """Use the stand-in in the kernel that builds a lecturer's page."""
    import ipywidgets

    ours = module(partial(getattr, ipywidgets))
    sys.modules["ipywidgets"] = sys.modules["ipywidgets.widgets"] = ours
