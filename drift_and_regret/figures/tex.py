"""A label's TeX as Unicode. pylatexenc parses it and knows the symbols."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from drift_and_regret.figures.refusals import refusal

_SCRIPTS = {
    "^": dict(zip("0123456789+−=()*′∘⊤T", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾*′°ᵀᵀ", strict=True))
    | dict(zip("abcdefghijklmnoprstuvwxyz", "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻ", strict=True)),
    "_": dict(zip("0123456789+−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎", strict=True))
    | dict(zip("aehijklmnoprstuvx", "ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True)),
}
_TYPEFACES = ("text", "mathrm", "mathit", "boldsymbol", "operatorname", "left", "right", "!")
_OWN = {"|": "‖", "Pr": "Pr", "lg": "lg"}  # which the library would drop


def plain(text: str) -> str:
    r"""Read what stands between dollar signs, if they pair up, as matplotlib does.

    >>> plain(r"rate $\Delta_{t+1}^2$"), plain(r"$\sqrt{T \ln N} / \frac{a+b}{2}$"), plain("$5")
    ('rate Δₜ₊₁²', '√(T ln N) / ((a+b)/2)', '$5')
    """
    parts = re.split(r"(?<!\\)\$", text)
    if len(parts) % 2 == 0:
        parts = [text]
    return "".join(_formula(it) if i % 2 else it.replace(r"\$", "$") for i, it in enumerate(parts))


@lru_cache(200)
def _formula(tex: str) -> str:
    from pylatexenc.latexwalker import LatexWalker, LatexWalkerError  # a page has to fetch it

    try:
        nodes = LatexWalker(re.sub(r"(?<!\\)%", r"\\%", tex), tolerant_parsing=False)
        return " ".join(_joined(nodes.get_latex_nodes()[0]).split())
    except LatexWalkerError:
        raise ValueError(f"the TeX ${tex}$ is not well formed") from None


def _joined(nodes: list[Any]) -> str:
    atoms = [atom for node in nodes for atom in _atoms(node)]
    text = ""
    waiting = iter(atoms)
    for atom in waiting:
        if atom in _SCRIPTS:
            script = next((each.strip() for each in waiting if each.strip()), "")
            small = [_SCRIPTS[atom].get(letter, "") for letter in script.replace(" ", "")]
            text = text.rstrip() + ("".join(small) if all(small) else atom + _bracketed(script))
        elif atom.startswith("\0"):  # a fraction beside anything else needs brackets
            text += atom[1:] if len(atoms) == 1 else f"({atom[1:]})"
        else:
            text += atom
    return text.replace("\0", "")


def _atoms(node: Any) -> Iterator[str]:
    from pylatexenc.latex2text import LatexNodes2Text

    if hasattr(node, "chars"):
        yield from node.chars.replace("-", "−").replace("'", "′")
        return
    if hasattr(node, "nodelist") and not hasattr(node, "environmentname"):
        yield _joined(node.nodelist)
        return
    name = getattr(node, "macroname", None)
    given = getattr(node.nodeargd, "argnlist", None) or ()
    parts = [_joined([each]).strip() for each in given if each]
    known = LatexNodes2Text().node_to_text(node)
    if name == "frac":
        yield "\0" + "/".join(map(_bracketed, parts))
    elif name == "sqrt" and len(parts) == 1:
        yield f"√{_bracketed(parts[0])}"
    elif name in _TYPEFACES:
        yield "".join(parts)
    elif name in _OWN or (known and name != "sqrt" and [known] != parts):
        word = _OWN.get(str(name), known)
        yield f" {word} " if word == name else word + getattr(node, "macro_post_space", "")
    else:
        raise ValueError(refusal(f"the TeX {node.latex_verbatim().strip()}"))


def _bracketed(text: str) -> str:
    return text if len(text) == 1 or re.fullmatch(r"[\d.]+", text) else f"({text})"
