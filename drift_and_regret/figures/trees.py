"""Shattered trees and version spaces, on live axes or matplotlib's (chapter 5)."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from drift_and_regret.figures.pictures import ACCENT, INK, MUTED, PAPER, TARGET, examples
from lib import checks
from lib.classes.base import Example
from lib.classes.finite import FiniteClass, check_table
from lib.dimension.trees import Tree, depth

LEVELS = 4  # sixteen leaves are as many as a phone has room to name


def draw_tree(
    ax: Any,
    tree: Tree,
    *,
    path: Sequence[int] | None = None,
    name: Callable[[Any], object] = str,
    leaf: Callable[[tuple[Example, ...]], object] | None = None,
    levels: int = LEVELS,
) -> None:
    """Draw a tree, with a dashed edge to the left for label 0 and a solid one to the right for 1.

    "⋮" marks where a tree goes on below the levels that are drawn.

    Args:
        ax: A panel at least 300 pixels wide.
        tree: A `Node`, or `None` for a lone leaf.
        path: The labels given so far. Their edges, and the node that they reach, are marked.
        name: Turns an instance into the two or three characters on its node.
        leaf: Turns the examples along a branch into a character or two for its leaf.
        levels: The most levels to draw, up to 10. Each after the fifth has nodes of half the size,
            so give a deep tree a wide panel.

    >>> from lib import Node
    >>> from drift_and_regret.figures.standin import StandInAxes
    >>> draw_tree(ax := StandInAxes(), Node(0), name="AB".__getitem__)
    >>> [mark.style["text"] for mark in ax.panel.marks if mark.kind == "text"]
    ['A']
    """
    full = depth(tree)
    levels = min(full, checks.integer("levels", levels, 1, 10))
    span = levels + 1 if levels else 0.3  # about the height of the panel
    if path is not None and len(path) > full:
        raise ValueError(f"path must have at most {full} labels, not {checks.show(path)}")
    labels = [checks.label(y, "each label of path") for y in (() if path is None else path)]

    layer: list[tuple[Tree, tuple[Example, ...]]] = [(tree, ())]
    for level in range(levels):
        nodes = [(node, branch) for node, branch in layer if node is not None]
        xs = _across(np.arange(len(nodes)), level)
        shrunk = min(1, 16 / len(xs))
        ax.scatter(
            xs,
            [-level] * len(xs),
            620 * shrunk**2,
            color=INK,
            facecolors=PAPER,
            linewidths=1,
            zorder=3,
        )
        for x, (node, _) in zip(xs, nodes, strict=True):
            _write(ax, x, -level, name(node.x), "center", min(1, 2 * shrunk))
        layer = [(node.child(y), (*branch, (node.x, y))) for node, branch in nodes for y in (0, 1)]
    if levels:
        _edges(ax, levels)

    xs = _across(np.arange(len(layer)), levels)
    ax.scatter(
        xs,
        [-levels] * len(xs),
        30 * min(1, 32 / len(xs)) ** 2,
        color=INK if full == levels else MUTED,
        marker="s",
    )
    for x, (_, branch) in zip(xs, layer, strict=True):
        if full > levels or leaf is not None:
            words = leaf(branch) if leaf is not None and full == levels else "⋮"
            _write(ax, x, -levels - 0.06 * span, words, "top")

    if path is not None:
        index = 0
        trail = [0.5]
        for level, y in enumerate(labels[:levels], start=1):
            index = 2 * index + y
            trail.append(_across(index, level))
        heights = -np.arange(len(trail))
        ax.plot(trail, heights, color=TARGET, linewidth=6, alpha=0.6, zorder=1)
        size = 620 if len(labels) < levels else 170
        ax.scatter(
            trail[-1], heights[-1], size, color=TARGET, facecolors="none", linewidths=3, zorder=4
        )
    ax.set(xlim=(0, 1), ylim=(-levels - 0.16 * span, 0.1 * span) if levels else (-0.15, 0.15))
    ax.set_axis_off()


def draw_version_space(
    ax: Any,
    version_space: FiniteClass,
    *,
    asked: object = None,
    name: Callable[[Any], object] = str,
) -> None:
    """Draw the whole table of a class, and fade the rows that the version space has lost.

    A 0 is hollow and a 1 is solid. About 16 rows fit in a panel 270 pixels high.

    Args:
        ax: The panel.
        version_space: A class, or what `split` has left of one.
        asked: An instance whose column is shaded.
        name: Turns an instance into the words under its column.
    """
    check_table(version_space)
    table = version_space.root.table
    height, width = table.shape
    rows, columns = np.mgrid[:height, :width]
    alive = np.isin(rows, version_space.rows)
    if asked is not None:
        x = version_space.column(asked)
        ax.axvspan(x - 0.4, x + 0.4, color=ACCENT, alpha=0.3)
    size = min(70, (150 / max(height, width, 1)) ** 2)
    for chosen, area, colour in ((alive, size, INK), (~alive, size / 5, MUTED)):
        places = columns[chosen], rows[chosen], table[chosen]
        examples(ax, *places, size=area, color=colour, names=(None, None))
    ax.set_xticks(range(width), [str(name(x)) for x in version_space.instances])
    ax.set_yticks(range(height), [str(row) for row in range(height)])
    ax.set(xlim=(-0.6, width - 0.4), ylim=(height - 0.4, -0.6))
    ax.set(xlabel="instance", ylabel="hypothesis")


def _across(index: Any, level: int) -> Any:
    return (index + 0.5) / 2**level


def _edges(ax: Any, levels: int) -> None:
    for y, style in enumerate(("--", "-")):
        xs, heights = [], []
        for level in range(levels):
            for index in range(2**level):
                xs += [_across(index, level), _across(2 * index + y, level + 1), np.nan]
                heights += [-level, -level - 1, np.nan]
        ax.plot(xs, heights, color=INK, linewidth=1.1, linestyle=style, label=f"label {y}")


def _write(ax: Any, x: float, y: float, words: object, va: str, scale: float = 1) -> None:
    text = str(words)
    ax.text(
        x, y, text, ha="center", va=va, fontsize=scale * (12 if len(text) < 3 else 10), zorder=5
    )
