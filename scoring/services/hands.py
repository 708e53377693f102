"""Entering, correcting, inserting and removing hands."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games import void_wins
from games.messages import Phrase
from games.table import Play, Result, seat_of
from scoring.models import Hand
from scoring.models.results import version
from scoring.queries import names_in, table_now
from scoring.read_model import HandRecord, TableRecord
from scoring.services import renumbering
from tournament import history
from tournament.errors import Forbidden, Gone, Refused
from tournament.models import Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, check_line, check_open, place


class Conflict(Refused):
    """The writer has not seen what stands at this address: `hand`, or nothing."""

    def __init__(self, hand: Hand | None, *, stale: bool) -> None:
        if stale:
            super().__init__("stale", _("Someone has changed this since you saw it."))
        else:
            super().__init__("conflict", _("Someone has already entered this differently."))
        self.hand, self.status = hand, 412 if stale else 409


@dataclass(frozen=True)
class Saved:
    hand: Hand
    created: bool = False
    changed: bool = False


def save_hand(
    table: Table,
    number: int,
    content: Mapping[str, Any],
    *,
    by: Actor,
    seen: str | None = None,
    reason: str = "",
) -> Saved:
    """Enter the next hand, or with `seen`, the version that the writer saw, correct one."""
    with history.change(table, by=by, needs=Right.ENTER, reason=reason) as change:
        result = change.tournament.game.check_result(content, change.tournament.rules)
        now = table_now(table)
        line = now.hand(number)
        if seen is not None:
            _seen(table, line, seen)
        # Before the table's state, so that a repeat is told "saved" even after confirmation.
        if line and result in (line.content, line.void) and by.table_id in (None, table.pk):
            return Saved(_shown(table, line))
        check_open(table, by)
        if line and seen is None:
            raise Conflict(_shown(table, line), stale=False)
        if line:
            _check_may_change(now, line, by)
        _check_entry(table, now.play, number, result, replacing=line)
        hand = _write(table, now, number, result, by)
        facts = _facts(table, now, number, result)
        if line is None:
            text = gettext_noop("Session %(session)s, table %(table)s, %(result)s: %(what)s.")
            change.say("hand", text, **facts)
        else:
            text = gettext_noop(
                "Session %(session)s, table %(table)s, %(result)s: corrected “%(was)s” to "
                "“%(what)s”."
            )
            was = _facts(table, now, number, line.content)["what"]
            change.say("correct-hand", text, was=was, **facts)
        return Saved(hand, created=line is None, changed=True)


def insert_hand(
    table: Table,
    number: int,
    content: Mapping[str, Any],
    *,
    by: Actor,
    seen: str,
    reason: str = "",
) -> Hand:
    """Put in a hand that was left out. `seen` is the version of the one that has its number."""
    with history.change(table, by=by, needs=Right.RULE, reason=reason) as change:
        game, now = change.tournament.game, table_now(table)
        result = game.check_result(content, change.tournament.rules)
        check_open(table, by)
        check_impartial(table, by)
        _seen(table, now.hand(number), seen)
        if len(now.entered) >= game.most_results_at(now.play):
            raise Refused("table-full", _("The sheet is full. Remove an entry first."))
        renumbering.make_room(table, number)
        now = table_now(table)
        _check_entry(
            table, replace(now.play, results=now.play.results[: number - 1]), number, result
        )
        hand = Hand(table=table, number=number, content=result, entered_by=by.name[:120])
        hand.amended_by, hand.amended_at = by.name[:120], timezone.now()
        hand.save()
        text = gettext_noop("Session %(session)s, table %(table)s: put in %(result)s, %(what)s.")
        change.say("insert-hand", text, **_facts(table, now, number, result))
    return hand


def remove_hand(table: Table, number: int, *, by: Actor, seen: str, reason: str = "") -> None:
    """Later hands and their penalties move down. The hand's own penalties stay at the table."""
    with history.change(table, by=by, needs=Right.ENTER, reason=reason) as change:
        check_open(table, by)
        game, now = change.tournament.game, table_now(table)
        if now.hand(number) is None:
            raise Gone("no-hand", _("Nothing is entered under that number."))
        line = _seen(table, now.hand(number), seen)
        _check_may_change(now, line, by)
        text = gettext_noop("Session %(session)s, table %(table)s: removed %(result)s, %(what)s.")
        change.say("remove-hand", text, **_facts(table, now, number, line.void or line.content))
        row, last = Hand.objects.filter(pk=line.id), number == len(now.entered)
        way = line.void_wins and void_wins.voided(game, now.play, number, line.void_wins[-1])
        if last and way == void_wins.PLAYED_ON:
            # The hand is in play again, and the ruling can still be cancelled.
            row.update(content=line.void_wins[-1], void_wins=line.void_wins[:-1])
        else:
            row.delete()
            renumbering.close_gap(table, number, last=last)


