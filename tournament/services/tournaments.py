"""Making a tournament."""

from typing import Any

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import rulebooks
from tournament import history
from tournament.errors import Refused
from tournament.models import Session, Tournament, journal
from tournament.models.tournament import MOST_SESSIONS
from tournament.registry import DEFAULT, GAMES
from tournament.rights import Actor, Right
from tournament.services.checks import validate


def create(
    slug: str,
    *,
    sessions: int,
    by: Actor,
    name: str = "",
    game: str = DEFAULT,
    rulebook: str | None = None,
    minutes: int | None = None,
    **details: Any,
) -> Tournament:
    """An empty tournament. `details` are other fields of Tournament."""
    if game not in GAMES:
        message = _("There is no game “%(game)s”. Choose from: %(known)s.")
        raise Refused("unknown-game", message % {"game": game, "known": ", ".join(GAMES)}, "game")
    played = GAMES[game]
    rulebook = rulebook or next(iter(played.rulebooks))
    if rulebook not in played.rulebooks:
        message = _("This game has no rulebook “%(rulebook)s”. Choose from: %(known)s.")
        known = ", ".join(played.rulebooks)
        raise Refused("unknown-rulebook", message % {"rulebook": rulebook, "known": known})
    if not (details.get("is_club") or 1 <= sessions <= MOST_SESSIONS):
        message = _("A tournament has 1 to %(most)s sessions.") % {"most": MOST_SESSIONS}
        raise Refused("bad-sessions", message, "sessions")
    details.setdefault("rulebook_data", rulebooks.to_data(played.rulebooks[rulebook].rules))
    tournament = Tournament(
        slug=slug, name=name.strip() or slug, game_slug=game, rulebook_slug=rulebook, **details
    )
    validate(tournament)

    with transaction.atomic():
        insert(tournament)
        with history.change(tournament, by=by, needs=Right.MANAGE) as change:
            method, minutes = played.methods[0].slug, minutes or played.session_minutes
            Session.objects.bulk_create(
                Session(number=number, method=method, minutes=minutes)
                for number in range(1, sessions + 1)
            )
            change.say("create", gettext_noop("Made the tournament."))
    return tournament


def insert(tournament: Tournament) -> None:
    try:
        with transaction.atomic(), journal.switched_off():
            tournament.save()
    except IntegrityError:
        raise slug_taken(tournament.slug) from None


def slug_taken(slug: str) -> Refused:
    message = _("A tournament is already called “%(slug)s”. Choose another short name.")
    return Refused("slug-taken", message % {"slug": slug}, "slug")
