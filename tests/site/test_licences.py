"""The site credits what it carries. (test_every_page.py follows the links to the notices.)"""

import re
from zipfile import ZipFile

from drift_and_regret.places import SOURCE

PAGE = (SOURCE / "chapters" / "licences.md").read_text(encoding="utf-8")


def uncredited(site):
    """List the things in a site's vendor folders that no row of the page's tables names."""
    rows = "\n".join(re.findall(r"^\|.*", PAGE, re.M))
    return sorted(path.name for path in site.glob("**/vendor/*") if f"`{path.name}`" not in rows)


def test_everything_in_a_vendor_folder_is_credited(site):
    assert list(site.glob("_live/*/vendor/pyodide"))
    assert uncredited(site) == [], "credit these in chapters/licences.md, and ship their notices"


def test_a_new_vendor_folder_would_be_noticed(tmp_path):
    for folder in ("_live/vendor/d3", "_live/vendor/newcomer", "_static/vendor/stranger"):
        (tmp_path / folder).mkdir(parents=True)
    assert uncredited(tmp_path) == ["newcomer", "stranger"]


def test_the_page_links_to_every_file_of_notices(site):
    shipped = {path.name for path in (site / "_live" / "licences").iterdir()}
    assert shipped == set(re.findall(r'href="\.\./_live/licences/(.+?)"', PAGE))


def test_other_peoples_archives_hold_their_notices(site):
    notices = {
        path.name: sum("LICENSE" in name for name in ZipFile(path).namelist())
        for path in site.glob("_live/*/*/*.zip")
        if path.stem not in ("lib", "editing", "rest")
    }
    assert notices == {"ipython.zip": 1, "jinja2.zip": 2, "pylatexenc.zip": 1, "bs4.zip": 3}
    assert all(f"`{name}`" in PAGE for name in notices)
