"""The short cuts give what Django gives."""

from collections import Counter
from datetime import date
from fractions import Fraction
from types import SimpleNamespace
from typing import NamedTuple

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.template import Context, Engine
from django.utils import translation
from django.utils.safestring import mark_safe


class Pair(NamedTuple):
    left: object
    right: object = None


class Orphan:
    @property
    def left(self):
        raise ObjectDoesNotExist


def erase():
    raise AssertionError


erase.alters_data = True
VALUES = [
    *("<b> & 'x'", mark_safe("<b>"), -12345, 1.5, True, None, Fraction(7, 2), date(2026, 1, 2)),
    *({"left": "<"}, {"items": 1}, {0: "zero"}, Counter(), ["a"], Pair("<"), Pair(Pair(3))),
    *(SimpleNamespace(left=lambda: Pair(4)), lambda: Pair(5), SimpleNamespace(left=erase)),
    *(translation.gettext_lazy("Standings"), Orphan()),
]
SOURCE = """{% load i18n %}{{ x }} {{ x.left }} {{ x.left.left }} {{ x.0 }} {{ x.items|length }}
{{ absent }} {{ absent.left }} {{ absent|default:x }} {% if absent is None and x.left %}y{% endif %}
{% with y=x.left %}{{ y }}{% endwith %} {% translate "Standings" %} {% translate "<100%>" %}
{% translate word %} {{ _("Tables") }} {% translate "Standings" as said %}{{ said }}"""


def template(loader):
    sources = [("django.template.loaders.locmem.Loader", {"publishing/one.html": SOURCE})]
    engine = Engine(loaders=[(loader, sources)], libraries={"i18n": "django.templatetags.i18n"})
    return engine.get_template("publishing/one.html")


@pytest.mark.parametrize("thousands", [False, True])
def test_every_kind_of_value_comes_out_the_same(settings, thousands):
    settings.USE_THOUSAND_SEPARATOR = thousands
    ours = template("publishing.pages.template_loader.Loader")
    theirs = template("django.template.loaders.cached.Loader")
    assert {type(node) for node in ours.nodelist} != {type(node) for node in theirs.nodelist}
    for language, escaped in [("en", True), ("de", True), ("de", False)]:
        for value in VALUES:
            with translation.override(language):
                given = {"x": value, "word": "Tables"}
                found = [one.render(Context(given, autoescape=escaped)) for one in (ours, theirs)]
            assert found[0] == found[1], value
