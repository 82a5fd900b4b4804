"""The Python that a page may load, by the archive that carries it."""

import re
from importlib import metadata
from pathlib import Path

from drift_and_regret.places import PACKAGE, library_files

_FOR_EDITORS = r"^drift_and_regret/(cells/|exercises/|templates/|markup|figures/({}))".format(
    "html|interact|patches|pyplot"
)
_IPYTHON = r"^IPython/(core/inputtransformer2|lib/pretty|utils/tokenutil)\.py|LICENSE"


def archives() -> dict[str, dict[str, Path]]:
    """Keep what only an editor needs out of what every reader downloads."""
    ours = {path.relative_to(PACKAGE.parent).as_posix(): path for path in library_files()}
    editing = {name: path for name, path in ours.items() if re.search(_FOR_EDITORS, name)}
    ipython = _installed("ipython")
    return {
        "lib": {name: path for name, path in ours.items() if name not in editing},
        "editing": editing,
        "jinja2": _installed("jinja2", "markupsafe"),
        "ipython": {name: path for name, path in ipython.items() if re.search(_IPYTHON, name)},
        "pylatexenc": _installed("pylatexenc"),
        "bs4": _installed("beautifulsoup4", "soupsieve", "typing_extensions"),
    }


def _installed(*packages: str) -> dict[str, Path]:
    return {
        path.as_posix(): Path(path.locate())
        for package in packages
        for path in metadata.files(package) or ()
        if path.suffix == ".py" or "LICENSE" in path.name
    }
