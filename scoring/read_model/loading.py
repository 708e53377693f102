"""Reading a record from the database: all of it, or only what has changed since the last."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from operator import attrgetter
from typing import Any, TypeVar

from django.db.models import Count, Max

from games.fouls import Foul
from games.standings import Standings
from penalties.models import Penalty, Protest
from scoring.models import Referral, Settlement
from scoring.read_model.prizes import load_calls, load_categories
from scoring.read_model.records import (
    AnnouncementRecord,
    BreakRecord,
    PenaltyRecord,
    PlayerRecord,
    SessionRecord,
    TableRecord,
    TeamRecord,
    TournamentRecord,
)
from scoring.read_model.rows import Rows
from scoring.read_model.tables import (
    Rulings,
    by_offender,
    load_play,
    reckoned,
    rulings_at,
    tables_in,
)
from scoring.read_model.tournament import Record
from tournament import tags
from tournament.formatting import alphabetical
from tournament.models import Bye, Session, Table, Tournament, journal

P = TypeVar("P")
_SESSION_FIELDS = SessionRecord.__dataclass_fields__
_NUMBER = attrgetter("number")


def load(tournament: Tournament, last: Record | None = None) -> Record:
    """`last` must be an earlier record of this same history."""
    if last is not None and tournament.frame_revision <= last.revision:
        return _with_fresh_tables(tournament, last)
    record = _frame(tournament, last)
    rulings = by_offender(record.rulings)
    fresh = {table.id: table for table in _tables(record, rulings, last.revision if last else -1)}
    by_session = defaultdict[int, list[TableRecord]](list)
    if last is not None:
        by_session.update(_kept_tables(last, record, rulings, fresh))
    for table in fresh.values():
        by_session[table.session].append(table)
    seated = ((s, tuple(sorted(by_session[s.number], key=_NUMBER))) for s in record.sessions)
    sessions = (s if s.tables == own else replace(s, tables=own) for s, own in seated)
    record = replace(record, sessions=tuple(sessions))
    if last is not None:
        record.reckonings.update(_still_right(last, record))
    return record


def _kept_tables(
    last: Record, new: Record, rulings: Rulings, fresh: Mapping[int, TableRecord]
) -> dict[int, list[TableRecord]]:
    """By session, those of `last` whose rows are the same, under the new rules and rulings."""
    kept = {s.number: [t for t in s.tables if t.id not in fresh] for s in last.sessions}
    every = Table.objects.filter(tournament=new.tournament.id)
    # A table that has come is among the fresh, so the count tells whether any has gone.
    if every.count() != len(fresh) + sum(map(len, kept.values())):
        alive = set(every.values_list("id", flat=True))
        kept = {number: [t for t in tables if t.id in alive] for number, tables in kept.items()}
    same_rules, same_sessions = last.rules == new.rules, _same_terms(last, new.rules, new.sessions)
    ruled_anew = {foul.session for foul in _ruled_anew(last, new)}
    lengths = {session.number: session.wind_rounds for session in new.sessions}
    for session in last.sessions:
        anew = session.number in ruled_anew or not same_sessions
        if not anew and session.wind_rounds == lengths[session.number]:
            continue
        for index, table in enumerate(tables := kept[session.number]):
            ruled = rulings_at(table.play.stints, table.session, rulings)
            length = table.own_wind_rounds or lengths[table.session]
            if not same_rules or (ruled, length) != (table.play.rulings, table.play.wind_rounds):
                tables[index] = reckoned(
                    table, new.game, new.rules, rulings=ruled, wind_rounds=length
                )
    return kept


def _ruled_anew(last: Record, new: Record) -> Iterator[Foul]:
    """The fouls whose rulings have come, gone or changed: as they were, and as they are."""
    before, after = ({ruling.foul.id: ruling for ruling in r.rulings} for r in (last, new))
    for one, other in ((before, after), (after, before)):
        for pk, ruling in one.items():
            if (then := other.get(pk)) is not ruling and then != ruling:
                yield ruling.foul


def _still_right(last: Record, new: Record) -> dict[tuple[int | None, bool], Standings]:
    """The standings after those sessions that a change has not reached."""
    if (last.roster, last.rules, len(last.sessions)) != (new.roster, new.rules, len(new.sessions)):
        return {}
    reached = [
        min(old.number, now.number)
        for old, now in zip(last.sessions, new.sessions, strict=True)
        if old is not now and old != now
    ]
    reached += [foul.session or foul.after_session for foul in _ruled_anew(last, new)]
    first = min(reached, default=None)
    return {
        (session, in_play): standings
        for (session, in_play), standings in last.reckonings.copy().items()
        if first is None or (session is not None and session < first)
    }


def _with_fresh_tables(tournament: Tournament, last: Record) -> Record:
    fresh = {table.id: table for table in _tables(last, by_offender(last.rulings), last.revision)}
    touched = {table.session for table in fresh.values()}
    sessions, moved = list(last.sessions), False
    for index, session in enumerate(sessions):
        if session.number in touched:
            pairs = [(old, fresh.get(old.id, old)) for old in session.tables]
            sessions[index] = replace(session, tables=tuple(new for _, new in pairs))
            moved |= any(
                old.finished or new.finished or old.play.stints != new.play.stints
                for old, new in pairs
                if new is not old
            )
    # A hand at a table still in play changes no standings but the provisional ones.
    kept = {
        (after, in_play): standings
        for (after, in_play), standings in last.reckonings.copy().items()
        if (after is not None and all(after < n for n in touched)) or not (moved or in_play)
    }
    return replace(
        last,
        revision=tournament.revision,
        public_revision=tournament.public_revision,
        sessions=tuple(sessions),
        reckonings=kept,
    )


def _frame(tournament: Tournament, last: Record | None) -> Record:
    """All but the tables. A session that has not changed still has those of `last`."""
    game, rules = tournament.game, tournament.rules
    roster = _roster(tournament)
    players, teams = (
        (last.players, last.teams) if last and last.roster == roster else _people(tournament)
    )
    sessions = tuple(_sessions(tournament, last))
    return Record(
        tournament=_copy(TournamentRecord, tournament),
        game=game,
        rules=rules,
        revision=tournament.revision,
        public_revision=tournament.public_revision,
        players=players,
        teams=teams,
        sessions=sessions,
        penalties=tuple(
            _penalties(tournament, last if _same_terms(last, rules, sessions) else None)
        ),
        breaks=tuple(_copy(BreakRecord, row) for row in tournament.break_set.all()),
        announcements=tuple(
            _copy(AnnouncementRecord, row) for row in tournament.announcement_set.all()
        ),
        final_standings=tournament.final_standings,
        waiting=waiting_at(tournament),
        settled=settled_in(tournament),
        prize_categories=load_categories(tournament),
        prize_calls=load_calls(tournament),
        roster=roster,
        last_counts=last.last_counts if last else {},
    )


def _same_terms(last: Record | None, rules: Any, sessions: Sequence[SessionRecord]) -> bool:
    """Whether a penalty whose row has not changed still means what it did."""
    numbers = [(session.id, session.number) for session in sessions]
    return bool(
        last and (last.rules, [(s.id, s.number) for s in last.sessions]) == (rules, numbers)
    )


def _penalties(tournament: Tournament, last: Record | None) -> Iterator[PenaltyRecord]:
    """Only those that have changed are read again, but all are ruled on, as ladders link them."""
    game, rules = tournament.game, tournament.rules
    every = Penalty.objects.filter(tournament=tournament)
    changed = every.filter(revision__gt=last.revision) if last else every
    fresh = {penalty.pk: penalty for penalty in changed.select_related("session")}
    known = {penalty.id: penalty for penalty in last.penalties} if last else {}
    alive = every.values_list("pk", flat=True) if last else fresh
    listed = [(pk, fresh.get(pk) or known[pk]) for pk in alive if pk in fresh or pk in known]
    fouls = [penalty.foul for _pk, penalty in listed if not penalty.cancelled]
    rulings = {ruling.foul.id: ruling for ruling in game.rule(fouls, rules)}
    offences = game.offences(rules)
    for pk, old in listed:
        ruling = rulings.get(pk)
        if isinstance(old, PenaltyRecord):
            yield old if old.ruling == ruling else replace(old, ruling=ruling)
        else:
            yield _copy(PenaltyRecord, old, offence=offences[old.offence], ruling=ruling)


def _roster(tournament: Tournament) -> tuple[int, ...]:
    rows = tournament.player_set, tournament.team_set
    found = (own.aggregate(count=Count("pk"), last=Max("revision", default=0)) for own in rows)
    return tuple(figure for figures in found for figure in figures.values())


def _people(tournament: Tournament) -> tuple[Mapping[int, PlayerRecord], Mapping[int, TeamRecord]]:
    by_name = sorted(tournament.team_set.all(), key=lambda t: (alphabetical(t.name), t.name))
    teams = {team.pk: _copy(TeamRecord, team) for team in by_name}
    players = {
        player.pk: _copy(
            PlayerRecord,
            player,
            team=teams.get(player.team_id or 0),
            tags=tags.split(player.tags),
            has_career=bool(player.person_key) and not player.anonymous,
        )
        for player in tournament.player_set.all()
    }
    return players, teams


def _sessions(tournament: Tournament, last: Record | None) -> Iterator[SessionRecord]:
    """A club has thousands, so only those that have changed are read again."""
    byes = defaultdict(list)
    for bye in Bye.objects.filter(tournament=tournament).order_by("player__number"):
        byes[bye.session_id].append(bye.player_id)
    every = Session.objects.filter(tournament=tournament)
    known = {session.id: session for session in last.sessions} if last else {}
    names = [field.name for field in Session._meta.fields if field.name in _SESSION_FIELDS]
    changed = every.filter(revision__gt=last.revision) if last else every
    alive = list(every.values_list("pk", flat=True))
    known |= {row["id"]: SessionRecord(**row) for row in changed.values(*names)}
    # Outside a snapshot one may go between the two queries, and the caller then reads again.
    for pk in filter(known.__contains__, alive):
        session = known[pk]
        own, hidden = tuple(byes.get(pk, ())), tournament.hides(session.number)
        same = (session.byes, session.hidden) == (own, hidden)
        yield session if same else replace(session, byes=own, hidden=hidden)


def waiting_at(tournament: Tournament) -> dict[tuple[int, int], int]:
    waiting = Referral.objects.filter(tournament=tournament, settled_at=None)
    return dict(Counter(waiting.values_list("session", "table")))


def settled_in(tournament: Tournament) -> frozenset[str]:
    return frozenset(Settlement.objects.filter(tournament=tournament).values_list("key", flat=True))


def _tables(record: Record, rulings: Rulings, since: int) -> Iterator[TableRecord]:
    """The tables that changed after a revision."""
    changed = Rows()
    changed.load(Table, tournament=record.tournament.id, revision__gt=since)
    sessions = {session.id: session.number for session in record.sessions}
    lengths = {session.id: {"wind_rounds": session.wind_rounds} for session in record.sessions}
    # A batch at a time, since rows take more memory than their records.
    for batch in journal.batches(list(changed[Table])):
        rows = Rows()
        rows[Table].update((pk, changed[Table][pk]) for pk in batch)
        rows[Session].update(lengths)
        load_play(rows, batch)
        rows.load_by(Protest, "table", batch)
        yield from tables_in(rows, sessions, rulings, record.game, record.rules)


def _copy(part: type[P], row: object, **given: Any) -> P:
    names = part.__dataclass_fields__.keys() - given.keys()  # type: ignore[attr-defined]
    return part(**{name: getattr(row, name) for name in names}, **given)
