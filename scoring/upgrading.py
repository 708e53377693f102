"""Bringing a tournament's rows from format 1 to format 2, after a migration or a restore.

Format 1 did not store which figures were confirmed, nor what a referee ruled on a win in a dead
hand or on differing totals. Its history tells them. No figure changes here.
"""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from games import void_wins
from games.integrity import Finding
from games.integrity.rules import ABOUT_TOTALS
from penalties.models import Penalty
from scoring.integrity.findings import all_at, key_of
from scoring.models import Hand, Settlement, Totals
from scoring.queries import play_at
from scoring.read_model import Record, TableRecord
from scoring.read_model.loading import load
from scoring.read_model.rows import Rows
from scoring.read_model.tables import load_play, reckoned, rulings_in, stored_figures, tables_in
from tournament.history import rows
from tournament.history.edits import Edit
from tournament.models import Entry, Seat, Session, Table, Tournament, journal
from tournament.models.entry import newest_first
from tournament.models.tournament import DATA_FORMAT, new_mark


def after_migrating(**_signal: Any) -> None:
    executor = MigrationExecutor(connection)
    # The code below is written for today's models.
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        upgrade_all()


def upgrade_all() -> None:
    for tournament in Tournament.objects.filter(data_format__lt=DATA_FORMAT):
        with transaction.atomic(), journal.switched_off():
            upgrade(tournament)


def upgrade(tournament: Tournament) -> None:
    """Needs a transaction with the journal switched off."""
    if tournament.data_format >= DATA_FORMAT:
        return
    _keep_void_wins(tournament)
    record = load(tournament)
    reopenings = tournament.entries.filter(action__in=["reopen-table", "undo"])
    marks = {
        mark for text in reopenings.values_list("subjects", flat=True) for mark in text.split()
    }
    for table in (table for session in record.sessions for table in session.tables):
        _upgrade_table(tournament, record, table, f"t{table.session}.{table.number}" in marks)
    # A new mark, since rows have changed with no new revision.
    tournament.data_format, tournament.mark = DATA_FORMAT, new_mark()
    tournament.save()


def _upgrade_table(
    tournament: Tournament, record: Record, table: TableRecord, maybe_reopened: bool
) -> None:
    row = journal.plain(Table).filter(pk=table.id)
    if _confirmed_on_its_lines(table):
        row.update(ended=True)
        table = reckoned(table, record.game, record.rules, ended=True)
    confirmed = _as_confirmed(tournament, record, table) if maybe_reopened else None
    if confirmed := confirmed or (table if table.confirmed else None):
        row.update(confirmed_figures=stored_figures(confirmed.outcome.figures))
    for finding in all_at(record, table):
        if _was_answered(tournament, table, finding):
            tournament.last_id += 1
            pk = tournament.id_of(tournament.last_id)
            Settlement(pk=pk, tournament=tournament, key=key_of(finding)).save(force_insert=True)


def _confirmed_on_its_lines(table: TableRecord) -> bool:
    """In format 1 any hands outweighed the totals. Now only those that reach the end of play do."""
    signed = table.play.signed
    overruled = table.hands and signed and not signed.stands and table.outcome.by_totals
    return table.confirmed and bool(overruled)


def _was_answered(tournament: Tournament, table: TableRecord, finding: Finding) -> bool:
    if finding.code in ABOUT_TOTALS:
        return table.confirmed
    if finding.code != "dead-hand":
        return False
    # A referee was asked, or an import warned, unless an undo brought the win back.
    hand = table.hands[(finding.case.hand or 1) - 1]
    return not tournament.entries.filter(revision=hand.revision, action="undo").exists()


def _as_confirmed(tournament: Tournament, record: Record, table: TableRecord) -> TableRecord | None:
    """The table when a person last confirmed it. Undoing its reopening may have hidden changes."""
    stored = Rows()
    stored.load(Table, pk=table.id)
    load_play(stored, [table.id])
    sessions = {stored[Table][table.id]["session_id"]: table.session}
    stored[Session].update({pk: {"wind_rounds": table.play.wind_rounds} for pk in sessions})
    stored.load_by(Penalty, "session", sessions)
    mark = f" t{table.session}.{table.number} "
    for entry in newest_first(tournament.entries.filter(subjects__contains=mark), 20):
        edits = [edit for edit in _edits(entry) if edit.model is Penalty or table.id in edit.tables]
        confirms = any(
            e.model is Table and e.after and e.after["confirmed"] and "confirmed" in e.changed
            for e in edits
        )
        if confirms and entry.undoes is None:
            rulings = rulings_in(stored, sessions, record.game, record.rules)
            then = next(tables_in(stored, sessions, rulings, record.game, record.rules))
            ended = then.play.ended or _confirmed_on_its_lines(then)
            return reckoned(then, record.game, record.rules, ended=ended)
        stored = stored.before(edits)
    return None


def _edits(entry: Entry) -> Iterator[Edit]:
    """An entry's edits to a table's play, with today's defaults for what format 1 lacks."""
    tournament = entry.tournament
    for label, local_id, *sides in entry.rows:
        if (model := apps.get_model(label)) in (Table, Seat, Hand, Totals, Penalty):
            pk = tournament.id_of(local_id)
            made = (
                side
                and model(pk=pk, tournament=tournament, **rows.from_data(model, tournament, side))
                for side in sides
            )
            yield Edit(model, pk, *(row and journal.values_of(row) for row in made))


def _keep_void_wins(tournament: Tournament) -> None:
    """Format 1 wrote a draw over a void win, or removed it, in the change that gave the penalty."""
    undone = tournament.entries.exclude(undoes=None).values("undoes")
    for entry in tournament.entries.filter(action="penalty").exclude(revision__in=undone):
        edits = list(_edits(entry))
        given = next((e for e in edits if e.model is Penalty and e.before is None), None)
        struck = next((e for e in edits if e.model is Hand and e.before), None)
        penalty = given and Penalty.objects.filter(pk=given.pk).exclude(hand=None).first()
        if not (penalty and struck and struck.before):
            continue
        table = Table.objects.filter(pk=struck.before["table_id"]).first()
        # The win names seats, so it cannot be put back once those have changed.
        if table is None or table.seats.filter(revision__gt=entry.revision).exists():
            continue
        win, number = struck.before["content"], penalty.hand or 0
        dead = void_wins.dead_rulings(tournament.game, play_at(table), number, win)
        stands = any(ruling.foul.id == penalty.pk for ruling in dead)
        if (hand := table.hands.filter(number=number).first()) and (stands or penalty.cancelled):
            hand.void_wins = [win]
            hand.save()
        elif stands and not struck.after and table.hands.count() + 1 == number:
            Hand(**struck.before | {"number": number}).save(force_insert=True)
        else:
            continue
        penalty.voids = void_wins.DRAWN if struck.after else void_wins.PLAYED_ON
        penalty.save()
