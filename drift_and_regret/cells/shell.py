"""The page's imitation of IPython: one namespace, in which cells run one after another."""

import ast
import inspect
import io
import linecache
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import Any

from drift_and_regret.cells import magics
from drift_and_regret.cells.notebook import Cell
from drift_and_regret.cells.stand_ins import stand_ins
from drift_and_regret.cells.syntax import python


class Shell:
    """Also what `get_ipython()` returns, since each magic is turned into a call of that."""

    def __init__(self, display: Callable[..., None]) -> None:
        self._module = ModuleType("__main__")  # a real one, for dataclasses and pickle
        self._given = {"display": display, "get_ipython": lambda: self}
        self.names = vars(self._module)
        self.names.update(self._given)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(magics.refusal(f"get_ipython().{name}"))

    @contextmanager
    def active(self) -> Iterator[None]:
        with stand_ins({"__main__": self._module}, **self._given):
            yield

    def run(self, cell: Cell) -> Any:
        """Run a cell, and return the value that Jupyter would show."""
        file = self.names["__cell__"] = f"<cell {cell.name}>"
        if cell.author != "lecturer":  # whose lines may hold the answers
            linecache.cache[file] = (len(cell.code), None, list(io.StringIO(cell.code)), file)
        value = _evaluate(cell.code, file, self.names, self.names)
        if value is not None:
            self.names["_"] = value
        return value

    def run_line_magic(self, name: str, line: str) -> Any:
        return self._magic(name, line, None)

    def run_cell_magic(self, name: str, line: str, body: str) -> Any:
        return self._magic(name, line, body)

    def system(self, command: str) -> None:
        raise NotImplementedError(magics.refusal(f"the shell command !{command}"))

    getoutput = system

    def _magic(self, name: str, line: str, body: str | None) -> Any:
        caller = sys._getframe(2)
        above = "\n" * (caller.f_lineno - (body is None))

        def run(code: str) -> Any:
            return _evaluate(above + code, caller.f_code.co_filename, self.names, caller.f_locals)

        return magics.call(name, magics.Use(line, body, run, self.names | dict(caller.f_locals)))


def _evaluate(code: str, file: str, names: dict[str, Any], local: Any) -> Any:
    source = python(code)
    body = ast.parse(source, file).body
    last = ast.Expression(ast.Constant(None, lineno=1, col_offset=0))
    if body and isinstance(body[-1], ast.Expr) and not _silenced(source, body[-1]):
        last = ast.Expression(body[-1].value)
        del body[-1]
    waits = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    program = compile(ast.Module(body, []), file, "exec", waits, optimize=0)
    ending = compile(last, file, "eval", waits, optimize=0)
    if (program.co_flags | ending.co_flags) & inspect.CO_COROUTINE:
        raise NotImplementedError(magics.refusal("await outside a function"))
    exec(program, names, local)
    return eval(ending, names, local)


def _silenced(source: str, last: ast.stmt) -> bool:
    line = source.encode().splitlines()[(last.end_lineno or 1) - 1]
    return line[last.end_col_offset :].lstrip().startswith(b";")
