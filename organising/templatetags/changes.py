"""For lists of history entries."""

from collections.abc import Iterable

from django import template

from organising.history.details import Detail, details_of
from tournament.finality import offers_undo
from tournament.models import Entry

register = template.Library()
register.filter("offers_undo", offers_undo)


@register.simple_tag(takes_context=True)
def with_details(
    context: template.Context, entries: Entry | Iterable[Entry]
) -> list[tuple[Entry, list[Detail]]]:
    listed = [entries] if isinstance(entries, Entry) else list(entries)
    found = details_of(listed, context["tournament"], context["actor"])
    return [(entry, found.get(entry.revision, [])) for entry in listed]
