"""The site's web address, which a static site cannot know until it is told."""

import argparse
import re
from urllib.parse import quote

ADDRESS_VARIABLE = "DRIFT_AND_REGRET_ADDRESS"
NO_ADDRESS = "https://book.invalid/"  # static/saving.js puts the page's own in its place


def web_address(text: str) -> str:
    """Return a folder's address in a form that is safe in a Markdown link and a Python string.

    >>> web_address("https://example.org/~ada/my (new) book")
    'https://example.org/~ada/my%20%28new%29%20book/'
    """
    if not re.fullmatch(r"https?://[^/?#\s]+(/[^?#]*)?", text) or text.endswith(".html"):
        raise argparse.ArgumentTypeError(
            f"must be the address of a folder, such as https://example.org/book/, not {text!r}"
        )
    return quote(text.rstrip("/"), safe=":/%[]") + "/"
