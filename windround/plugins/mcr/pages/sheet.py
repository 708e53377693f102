"""A table's score sheet, who sits where now, and what each player needs."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from games.mcr import rotation, winds
from games.mcr.needs import needs
from games.mcr.sheet import dead_seats, hands_at, players_at
from games.mcr.winds import LETTERS, NAMES, Wind
from games.messages import gettext_noop
from publishing.pages import people
from publishing.public.memo import once
from scoring.read_model import HandRecord, Record, TableRecord
from windround.plugins.mcr.pages.cells import Cell, markup

WIND_ROUNDS = (
    gettext_noop("East round"),
    gettext_noop("South round"),
    gettext_noop("West round"),
    gettext_noop("North round"),
)
# What a stored hand keeps only through the fans that it earned.
_SHOWN_BY_FANS = {
    "last_of_kind": {"last-tile"},
    "last_of_wall": {"last-tile-draw", "last-tile-claim"},
    "kong": {"out-with-replacement-tile", "robbing-the-kong"},
}


@dataclass(frozen=True, slots=True)
class SheetRow:
    number: int
    hand: HandRecord | None
    cells: list[Cell]
    players: int = rotation.PLAYING

    @property
    def cells_markup(self) -> str:
        return markup(self.cells)

    @property
    def judge_query(self) -> str:
        """Opens a judged hand on the public judge, which says which tiles make each fan."""
        content = self.hand.content if self.hand else {}
        if not content.get("tiles"):
            return ""
        fans = content.get("fans", {}).keys()
        query = {
            "tiles": content["tiles"],
            "seat": winds.seat_wind(content["winner"], self.number, self.players).letter,
            "prevalent": winds.prevalent_wind(self.number, self.players).letter,
            "self_drawn": int(content["discarder"] is None),
            "flowers": content.get("flowers"),
            **{name: int(bool(fans & shown)) for name, shown in _SHOWN_BY_FANS.items()},
        }
        return urlencode({name: value for name, value in query.items() if value})


def _rows(table: TableRecord) -> list[SheetRow]:
    """As on paper, the running totals are of hands alone, and penalties come at the foot."""
    fouled = {(ruling.foul.hand, ruling.foul.player) for ruling in table.play.rulings}
    players = players_at(table.play)
    rows, totals = [], [0] * players
    for number in range(1, hands_at(table.play) + 1):
        hand = table.hands[number - 1] if number <= len(table.hands) else None
        cells, playing = [], rotation.by_wind(number, players)
        for seat in range(players):
            penalised = (number, table.player_at(seat, number)) in fouled
            deals, out = seat == playing[Wind.EAST], seat not in playing
            if hand is None or out:
                cells.append(Cell(deals, penalised=penalised, sits_out=out))
                continue
            paid = table.outcome.payments[number - 1][seat]
            totals[seat] += paid
            won, discarded = hand.content["winner"] == seat, hand.content["discarder"] == seat
            cells.append(Cell(deals, paid, totals[seat], won, discarded, penalised))
        rows.append(SheetRow(number, hand, cells, players))
    return rows


def _wind_rounds(rows: list[SheetRow]) -> list[dict[str, Any]]:
    """Only four players keep one chair each for a whole wind round."""
    players = rows[0].players
    seats = Wind if players == rotation.PLAYING else ()
    return [
        {
            "name": WIND_ROUNDS[wind],
            "chairs": [NAMES[winds.chair(seat, wind)] for seat in seats],
            "rows": rows[wind * players : (wind + 1) * players],
        }
        for wind in range(len(rows) // players)
    ]


def _now(record: Record, table: TableRecord) -> dict[str, Any]:
    """The hand in play, or about to be."""
    hand, size = len(table.hands) + 1, players_at(table.play)
    wind_round = winds.prevalent_wind(hand, size)
    players = people.seated(record, table, hand)
    dead = dead_seats(table.play, hand)
    chairs = [
        {
            "player": players[seat],
            "letter": LETTERS[wind],
            "wind": NAMES[wind],
            "deals": wind is Wind.EAST,
            "dead": seat in dead,
        }
        for seat in rotation.by_chair(hand, size)
        for wind in [winds.seat_wind(seat, hand, size)]
    ]
    placed = {line.seat: line.points for line in table.outcome.lines if line.place}
    playing = [seat for seat in rotation.by_wind(hand, size) if players[seat]]
    wants = [
        {
            "player": players[seat],
            "dead": seat in dead,
            "needs": [(need, players[need.rival]) for need in found],
        }
        for seat in sorted(placed, key=lambda seat: -placed[seat])
        if seat in playing and (found := needs(seat, placed, record.rules, playing, hand, size))
    ]
    return {
        "hand": hand,
        "wind_round": WIND_ROUNDS[wind_round],
        "chairs": chairs,
        "sitting_out": [players[seat] for seat in rotation.sitting_out(hand, size)],
        "level": len(set(placed.values())) <= 1,
        "wants": wants,
    }


def table(record: Record, table: TableRecord) -> dict[str, Any]:
    session = record.session(table.session)
    live = not (table.finished or record.tournament.final or (session and session.hidden))
    players = people.seated(record, table, hands_at(table.play))
    seats = record.game.seats_at(table.play)
    lines = {line.player: line for line in table.outcome.lines}
    return {
        "now": once(record, ("now", table.id), lambda: _now(record, table)) if live else None,
        "game_aside": "mcr/pages/now.html",
        "columns": list(zip(seats, people.seated(record, table), strict=True)),
        "crowded": len(seats) > rotation.PLAYING,
        "wind_rounds": _wind_rounds(_rows(table)),
        "amended": [hand for hand in table.hands if hand.amended_at],
        "earned": [lines.get(player.id) if player else None for player in players],
    }
