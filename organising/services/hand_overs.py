"""Handing a seat over, moving the hand-over, taking it back, and coming back to a seat."""

from dataclasses import replace
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.messages import Phrase
from games.table import Stint, sitting
from scoring.models import Totals
from scoring.queries import play_at
from tournament import history
from tournament.errors import Refused
from tournament.models import Player, Seat, Session, Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, check_line, check_open, place


def hand_over(
    table: Table, seat: int, to: Player | None, *, by: Actor, from_hand: int = 1, reason: str = ""
) -> None:
    """A substitute, or with `to=None` an empty chair, has a seat from this hand on.

    Naming whoever took it over last moves their hand-over. Naming the one before takes it back,
    or from a later hand lets them return.
    """
    with history.change(table, by=by, needs=Right.OVERSEE, reason=reason) as change:
        game = change.tournament.game
        check_impartial(table, by)
        if table.confirmed:
            check_open(table, by)
        most = game.most_results_at(play_at(table))
        check_line(from_hand, most, "from_hand")
        rows = {row.stint: row for row in table.seats.filter(seat=seat)}
        if not rows:
            raise Refused("unknown-seat", _("This table has no such seat."), "seat")
        if to is not None:
            _check_free(table, seat, to)
        new = _stint_for(to, next(iter(rows)), from_hand)
        stints = _handed_over(list(rows), new)
        if to and not new.substitute:
            table.session.byes.filter(player=to).delete()
        _write(table, rows, stints)

        old = sitting(stints, seat, from_hand - 1) or sitting(list(rows), seat, from_hand)
        if new not in stints or (old and old.player == new.player):
            text = gettext_noop(
                "Session %(session)s, table %(table)s, from %(result)s: %(new)s stays in the seat."
            )
        elif to is None:
            text = gettext_noop(
                "Session %(session)s, table %(table)s, from %(result)s: the chair of %(old)s is "
                "empty."
            )
        else:
            text = gettext_noop(
                "Session %(session)s, table %(table)s, from %(result)s: %(new)s takes the seat "
                "of %(old)s."
            )
        leaving = old and old.player and Player.objects.get(pk=old.player)
        numbered = {"word": Phrase(game.words.result_in_a_sentence), "number": from_hand}
        result = Phrase(gettext_noop("%(word)s %(number)s"), numbered)
        change.say(
            "hand-over", text, new=to or "–", old=leaving or "–", result=result, **place(table)
        )


def _check_free(table: Table, seat: int, to: Player) -> None:
    if to.tournament_id != table.tournament_id:
        raise Refused("unknown-player", _("That player is not in this tournament."), "player")
    if table.session.seats.filter(player=to).exclude(table=table, seat=seat).exists():
        message = _("%(name)s already has a seat in this session.") % {"name": to}
        raise Refused("seated-twice", message, "player")


def _stint_for(to: Player | None, first: Stint, from_hand: int) -> Stint:
    player, owner = to.pk if to else None, first.for_player or first.player
    if player is not None and player == first.player:
        return replace(first, from_hand=from_hand)
    stands_in = owner is not None and owner != player
    substitute = to is not None and (stands_in or to.status == Player.Status.SUBSTITUTE)
    return Stint(first.seat, player, from_hand, owner if stands_in else None, substitute)


def _handed_over(stints: list[Stint], new: Stint) -> list[Stint]:
    """One seat's stints, in order. Changing one hand-over leaves the later ones as they are."""
    earlier = [stint for stint in stints if stint.from_hand < new.from_hand]
    later = stints[len(earlier) :]
    if not earlier or earlier[-1].player != new.player:
        moved_earlier = later and later[0].player == new.player
        stints = [*earlier, new, *(later[1:] if moved_earlier else ())]
    elif later and later[0].from_hand == new.from_hand:
        stints = earlier + later[1:]  # taken back
    elif len(earlier) > 1:
        stints = [*earlier[:-1], new, *later]  # moved later
    elif owner := earlier[0].for_player:
        stints = [Stint(new.seat, owner), new, *later]  # the seat's own player began after all
    else:
        stints = earlier
    return [next(run) for _player, run in groupby(stints, key=lambda stint: stint.player)]


def _write(table: Table, rows: dict[Stint, Seat], stints: list[Stint]) -> None:
    gone = [row for stint, row in rows.items() if stint not in stints]
    for row in gone:
        row.delete()
    for stint in (stint for stint in stints if stint not in rows):
        if stint.from_hand == 1 and stint.player:
            _check_free(table, stint.seat, Player.objects.get(pk=stint.player))
        seat_row(table.session, table.pk, stint).save()
    # A part of the totals was counted for the hands that its stint had, and those have changed.
    if set(stints) != set(rows) and (totals := Totals.objects.filter(table=table).first()):
        spans = _spans(stints) & _spans(list(rows))
        seat, same = stints[0].seat, {first for first, _next in spans}
        totals.shares = [share for share in totals.shares if share[0] != seat or share[1] in same]
        totals.save()


def _spans(stints: list[Stint]) -> set[tuple[int, int | None]]:
    starts = [stint.from_hand for stint in stints]
    return set(zip(starts, [*starts[1:], None], strict=True))


def seat_row(session: Session, table_id: int, stint: Stint) -> Seat:
    return Seat(
        session=session,
        table_id=table_id,
        seat=stint.seat,
        from_hand=stint.from_hand,
        player_id=stint.player,
        for_player_id=stint.for_player,
        substitute=stint.substitute,
    )
