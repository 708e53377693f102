"""Parts of public pages that are rendered again only when what they show has changed.

    {% fragment player.id from met %} … {% endfragment %}

The values before `from` tell this use of the fragment from its others. Those after it must be
all that it shows, apart from the language and the tournament's settings, rules and players.
tests/publishing/live/test_pushed_pages.py compares such pages with ones rendered from nothing.
"""

from dataclasses import dataclass
from typing import Any

from django import template
from django.conf import settings
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from publishing.public.compressed_text import CompressedText
from publishing.public.memo import Memo, memo_of
from publishing.public.pieces import Pieces

register = template.Library()


@dataclass(eq=False)
class Fragment(template.Node):
    names: list[FilterExpression]
    inputs: list[FilterExpression]
    nodelist: template.NodeList
    place: object  # in its template, and the same in every process

    def render(self, context: template.Context) -> str:
        if (scope := scope_of(context)) is None:
            if built := context.get("built_fragments"):  # the static site's, which lie on disk
                shown = self.place, *[one.resolve(context) for one in self.names + self.inputs]
                return SafeString(built.render(shown, lambda: self._whole(context).decode()))
            return self.nodelist.render(context)
        memo, language = scope
        name = self, language, *[one.resolve(context) for one in self.names]
        inputs = [one.resolve(context) for one in self.inputs]
        if (kept := memo.fragments.get(name)) and kept[0] == inputs:
            return placed(context, kept[1].decompressed())
        html = self._whole(context)
        content = CompressedText(html)
        memo.keep_fragment(name, inputs, content, len(content.content))
        return placed(context, html)

    def _whole(self, context: template.Context) -> bytes:
        return filled(context, self.nodelist.render(context))


def scope_of(context: Any) -> tuple[Memo, str] | None:
    """None outside a public page of the site. Worked out once, as a page has hundreds of rows.

    None for a developer too, whose edits change the stylesheet's address.
    """
    if not hasattr(context, "fragment_scope"):
        record = getattr(getattr(context, "request", None), "public_record", None)
        wanted = record and not (context.get("exporting") or settings.DEBUG)
        context.fragment_scope = (memo_of(record), get_language()) if record and wanted else None
        context.pieces = context.get("pieces")
    scope: tuple[Memo, str] | None = context.fragment_scope
    return scope


def placed(context: Any, html: bytes) -> SafeString:
    """What a tag returns for that HTML. Call `scope_of` first."""
    pieces: Pieces | None = context.pieces
    return pieces.placeholder(html) if pieces else SafeString(html.decode())


def filled(context: Any, html: str) -> bytes:
    """What was rendered within a tag, in a form that can be kept for another page."""
    pieces: Pieces | None = context.pieces
    return pieces.filled(html.encode()) if pieces else html.encode()


@register.tag
def fragment(parser: Parser, token: Token) -> Fragment:
    words = token.split_contents()[1:]
    cut = words.index("from") if "from" in words else len(words)
    values = [parser.compile_filter(word) for word in words if word != "from"]
    nodelist = parser.parse(["endfragment"])
    parser.delete_first_token()
    return Fragment(values[:cut], values[cut:], nodelist, (str(parser.origin), len(parser.tokens)))
