"""Loads templates as Django does, and gives the public pages' ones short cuts for the usual cases.

Those pages are rendered hundreds of times a second for a crowd. Django tries each attribute as a
key first, localises every integer, and translates a constant anew each time. Whatever is not the
usual case goes Django's way, and tests/publishing/test_template_loader.py holds both to one result.
"""

import html
from collections.abc import Iterator
from typing import Any

import django
from django.conf import settings
from django.template import Context, Node, Template, Variable, VariableDoesNotExist
from django.template.base import FilterExpression, VariableNode, render_value_in_context
from django.template.loaders import cached
from django.template.smartif import TokenBase
from django.templatetags.i18n import TranslateNode
from django.utils.safestring import SafeString
from django.utils.translation import get_language

# The short cuts copy this release's behaviour. With another they are off, and their test fails.
DJANGO_RELEASE = (5, 2)
_ABSENT = object()


class _Variable(Variable):
    __slots__ = ()
    lookups: tuple[str, ...]

    def resolve(self, context: Any) -> Any:
        if self.translate:
            return super().resolve(context)
        first, *rest = self.lookups
        if (value := context.get(first, _ABSENT)) is _ABSENT:
            raise VariableDoesNotExist("Failed lookup for key [%s] in %r", (first, context))
        for name in rest:
            if type(value) is dict:
                value = value.get(name, _ABSENT)
            elif callable(value) or (
                hasattr(value, "__getitem__") and not isinstance(value, tuple)
            ):
                return super().resolve(context)
            else:
                try:
                    value = getattr(value, name)
                except Exception:  # Django raises some errors, and shows nothing for others
                    value = _ABSENT
            if value is _ABSENT:
                return super().resolve(context)
        return super().resolve(context) if callable(value) else value


class _VariableNode(VariableNode):
    def render(self, context: Context) -> str:
        value = self.filter_expression.resolve(context)
        if type(value) is SafeString:
            return value
        if type(value) is str and context.autoescape:
            return html.escape(value)
        if type(value) is int and not settings.USE_THOUSAND_SEPARATOR:
            return str(value)
        return render_value_in_context(value, context)


class _TranslateNode(TranslateNode):
    said: dict[tuple[str | None, bool], str]

    def render(self, context: Context) -> str:
        if (key := (get_language(), context.autoescape)) not in self.said:
            self.said[key] = super().render(context)
        return self.said[key]


class Loader(cached.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        if not hasattr(template, "examined"):
            vars(template)["examined"] = True
            name = str(template_name)
            public = name.startswith("publishing/") or "/pages/" in name
            # A developer's catalogues change while the site runs.
            if public and not self.engine.debug and django.VERSION[:2] == DJANGO_RELEASE:
                for part in list(_parts(template.nodelist)):
                    _add_short_cut(part)
        return template


def _parts(part: object) -> Iterator[object]:
    """Every node, and every variable in a node."""
    yield part
    if isinstance(part, Node | TokenBase | FilterExpression):
        part = vars(part) if hasattr(part, "__dict__") else [getattr(part, "var", None)]
    if isinstance(part, dict):
        part = list(part.values())
    if isinstance(part, list | tuple):
        for inner in part:
            yield from _parts(inner)


def _add_short_cut(part: Any) -> None:
    if type(part) is VariableNode:
        part.__class__ = _VariableNode
    elif type(part) is TranslateNode:
        words = part.filter_expression
        if not (part.asvar or part.message_context or words.filters or words.var.lookups):
            vars(part)["said"], part.__class__ = {}, _TranslateNode
    elif type(part) is Variable and part.lookups:
        part.__class__ = _Variable
