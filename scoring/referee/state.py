"""A session as a phone holds it: enough to draw every table and go on without the server."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from scoring.integrity import cause, queries_at
from scoring.models import Call
from scoring.models.results import version
from scoring.player_numbers import numbers_in, with_players
from scoring.read_model import (
    HandRecord,
    PenaltyRecord,
    Record,
    SessionRecord,
    TableRecord,
    record_of,
)
from scoring.services.hands import may_change
from tournament.formatting import figure, local_figure, say
from tournament.ids import local_id_of
from tournament.models import Tournament
from tournament.rights import Actor, Right

Json = dict[str, Any]


def current_session(record: Record) -> SessionRecord | None:
    return record.now


def session_state(
    tournament: Tournament, number: int | None, by: Actor, since: str = "", only: int | None = None
) -> Json:
    """With `since`, an earlier answer's `stamp`, only the tables that have changed."""
    record = record_of(tournament)
    current = record.now
    session = current if number is None else record.session(number)
    calls = Call.objects.filter(tournament=tournament)
    if only is not None:
        calls = calls.filter(session=number or 0, table=only)
    state: Json = {
        "now": _ms(timezone.now()),
        "stamp": version(record.tournament.mark, record.revision),
        "final": record.tournament.final,
        "sessions": [s.number for s in record.published if only is None or s is session],
        "current": current.number if current else None,
        "calls": [{"session": c.session, "table": c.table, "at": _ms(c.at)} for c in calls],
        "referred": sum(record.waiting.values()) if by.may(Right.RULE) else 0,
        "session": None,
        "past_terms": tournament.past_terms,
        "elsewhere": tournament.elsewhere,
    }
    if session is None or session.draft:
        return state
    seen = _revision_seen(record, since)
    tables = [t for t in session.tables if t.revision > seen and only in (None, t.number)]
    state["session"] = {
        "number": session.number,
        "state": session.state,
        "minutes": session.minutes,
        "ends_at": _ms(session.ends_at),
        "paused_at": _ms(session.paused_at),
        "whole": seen < 0,
        "tables": tables_state(record, tables, by),
    }
    return state


def _revision_seen(record: Record, since: str) -> int:
    mark, _dash, digits = since[:30].partition("-")
    if mark != record.tournament.mark or not digits.isdecimal() or int(digits) > record.revision:
        return -1
    # Read after the record, so that it errs towards sending everything.
    frame = Tournament.objects.filter(pk=record.tournament.id, frame_revision__lte=int(digits))
    return int(digits) if frame.exists() else -1


def tables_state(record: Record, tables: Sequence[TableRecord], by: Actor) -> list[Json]:
    penalties: dict[int | None, list[PenaltyRecord]] = defaultdict(list)
    for penalty in record.penalties if tables else ():
        if not penalty.cancelled:
            penalties[penalty.foul.player].append(penalty)
    return [
        _table(record, table, by) | _fouls(record, table, penalties, staff=by.may(Right.RULE))
        for table in tables
    ]


def _table(record: Record, table: TableRecord, by: Actor) -> Json:
    players, signed = record.players, table.play.signed
    queries = queries_at(record, table)
    return {
        "session": table.session,
        "number": table.number,
        "extra_minutes": table.extra_minutes,
        "most_results": record.game.most_results_at(table.play),
        "ended": table.play.ended,
        "confirmed": table.confirmed,
        "confirmed_by": table.confirmed_by,
        "protest": table.under_protest,
        "queried": any(one.code != "no-play" for one in queries),
        "queries": [cause(record, one) for one in queries] if by.may(Right.RULE) else [],
        "own": any(s.player and s.player == by.player_id for s in table.play.stints),
        "stints": [
            {
                "seat": stint.seat,
                "from_hand": stint.from_hand,
                "player": _number(record, stint.player),
                "id": stint.player and local_id_of(stint.player),
                "name": players[stint.player].name if stint.player else _("Empty chair"),
            }
            for stint in table.play.stints
        ],
        "hands": [_hand(record, table, hand, by) for hand in table.hands],
        # A void win whose hand is still in play.
        "in_play": [_hand(record, table, hand, by) for hand in table.entered[len(table.hands) :]],
        "signed": signed
        and {"points": signed.points, "stands": signed.stands, "accepted": signed.accepted},
        "lines": [
            {
                "name": players[line.player].name,
                "points": line.points,
                "table_points": local_figure(line.table_points),
            }
            for line in table.outcome.lines
        ],
    }


def _hand(record: Record, table: TableRecord, hand: HandRecord, by: Actor) -> Json:
    numbers = numbers_in(record, table, hand.number)
    return {
        "id": str(local_id_of(hand.id)),
        "content": with_players(record.game, hand.content, numbers),
        "void": hand.void and with_players(record.game, hand.void, numbers),
        "void_wins": [with_players(record.game, win, numbers) for win in hand.void_wins],
        "version": version(record.tournament.mark, hand.revision),
        "amended": _amended(hand.amended_by, hand.amended_at),
        "locked": not may_change(table, hand, by),
    }


def _fouls(
    record: Record,
    table: TableRecord,
    by_player: dict[int | None, list[PenaltyRecord]],
    staff: bool,
) -> Json:
    theirs = [p for stint in table.play.stints if stint.player for p in by_player[stint.player]]
    here, elsewhere = [], []
    for penalty in sorted(theirs, key=lambda penalty: penalty.id):
        foul = penalty.foul
        told = {"player": _number(record, foul.player), "offence": foul.offence}
        if foul.session == table.session:
            here.append(
                told
                | {
                    "id": str(local_id_of(penalty.id)),
                    "hand": foul.hand,
                    "points": foul.points,
                    "table_points": foul.table_points and figure(foul.table_points),
                    "victim": _number(record, foul.victim),
                    "minutes": foul.minutes,
                    "dead": foul.dead,
                    "voids": foul.voids,
                    "note": penalty.note if staff else "",
                }
            )
        # A club's other games would bring years of them.
        elif staff and penalty.ruling and not record.tournament.is_club:
            verdict = [say(phrase) for phrase in penalty.ruling.verdict]
            # Some ladders and lateness run through the whole event.
            counted = {"id": str(local_id_of(penalty.id)), "minutes": foul.minutes}
            elsewhere.append(told | counted | {"session": foul.session, "verdict": verdict})
    return {"fouls": here, "other_fouls": elsewhere}


def _number(record: Record, player: int | None) -> int | None:
    return record.players[player].number if player else None


def _amended(name: str, at: datetime | None) -> str:
    if at is None:
        return ""
    facts = {"name": name, "time": f"{timezone.localtime(at):%H:%M}"}
    return _("Amended by %(name)s at %(time)s") % facts


def _ms(moment: datetime | None) -> int | None:
    return int(moment.timestamp() * 1000) if moment else None
