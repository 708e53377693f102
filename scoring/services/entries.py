"""An entry: one thing that a phone asks for, as JSON that names players by number.

Every entry has `kind`, `session` and `table`. `scoring.referee.serializers` has the rest.
"""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from django.utils.translation import gettext as _

from games.fouls import Foul
from penalties.models import Penalty
from penalties.queries import penalties_at
from penalties.services.rulings import cancel_penalty
from scoring.models import Hand, Totals
from scoring.models.results import version
from scoring.player_numbers import Numbers, find_table, with_players, with_seats
from scoring.queries import outcome_at, table_now
from scoring.services import calls
from scoring.services.following import line_of, position
from scoring.services.hands import Conflict, insert_hand, remove_hand, save_hand, version_of
from scoring.services.rulings import give_penalty
from scoring.services.seats import draw_seats
from scoring.services.tables import confirm_table, end_table
from scoring.services.totals import remove_totals, save_totals
from tournament import history
from tournament.errors import Gone, Refused
from tournament.models import Table, Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import check_open

Entry = Mapping[str, Any]


@dataclass(frozen=True)
class Taken:
    """How the phone's later entries may refer to what this one made."""

    made: str = ""  # a version, or a penalty
    hand: str = ""  # an identity


def take_entry(tournament: Tournament, entry: Entry, *, by: Actor) -> str:
    return take(tournament, entry, by=by).made


def take(tournament: Tournament, entry: Entry, *, by: Actor) -> Taken:
    with history.change(tournament, by=by, needs=Right.ENTER) as change:
        table = find_table(tournament, entry["session"], entry["table"])
        taken = KINDS[entry["kind"]](table, entry, by) or Taken()
    return replace(taken, made=taken.made or version(tournament.mark, change.revision))


def _players(table: Table, entry: Entry) -> dict[int, int]:
    """Their ids, by the numbers that the phone knew, which a draw may have changed since."""
    seated = {stint.player for stint in table_now(table).play.stints}
    known = {int(number): table.tournament.id_of(pk) for number, pk in entry.get("ids", {}).items()}
    if known:
        return {number: pk for number, pk in known.items() if pk in seated}
    return dict(table.seats.exclude(player=None).values_list("player__number", "player"))


def _numbers(table: Table, entry: Entry, hand: int) -> Numbers:
    numbers, now = {pk: number for number, pk in _players(table, entry).items()}, table_now(table)
    seats = range(len(table.tournament.game.seats_at(now.play)))
    return [numbers.get(now.player_at(seat, max(hand, 1)) or 0) for seat in seats]


def _content(table: Table, entry: Entry, number: int) -> dict[str, Any]:
    return with_seats(table.tournament.game, entry["content"], _numbers(table, entry, number))


def _taken(table: Table, hand: Hand) -> Taken:
    return Taken(version(table.tournament.mark, hand.revision), str(hand.local_id))


def _named(table: Table, entry: Entry) -> tuple[int, str]:
    """The number and version of the hand that an entry is about, unless someone has changed it."""
    if not entry.get("hand"):
        return entry["number"], entry["seen"]
    now = table_now(table)
    if (hand := now.hand(position(now, entry["hand"]) or 0)) is None:
        raise Conflict(None, stale=True)
    # Renumbering gives a hand a new version, but it is still what the phone saw.
    shown = with_players(table.tournament.game, hand.content, _numbers(table, entry, hand.number))
    was = entry.get("was")
    unchanged = entry["kind"] == "insert" or (was is not None and _filled(was) == _filled(shown))
    return hand.number, version_of(table, hand) if unchanged else entry["seen"]


def _filled(content: Entry) -> Entry:
    return {name: value for name, value in content.items() if value}


def _result(table: Table, entry: Entry, by: Actor) -> Taken:
    if entry.get("seen"):
        number, seen = _named(table, entry)
        hand = save_hand(table, number, _content(table, entry, number), by=by, seen=seen).hand
    elif entry.get("follows"):
        hand = _follow(table, entry, by)
    else:
        number = entry["number"]
        # Queued by release 0.1.0, and sent by a page that can show a sheet that has shrunk.
        if (
            "earlier" in entry
            and "follows" not in entry
            and number > len(table_now(table).hands) + 1
        ):
            check_open(table, by)
            raise Conflict(None, stale=False)
        hand = save_hand(table, number, _content(table, entry, number), by=by).hand
    _keep_penalties(table, entry, hand.number, by)
    return _taken(table, hand)


def _follow(table: Table, entry: Entry, by: Actor) -> Hand:
    """`agreed` is the version of the sheet on which a person has chosen this place."""
    now = table_now(table)
    number = line_of(now, entry, entry["number"])
    agreed = entry.get("agreed") == version(table.tournament.mark, table.revision)
    if number is None or not (agreed or entry.get("in_step") or number == entry["number"]):
        check_open(table, by)
        raise Conflict(None, stale=False)
    content, there = _content(table, entry, number), now.hand(number)
    try:
        return save_hand(table, number, content, by=by).hand
    except Conflict:
        if not (agreed and there):
            raise
    return insert_hand(table, number, content, by=by, seen=version_of(table, there))


