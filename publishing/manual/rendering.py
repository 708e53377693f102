"""One Markdown file as HTML, with GitHub's anchors and with links that work on this site."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from urllib.parse import unquote, urlsplit

from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from markdown_it import MarkdownIt
from markdown_it.token import Token
from PIL import Image

from publishing.manual import files

LONG_CELL = 50  # characters
_TABLE = '<div class="table-scroll card flush" tabindex="0" role="group" aria-label="{}">'
_ALIGNED = {"text-align:right": "num", "text-align:center": "center"}


@dataclass(frozen=True)
class Heading:
    text: str
    anchor: str


@dataclass(frozen=True)
class Page:
    title: Heading
    sections: list[Heading]
    body: SafeString  # all that follows the title


def anchor_of(text: str, taken: set[str]) -> str:
    """As GitHub makes it, so that one link serves in both places."""
    anchor = plain = re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-")
    repeat = 0
    while anchor in taken:
        repeat += 1
        anchor = f"{plain}-{repeat}"
    taken.add(anchor)
    return anchor


def _text(inline: Token) -> str:
    return "".join(part.content for part in inline.children or ())


def _name_headings(tokens: list[Token]) -> Iterator[tuple[str, Heading]]:
    """Gives each heading its anchor, and each table the name of the heading above it."""
    taken: set[str] = set()
    text = ""
    for place, token in enumerate(tokens):
        if token.type == "heading_open":
            text = _text(tokens[place + 1])
            token.attrs["id"] = anchor = anchor_of(text, taken)
            yield token.tag, Heading(text, anchor)
        elif token.type == "table_open":
            token.type, token.content = "html_block", format_html(_TABLE, text)
            token.content += '<table class="table">'
        elif token.type == "table_close":
            token.type, token.content = "html_block", "</table></div>"


def _resolve(page: str, path: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(page), unquote(path)))


def _link(page: str, opening: Token) -> bool:
    """False if it leads to a file that the site lacks, such as source code."""
    target = urlsplit(str(opening.attrs["href"]))
    if target.scheme or not target.path:
        return True
    name = _resolve(page, target.path).removesuffix(".md")
    if name in files.pages():
        opening.attrs["href"] = files.page_url(name, target.fragment)
    return name in files.pages()


def _picture(page: str, image: Token) -> None:
    name = _resolve(page, str(image.attrs["src"]))
    if file := files.pictures().get(name):
        # With its size known, a picture that loads late does not push an anchor out of view.
        with Image.open(file) as opened:
            image.attrs |= {"width": opened.width, "height": opened.height}
        image.attrs["src"] = reverse("manual-picture", args=[name])


def _inline(page: str, parts: list[Token]) -> Iterator[Token]:
    linked = True
    for part in parts:
        if part.type == "image":
            _picture(page, part)
        elif part.type == "link_open":
            linked = _link(page, part)
        if linked or part.type not in ("link_open", "link_close"):
            yield part


def _cell(opening: Token, content: Token) -> None:
    # The content security policy allows no style attribute.
    if aligned := _ALIGNED.get(str(opening.attrs.pop("style", ""))):
        opening.attrJoin("class", aligned)
    # On a phone the table then scrolls, instead of squeezing a sentence to a word a line.
    if len(_text(content)) > LONG_CELL:
        opening.attrJoin("class", "manual-long")


def render(name: str, source: str) -> Page:
    markdown = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    tokens = markdown.parse(source)
    headings = list(_name_headings(tokens))
    for before, token in pairwise(tokens):
        if token.children:
            token.children = list(_inline(name, token.children))
        if before.type in ("th_open", "td_open"):
            _cell(before, token)
    body = markdown.renderer.render(tokens[3:], markdown.options, {})
    return Page(headings[0][1], [one for tag, one in headings if tag == "h2"], mark_safe(body))


@cache
def page(name: str) -> Page:
    return render(name, files.pages()[name].read_text("utf-8"))
