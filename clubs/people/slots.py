"""What people and rankings add to a tournament's pages.

A site that has neither shows only the way in, under "More" in the menu.
"""

from django.template import Context
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import pgettext_lazy

from clubs.models import Person, Ranking
from publishing.pages import navigation
from publishing.pages.slots import AFTER_IMPORTING_PLAYERS, PARTS
from tournament.formatting import some
from tournament.models import Tournament
from tournament.rights import Actor


def _in_use() -> bool:
    return Ranking.objects.exists() or Person.objects.exists()


def _part(name: str, context: Context, **more: object) -> str:
    shared = {key: context.get(key) for key in ("tournament", "player")}
    return render_to_string(f"clubs/people/slots/{name}.html", shared | more)


def _maybe_known(tournament: Tournament, by: Actor) -> str:
    """The names of the players for whom there is a suggestion."""
    if not Person.objects.exists():
        return ""
    from clubs.people import linking  # only now: it would slow every command's start
    from clubs.people.rights import Editor

    found = linking.suggestions(tournament, Editor.of_actor(by))
    return some((one.player.name for one in found if one.matches), 5)


def suggestions(context: Context) -> str:
    names = _maybe_known(context["tournament"], context["actor"])
    return _part("suggestions", context, names=names) if names else ""


def suggestions_after_import(tournament: Tournament, by: Actor) -> str:
    if not (names := _maybe_known(tournament, by)):
        return ""
    text = _(
        "This site may know these players from other events: %(names)s. Say who they are on the "
        "page “Players”, under “People”."
    )
    return text % {"names": names}


def people_button(context: Context) -> str:
    return _part("people", context) if _in_use() else ""


def seeding_button(context: Context) -> str:
    seeded = context["state"].strengths
    return _part("seeding", context, seeded=seeded) if seeded or _in_use() else ""


def career_links(context: Context) -> str:
    """The page is kept until the player's record changes, so this goes by that alone."""
    return _part("player", context) if context["player"].has_career else ""


def register() -> None:
    label = pgettext_lazy("across events", "People")
    navigation.add_page(navigation.Page("people", label, "person", used_with=()), before="history")
    PARTS["player-list"].append(suggestions)
    PARTS["player-list-actions"].append(people_button)
    PARTS["seating-actions"].append(seeding_button)
    PARTS["player"].append(career_links)
    AFTER_IMPORTING_PLAYERS.append(suggestions_after_import)
