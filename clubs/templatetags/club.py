"""Pieces that a club's pages repeat for every player."""

from django import template
from django.urls import reverse
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext

from clubs.read_model import Club
from publishing.pages.figures import MINUS

register = template.Library()


@register.filter
def rating(value: float | None) -> str:
    if not isinstance(value, int | float):
        return ""
    return number_format(f"{round(value, 2) or 0:.2f}", 2).replace("-", MINUS)


@register.filter
def change(value: float | None) -> str:
    """Signed, and coloured by its sign."""
    if not (isinstance(value, int | float) and round(value, 2)):
        return rating(value)
    tone, sign = ("plus", "+") if value > 0 else ("minus", "")
    return format_html('<span class="{}">{}{}</span>', tone, sign, rating(value))


@register.filter
def wind_rounds(count: int) -> str:
    return ngettext("%(count)s wind round", "%(count)s wind rounds", count) % {"count": count}


@register.simple_tag(takes_context=True)
def member(context: template.Context, player: int) -> str:
    """Their name, leading to their page."""
    club: Club = context["club"]
    person = club.person(player)
    url = reverse("club-person", args=[club.record.tournament.slug, person.number])
    link = format_html('<a class="who" href="{}">{}</a>', url, club.name(player))
    if person.id not in club.guests:
        return link
    return format_html('{} <span class="badge">{}</span>', link, gettext("Guest"))


@register.filter
def bracketed(figure: str) -> str:
    """A negative figure, where it follows a sign in a sum."""
    return f"({figure})" if figure.startswith(MINUS) else figure
