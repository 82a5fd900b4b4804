"""The stand-in's two answers to a call that it does not draw: refuse it, or skip it and say so."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager

_listeners: list[list[str]] = []


def refusal(what: str) -> str:
    return f"figures in the page cannot use {what}; JupyterLab has all of matplotlib"


def skip(what: str) -> None:
    """Note something that would change only how a figure looks, and not what it says."""
    for skipped in _listeners[-1:]:
        if what not in skipped:
            skipped.append(what)


def skipping(name: str) -> Callable[..., None]:
    """Make a function of this name that does nothing but `skip`."""
    return lambda *_, **__: skip(name)


def skip_keywords(given: Mapping[str, object], cosmetic: Collection[str]) -> None:
    for name in given:
        if name not in cosmetic:
            raise TypeError(refusal(f"the keyword {name!r} here"))
        skip(f"{name}=")


@contextmanager
def listening() -> Iterator[list[str]]:
    """Yield a list that fills with whatever is skipped."""
    _listeners.append([])
    try:
        yield _listeners[-1]
    finally:
        _listeners.pop()
