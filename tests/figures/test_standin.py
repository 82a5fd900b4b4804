"""The stand-in against the matplotlib that it stands in for."""

import inspect
import re
import unicodedata
from pathlib import Path

import matplotlib as mpl
import numpy as np
import pytest
from matplotlib import colormaps, colors
from matplotlib import pyplot as real_pyplot
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet

from drift_and_regret.figures import Layout, colours, drawing, pyplot, shading, tex
from drift_and_regret.figures.figure import Figure
from drift_and_regret.figures.standin import StandInAxes
from tests.chapters import Page
from tests.figures.against_matplotlib import assert_same_legend, assert_same_panel

METHODS = [name for name, _ in inspect.getmembers(StandInAxes, inspect.isfunction)]
METHODS = [name for name in METHODS if name[0] != "_" and hasattr(Axes, name)]
_, *PLOTS = (Path(__file__).parent / "plots.txt").read_text(encoding="utf-8").splitlines()
IMPORTS = "import numpy as np\nfrom matplotlib import patches, pyplot as plt\n"


def figure_of(draw):
    def function(ax):
        draw(ax)

    return Figure(function, Layout(), {})


@pytest.mark.parametrize("name", METHODS)
def test_its_positional_arguments_are_matplotlib_s(name):
    def positional(owner):
        parameters = inspect.signature(getattr(owner, name)).parameters.values()
        return [p.name for p in parameters if p.kind == p.POSITIONAL_OR_KEYWORD][1:]

    assert positional(StandInAxes) == positional(Axes)[: len(positional(StandInAxes))]


def test_every_method_is_compared_below():
    untried = [name for name in METHODS if not re.search(rf"\b{name}\(", "\n".join(PLOTS))]
    twins = ["get_xlim", "get_ylim", "invert_xaxis", "set_xlabel", "set_xticklabels", "set_yscale"]
    assert untried == twins  # each is reached through plt or set, or has a twin that is tried


@pytest.mark.filterwarnings("ignore:Attempt")
@pytest.mark.parametrize("code", PLOTS)
def test_it_draws_what_matplotlib_does(code):
    code = IMPORTS + ("ax = plt.gca()\n" if "ax." in code else "") + code
    page = Page()
    assert "error" not in (answer := page.run(code)), answer
    scenes = [figure["scene"] for figure in page.told("figure")]
    real_pyplot.close("all")
    with mpl.rc_context():
        exec(code, {})
        sheets = [real_pyplot.figure(number) for number in real_pyplot.get_fignums()]
        for sheet in sheets:
            sheet.draw_without_rendering()
    axes = [ax for sheet in sheets for ax in sheet.axes if ax.get_label() != "<colorbar>"]
    for panel, ax in zip([it for scene in scenes for it in scene["panels"]], axes, strict=True):
        assert_same_panel(panel, ax)
    assert_same_legend(scenes[0]["legend"], next(iter(sheets[0].legends), None))


def test_cosmetic_calls_are_skipped_and_listed_once():
    code = "plt.style.use('bmh'); plt.savefig('a'); plt.savefig('b'); plt.title('a', fontsize=9)"
    assert Page().run(code)["skipped"] == ["style.use", "savefig", "fontsize="]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (r"drift $\Delta$, 5% a_b", "drift Δ, 5% a_b"),
        (r"$\hat h_t \in \mathcal{H}$", "h\u0302ₜ ∈ ℋ"),
        (r"$\frac{a+b}{c}$, $2\frac{1}{2}$", "(a+b)/c, 2(1/2)"),
        (r"$\sqrt{T\log N}$, $\|w\|^2$", "√(T log N), ‖w‖²"),
        (r"$T^{2/3}$, $10^{-3}$, $\epsilon_y$", "T^(2/3), 10⁻³, ϵ_y"),
        (r"$\mathrm{err}_{\max}$ \$1", "errₘₐₓ $1"),
    ],
)
def test_tex_keeps_its_meaning(given, words):
    assert tex.plain(given) in (words, unicodedata.normalize("NFC", words))


