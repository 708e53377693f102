"""Mending a game's names, day and place in the order, and removing it."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.models import ClubGame
from clubs.services.game_rows import seats_for
from clubs.services.games import check_day, checked_names
from clubs.services.lengths import change_length
from penalties.models import Penalty
from scoring.queries import table_now
from tournament import history
from tournament.errors import Forbidden, Refused
from tournament.models import Seat, Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_open


def mend_game(
    table: Table,
    players: Sequence[int],
    *,
    winds: int | None = None,
    day: date | None = None,
    place: int | None = None,
    by: Actor,
) -> None:
    """One change, whose sentence names every part of it, since an undo takes them all back."""
    steps = [partial(change_players, table, players)]
    if winds:
        steps.append(partial(change_length, table, winds))
    if day:
        steps.append(partial(move_game, table, day, place))
    with history.change(table, by=by, needs=Right.ENTER) as whole:
        for step in steps:
            said = whole.phrase
            with history.change(table, by=by, needs=Right.ENTER) as part:
                step(by=by)
            if said and part.phrase:
                text = gettext_noop("%(said)s %(also)s")
                whole.say(whole.action, text, said=said, also=part.phrase)


def change_players(table: Table, players: Sequence[int], *, by: Actor) -> None:
    """`players` are ids, by seat. Results and penalties stay with the seats."""
    with history.change(table, by=by, needs=Right.ENTER) as change:
        check_open(table, by)
        now = table_now(table)
        were = [now.player_at(seat) for seat in range(now.play.size)]
        if were == list(players):
            return
        names = checked_names(change.tournament, players)
        penalties = list(Penalty.objects.filter(session=table.session_id))
        if len(players) != len(were) and (now.has_results or penalties):
            message = _("Play has begun, so the number of players cannot change. Start anew.")
            raise Refused("started", message, "players")
        table.seats.all().delete()
        Seat.objects.bulk_create(seats_for(table, players))
        instead = dict(zip(were, players, strict=False))
        for penalty in penalties:
            penalty.player_id = instead.get(penalty.player_id, penalty.player_id)
            penalty.victim_id = instead.get(penalty.victim_id, penalty.victim_id)
            penalty.save()
        text = gettext_noop("Game %(number)s: the players are %(names)s.")
        change.say("game-players", text, names=", ".join(names.values()), **_number(table))


def move_game(table: Table, day: date, place: int | None = None, *, by: Actor) -> None:
    """To a day, and to a place among its games that counts from 1. By default it comes last."""
    with history.change(table, by=by, needs=Right.OVERSEE) as change:
        own = ClubGame.objects.get(table=table)
        that_day = ClubGame.objects.filter(tournament=change.tournament, day=day)
        were = list(that_day.order_by("position", "table"))
        if day != own.day:
            check_day(change.tournament, day, by)
        elif place is None or place == were.index(own) + 1:
            return
        games = [game for game in were if game != own]
        games.insert(len(games) if place is None else min(max(place - 1, 0), len(games)), own)
        own.day = day
        for position, game in enumerate(games, 1):
            if game.position != position or game is own:
                game.position = position
                game.save()
        text = gettext_noop("Game %(number)s: it is game %(place)s of %(day)s.")
        change.say("move-game", text, place=own.position, day=day.isoformat(), **_number(table))


def remove_game(table: Table, *, by: Actor) -> None:
    """The players may give up a game that is not finished."""
    with history.change(table, by=by, needs=Right.ENTER) as change:
        check_open(table, by)
        if table_now(table).finished and not by.may(Right.OVERSEE):
            raise Forbidden("finished", _("Only the secretary can remove a finished game."))
        change.say("remove-game", gettext_noop("Removed game %(number)s."), **_number(table))
        Penalty.objects.filter(session=table.session_id).delete()
        table.session.delete()


def _number(table: Table) -> dict[str, int]:
    return {"number": table.session.number}
