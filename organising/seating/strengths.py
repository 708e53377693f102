"""Seeding a tournament: its players' strengths, from wherever they are known."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.models import SeatingChoices, Strength
from tournament import history
from tournament.errors import Refused
from tournament.models import Entry, Tournament
from tournament.rights import Actor, Right


def seed(
    tournament: Tournament, figures: Mapping[int, float], *, source: str, even: bool, by: Actor
) -> Entry | None:
    """`figures` are by player, and the highest is the strongest. Nobody who is seated moves."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        players = set(tournament.player_set.values_list("pk", flat=True))
        if not (known := {pk: figure for pk, figure in figures.items() if pk in players}):
            message = _("None of the players is in %(source)s. Say who they are under “People”.")
            raise Refused("nobody-known", message % {"source": source}, "source")
        _store(tournament, known, source[:160], even)
        text = gettext_noop("Seeded the players by %(source)s.")
        change.say("seed", text, source=source)
    return change.entry


def clear(tournament: Tournament, *, by: Actor) -> Entry | None:
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        if Strength.objects.filter(tournament=tournament).exists():
            _store(tournament, {}, "", False)
        change.say("seed", gettext_noop("Removed the seeding."))
    return change.entry


def _store(tournament: Tournament, figures: Mapping[int, float], source: str, even: bool) -> None:
    stored = Strength.objects.filter(tournament=tournament)
    if dict(stored.values_list("player", "figure")) != figures:
        stored.delete()
        Strength.objects.bulk_create(Strength(player_id=p, figure=f) for p, f in figures.items())
    choices = SeatingChoices.objects.filter(tournament=tournament).first() or SeatingChoices()
    choices.seeded_by, choices.even_opponents = source, even
    choices.save()