def test_a_figure_whose_panels_disagree_over_a_label_has_a_legend_for_each():
    def function(left, right):
        for ax, order in ((left, "ab"), (right, "ba")):
            for label in order:
                ax.plot([1, 2], label=label)

    figure = Figure(function, Layout(), {})
    with drawing.drawn(figure, {}) as (sheet, _):
        assert sheet.legends == figure.scene({})["legend"] == []
        for panel, ax in zip(figure.scene({})["panels"], sheet.axes, strict=True):
            assert len(panel["legend"]) == 2
            assert_same_legend(panel["legend"], ax.get_legend())


@pytest.mark.parametrize(
    ("draw", "name"),
    [
        (lambda ax: ax.contour([[1]]), "ax.contour"),
        (lambda ax: ax.plot(np.arange(2).astype("M8[D]")), "dates"),
        (lambda ax: ax.plot([1], [1], "r--h"), "r--h"),
        (lambda ax: ax.plot([1], [1], gapcolor="#000000"), "gapcolor"),
        (lambda ax: ax.plot([1], [1], color="redd"), "redd"),
        (lambda ax: ax.scatter([1], [1], c=[1], cmap="jet"), "jet"),
        (lambda ax: ax.hist([[1], [2, 3]]), "several samples"),
        (lambda ax: ax.plot([1])[0].set_gid("a"), "set_gid"),
        (lambda ax: pyplot.rc("image", origin="lower"), "image.origin"),
        (lambda ax: ax.scatter([1], [1], marker="p"), "marker='p'"),
        (lambda ax: ax.set_xscale("symlog"), "symlog"),
        (lambda ax: ax.set_title(r"$\binom{n}{k}$"), "binom"),
        (lambda ax: ax.set_title(r"$\overline{x}$"), "overline"),
        (lambda ax: ax.set_title(r"$\sqrt[3]{x}$"), "sqrt"),
        (lambda ax: ax.set_xticklabels(["a"]), "have not been set"),
    ],
)
def test_it_refuses_the_rest_by_name(draw, name):
    with pytest.raises(
        (AttributeError, KeyError, TypeError, ValueError), match=f"cannot use.*{name}"
    ):
        draw(StandInAxes())


def marks(draw):
    return figure_of(draw).scene({})["panels"][0]["marks"]


def test_a_colour_name_means_what_it_does_in_matplotlib():
    assert set(colours.WEB_NAMES) == set(colors.CSS4_COLORS)
    for name in [*colors.BASE_COLORS, *colors.TABLEAU_COLORS, "0.25", "Navy", (0.2, 0.4, 1)]:
        ours, theirs = colors.to_rgb(colours.colour(name)), colors.to_rgb(name)
        assert ours == pytest.approx(theirs, abs=0.2 if name in ("k", "w") else 0.005)


@pytest.mark.parametrize("name", [*shading.MAPS, "viridis_r"])
def test_a_colour_map_is_close_to_matplotlib_s(name):
    values = np.linspace(0, 1, 50)
    ours = shading.get_cmap(name)(values)
    assert np.abs(ours - colormaps[name](values)).max() < 0.05


def test_dots_are_drawn_in_their_order_with_their_own_colours_and_sizes():
    (dots,) = marks(lambda ax: ax.scatter([1, 2, 3], [0, 0, 0], [4, 5, 6], c=["r", "b", "r"]))
    assert (dots["color"], dots["sizes"]) == (["red", "blue", "red"], [4, 5, 6])


def test_a_histogram_returns_what_matplotlib_s_does():
    ours, theirs = (
        ax.hist([1, 2, 2, 7, np.nan], 4, density=True, cumulative=True)
        for ax in (StandInAxes(), Sheet().subplots())
    )
    assert np.r_[ours[:2]] == pytest.approx(np.r_[theirs[:2]])
