"""IPython itself, as a kernel has it, with no one watching."""

import io
import linecache
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from drift_and_regret.cells.notebook import Cell


class _Compiler(CachingCompiler):
    """Names each cell's file as `explain` expects, and keeps the student's own lines for it."""

    file = ""

    def cache(self, transformed_code: str, number: int = 0, raw_code: str | None = None) -> str:
        code = raw_code or ""
        file = self.file
        self.file = ""
        if not file:  # a magic is running a part of the cell
            return "<magic>"
        linecache.cache[file] = (len(code), None, list(io.StringIO(code)), file)
        return file


class _Unseen(DisplayHook):
    def compute_format_data(self, result: object) -> tuple[dict[str, str], dict[str, str]]:
        return {}, {}


class _Shell(InteractiveShell):
    def transform_cell(self, raw_cell: str) -> str:
        """Keep the blank lines at the top, so that line numbers are those of the page."""
        blank = raw_cell[: len(raw_cell) - len(raw_cell.lstrip())].count("\n")
        return "\n" * blank + str(InteractiveShell.transform_cell(self, raw_cell))

    def enable_matplotlib(self, gui: str | None = None) -> tuple[str | None, str]:
        return gui, "agg"

    def showtraceback(self, *_: Any, **__: Any) -> None:
        """Show nothing: `run` returns the error."""

    def ask_exit(self) -> None:
        raise SystemExit


def new_shell() -> Any:
    _Shell.clear_instance()
    config = Config({"HistoryManager": {"enabled": False}})
    return _Shell.instance(config=config, compiler_class=_Compiler, displayhook_class=_Unseen)


def run(shell: Any, cell: Cell) -> BaseException | None:
    """Run a cell, and return the error that ended it, if any."""
    shell.user_ns["__cell__"] = shell.compile.file = f"<cell {cell.name}>"
    outcome = shell.run_cell(cell.code, store_history=True)
    errors = (outcome.error_before_exec, outcome.error_in_exec)
    return next((error for error in errors if error is not None), None)
