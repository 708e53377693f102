"""The columns of the kinds of file that every game has."""

from collections.abc import Sequence

from organising.importing.parsers import vocabulary
from organising.importing.parsers.matching import Layout

PLAYERS = Layout(
    "players",
    columns=(
        "number", "name", "first_name", "particle", "last_name", "country", "team", "club",
        "ema_id", "status", "struck",
    ),
    needs=(("name",), ("first_name", "last_name")),
    bare="name",
)  # fmt: skip

TOTALS = Layout(
    "totals",
    columns=("session", "table", "player", "points", "table_points", "stands", "query"),
    needs=(("session", "table", "player", "points"),),
    # Beside `Score`, `Points` means table points.
    words={
        "points": (vocabulary.SCORE, vocabulary.POINTS, "total, sum, result"),
        "table_points": (
            "table points, " + vocabulary.HEADERS["table_points"][0],
            "",
            vocabulary.POINTS,
        ),
    },
)


PENALTIES = Layout(
    "penalties",
    columns=(
        "player", "team", "offence", "session", "table", "hand", "points", "table_points",
        "victim", "minutes", "dead", "note", "after_session",
    ),
    needs=(("player", "offence"), ("team", "offence")),
)  # fmt: skip


def results(kind: str, counter: str, fields: Sequence[str], required: Sequence[str]) -> Layout:
    """A game's hands or deals, numbered by the column `counter`."""
    address = ("session", "table", counter)
    return Layout(kind, columns=(*address, *fields, "last"), needs=((*address, *required),))


def seat_column(seat: str) -> str:
    return f"seat_{seat}"


def seating(seats: Sequence[str]) -> Layout:
    """One row a seat, or one row a table with a column for each of the game's seats."""
    wide = {}
    for place, seat in enumerate(seats, 1):
        numbered = [f"{word} {place}" for word in vocabulary.NUMBERED_SEAT.split(",")]
        named = [seat_column(seat), seat, vocabulary.SEATS.get(seat, "")]
        wide[seat_column(seat)] = (",".join(numbered + named),)
    return Layout(
        "seating",
        columns=(
            "session",
            "table",
            "seat",
            "player",
            "for_player",
            "from_hand",
            "substitute",
            *wide,
        ),
        needs=(("session", "table", "seat", "player"), ("session", "table", *wide)),
        words=wide,
    )
