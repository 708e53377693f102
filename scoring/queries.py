"""Fresh reads of one table or session, for services. Pages read `scoring.read_model`."""

from collections.abc import Iterator
from typing import Any, cast

from games.table import Outcome, Play
from penalties.models import Penalty
from scoring.read_model import TableRecord, record_of
from scoring.read_model.records import has_begun
from scoring.read_model.rows import Rows
from scoring.read_model.tables import load_play, rulings_in, tables_in
from tournament.models import Entry, Player, Seat, Session, Table, Tournament, journal


def _keeping() -> dict[object, Any]:
    kept = journal.current()
    return kept.loaded if kept and not kept.written else {}


def rows_at(table: Table) -> Rows:
    """Before a change's first write they are kept, so that checking its result reads nothing."""
    keeping = _keeping()
    if (rows := keeping.get(table.pk)) is None:
        rows = keeping[table.pk] = Rows()
        load_play(rows, [table.pk])
        players = [seat["player_id"] for seat in rows[Seat].values() if seat["player_id"]]
        rows.load(Penalty, session=table.session_id, player__in=players)
    rows[Table][table.pk] = journal.values_of(table)
    rows[Session][table.session_id] = journal.values_of(table.session)
    return rows


def table_now(table: Table) -> TableRecord:
    """As it stands, in the middle of a change too. It tells nothing of protests."""
    game, rules, rows = table.tournament.game, table.tournament.rules, rows_at(table)
    # One change asks several times, so the table is reckoned again only if it may differ.
    keeping, basis = _keeping(), (rows[Table][table.pk], rules)
    was, now = keeping.get((TableRecord, table.pk), (None, None))
    if was != basis:
        sessions = {table.session_id: table.session.number}
        now = next(tables_in(rows, sessions, rulings_in(rows, sessions, game, rules), game, rules))
        keeping[TableRecord, table.pk] = basis, now
    return cast(TableRecord, now)


def play_at(table: Table) -> Play:
    return table_now(table).play


def outcome_at(table: Table) -> Outcome:
    return table_now(table).outcome


def names_in(table: TableRecord, seats: int, hand: int) -> list[str]:
    """By seat, who plays this hand."""
    players = [table.player_at(seat, hand) or 0 for seat in range(seats)]
    names = dict(Player.objects.filter(pk__in=players).order_by().values_list("pk", "name"))
    return [names.get(player, "–") for player in players]


def has_started(session: Session) -> bool:
    rows = Rows()
    tables = _tables_of(session, rows)
    return has_begun(rows[Session][session.pk]["started_at"], tables)


def finished_tables(session: Session) -> set[int]:
    """Those that their results finish, whatever the penalties."""
    return {table.id for table in _tables_of(session, Rows()) if table.finished}


def _tables_of(session: Session, rows: Rows) -> Iterator[TableRecord]:
    tournament = session.tournament
    rows.load(Session, pk=session.pk)
    rows.load(Table, session=session.pk)
    load_play(rows, rows[Table])
    return tables_in(rows, {session.pk: session.number}, {}, tournament.game, tournament.rules)


def last_started(tournament: Tournament) -> int:
    return record_of(tournament).last_started


def last_typed(table: Table) -> Entry | None:
    """The change that last typed this table's sheet, or its totals."""
    mark = f" t{table.session.number}.{table.number} "
    typed = table.tournament.entries.filter(action__in=["sheet", "totals"], subjects__contains=mark)
    return typed.defer("rows").first()


# The rest is kept for programs written against 0.1.0.


def names_at(table: Table, hand: int = 1) -> list[str]:
    now = table_now(table)
    return names_in(now, len(table.tournament.game.seats_at(now.play)), hand)


def is_queried(play: Play, difference: tuple[int, ...] | None) -> bool:
    signed = play.signed
    unbalanced = signed and sum(signed.points) and not signed.accepted
    return bool(unbalanced or (signed and difference and not signed.stands))


def typist_of(table: Table) -> str:
    return entry.by if (entry := last_typed(table)) else ""
