"""Turns a page of the live site into one that works from any folder."""

import re
from collections.abc import Callable
from functools import lru_cache
from html import escape, unescape
from urllib.parse import parse_qsl, urljoin, urlsplit

# Users' text cannot look like a tag, because templates escape its angle brackets and quotes.
TAG = re.compile(r"<(a|link|script|img|use|form|body)\b[^>]*>")
ADDRESS = re.compile(r'\s(href|src|action)="([^"]*)"')
LIVE = re.compile(r'\sdata-(?:events|revision)="[^"]*"')


@lru_cache(4096)
def file_for(address: str, root: str) -> str:
    """Where the page or asset at this address lies in the export."""
    parts = urlsplit(address)
    if not parts.path.startswith(root):
        return parts.path.lstrip("/")
    path = parts.path.removeprefix(root)
    if path and not path.endswith("/"):
        return path
    words = [re.sub(r"\W", "_", word) for pair in sorted(parse_qsl(parts.query)) for word in pair]
    return f"{path}{'-'.join(words) or 'index'}.html"


def rewrite(html: str, address: str, root: str, wanted: Callable[[str], bool]) -> str:
    """Makes relative each address that is `wanted`, and takes out the site's others."""
    to_top = "../" * file_for(address, root).count("/")

    def relative(found: re.Match[str]) -> str:
        whole = unescape(found[2])
        if whole.startswith(("#", "//")):
            return found[0]
        if not whole.startswith("/"):
            if urlsplit(whole).scheme:
                return found[0]
            whole = urljoin(address, whole)
        target, mark, fragment = whole.partition("#")
        if not wanted(target):
            return " data-not-exported"
        path = to_top + file_for(target, root)
        return f' {found[1]}="{escape(path + mark + fragment)}"'

    return TAG.sub(lambda tag: LIVE.sub("", ADDRESS.sub(relative, tag[0])), html)
