"""A student's Markdown as HTML that runs nothing and fetches nothing."""

from html import escape, unescape
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from mdit_py_plugins.amsmath import amsmath_plugin
from mdit_py_plugins.dollarmath import dollarmath_plugin

_ATTRIBUTES = """accent columnalign columnspacing display displaystyle fence form linethickness
    lspace mathvariant maxsize minsize movablelimits rowspacing rspace stretchy width""".split()  # noqa: SIM905


def _formula(tex: str, options: dict[str, Any]) -> str:
    try:
        return _markup(
            convert_to_element(tex, display="block" if options["display_mode"] else "inline")
        )
    except Exception:  # the converter's errors have no common kind
        return f"<code>{escape(tex)}</code>"


def _markup(element: Element) -> str:
    """Write MathML ourselves, since the converter lets a student's markup and addresses through."""
    given = element.attrib.items()
    attributes = "".join(
        f' {name}="{escape(value)}"' for name, value in given if name in _ATTRIBUTES
    )
    inside = escape(unescape(element.text or "")) + "".join(map(_markup, element))
    return f"<{element.tag}{attributes}>{inside}</{element.tag}>"


_MARKDOWN = (
    MarkdownIt("js-default")
    .disable(["link", "image", "autolink", "reference"])
    .use(dollarmath_plugin, double_inline=True, allow_labels=False, renderer=_formula)
    .use(amsmath_plugin, renderer=lambda tex: _formula(tex, {"display_mode": True}))
)


def as_html(text: str) -> str:
    """Links and pictures stay as they were typed."""
    return str(_MARKDOWN.render(text))
