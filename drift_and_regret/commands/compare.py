"""Run the book's learners on a file of your own."""

import argparse
import os
import shlex
import sys
import tempfile
from functools import partial
from pathlib import Path

from drift_and_regret.places import BookError
from drift_and_regret.progress import progress_bar
from drift_and_regret.tables.advice import explained, reworded
from drift_and_regret.tables.comparison import Comparison, compare
from drift_and_regret.tables.files import FileStream, column_names, read_stream
from drift_and_regret.tables.files.source import TooLarge
from drift_and_regret.tables.scoreboard import scoreboard
from drift_and_regret.tables.typed import typed_features, typed_level

_PLOTS = (".png", ".svg", ".pdf")
_READING = ("positive", "drop_bad_rows", "encoding", "separator", "decimal", "header")


def add_reading_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that say how a file becomes a stream."""
    parser.add_argument("--label", metavar="NAME", help="the column to predict (default: the last)")
    parser.add_argument(
        "--above", metavar="LEVEL", type=_level, help="a numeric label counts as 1 above this level"
    )
    parser.add_argument("--positive", metavar="VALUE", help="the one value that counts as 1")
    parser.add_argument(
        "--features",
        metavar="A,B",
        help="the columns to predict from (default: those of numbers; 'all' takes text too)",
    )
    parser.add_argument(
        "--drop-bad-rows",
        action="store_true",
        help="drop and count totals, ragged rows, and rows with a missing value or a third label",
    )
    guesses = parser.add_argument_group("overruling a guess about the file")
    guesses.add_argument("--encoding", metavar="NAME", help="such as utf-8, cp1251 or shift_jis")
    guesses.add_argument("--separator", metavar="CHARACTER", help="or the word tab or space")
    guesses.add_argument("--decimal", metavar="MARK", help="the decimal mark, . or ,")
    guesses.add_argument(
        "--header",
        action=argparse.BooleanOptionalAction,
        help="whether the table's first row names its columns",
    )


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="CSV, TSV or ARFF; may be zipped")
    add_reading_options(parser)
    parser.add_argument("--rows", metavar="N", type=_count, help="learn from the first N rows only")
    parser.add_argument("--plot", metavar="OUT", type=Path, help="save a .png, .svg or .pdf plot")


def read(path: Path, options: argparse.Namespace) -> FileStream:
    """Read a file as the options say, and print the notices."""
    stream = _stream(path, options, None)
    _notify(stream)
    return stream


def act(options: argparse.Namespace) -> None:
    if options.plot:
        _check_plot(options.plot)  # now, and not after a long run
    stream = _stream(options.file, options, options.rows)
    try:
        result = _play(stream, options)
    except BrokenPipeError:  # a program such as head has seen enough, but the plot is still wanted
        if not options.plot:
            raise
        result = compare(stream, rounds=options.rows)
    try:
        print(result, "The tracker is randomised, so its mistakes are an expectation.", sep="\n\n")
        if result.hint:
            print(result.hint)
    finally:
        if options.plot:
            _plot(result, stream.name, options.plot)
    if options.plot:
        print(f"Saved the plot as {options.plot}.")
    sys.stdout.flush()  # here, where a closed pipe is expected, and not on the way out


def _stream(path: Path, options: argparse.Namespace, rows: int | None) -> FileStream:
    """Read the whole file or, if it is over a limit, the first rows."""
    settings = {name: getattr(options, name) for name in _READING}
    try:
        features = _features(path, options)
        above = _above(options)
        load = partial(read_stream, path, options.label, features, above=above, **settings)
        try:
            stream = load(quiet=True)
        except TooLarge:
            if not (rows and path.is_file()):
                raise
            stream = load(quiet=True, rows=rows)
            stream.notices += ("The file is over a limit on size, so only its start was read.",)
        if above is not None and typed_level(options.above, stream.decimal or ".") != above:
            typed_level(options.above, "")  # refuses a level that the file would read otherwise
    except ValueError as error:
        raise BookError("\n".join(reworded(line, _flag) for line in explained(error))) from None
    return stream


def _above(options: argparse.Namespace) -> float | None:
    return None if options.above is None else typed_level(options.above, options.decimal or ".")


def _features(path: Path, options: argparse.Namespace) -> str | list[str] | None:
    if options.features is None:
        return None
    names = []
    if path.is_file():  # a pipe can be read only once
        guesses = {name: getattr(options, name) for name in ("encoding", "separator", "header")}
        names = column_names(path, **guesses)
    return typed_features(options.features, names)


def _flag(option: str, value: str) -> str:
    name = option.replace("_", "-")
    switches = {"True": f"--{name}", "False": f"--no-{name}", "\t": f"--{name} tab"}
    return switches.get(value, f"--{name} {shlex.quote(value)}")


def _notify(stream: FileStream) -> None:
    for notice in stream.notices:
        print(reworded(notice, _flag), file=sys.stderr)


def _play(stream: FileStream, options: argparse.Namespace) -> Comparison:
    _notify(stream)
    total = min(len(stream), options.rows or len(stream))
    if stream.y[:total].min() == stream.y[:total].max() and stream.y.min() < stream.y.max():
        lone = f"Every row in the first {total:,} has the label {stream.y[0]}"
        print(f"{lone}, so there is nothing to learn; ask for more (--rows N).", file=sys.stderr)
    part = f"the first {total:,} of " if total < len(stream) else ""
    level = "" if options.above is None else f" > {_above(options):.15g}"
    more = f" and {len(stream.features) - 10:,} more" if len(stream.features) > 10 else ""
    print(f"Rows:     {part}{len(stream):,} in {stream.name}")
    print(f"Label:    {stream.label!r}{level}, which is 1 in {stream.y[:total].mean():.1%} of them")
    print(f"Features: {', '.join(map(repr, stream.features[:10]))}{more}\n", flush=True)
    with progress_bar(total, "row", show=True) as report:
        return compare(stream, rounds=total, progress=report)


def _check_plot(path: Path) -> None:
    if path.suffix.lower() not in _PLOTS:
        raise BookError(f"The name after --plot must end in .png, .svg or .pdf, but it is {path}.")
    if path.is_dir():
        raise _unsaved(path, "it is a folder")
    if not path.parent.is_dir():
        raise _unsaved(path, f"there is no folder {path.parent}")
    if path.exists() and not os.access(path, os.W_OK):
        raise _unsaved(path, "it is read-only")
    try:
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise _unsaved(path, error.strerror) from None


def _plot(result: Comparison, name: str, path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.5), layout="constrained")
    bars, curves = figure.subplots(1, 2)
    scoreboard(bars, curves, result)
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    figure.suptitle(os.fsencode(name).decode(errors="replace"), parse_math=False)
    target = path.resolve() if path.is_file() else path
    try:  # an old plot is replaced only by a whole new one
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            figure.savefig(draft := Path(folder, path.name), dpi=150)
            draft.replace(target)
    except OSError as error:
        raise _unsaved(path, error.strerror or error) from None


def _unsaved(path: Path, reason: object) -> BookError:
    return BookError(f"Cannot save the plot as {path}: {reason}; try another place (--plot OUT).")


def _level(text: str) -> str:
    """Check a level, but keep it as text: what 2.000 means depends on the decimal mark."""
    try:
        typed_level(text, ".")
    except ValueError:
        message = f"must be a number such as 150 or 0.5, not {text!r}"
        raise argparse.ArgumentTypeError(message) from None
    return text


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"must be a whole number of at least 1, not {text!r}")
    return int(text)
