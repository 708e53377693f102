"""The tables and sessions that a change has touched, as they are after it and were before."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from django.utils.functional import cached_property

from games import integrity
from games.game import Game
from games.integrity import Finding, SessionFacts, TournamentFacts
from games.table import Stint
from penalties.models import Penalty, Protest
from scoring.integrity.findings import check_table
from scoring.read_model import TableRecord
from scoring.read_model.rows import Rows
from scoring.read_model.tables import load_play, rulings_in, stint_from, tables_in
from tournament.history.edits import Affected, Edit
from tournament.models import Bye, Seat, Session, Table, Tournament, journal


@dataclass(frozen=True)
class State:
    """Part of a tournament at one moment."""

    game: Game[Any]
    rules: Any
    play: Rows  # of the touched tables
    seating: Rows  # of the touched sessions
    session_ids: frozenset[int]
    is_club: bool = False

    @cached_property
    def tables(self) -> dict[int, TableRecord]:
        sessions = {pk: row["number"] for pk, row in self.play[Session].items()}
        rulings = rulings_in(self.play, sessions, self.game, self.rules)
        return {t.id: t for t in tables_in(self.play, sessions, rulings, self.game, self.rules)}

    @cached_property
    def findings(self) -> list[Finding]:
        drafts = {row["number"] for row in self.play[Session].values() if row["state"] == "draft"}
        found = [
            finding
            for table in self.tables.values()
            for finding in check_table(
                table, self.game, self.rules, in_draft=table.session in drafts
            )
        ]
        if self.session_ids:
            states = sorted((row["number"], row["state"]) for row in self.seating[Session].values())
            whole = TournamentFacts(dict(states), may_have_gaps=self.is_club)
            found += integrity.check_tournament(whole)
            found += [one for facts in self._sessions() for one in integrity.check_session(facts)]
        return found

    def _sessions(self) -> Iterator[SessionFacts]:
        rows = self.seating
        tables, byes = rows.grouped(Table, "session_id"), rows.grouped(Bye, "session_id")
        stints: dict[int, list[Stint]] = defaultdict(list)
        for seat in rows[Seat].values():
            stints[seat["table_id"]].append(stint_from(seat))
        for pk in sorted(self.session_ids & rows[Session].keys()):
            session = rows[Session][pk]
            yield SessionFacts(
                session["number"],
                session["state"],
                {table["number"]: stints[table["id"]] for table in tables[pk]},
                [bye["player_id"] for bye in byes[pk]],
                clock_started=session["started_at"] is not None,
                paused=session["paused_at"] is not None,
            )


class Scope:
    def __init__(self, tournament: Tournament, reach: Affected) -> None:
        self.tournament, self.reach, self.edits = tournament, reach, reach.edits
        self._own = next((edit for edit in self.edits if edit.model is Tournament), None)
        self.rules_changed = self.changed("rulebook_slug") or self.changed("rulebook_data")
        session_ids = frozenset(pk for edit in self.edits for pk in _sessions_of(edit))
        play, seating = self._load_play(), self._load_seating(session_ids)
        self.after = State(
            tournament.game, tournament.rules, play, seating, session_ids, tournament.is_club
        )

    def changed(self, name: str) -> bool:
        """Whether this field of the tournament itself has changed."""
        return self._own is not None and name in self._own.changed

    @cached_property
    def before(self) -> State:
        now, was = self.after, self._own and self._own.before
        rules = Tournament(**was).rules if was else now.rules
        play, seating = now.play.before(self.edits), now.seating.before(self.edits)
        return replace(now, rules=rules, play=play, seating=seating)

    def _load_play(self) -> Rows:
        reach, kept = self.reach, journal.required(Table)
        table_ids = {*reach.table_ids, *self._tables_beyond_edits()}
        loaded = kept.loaded.get(next(iter(table_ids))) if kept and len(table_ids) == 1 else None
        # The rows that the service has read will do, unless a new player may bring penalties to
        # the table, or a confirmation needs its protests.
        simple = not any(
            edit.model is Seat or (edit.model is Table and "confirmed" in edit.changed)
            for edit in self.edits
        )
        if loaded and simple:
            rows: Rows = loaded
            rows[Table].update(reach.tables)
        else:
            rows = Rows()
            rows.load_by(Table, "pk", table_ids)
            load_play(rows, table_ids)
            rows.load_by(Protest, "table", table_ids)
            rows.load_by(Penalty, "session", {row["session_id"] for row in rows[Table].values()})
        rows[Session].update(reach.sessions)
        unknown = {row["session_id"] for row in rows[Table].values()} - rows[Session].keys()
        rows.load_by(Session, "pk", unknown)
        return rows.after(self.edits)

    def _tables_beyond_edits(self) -> Iterator[int]:
        """Penalties, sessions and the rulebook name no table, but bear on some."""
        tables = (
            journal.plain(Table).filter(tournament=self.tournament).values_list("pk", flat=True)
        )
        if self.rules_changed:
            yield from tables
            return
        offenders = defaultdict(set)
        for edit in self.edits:
            if edit.model is Session and edit.after and edit.before:
                drafted = "state" in edit.changed and edit.after["state"] == "draft"
                if drafted or "wind_rounds" in edit.changed:
                    yield from tables.filter(session=edit.pk)
            elif edit.model is Penalty:
                for side in edit.sides:
                    if side["session_id"] and side["player_id"]:
                        offenders[side["session_id"]].add(side["player_id"])
        for session, players in offenders.items():
            for batch in journal.batches(sorted(players)):
                yield from tables.filter(seats__session=session, seats__player__in=batch)

    def _load_seating(self, session_ids: frozenset[int]) -> Rows:
        rows = Rows()
        if session_ids:
            if self.tournament.is_club:  # it has thousands, and they do not bear on each other
                rows.load_by(Session, "pk", session_ids)
            else:
                rows.load(Session, tournament=self.tournament)
            for model in (Table, Seat, Bye):
                rows.load_by(model, "session", session_ids)
        return rows


def _sessions_of(edit: Edit) -> set[int]:
    """Those whose seating or state this edit changes."""
    if edit.model is Session:
        return {edit.pk} if edit.changed & {"state", "started_at", "paused_at"} else set()
    if edit.model in (Seat, Bye) or (edit.model is Table and "number" in edit.changed):
        return {side["session_id"] for side in edit.sides}
    return set()
