"""Tags and filters for every page. docs/pages.md describes them."""

from fractions import Fraction
from functools import cache, lru_cache

from django import template
from django.contrib.messages.storage.base import Message
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext
from django_countries import countries

from games.messages import Phrase
from publishing.pages import figures, locking, navigation, slots, stylesheet
from publishing.pages.icons import ICONS
from tournament import addresses
from tournament.formatting import say
from tournament.models import Tournament
from tournament.references import reference

register = template.Library()
register.filter("reference", reference)

# Templates hand over None or "" for a figure that is not there.
Figure = Fraction | float | str | None

register.simple_tag(stylesheet.url, name="stylesheet_url")
register.simple_tag(addresses.lost_choice, name="lost_address")


@register.simple_tag
@cache
def icon(name: str) -> str:
    return format_html(
        '<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>', ICONS[name]
    )


@register.simple_tag(takes_context=True)
def staff_menu(context: template.Context) -> list[navigation.Group]:
    tournament, request = context.get("tournament"), context.get("request")
    if not tournament or not request:
        return []
    return navigation.staff_menu(
        tournament.slug, context.get("can"), request.path, tournament.id, is_club=tournament.is_club
    )


@register.simple_block_tag(takes_context=True)
def lock_controls(context: template.Context, content: str) -> str:
    """On staff pages. A final tournament says why; a copy says so on every page anyway."""
    tournament, can = context.get("tournament"), context.get("can")
    if not (can and tournament) or (state := locking.state_of(tournament)) == "open":
        return content
    locked, notice = locking.lock(content, state), ""
    if state == "final" and locked != content and 'id="final-notice"' not in locked:
        notice = render_to_string("staff/final_notice.html", {"tournament": tournament, "can": can})
    return mark_safe(notice + locked)


@register.simple_block_tag(takes_context=True)
def copy_notice_once(context: template.Context, content: str) -> str:
    """A copy refuses a write in the words of its notice. Below that notice, fewer will do."""
    tournament = context.get("tournament")
    if not (isinstance(tournament, Tournament) and tournament.run_at):
        return content
    above, said, below = content.partition(escape(tournament.elsewhere))
    if said:
        below = below.replace(said, escape(gettext("Nothing was changed")))
    return mark_safe(above + said + below)


@register.simple_tag(takes_context=True)
def slot(context: template.Context, name: str) -> str:
    """What the packages above show at this place."""
    return format_html_join("", "{}", ((part(context),) for part in slots.PARTS.get(name, ())))


@register.filter
def table_points(value: Figure) -> str:
    return "" if value is None or isinstance(value, str) else figures.decimal(value)


@register.filter
def signed(value: Figure) -> str:
    return "" if value is None or isinstance(value, str) else figures.signed(value)


@register.filter
def points(value: Figure) -> str:
    """Signed, and coloured by its sign."""
    if not value or isinstance(value, str):
        return signed(value)
    return format_html(
        '<span class="{}">{}</span>', "plus" if value > 0 else "minus", signed(value)
    )


@lru_cache(maxsize=2000)
def _country(code: str, language: str | None) -> tuple[str, str]:
    """Its name, and its flag as a picture, because Windows has no flag emoji."""
    name = str(countries.name(code))
    if not name:
        return "", ""
    picture = static(f"flags/{countries.alpha2(code).lower()}.gif")
    return name, format_html('<img class="flag" src="{}" alt="{}">', picture, name)


@register.filter
def country_name(code: object) -> str:
    return _country(str(code), get_language())[0] if code else ""


@register.filter
def flag(code: object) -> str:
    return _country(str(code), get_language())[1] if code else ""


@register.filter
def phrase(words: object) -> str:
    """What a game says, in the reader's language."""
    if isinstance(words, Phrase):
        return say(words)
    return gettext(str(words)) if words else ""


@register.filter
def undo_url(message: Message) -> str:
    """Where the message's Undo button posts: its extra tag `undo=URL`."""
    tags = (message.extra_tags or "").split()
    return next((tag.removeprefix("undo=") for tag in tags if tag.startswith("undo=")), "")
