"""IPython's language as plain Python, by IPython's own transformer."""

import ast
import warnings

from IPython.core.inputtransformer2 import TransformerManager


def python(code: str) -> str:
    r"""Turn each magic into a call, and keep the numbers of the lines.

    >>> python("\n%time x = 1")
    "\nget_ipython().run_line_magic('time', 'x = 1')\n"
    """
    blank = code[: len(code) - len(code.lstrip())].count("\n")
    return "\n" * blank + str(TransformerManager().transform_cell(code))


def statements(code: str) -> list[ast.stmt]:
    """Parse a cell. One that is not Python does nothing when it is run, so it has none."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(python(code)).body
    except (SyntaxError, ValueError, RuntimeError):
        return []
