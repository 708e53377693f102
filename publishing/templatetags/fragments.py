"""Parts of public pages that are rendered again only when what they show has changed.

    {% fragment player.id from met %} … {% endfragment %}

The values before `from` tell this use of the fragment from its others. Those after it must be
all that it shows, apart from the language and the tournament's settings, rules and players.
tests/publishing/live/test_pushed_pages.py compares such pages with ones rendered from nothing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from django import template
from django.conf import settings
from django.template.base import FilterExpression, Parser, Token
from django.utils.safestring import SafeString
from django.utils.translation import get_language

from publishing.public.memo import Memo, memo_of

register = template.Library()
Reader = Callable[[template.Context], Any]


@dataclass(eq=False)
class Fragment(template.Node):
    names: list[Reader]
    inputs: list[Reader]
    nodelist: template.NodeList

    def render(self, context: template.Context) -> str:
        if (scope := scope_of(context)) is None:
            return self.nodelist.render(context)
        memo, language = scope
        name = self, language, *[read(context) for read in self.names]
        inputs = [read(context) for read in self.inputs]
        if (kept := memo.fragments.get(name)) and kept[0] == inputs:
            return SafeString(kept[1].decode())
        html = self.nodelist.render(context)
        content = html.encode()  # as text, one flag would make every letter take four bytes
        memo.keep_fragment(name, inputs, content, len(content))
        return html


def scope_of(context: Any) -> tuple[Memo, str] | None:
    """None outside a public page of the site. Worked out once, as a page has hundreds of rows.

    None for a developer too, whose edits change the stylesheet's address.
    """
    if not hasattr(context, "fragment_scope"):
        record = getattr(getattr(context, "request", None), "public_record", None)
        wanted = record and not (context.get("exporting") or settings.DEBUG)
        context.fragment_scope = (memo_of(record), get_language()) if record and wanted else None
    scope: tuple[Memo, str] | None = context.fragment_scope
    return scope


def _reader(expression: FilterExpression) -> Reader:
    """Django tries each attribute as a key first, which takes longer than a kept fragment does."""
    lookups = getattr(expression.var, "lookups", None)
    if expression.filters or not lookups:
        return expression.resolve
    first, *rest = lookups

    def read(context: template.Context) -> Any:
        try:
            value = context[first]
            for name in rest:
                value = value[name] if isinstance(value, dict) else getattr(value, name)
        except (KeyError, AttributeError):
            return expression.resolve(context)
        return expression.resolve(context) if callable(value) else value

    return read


@register.tag
def fragment(parser: Parser, token: Token) -> Fragment:
    words = token.split_contents()[1:]
    cut = words.index("from") if "from" in words else len(words)
    readers = [_reader(parser.compile_filter(word)) for word in words if word != "from"]
    nodelist = parser.parse(["endfragment"])
    parser.delete_first_token()
    return Fragment(readers[:cut], readers[cut:], nodelist)
