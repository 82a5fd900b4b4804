"""What the page's editors call, in a worker of their own. The tests run it on the desktop too."""

import ast
import io
import json
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from itertools import count
from types import FrameType
from typing import Any

from IPython.lib.pretty import pretty

from drift_and_regret.cells.notebook import PRELUDE, Cell
from drift_and_regret.cells.planning import plan
from drift_and_regret.cells.shell import Shell
from drift_and_regret.cells.syntax import statements
from drift_and_regret.exercises import playing
from drift_and_regret.exercises.checking import Postponed, diverted
from drift_and_regret.exercises.errors import explain
from drift_and_regret.exercises.verdict import Verdict
from drift_and_regret.figures import browser, pyplot, refusals
from drift_and_regret.figures.figure import Figure
from drift_and_regret.figures.hosts import showing, tell_page
from drift_and_regret.figures.interact_widgets import Widget
from drift_and_regret.progress import Progress

_MOST_SHOWN = 20_000  # characters
_MOST_FIGURES = 30
_MISSING = "The page has numpy, the standard library and the book's packages; JupyterLab has more."
_PRELUDE = Cell("", PRELUDE, author="book")


class Editing(browser.Session):
    """Runs the cells that a reader asks for, and draws the live figures that they define.

    Nothing can undo what a reader's code did to an interpreter. So once any has run here, this
    one only goes on down the same notebook, and the page starts another for anything else.

    Args:
        tell: Receives JSON as things happen, so that a run that never ends still shows them:
            text "printed", a "figure", a "verdict", "progress", the "earlier" cell that is
            running (null once they are done), and "where" the run has got to.
    """

    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__([])
        self._send = tell
        self._shell = Shell(self._display)
        self._done: list[Cell] = []
        self._errors: dict[str, str] = {}  # of those that are done, by name
        self._unlike = False  # whether the last cell did here what it would not do as a cell above
        self._homes: dict[str, tuple[Shell, dict[str, Any]]] = {}  # each live figure's names
        self._keys = count(1)
        self._shown: list[object] | None = None  # None while nothing is to be shown

    def prepare(self, cells: str) -> str:
        """Run what comes before the last of some cells. Return JSON: whether that could be done."""
        notebook = [_PRELUDE, *(Cell(**cell) for cell in json.loads(cells))]
        above = plan(notebook, notebook[-1:])[:-1]
        if self._unlike or self._done != above[: len(self._done)]:
            if any(cell.author != "book" for cell in self._done):
                return json.dumps(False)
            self._shell = Shell(self._display)
            self._done = []
            self._errors = {}
            self._unlike = False
        for cell in above[len(self._done) :]:
            self._tell(earlier=cell.name or None)
            with self._running(self._shell, lambda text: None), diverted(Postponed):
                self._run_above(cell)
            self._done.append(cell)
        self._tell(earlier=None)
        return json.dumps(True)

    def run(self, cell: str) -> str:
        """Run the cell that was prepared for, given as JSON, and return JSON.

        The answer has the last expression as "text", or an "error" and its "line". It has the
        errors of the cells that were "passed_over", the cosmetic calls that were "skipped", and
        whether this Python is "spent".
        """
        own = Cell(**json.loads(cell))
        answer: dict[str, Any] = {"passed_over": dict(self._errors)}
        self._done.append(own)
        self._shown = []
        with self._running(self._shell, lambda text: self._tell(printed=text)) as skipped:
            try:
                value = self._shell.run(own)
                answer["text"] = "" if self._was_shown(value) else self._text(value)[:_MOST_SHOWN]
                pyplot.show()
            except BaseException as error:  # the reader's sys.exit() must not end our interpreter
                answer |= _failure(error)
                self._errors[own.name] = answer["error"]
                self._unlike |= own.author == "lecturer"
        self._shown = None
        self._note_homes()
        answer["skipped"] = skipped
        return json.dumps(answer | {"spent": any(each.author != "book" for each in self._done)})

    def revive(self, codes: Iterable[str]) -> None:
        """Run a lecturer's cells for the live figures of their page, which go by their names."""
        with self._running(self._shell, lambda text: None), diverted(Postponed):
            for place, code in enumerate([PRELUDE, *codes]):
                with showing(self._collect):
                    self._run_above(Cell(str(place), code, author="lecturer"))
                self._note_homes()

    def draw(self, name: str, values: str) -> str:
        """Add to the answer what the figure's function "printed" and "skipped"."""
        shell, names = self._homes[name]
        later = dict(shell.names)
        shell.names.update(names)
        printed: list[str] = []
        with self._running(shell, printed.append) as skipped:
            answer = json.loads(super().draw(name, values))
        shell.names.update(later)
        return json.dumps(answer | {"printed": "".join(printed), "skipped": skipped})

    def failure(self, error: BaseException) -> dict[str, Any]:
        found = _failure(error)
        return super().failure(error) | {"details": found["error"], "line": found["line"]}

    def report(self, _: int, frame: FrameType | None) -> None:
        """Say where the run is. The worker calls this often, since Stop leaves no time to ask."""
        while frame and frame.f_code.co_filename != self._shell.names.get("__cell__"):
            frame = frame.f_back
        where: dict[str, object] = {"line": frame and self._shown is not None and frame.f_lineno}
        for record in playing.under_way[-1:]:
            where |= {"round": len(record.sequence), "story": record.trial.story}
            where |= {"printed": record.printed}
        self._tell(where=where)

    @contextmanager
    def _running(self, shell: Shell, write: Callable[[str], object]) -> Iterator[list[str]]:
        output = _Output(write)
        with (
            shell.active(),
            showing(self._show),
            redirect_stdout(output),
            redirect_stderr(output),
            refusals.listening() as skipped,
        ):
            yield skipped
        pyplot.close("all")

    def _note_homes(self) -> None:
        """A figure keeps the names that its cell left, whatever a later cell makes of them."""
        for key in self.figures - self._homes.keys():
            self._homes[key] = self._shell, dict(self._shell.names)

    def _run_above(self, cell: Cell) -> None:
        parts = [cell]
        if cell.author == "lecturer":  # all of it ran at the build, even a line that cannot here
            parts = [cell._replace(code=ast.unparse(each)) for each in statements(cell.code)]
        for part in parts:
            try:
                value = self._shell.run(part)
                if isinstance(value, Figure | Widget) and part is parts[-1]:
                    self._text(value)
            except BaseException as error:
                if cell.name:
                    self._errors.setdefault(cell.name, _failure(error)["error"])

    def _tell(self, **news: object) -> None:
        self._send(json.dumps(news, allow_nan=False))

    def _display(self, *things: object) -> None:
        for thing in things:
            if not isinstance(thing, Postponed) and (text := self._text(thing)):
                print(text)

    def _text(self, thing: object) -> str:
        """Show a thing that has a picture of its own, or else return the text that Jupyter has."""
        if isinstance(thing, Widget):
            self._display(*thing.parts())
        tell_page(thing)
        text = "" if isinstance(thing, Verdict | Figure) else str(pretty(thing))
        return "" if "<drawn " in text else text

    def _was_shown(self, thing: object) -> bool:
        return thing is None or any(thing is each for each in self._shown or ())

    def _show(self, thing: object) -> None:
        if isinstance(thing, Progress):
            self._tell(progress=thing.done / thing.total)
        elif self._shown is None or self._was_shown(thing):
            return
        elif isinstance(thing, Verdict):
            self._shown.append(thing)
            self._unlike = True
            html = thing._repr_html_()
            self._tell(verdict={"html": html, "passed": thing.passed, "line": thing.line})
        elif isinstance(thing, Figure | pyplot.Canvas):
            from drift_and_regret.cells.pictures import pictures  # Jinja2 is slow to start

            self._shown.append(thing)
            if sum(not isinstance(each, Verdict) for each in self._shown) > _MOST_FIGURES:
                raise ValueError(f"one cell may draw at most {_MOST_FIGURES} figures in the page")
            key = f"yours-{next(self._keys)}"
            for picture in pictures(thing, key):
                self._tell(figure=picture)
            if isinstance(thing, Figure) and thing.controls:
                self.figures[key] = thing


def _failure(error: BaseException) -> dict[str, Any]:
    words, line = explain(error, "__main__")
    if isinstance(error, ModuleNotFoundError):
        words += f"\n{_MISSING}"
    return {"error": words[-_MOST_SHOWN:], "line": line}


class _Output(io.TextIOBase):
    def __init__(self, show: Callable[[str], object]) -> None:
        self._show = show
        self._room = _MOST_SHOWN

    def write(self, text: str) -> int:
        if self._room >= 0 and text:
            fits = len(text) <= self._room
            self._show(text if fits else text[: self._room] + "\n… (the rest is not shown)\n")
            self._room -= len(text)
        return len(text)
