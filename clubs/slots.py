"""Puts the clubs on the front page and the dashboard."""

from django.template import Context
from django.template.loader import render_to_string

from publishing.pages import slots
from tournament.formatting import alphabetical
from tournament.models import Staff, Tournament
from tournament.registry import GAMES


def register() -> None:
    slots.PARTS["index"].insert(0, _on_front_page)
    slots.PARTS["dashboard"].insert(0, _on_dashboard)


def _on_front_page(context: Context) -> str:
    return _listed("front_page", private=False)


def _on_dashboard(context: Context) -> str:
    user = context["request"].user
    if user.is_superuser:
        return _listed("dashboard")
    posts = Staff.objects.filter(user=user, revoked=False).values("tournament")
    return _listed("dashboard", pk__in=posts)


def _listed(template: str, **where: object) -> str:
    clubs = Tournament.objects.filter(is_club=True, game_slug__in=GAMES, **where)
    listed = sorted(clubs, key=lambda club: alphabetical(club.name))
    return render_to_string(f"clubs/parts/{template}.html", {"clubs": listed}) if listed else ""
