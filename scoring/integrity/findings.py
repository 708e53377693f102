"""The breaches and open queries of a record."""

from collections import defaultdict
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from games import integrity
from games.fouls import Ruling
from games.game import Game
from games.integrity import Finding, SessionFacts, TableFacts, TournamentFacts
from scoring.read_model import Record, SessionRecord, TableRecord, frozen_standings
from tournament.ids import local_id_of


def key_of(finding: Finding) -> str:
    """Names it in forms and in settlements, and does so after a restore too."""
    case = finding.case
    about = local_id_of(case.row or case.player or 0)
    digest = sha256(repr([about, case.figures]).encode()).hexdigest()[:16]
    return f"{finding.code}-{finding.session or 0}-{finding.table or 0}-{digest}"


def unsettled(findings: Iterable[Finding], settled: frozenset[str]) -> list[Finding]:
    return [one for one in findings if not (one.query and settled and key_of(one) in settled)]


def check_table(
    table: TableRecord, game: Game[Any], rules: Any, *, in_draft: bool = False, waiting: int = 0
) -> list[Finding]:
    facts = TableFacts(
        game,
        rules,
        table.session,
        table.number,
        table.play,
        table.outcome,
        numbers=[hand.number for hand in table.entered],
        void_wins=[(h.number, h.id, win) for h in table.entered for win in h.void_wins],
        in_draft=in_draft,
        confirmed=table.confirmed,
        confirmed_figures=table.confirmed_figures,
        waiting=waiting,
        upheld=table.upheld,
        entered=[hand.content for hand in table.entered],
    )
    return integrity.check_table(facts)


def all_at(record: Record, table: TableRecord) -> list[Finding]:
    """With the queries that have been left as they are."""
    session = record.session(table.session)
    waiting = record.waiting.get((table.session, table.number), 0)
    in_draft = session is not None and session.draft
    return check_table(table, record.game, record.rules, in_draft=in_draft, waiting=waiting)


def queries_at(record: Record, table: TableRecord) -> list[Finding]:
    """What somebody must look at: open queries, and any breach that old data has."""
    return unsettled(all_at(record, table), record.settled)


def verify(record: Record) -> list[Finding]:
    """Every breach and open query, the breaches first."""
    rulings: dict[int | None, list[Ruling]] = defaultdict(list)
    for ruling in record.rulings:
        rulings[ruling.foul.session].append(ruling)
    substitutes = [p.id for p in record.players.values() if p.status == "substitute"]
    found = integrity.check_tournament(_tournament_facts(record))
    for session in record.sessions:
        facts = session_facts(session, rulings=rulings[session.number], substitutes=substitutes)
        found += integrity.check_session(facts)
        found += [finding for table in session.tables for finding in all_at(record, table)]
    return sorted(unsettled(found, record.settled), key=lambda finding: finding.query)


def session_facts(session: SessionRecord, **more: Any) -> SessionFacts:
    return SessionFacts(
        session.number,
        session.state,
        {table.number: table.play.stints for table in session.tables},
        session.byes,
        clock_started=session.started_at is not None,
        paused=session.paused_at is not None,
        started=session.started,
        **more,
    )


def _tournament_facts(record: Record) -> TournamentFacts:
    final = record.final_standings
    return TournamentFacts(
        {session.number: session.state for session in record.sessions},
        {place: count for place, count in record.waiting.items() if not record.table(*place)},
        final is not None and not frozen_standings.agree(final, record.reckoned()),
        final is not None,
        may_have_gaps=record.tournament.is_club,
    )
