"""What a panel says, read in the same terms from a scene and from matplotlib's own axes."""

import base64

import numpy as np
import pytest
from matplotlib import collections, colors, lines, patches

from drift_and_regret.figures.style import INK, PAPER


def rgb(colour):
    """Black and white follow the page's theme."""
    return colors.to_rgb(
        {INK: "k", PAPER: "w"}.get(colour, colour) if np.isscalar(colour) else colour
    )


def _rows(points, colour):
    points = np.asarray(points, dtype=float).reshape(-1, 2)
    each = colour if isinstance(colour, list) else [colour]
    shades = np.resize([rgb(one) for one in each], (len(points), 3))
    return np.column_stack([points, shades])[np.isfinite(points).all(axis=1)]


def _ours(panel):
    """Return the corners of lines and shapes, and the dots, each as x, y, red, green and blue."""
    found = {kind: [np.empty((0, 5))] for kind in ("line", "dots", "shape")}
    for mark in panel["marks"]:
        hollow = mark.get("facecolor") == "none"
        colour = mark.get("edgecolor" if hollow else "facecolor") or mark["color"]
        if mark["kind"] in found and not (mark["kind"] == "line" and mark["linestyle"] == "none"):
            found[mark["kind"]].append(_rows(np.array([mark["x"], mark["y"]], float).T, colour))
    return {kind: np.vstack(rows) for kind, rows in found.items()}


def _theirs(ax):
    found = {kind: [np.empty((0, 5))] for kind in ("line", "dots", "shape")}

    def add(kind, artist, points, colour):
        if not artist.get_transform().contains_branch(ax.transData) and kind != "dots":
            points = (artist.get_transform() - ax.transData).transform(points)
        found[kind].append(_rows(points, colour))

    for line in ax.lines:
        line.recache(always=True)  # drawing a line with markers forgets its steps
        if line.get_linestyle() != "None":
            add("line", line, line.get_path().vertices, line.get_color())
        if line.get_marker() not in ("None", "_", "|"):  # the last two are the caps of error bars
            add("dots", line, line.get_xydata(), line.get_markerfacecolor())
    for patch in ax.patches:
        path = patch.get_path().transformed(patch.get_patch_transform())
        outline = np.vstack(path.to_polygons(closed_only=False))
        if not patch.get_data_transform().contains_branch(ax.transData):
            outline = (patch.get_data_transform() - ax.transData).transform(outline)
        open_steps = isinstance(patch, patches.StepPatch | patches.Polygon) and not patch.get_fill()
        colour = patch.get_facecolor() if patch.get_fill() else patch.get_edgecolor()
        found["line" if open_steps else "shape"].append(_rows(outline, colour))
    for each in ax.collections:
        if isinstance(each, collections.PathCollection):
            places = np.ma.filled(each.get_offsets(), np.nan)
            add("dots", each, places, list(each.get_facecolor()) or list(each.get_edgecolor()))
        for path in () if isinstance(each, collections.PathCollection) else each.get_paths():
            if isinstance(each, collections.LineCollection):
                add("line", each, path.vertices, each.get_color()[0])
            else:
                add("shape", each, path.vertices, each.get_facecolor()[0])
    return {kind: np.vstack(rows) for kind, rows in found.items()}


def _sample(handle):
    if isinstance(handle, lines.Line2D):
        dashes, marker = handle.get_linestyle().lower(), handle.get_marker()
        return rgb(handle.get_color()), dashes, None if marker == "None" else marker
    colour = np.reshape(handle.get_facecolor(), (-1, 4))
    return (rgb(colour[0]),) if len(colour) and colour[0, 3] else ()


def assert_same_legend(keys, legend):
    titles = (
        [f"{legend.get_title().get_text()}:"] if legend and legend.get_title().get_text() else []
    )
    texts = [text.get_text() for text in legend.get_texts()] if legend else []
    assert [key["label"] for key in keys] == titles + texts
    for key, handle in zip(
        keys[len(titles) :], legend.legend_handles if legend else (), strict=True
    ):
        first, *dots = key["marks"]
        if theirs := _sample(handle):
            assert rgb(first.get("facecolor") or first["color"]) == pytest.approx(
                theirs[0], abs=0.05
            )
        if len(theirs) > 1:
            assert (first["linestyle"], dots[0]["marker"] if dots else None) == theirs[1:]


def assert_same_axes(panel, ax):
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        assert (panel[name]["scale"], panel[name]["label"]) == (
            axis.get_scale(),
            axis.get_label_text(),
        )
        if panel["equal"] != "datalim":  # those depend on the shape of the box
            assert panel[name]["limits"] == pytest.approx(
                axis.get_view_interval(), rel=1e-6, abs=1e-15
            ), (name, panel[name]["limits"], axis.get_view_interval())
    assert panel["equal"] == ("" if ax.get_aspect() == "auto" else ax.get_adjustable())
    assert (panel["title"], panel["framed"]) == (ax.get_title(), ax.axison)


def assert_same_panel(panel, ax):
    assert_same_axes(panel, ax)
    assert_same_legend(panel["legend"], ax.get_legend())
    for name, axis in (("x", ax.xaxis), ("y", ax.yaxis)):
        labels = axis.get_ticklabels()
        assert all(label.get_rotation() == panel[name]["rotation"] for label in labels)
        if panel[name]["ticks"] and axis.get_scale() == "linear" and labels:
            places, words = zip(*panel[name]["ticks"], strict=True)
            assert list(places) == list(axis.get_ticklocs())
            assert list(words) == [label.get_text() for label in labels]

    # Each point of one lies at a point of the other, in the same colour.
    ours, theirs = _ours(panel), _theirs(ax)
    round_ones = any(isinstance(patch, patches.Ellipse) for patch in ax.patches)
    near = np.array([0.1 if round_ones else 1e-9] * 2 + [0.05] * 3)
    for kind in ours:
        assert bool(len(ours[kind])) == bool(len(theirs[kind])), kind
        if len(ours[kind]):
            close = (np.abs(ours[kind][:, None] - theirs[kind]) <= near).all(axis=2)
            assert close.any(axis=0).all() and (round_ones or close.any(axis=1).all()), kind

    images = [mark for mark in panel["marks"] if mark["kind"] == "image"]
    for mark, image in zip(images, ax.images, strict=True):
        left, right, bottom, top = image.get_extent()
        assert mark["x"] == [left, right]
        assert mark["y"] == ([top, bottom] if image.origin == "upper" else [bottom, top])
        pixels = np.frombuffer(base64.b64decode(mark["pixels"]), np.uint8) / 255
        expected = image.to_rgba(image.get_array())
        assert np.abs(pixels.reshape(-1, mark["columns"], 4) - expected).max() < 0.05
    bars = [each.colorbar for each in (*ax.images, *ax.collections) if each.colorbar]
    assert len(bars) == bool(panel["bar"])
    for bar in bars:
        assert panel["bar"]["y"]["limits"] == pytest.approx(bar.ax.get_ylim())
        assert panel["bar"]["y"]["label"] == bar.ax.get_ylabel()

    texts = [mark for mark in panel["marks"] if mark["kind"] == "text"]
    for mark, text in zip(texts, [it for it in ax.texts if it.get_text()], strict=True):
        assert mark["text"] == text.get_text()
        if "offset" not in mark:
            place = (text.get_transform() - ax.transData).transform(text.get_position())
            assert [*mark["x"], *mark["y"]] == pytest.approx(place)
