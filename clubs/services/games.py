"""Starting a club game, and typing its totals."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Max
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs import table_rules
from clubs.evenings import tonight
from clubs.members import main_players
from clubs.models import ClubGame
from clubs.services.game_rows import START, NewGame, add_games
from clubs.services.lengths import change_length
from organising.forms.fields import YEARS
from scoring.queries import table_now
from scoring.read_model import TableRecord
from scoring.services.totals import rule_on_totals, save_totals
from tournament import history
from tournament.errors import Forbidden, Refused
from tournament.formatting import say, some
from tournament.models import Player, Table, Tournament
from tournament.rights import Actor, Right


class Doubt(Refused):
    """A question. The same call with `sure` answers it with yes."""

    status = 409


class Started(NamedTuple):
    table: Table
    new: bool  # else these players' game was under way already


def start_game(
    club: Tournament,
    players: Sequence[int],
    winds: int | None = None,
    *,
    by: Actor,
    day: date | None = None,
    sure: bool = False,
) -> Started:
    """`players` are ids, by seat. It comes last among the games of its day, by default tonight."""
    with history.change(club, by=by, needs=Right.ENTER) as change:
        day = day or tonight(club)
        check_day(club, day, by)
        names = checked_names(club, players)
        length = table_rules.checked_length(club.game, winds)
        unfinished = [pair for pair in _games_with(club, day, players) if not pair[1].finished]
        for table, now in unfinished:
            if _seated(now) == set(players):
                if winds and length not in (None, now.play.wind_rounds):
                    if not sure:
                        raise _other_length(now, winds)
                    change_length(table, winds, by=by)
                return Started(table, new=False)
        if unfinished and not sure:
            other = unfinished[0][1]
            busy = (names[player] for player in players if player in _seated(other))
            message = _("Game %(number)s is not finished, and has %(names)s. Start this one too?")
            raise Doubt("busy", message % {"number": other.session, "names": some(busy)})
        [table] = add_games(club, [NewGame(day, last_position(club, day) + 1, players, length)])
        text = gettext_noop("Started game %(number)s: %(names)s.")
        change.say(START, text, number=table.session.number, names=", ".join(names.values()))
    return Started(table, new=True)


def _other_length(game: TableRecord, winds: int) -> Doubt:
    message = _(
        "These players have started game %(number)s, whose wind rounds are %(old)s. "
        "Choose %(old)s to join it as it is. Or shall it have %(new)s?"
    )
    facts = {"number": game.session, "old": game.play.wind_rounds, "new": winds}
    return Doubt("other-length", message % facts)


def enter_totals(table: Table, points: Sequence[int], *, by: Actor, sure: bool = False) -> None:
    """By seat, without penalties. The secretary's overrule the hands."""
    with history.change(table, by=by, needs=Right.RULE) as change:
        club, now = change.tournament, table_now(table)
        game, signed = club.game, now.play.signed
        if signed and signed.points == tuple(points) and not now.outcome.difference:
            return
        if len(points) != now.play.size:
            raise Refused("bad-totals", _("Give a figure for every seat."), "points")
        table_rules.check_points(game, club.rules, points)
        if game.imbalance(points):
            raise table_rules.unbalanced(game, points)
        if not sure and (doubt := next(_doubts(table, now, points), None)):
            raise doubt
        totals = save_totals(table, points, by=by)
        outcome = table_now(table).outcome
        if outcome.difference and by.may(Right.OVERSEE):
            rule_on_totals(totals, accepted=False, stands=True, by=by)
        elif outcome.difference and not outcome.by_totals:
            message = _("The hands give other totals. Correct the hand that is wrong.")
            raise Refused("totals-differ", message)


def _doubts(table: Table, now: TableRecord, points: Sequence[int]) -> Iterator[Doubt]:
    club = table.tournament
    if doubt := club.game.doubt_totals(tuple(points), club.rules):
        yield Doubt("doubtful", say(doubt))
    if now.hands and tuple(points) != now.outcome.sums:
        yield Doubt("doubtful", _("The hands that are entered give other totals. Are these right?"))
    scores = dict(zip((stint.player for stint in now.play.stints), points, strict=False))
    for other, was in _games_with(club, table.club_game.day, list(_seated(now))):
        theirs = {stint.player: was.outcome.sums[stint.seat] for stint in was.play.stints}
        if other.pk != table.pk and was.finished and theirs == scores:
            message = _("Game %(number)s has the same players and points. Is this another game?")
            yield Doubt("twice", message % {"number": was.session})


def check_day(club: Tournament, day: date, by: Actor) -> None:
    today = tonight(club)
    if day != today and not by.may(Right.OVERSEE):
        raise Forbidden("other-day", _("Only the secretary can enter a game for another day."))
    # In the small hours the calendar is a day ahead of the evening.
    if (day - today).days > 1 or day.year not in YEARS:
        raise Refused("bad-day", _("Check the date. It cannot be in the future."), "day")


def checked_names(club: Tournament, players: Sequence[int]) -> dict[int, str]:
    table_rules.check_size(club.game, len(players))
    names = dict(Player.objects.filter(tournament=club, pk__in=players).values_list("pk", "name"))
    if not names.keys() >= set(players):
        raise Refused("unknown-player", _("One of these is not on the club’s list."), "players")
    main = main_players(club)
    people = [main.get(player, player) for player in players]
    for player, person in zip(players, people, strict=True):
        if people.count(person) > 1:
            message = _("%(name)s is named twice.") % {"name": names[player]}
            raise Refused("seated-twice", message, "players")
    return {player: names[player] for player in players}


def last_position(club: Tournament, day: date) -> int:
    games = ClubGame.objects.filter(tournament=club, day=day)
    return int(games.aggregate(last=Max("position"))["last"] or 0)


def _seated(table: TableRecord) -> set[int]:
    return {stint.player for stint in table.play.stints if stint.player}


def _games_with(
    club: Tournament, day: date, players: Sequence[int]
) -> Iterator[tuple[Table, TableRecord]]:
    """That day's games with any of these players."""
    that_day = ClubGame.objects.filter(tournament=club, day=day).values("table")
    tables = Table.objects.filter(pk__in=that_day).select_related("session")
    for table in tables.prefetch_related("seats").order_by("pk"):
        if any(seat.player_id in players for seat in table.seats.all()):
            table.tournament = club
            yield table, table_now(table)
