"""What the docstrings say about a public name, in the pieces that the library reference shows."""

import inspect
import pkgutil
import re
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from docstring_parser import google
from sphinx.pycode import ModuleAnalyzer

_CHAPTER = re.compile(r"\bchapter (\d+)")
_ASIDE = re.compile(r" \(chapter \d+\)")
# A sentence that sends the reader of the source to the repository's manual, which the site lacks.
_POINTER = re.compile(r"(?:^|(?<=\.) )(?:[^.]|\.\S)*\bdocs/[\w-]+\.md\b.*?(?:\.(?!\S)|$)")
_LONGEST_VALUE = 70  # characters; a longer default or constant is not shown

# Documented for those who read the source, and of no use to a caller.
_MACHINERY = {
    "BitsetClass": ("root", "members"),
    "ChoiceFrom": ("offer",),
    "Control": ("kind", "restart_on"),
    "Layout": ("size", "split"),
    "OrderedClass": ("period",),
}


@dataclass
class Docstring:
    """A docstring in Google's style, with each paragraph on one line."""

    paragraphs: list[str] = field(default_factory=list)
    args: dict[str, str] = field(default_factory=dict)
    attributes: dict[str, str] = field(default_factory=dict)
    raises: dict[str, str] = field(default_factory=dict)
    returns: str = ""
    example: str = ""


@dataclass
class Entry:
    """One name in the reference.

    Attributes:
        signature: How it is called, without the types; or a constant's value.
        doc: Its docstring. `args` has each parameter that is not among the `attributes`, in
            order, with no words if nothing describes it.
        methods: A sentence for each method, by signature.
        parents: The classes that it extends and that have entries of their own.
        chapter: The one that its first line names, or else the first line of its module.
    """

    signature: str
    doc: Docstring
    methods: dict[str, str]
    parents: list[str]
    chapter: int | None


def is_ours(module: str) -> bool:
    return module.partition(".")[0] in ("lib", "drift_and_regret")


def parse(text: str | None) -> Docstring:
    """Cut a docstring into its sections."""
    prose, prompt, rest = inspect.cleandoc(text or "").partition(">>> ")
    found = google.parse(prose)
    items = {
        kind: {
            each.arg_name.lstrip("*"): _one_line(each.description)
            for each in found.params
            if each.args[0] == kind
        }
        for kind in ("param", "attribute")
    }
    return Docstring(
        paragraphs=[*filter(None, map(_one_line, (found.description or "").split("\n\n")))],
        args=items["param"],
        attributes=items["attribute"],
        raises={each.type_name or "": _one_line(each.description) for each in found.raises},
        returns=_one_line(found.returns.description if found.returns else ""),
        example=prompt + rest,
    )


def describe(module: str, name: str, listed: Collection[type] = ()) -> Entry:
    """Gather a name's entry. What it inherits is included, unless from a `listed` class."""
    thing = pkgutil.resolve_name(f"{module}:{name}")
    if callable(thing):
        module, doc = thing.__module__, parse(thing.__doc__)
    else:
        words = ModuleAnalyzer.for_module(module).find_attr_docs().get(("", name), [])
        doc = parse("\n".join(words))
    shared = parse(pkgutil.resolve_name(module).__doc__)
    chapter = _CHAPTER.search(" ".join(doc.paragraphs[:1] + shared.paragraphs[:1]))
    doc.paragraphs[:1] = [_ASIDE.sub("", first) for first in doc.paragraphs[:1]]
    entry = Entry(_signature(name, thing), doc, {}, [], int(chapter[1]) if chapter else None)

    family = [kind for kind in getattr(thing, "__mro__", ()) if is_ours(kind.__module__)]
    parents = [kind for kind in family[1:] if kind in listed]
    entry.parents = [kind.__name__ for kind in parents[:1]]
    for kind in family:
        if not any(issubclass(parent, kind) for parent in parents):
            _add_members(entry, thing, kind)

    inherited = [parse(kind.__doc__) for kind in family]
    sources = [doc.args, *(each.args for each in inherited), shared.args]
    described = {key for source in sources for key in source}
    sources += [each.attributes for each in inherited]
    doc.args = {
        key: next((source[key] for source in sources if key in source), "")
        for key in _parameters(thing)
        if key in described or not (key in doc.attributes or key.startswith("_"))
    }
    return entry


def _add_members(entry: Entry, thing: type, kind: type) -> None:
    """Add what one class of the family documents, unless a subclass has overridden it."""
    attributes = entry.doc.attributes
    hidden = _MACHINERY.get(kind.__name__, ())
    for name, words in parse(kind.__doc__).attributes.items():
        if name not in hidden:
            attributes.setdefault(name, words)
    for name, member in vars(kind).items():
        public = not name.startswith("_") and name not in hidden
        ours = public and inspect.getattr_static(thing, name) is member
        if ours and isinstance(member, property) and member.__doc__:
            attributes.setdefault(name, parse(member.__doc__).paragraphs[0])
        elif ours and inspect.isroutine(member) and member.__doc__:
            call = f"{thing.__name__}.{name}" if isinstance(member, classmethod) else name
            signature = _signature(call, getattr(thing, name))
            entry.methods[signature] = parse(member.__doc__).paragraphs[0]


def _parameters(thing: Any) -> dict[str, inspect.Parameter]:
    try:
        found = inspect.signature(thing).parameters
    except (TypeError, ValueError):  # a constant, or an exception that takes what Python's do
        return {}
    return {name: parameter for name, parameter in found.items() if name != "self"}


def _signature(name: str, thing: Any) -> str:
    if not callable(thing):
        return name if len(repr(thing)) > _LONGEST_VALUE else f"{name} = {thing!r}"
    plain = [
        each.replace(annotation=each.empty, default=_shown(each.default))
        for each in _parameters(thing).values()
    ]
    if not plain and isinstance(thing, type) and issubclass(thing, Exception):
        return name
    call = re.sub("=Ellipsis|=<factory>", "=...", str(inspect.Signature(plain)))
    return name + re.sub(r"(?<==)\d{6,}", lambda digits: f"{int(digits[0]):_}", call)


def _shown(default: Any) -> Any:
    if default is inspect.Parameter.empty:
        return default
    return ... if callable(default) or len(repr(default)) > _LONGEST_VALUE else default


def _one_line(text: str | None) -> str:
    return _POINTER.sub("", " ".join((text or "").split())).strip()