def _keep_penalties(table: Table, entry: Entry, number: int, by: Actor) -> None:
    """Those that the phone showed in this hand go with it, if it has come to another line."""
    if entry.get("agreed") and by.may(Right.RULE):
        pks = [table.tournament.id_of(int(n)) for n in entry.get("fouls", ()) if n.isdecimal()]
        for penalty in penalties_at(table):
            if penalty.pk in pks and penalty.hand and not penalty.voids:
                penalty.hand = number
                penalty.save()


def _insert(table: Table, entry: Entry, by: Actor) -> Taken:
    if entry.get("follows"):
        # Where the hand after it is not the one that the phone saw, the two accounts must meet.
        now = table_now(table)
        number = line_of(now, entry, entry["number"])
        if number is None or position(now, entry.get("hand") or "") != number:
            return _taken(table, _follow(table, {**entry, "hand": None}, by))
    number, seen = _named(table, entry)
    return _taken(
        table, insert_hand(table, number, _content(table, entry, number), by=by, seen=seen)
    )


def _remove(table: Table, entry: Entry, by: Actor) -> None:
    if entry.get("hand") and position(table_now(table), entry["hand"]) is None:
        return  # someone else has removed it too
    number, seen = _named(table, entry)
    remove_hand(table, number, by=by, seen=seen)


def _penalty(table: Table, entry: Entry, by: Actor) -> Taken:
    given = entry["foul"]
    seated = _players(table, entry)
    if {given["player"], given.get("victim")} - {None, *seated}:
        raise Refused("not-at-table", _("That player plays at another table."))
    amount, hand = given.get("table_points"), given.get("hand")
    if hand and (hand := line_of(table_now(table), entry, hand)) is None:
        raise Refused("hand-gone", _("The line that this penalty is about has been removed."))
    foul = Foul(
        0,
        given["offence"],
        seated[given["player"]],
        session=entry["session"],
        hand=hand,
        points=given.get("points"),
        table_points=Fraction(amount) if amount else None,
        victim=seated.get(given.get("victim")),
        minutes=given.get("minutes"),
        dead=given.get("dead", False),
        note=given.get("note", ""),
    )
    alike = sum(
        (p.player_id, p.offence, p.hand) == (foul.player, foul.offence, foul.hand)
        for p in penalties_at(table)
    )
    penalty = give_penalty(table.tournament, foul, by=by, win_stands=entry.get("win_stands"))
    # Two referees may have seen one foul, or the desk has typed it while the phone was cut off.
    # This comes last, so that nobody is asked about a penalty that they may not give.
    if entry.get("known") is not None and alike > entry["known"]:
        raise Refused("twice", _("Someone has already given this penalty."))
    return Taken(str(penalty.local_id))


def _cancel(table: Table, entry: Entry, by: Actor) -> None:
    named = entry["penalty"]
    pk = table.tournament.id_of(int(named)) if named.isdecimal() else None
    players = table.seats.values("player")
    penalty = Penalty.objects.filter(
        pk=pk or 0, session=table.session_id, player__in=players
    ).first()
    if penalty is None:
        raise Gone("no-penalty", _("That penalty is not recorded at this table."))
    cancel_penalty(penalty, by=by, reason=entry.get("reason", ""))


def _seats(table: Table, entry: Entry, by: Actor) -> None:
    today = dict(table.seats.exclude(player=None).values_list("player", "player__number"))
    known = _players(table, entry)
    # Nobody has number 0, so a stranger is refused.
    draw_seats(table, [n and today.get(known.get(n, 0), 0) for n in entry["players"]], by=by)


def _totals(table: Table, entry: Entry, by: Actor) -> None:
    """`totals` and `replaces`, those that the phone saw, run as `players` do. Empty means none."""
    named, seated = entry["players"], _numbers(table, entry, 1)
    if Counter(named) != Counter(seated):
        raise Refused("other-players", _("The players at this table have changed."))

    def by_seat(points: list[int]) -> tuple[int, ...]:
        if points and len(points) != len(named):
            raise Refused("bad-totals", _("Give a figure for every seat."))
        return tuple(points[named.index(number)] for number in seated) if points else ()

    signed = table_now(table).play.signed
    new, standing = by_seat(entry["totals"]), signed.points if signed else ()
    if new == standing:
        return
    check_open(table, by)
    if entry.get("replaces") is not None and by_seat(entry["replaces"]) != standing:
        raise Refused("other-totals", _("Someone has already entered this differently."))
    if new:
        save_totals(table, new, by=by)
    else:
        remove_totals(Totals.objects.get(table=table), by=by)


def _confirm(table: Table, entry: Entry, by: Actor) -> None:
    if list(outcome_at(table).totals) != entry["totals"]:
        raise Refused("changed", _("The totals have changed. Check them, and confirm again."))
    confirm_table(table, by=by)
    calls.clear_call(table)


def _answer(table: Table, entry: Entry, by: Actor) -> None:
    if by.table_id:
        check_open(table, by)
    calls.clear_call(table)


KINDS: dict[str, Callable[[Table, Entry, Actor], Taken | None]] = {
    "result": _result,
    "insert": _insert,
    "remove": _remove,
    "penalty": _penalty,
    "cancel": _cancel,
    "seats": _seats,
    "totals": _totals,
    "end": lambda table, entry, by: end_table(table, by=by),
    "resume": lambda table, entry, by: end_table(table, by=by, ended=False),
    "confirm": _confirm,
    "call": lambda table, entry, by: calls.call_referee(table, by=by),
    "answer": _answer,
}
