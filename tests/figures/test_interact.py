"""`interact` in the page, against ipywidgets' own reading of the same arguments."""

import json

import ipywidgets
import pytest

from tests.chapters import Page


def figure(code):
    page = Page()
    assert "error" not in (answer := page.run(f"from ipywidgets import *\n{code}")), answer
    ((key, made),) = page.editing.figures.items()
    return made, lambda **values: json.loads(page.editing.draw(key, json.dumps(values)))


@pytest.mark.parametrize("default", ["", "=3"])
@pytest.mark.parametrize(
    "given",
    [
        *("7", "-2", "0", "2.5", "(1, 10)", "(0, 10, 4)", "(0.0, 7.0)", "(0, 4, 0.3)", "(3, 3)"),
        *("[1, 3, 5]", "range(2, 5)", "[('a', 1), ('b', 3)]", "{'a': 2, 'b': 3}"),
        *("IntSlider(4, min=2, max=9, step=3)", "FloatSlider(min=1, max=2, description='r')"),
        *("FloatLogSlider(10, min=-1, max=2, step=0.5)", "Dropdown(options=[1, 2], value=2)"),
        *("RadioButtons(options=['a', 'b'], index=1)", "Checkbox(True)", "FloatText(2)"),
    ],
)
def test_it_starts_where_ipywidgets_does_and_has_its_range(given, default):
    code = f"interactive(lambda x{default}: print(repr(x)), x={given})"
    theirs = eval(code, vars(ipywidgets)).children[0]
    made, draw = figure(code)
    assert eval(draw()["scene"]["readout"]) == pytest.approx(theirs.value)
    assert type(eval(draw()["scene"]["readout"])) is type(theirs.value)
    if hasattr(theirs, "min") and not hasattr(theirs, "base"):
        ends = [eval(draw(x=end)["scene"]["readout"]) for end in made.controls["x"].extremes()]
        assert ends[0] == theirs.min and theirs.max - theirs.step < ends[-1] <= theirs.max


@pytest.mark.parametrize(
    "code",
    [
        "@interact(n=(1, 9), k=fixed(2))\n{f}",
        "{f}\ninteract_manual(f, n=(1, 9), k=fixed(2));",
        "{f}\ns = IntSlider(min=1, max=9)\nout = interactive_output(f, dict(n=s, k=fixed(2)))\n"
        "display(VBox([s]), out)",
    ],
)
def test_what_it_draws_and_prints_is_the_figure(code):
    function = (
        "def f(n, k):\n    _, axes = plt.subplots(2, 2)\n    axes[1, 1].plot([n, k]); print(n)"
    )
    scene = figure(code.format(f=function))[1](n=8)["scene"]
    assert (scene["columns"], scene["readout"]) == (2, "8")
    assert [mark["y"] for panel in scene["panels"] for mark in panel["marks"]] == [[8, 2]]


@pytest.mark.parametrize(
    ("code", "name"),
    [("widgets.Button()", "ipywidgets.Button"), ("IntSlider().observe(print)", "observe")],
)
def test_other_widgets_are_refused_by_name(code, name):
    assert name in Page().run(f"from ipywidgets import *\n{code}")["error"]
