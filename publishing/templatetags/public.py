"""Pieces that public pages repeat for every player, built here because templates are slow."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from django import template
from django.urls import reverse
from django.utils.html import escape, format_html
from django.utils.safestring import mark_safe
from django.utils.translation import get_language, gettext, ngettext

from games.table import Exact
from publishing.pages import figures, stages
from publishing.pages.adjustments import Adjustments, Kind, in_words
from publishing.templatetags.kit import country_name, flag
from scoring.read_model import PlayerRecord, Record, Row

register = template.Library()


@lru_cache(4096)
def _player_url(slug: str, number: int) -> str:
    return reverse("player", args=[slug, number])


@register.simple_tag(takes_context=True)
def who(context: template.Context, player: PlayerRecord | None) -> str:
    """A player's flag and name, leading to their page."""
    if not player:
        return format_html('<span class="muted">{}</span>', gettext("Empty chair"))
    url = _player_url(context["tournament"].slug, player.number)
    link = f'<a class="who" href="{url}">{flag(player.country)}{escape(player.name)}</a>'
    return mark_safe(link)


@register.filter
def search_words(player: PlayerRecord) -> str:
    words = player.number, player.name, country_name(player.country), player.team, player.club
    return " ".join(str(word) for word in words if word)


@register.filter
def movement(places: int) -> str:
    return _movement(places, get_language()) if places else ""


@lru_cache(2000)
def _movement(places: int, language: str) -> str:
    count = abs(places)
    if places > 0:
        words = ngettext("up %(count)s place", "up %(count)s places", count)
    else:
        words = ngettext("down %(count)s place", "down %(count)s places", count)
    return format_html(
        '<span class="moved {}" role="img" aria-label="{}">{}</span>',
        "plus" if places > 0 else "minus",
        words % {"count": count},
        count,
    )


@register.filter
def session_cells(row: Row, sessions: Sequence[int]) -> str:
    """What the player took from each session. Only figures and our own words go in."""
    cells = []
    for number in sessions:
        if line := row.lines.get(number):
            cells.append(_cell(line.table_points, line.points, won=line.place == 1))
        else:
            cells.append(_word(gettext("bye") if number in row.byes else "–"))
    return mark_safe("".join(cells))


@register.filter
def group_cells(earned: Mapping[int, tuple[Exact, int]], sessions: Sequence[int]) -> str:
    """What a team or a country took from each session."""
    return mark_safe("".join(_cell(*earned[n]) if n in earned else _word("–") for n in sessions))


@register.filter
def adjustment_cells(adjusted: Adjustments, kinds: Sequence[Kind]) -> str:
    """Each carries its heading, for the narrow screens that show no columns."""
    cells = []
    for kind in kinds:
        if kind.slug not in adjusted:
            cells.append('<td class="s adjusted"></td>')
            continue
        table_points, points = adjusted[kind.slug]
        small = f" <small>{figures.signed(points)}</small>" if points else ""
        start = f'<td class="s adjusted" data-label="{escape(kind.heading)}">'
        cells.append(f"{start}<b>{figures.signed(table_points)}</b>{small}</td>")
    return mark_safe("".join(cells))


@register.filter
def written_sum(row: Row, record: Record) -> str:
    """How its table points come about, or else its points, where the tables alone do not say."""
    table_points, points = in_words(record, row)
    return table_points or points


def _word(text: str) -> str:
    return f'<td class="s"><b>{escape(text)}</b></td>'


@register.filter
def signed_cells(points: Sequence[int]) -> str:
    return mark_safe("".join(f'<td class="num">{figures.signed(n)}</td>' for n in points))


def _cell(table_points: Exact, points: int, *, won: bool = False) -> str:
    earned, kind = figures.decimal(table_points), "s won" if won else "s"
    return f'<td class="{kind}"><b>{earned}</b> <small>{figures.signed(points)}</small></td>'


register.filter(stages.stage_at)
