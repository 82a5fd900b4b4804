"""An error in a reader's code, told by the reader's own line numbers."""

import linecache
import traceback
from itertools import groupby

_MOST_FRAMES = 4  # a runaway recursion has a thousand


def explain(error: BaseException, module: str) -> tuple[str, int | None]:
    """Describe an error by the frames that belong to `module`, and give the last one's line."""
    places = [
        # Whatever runs the cells notes the file of the present one.
        (frame.f_code, line, frame.f_globals.get("__cell__") in (None, frame.f_code.co_filename))
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__") == module
        and linecache.getline(frame.f_code.co_filename, line)  # a lecturer's lines are not kept
    ]
    # A magic runs its own line again.
    places = [next(same) for _, same in groupby(places, lambda it: (it[0].co_name, *it[1:]))]
    places = places[-_MOST_FRAMES:]
    lines = []
    for code, line, own in places:
        inside = "" if code.co_name == "<module>" else f", in {code.co_name}"
        lines += [
            f"Line {line}{'' if own else ' of an earlier cell'}{inside}:",
            f"    {linecache.getline(code.co_filename, line).strip()}",
        ]
    kind = type(error).__name__
    if isinstance(error, SyntaxError) and not places and error.lineno:
        text = (error.text or linecache.getline(error.filename or "", error.lineno)).rstrip()
        column = (error.offset or 1) - 1 - (len(text) - len(text.lstrip()))
        lines += [f"Line {error.lineno}:", f"    {text.lstrip()}", f"    {' ' * column}^"]
        return "\n".join([*lines, f"{kind}: {error.msg}"]), error.lineno
    # This form has Python's "Did you mean", and leaves out the notes added on the way up.
    summary = traceback.TracebackException.from_exception(error, lookup_lines=False)
    summary.__notes__ = []
    lines.append("".join(summary.format_exception_only()).strip())
    return "\n".join(lines), next((line for _, line, own in reversed(places) if own), None)


def home(answer: object) -> str:
    """Name the module in which the reader wrote an answer. A `partial` keeps it as `func`."""
    return getattr(getattr(answer, "func", answer), "__module__", "__main__")
