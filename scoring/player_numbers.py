"""A stored result names seats. Outside, in the API and on phones, it names players by number."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from games.game import Game
from games.table import Result, sitting
from scoring.read_model import Record, TableRecord
from tournament.errors import Gone, Refused
from tournament.models import Table, Tournament

# By seat, the number of whoever plays one hand.
Numbers = Sequence[int | None]


def find_table(tournament: Tournament, session: int, number: int) -> Table:
    tables = Table.objects.filter(tournament=tournament, session__number=session, number=number)
    if table := tables.select_related("session").first():
        table.tournament = tournament
        return table
    raise no_table(session, number)


def no_table(session: int, number: int) -> Gone:
    message = _("Session %(session)s has no table %(table)s.")
    return Gone("no-table", message % {"session": session, "table": number})


def numbers_at(table: Table, hand: int) -> Numbers:
    rows = table.seats.filter(from_hand__lte=max(hand, 1)).values_list("seat", "player__number")
    latest = dict(rows)
    seats = max(len(latest), len(table.tournament.game.seats))
    return [latest.get(seat) for seat in range(seats)]


def numbers_in(record: Record, table: TableRecord, hand: int) -> Numbers:
    seats = range(len(record.game.seats_at(table.play)))
    stints = (sitting(table.play.stints, seat, hand) for seat in seats)
    return [record.players[s.player].number if s and s.player else None for s in stints]


def with_players(game: Game[Any], result: Result, numbers: Numbers) -> dict[str, Any]:
    named = {name: numbers[seat] for name in game.seat_fields if (seat := result[name]) is not None}
    shown = {name: result[name] for name in game.result_fields if name in result} | dict(result)
    # A draw names nobody, and its line in a file is empty.
    return shown | named if named else {name: value or None for name, value in shown.items()}


def with_seats(game: Game[Any], given: Mapping[str, Any], numbers: Numbers) -> dict[str, Any]:
    result = dict(given)
    for name in game.seat_fields:
        if (number := given.get(name)) is None:
            continue
        if type(number) is not int:
            message = _("Give “%(field)s” as a player’s number, or as null.") % {"field": name}
            raise Refused("invalid", message, name)
        if number not in numbers:
            message = _("Number %(number)s does not play here. These do: %(numbers)s.")
            here = ", ".join(str(n) for n in numbers if n)
            raise Refused("not-at-table", message % {"number": number, "numbers": here}, name)
        result[name] = numbers.index(number)
    return result
