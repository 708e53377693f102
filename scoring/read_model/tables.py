"""From a table's stored rows to its record. Readers and writers both see a table through this."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from games import void_wins
from games.fouls import Ruling
from games.game import Game
from games.integrity import Contest
from games.table import Figures, Outcome, Play, SignedTotals, Stint
from penalties.models import Penalty, Protest
from scoring.models import Hand, Totals
from scoring.read_model.records import HandRecord, TableRecord
from scoring.read_model.rows import Rows
from tournament.ids import local_id_of, row_id
from tournament.models import Seat, Session, Table
from tournament.models.journal import Values

Rulings = Mapping[tuple[int | None, int | None], list[Ruling]]  # by session and player


def load_play(rows: Rows, table_ids: Collection[int]) -> None:
    for model in (Seat, Hand, Totals):
        rows.load_by(model, "table", table_ids)


def by_offender(rulings: Iterable[Ruling]) -> Rulings:
    found: dict[tuple[int | None, int | None], list[Ruling]] = defaultdict(list)
    for ruling in rulings:
        if ruling.foul.player is not None:
            found[ruling.foul.session, ruling.foul.player].append(ruling)
    return found


def rulings_in(rows: Rows, sessions: Mapping[int, int], game: Game[Any], rules: Any) -> Rulings:
    """`sessions` holds their numbers by id."""
    fouls = [
        Penalty(**row).foul_in(sessions[row["session_id"]])
        for _pk, row in sorted(rows[Penalty].items())
        if row["session_id"] in sessions and not row["cancelled"]
    ]
    return by_offender(game.rule(fouls, rules))


def tables_in(
    rows: Rows, sessions: Mapping[int, int], rulings: Rulings, game: Game[Any], rules: Any
) -> Iterator[TableRecord]:
    """`rows` must hold each table's session, with its `wind_rounds` at least."""
    seats = rows.grouped(Seat, "table_id", "seat", "from_hand")
    hands = rows.grouped(Hand, "table_id", "number")
    totals, protests = rows.grouped(Totals, "table_id"), rows.grouped(Protest, "table_id", "id")
    for pk, row in rows[Table].items():
        session = sessions[row["session_id"]]
        stints = tuple(map(stint_from, seats[pk]))
        entered = tuple(HandRecord(*[hand[name] for name in _HAND_FIELDS]) for hand in hands[pk])
        signed = _signed(totals[pk][0]) if totals[pk] else None
        length = row["wind_rounds"] or rows[Session][row["session_id"]]["wind_rounds"]
        play = Play(stints, (), signed, rulings_at(stints, session, rulings), row["ended"], length)
        yield TableRecord(
            pk,
            session,
            row["number"],
            row["revision"],
            row["extra_minutes"],
            row["confirmed"],
            row["confirmed_by"],
            any(protest["decided_at"] is None for protest in protests[pk]),
            *_reckon(entered, play, game, rules),
            entered,
            read_figures(row["confirmed_figures"], row["tournament_id"]),
            tuple(_contest(protest) for protest in protests[pk] if protest["upheld"]),
            row["wind_rounds"],
        )


def reckoned(table: TableRecord, game: Game[Any], rules: Any, **changes: Any) -> TableRecord:
    """The table under these rules, and with these changes to its `play`."""
    hands, play, outcome = _reckon(table.entered, replace(table.play, **changes), game, rules)
    return replace(table, hands=hands, play=play, outcome=outcome)


def rulings_at(stints: Iterable[Stint], session: int, rulings: Rulings) -> tuple[Ruling, ...]:
    players = {stint.player for stint in stints}
    found = [ruling for player in players for ruling in rulings.get((session, player), ())]
    return tuple(sorted(found, key=lambda ruling: ruling.foul.id))


def stint_from(row: Values) -> Stint:
    player, owner = row["player_id"], row["for_player_id"]
    return Stint(row["seat"], player, row["from_hand"], owner, row["substitute"])


def stored_figures(figures: Figures) -> list[list[int | None]]:
    return [[local_id_of(player), *rest] for player, *rest in figures]


def read_figures(stored: Any, tournament_id: int) -> Figures | None:
    if stored is None:
        return None
    return tuple((row_id(tournament_id, row[0]), row[1], row[2], row[3]) for row in stored)


_HAND_FIELDS = [name for name in HandRecord._fields if name != "void"]


def _reckon(
    entered: tuple[HandRecord, ...], play: Play, game: Game[Any], rules: Any
) -> tuple[tuple[HandRecord, ...], Play, Outcome]:
    hands = entered
    if entered or play.results:
        play = replace(play, results=tuple([hand.content for hand in entered]))
    if (results := void_wins.counted(game, play)) != play.results:
        play = replace(play, results=results)
        hands = tuple(
            hand if result == hand.content else hand._replace(content=result, void=hand.content)
            for hand, result in zip(entered, results, strict=False)
        )
    return hands, play, game.reckon(play, rules)


def _signed(row: Values) -> SignedTotals:
    shares = tuple((seat, hand, points) for seat, hand, points in row["shares"])
    return SignedTotals(tuple(row["points"]), shares, row["stands"], row["accepted"])


def _contest(row: Values) -> Contest:
    if row["contested"] is None:
        return Contest(row["id"])
    results, figures = row["contested"]
    return Contest(row["id"], results, read_figures(figures, row["tournament_id"]))
