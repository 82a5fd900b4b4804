"""The names that a cell reads and sets, found without running it."""

import ast
import dis
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from types import CodeType

from drift_and_regret.cells.syntax import statements


@dataclass
class Names:
    """What a cell does with the notebook's names.

    Attributes:
        reads: Those that it may need from the cells above.
        later: Those that its functions look up, whenever they come to be called.
        sets: Those that it may bind, other than by importing them.
    """

    reads: set[str] = field(default_factory=set)
    later: set[str] = field(default_factory=set)
    sets: set[str] = field(default_factory=set)


@lru_cache(2000)
def names(code: str) -> Names:
    found = Names()
    with warnings.catch_warnings(action="ignore"), suppress(SyntaxError, RecursionError):
        _follow(statements(code), set(), found)
    if "get_ipython" in found.reads:  # a magic holds its code as text
        found.later |= set(re.findall(r"\w+", code))
        found.reads |= found.later
    return found


def _follow(block: list[ast.stmt], bound: set[str], found: Names) -> None:
    """Go through a block that starts with some names surely bound. Its own end with it."""
    bound = set(bound)
    for statement in block:
        match statement:
            case ast.For(target, header, body, orelse):
                _follow([ast.Assign([target], header), *body], bound, found)
                _follow(orelse, bound, found)
            case ast.If(header, body, orelse) | ast.While(header, body, orelse):
                _follow([ast.Expr(header), *body], bound, found)
                _follow(orelse, bound, found)
            case _:
                code = _compiled(statement)
                stored = _operands(code, "STORE_NAME")
                later = set(_inner_reads(code))
                found.later |= later
                found.reads |= (_operands(code, "LOAD_NAME", "DELETE_NAME") | later) - bound
                if not isinstance(statement, ast.Import | ast.ImportFrom):
                    found.sets |= stored
                if not isinstance(statement, ast.Try | ast.TryStar | ast.With | ast.Match):
                    bound |= stored


def _compiled(statement: ast.stmt) -> CodeType:
    loop = ast.While(ast.Constant(True), [statement], [])  # so that it may hold a `break`
    module = ast.fix_missing_locations(ast.Module([loop], []))
    code: CodeType = compile(module, "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, optimize=0)
    return code


def _operands(code: CodeType, *operations: str) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname in operations}


def _inner_reads(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _operands(inner, "LOAD_GLOBAL", "LOAD_NAME")
            yield from _inner_reads(inner)
