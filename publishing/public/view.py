"""A record without drafts, hidden results or private details."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import lru_cache
from weakref import WeakKeyDictionary

from games.table import Play
from scoring.read_model import PlayerRecord, Record, Row, SessionRecord, TableRecord
from scoring.read_model.prizes import Prize, Winner

_views: WeakKeyDictionary[Record, Record] = WeakKeyDictionary()


def public_view(record: Record) -> Record:
    """Its `revision` is the public one, which moves only when this view changes."""
    if (view := _views.get(record)) is None:
        view = _views[record] = _filtered(record)
    return view


def _filtered(record: Record) -> Record:
    hidden_from = record.tournament.hidden_from
    players = {pk: _player(player) for pk, player in record.players.items()}
    penalties = (
        replace(penalty, note="") if penalty.note else penalty
        for penalty in record.penalties
        if not penalty.cancelled
        and (
            hidden_from is None
            or (penalty.foul.session or penalty.foul.after_session) < hidden_from
        )
    )
    view = replace(
        record,
        revision=record.public_revision,
        players=players,
        sessions=tuple(_session(record, session) for session in record.sessions),
        penalties=tuple(penalties),
        revealed=tuple(row._replace(player=players[row.player.id]) for row in _revealed(record)),
        prize_categories=(),
        prize_calls=(),
        told_prizes=tuple(_prizes(record, players)),
        told_now=record.now.number if record.now else None,
        waiting={},
        settled=frozenset(),
        roster=(),
    )
    if hidden_from is None:
        return view
    return replace(view, final_standings=None, reckonings={}, last_counts={})


def _player(player: PlayerRecord) -> PlayerRecord:
    private = player.ema_id or player.checked_in or player.tags
    return _without_details(player) if private else player


@lru_cache(10_000)
def _without_details(player: PlayerRecord) -> PlayerRecord:
    """The same object for the next record, where pages then see at once that it is equal."""
    return replace(player, ema_id="", checked_in=False, tags=())


def _revealed(record: Record) -> list[Row]:
    """Totals alone: each session's result stays hidden."""
    best, last = record.tournament.revealed_from, record.tournament.prizes
    if best is None:
        return []
    return [
        row._replace(lines={}, carry_over=(0, 0))
        for row in record.standings
        if best <= row.rank <= last
    ]


def _prizes(record: Record, players: Mapping[int, PlayerRecord]) -> Iterator[Prize]:
    """Without a word of who was struck, or of the prizes still to come."""
    published = any(category.published for category in record.prize_categories)
    if not (record.tournament.prizes or (published and record.tournament.hidden_from is None)):
        return
    for prize in record.prizes:
        if prize.revealed:
            winners = (
                Winner(players.get(who.id, who), tuple(players[p.id] for p in members), figures)
                for who, members, figures in prize.winners
            )
            category = replace(prize.category, struck=frozenset())
            yield replace(prize, category=category, winners=tuple(winners))


def _session(record: Record, session: SessionRecord) -> SessionRecord:
    if session.draft:
        return replace(session, tables=(), byes=(), draw={})
    if session.hidden:
        return replace(session, tables=tuple(_seating_of(record, t) for t in session.tables))
    return session


def _seating_of(record: Record, table: TableRecord) -> TableRecord:
    play = Play(table.play.stints, wind_rounds=table.play.wind_rounds)
    return replace(
        table,
        revision=0,
        confirmed=False,
        confirmed_by="",
        under_protest=False,
        hands=(),
        entered=(),
        confirmed_figures=None,
        upheld=(),
        play=play,
        outcome=record.game.reckon(play, record.rules),
    )