def hand_at(table: Table, number: int) -> Hand | None:
    """For reading: its content is what counts, so a void win is a draw."""
    line = table_now(table).hand(number)
    return _shown(table, line) if line else None


def version_of(table: Table, line: HandRecord) -> str:
    return version(table.tournament.mark, line.revision)


def _shown(table: Table, line: HandRecord) -> Hand:
    fields = line._asdict()
    del fields["void"]
    return Hand(table=table, tournament=table.tournament, **fields)


def _seen(table: Table, line: HandRecord | None, seen: str) -> HandRecord:
    if line is None or version_of(table, line) != seen:
        raise Conflict(line and _shown(table, line), stale=True)
    return line


def plays_at(table: TableRecord, by: Actor) -> bool:
    return by.table_id is not None or seat_of(table.play.stints, by.player_id) is not None


def may_change(table: TableRecord, line: HandRecord, by: Actor) -> bool:
    """Players change what they entered themselves, and never overrule a referee."""
    return not plays_at(table, by) or (line.by_player and not line.void)


def _check_may_change(table: TableRecord, line: HandRecord, by: Actor) -> None:
    if not may_change(table, line, by):
        message = _("A referee entered this line, so only a referee can change it.")
        raise Forbidden("referees-line", message)


def _write(table: Table, now: TableRecord, number: int, result: Result, by: Actor) -> Hand:
    name, line = by.name[:120], now.hand(number)
    if number > len(now.entered):
        hand = Hand(table=table, number=number)
    else:
        hand = Hand.objects.get(pk=now.entered[number - 1].id)
        hand.void_wins = void_wins.set_aside(
            table.tournament.game, now.play, number, hand.void_wins, hand.content, result
        )
    if line:
        hand.amended_by, hand.amended_at = name, timezone.now()
    else:
        hand.entered_by = name
    hand.content, hand.by_player = result, plays_at(now, by)
    hand.save()
    hand.tournament = table.tournament
    return hand


def _check_entry(
    table: Table, play: Play, number: int, result: Result, replacing: HandRecord | None = None
) -> None:
    game = table.tournament.game
    most = game.most_results_at(play)
    check_line(number, most)
    if number > len(play.results) + 1:
        message = _("Number %(next)s must be entered first.") % {"next": len(play.results) + 1}
        raise Refused("gap", message)
    winner = game.winner(result)
    # A win that a referee has let stand can still have its value corrected.
    if replacing and winner is not None and game.winner(replacing.content) == winner:
        play = replace(play, rulings=())
    game.check_entry(play, number, result, table.tournament.rules)


def _facts(table: Table, now: TableRecord, number: int, result: Result) -> dict[str, object]:
    game = table.tournament.game
    numbered = {"word": Phrase(game.words.result), "number": number}
    return place(table) | {
        "result": Phrase(gettext_noop("%(word)s %(number)s"), numbered),
        "what": game.describe(result, names_in(now, len(game.seats_at(now.play)), number)),
    }
