"""The columns of the kinds of file that every game has."""

from collections.abc import Sequence

from organising.importing.parsers import vocabulary
from organising.importing.parsers.matching import Layout

# A file may name a player a second time. `player_check` has no header of its own.
NAMED = ("first_name", "last_name", "player_check")
PEOPLE = ("player", "winner", "discarder")

PLAYERS = Layout(
    "players",
    columns=(
        "number", "name", "first_name", "particle", "last_name", "country", "team", "club",
        "ema_id", "status", "struck", "middle_name", "second_last_name", "substitute", "withdrawn",
        "waiting", "tags",
    ),
    needs=(("name",), ("first_name", "last_name")),
    bare="name",
    words={
        name: (f"{name}, {vocabulary.STATUSES[name]}",)
        for name in ("substitute", "withdrawn", "waiting")
    },
    by_person=True,
)  # fmt: skip

TOTALS = Layout(
    "totals",
    columns=(
        "session",
        "table",
        "player",
        "points",
        "table_points",
        "stands",
        "query",
        "seat",
        "penalty",
        "total",
        *NAMED,
    ),
    needs=(("session", "table", "player", "points"),),
    # Beside `Score`, `Points` means table points.
    words={
        "points": (vocabulary.SCORE, vocabulary.POINTS, vocabulary.RESULT),
        "seat": ("seat", vocabulary.HEADERS["seat"][0]),
        "total": ("",),
        "table_points": (
            "table points, " + vocabulary.HEADERS["table_points"][0],
            "",
            vocabulary.POINTS,
        ),
    },
    by_person=True,
    by_session=True,
    implied=("table",),
)


PENALTIES = Layout(
    "penalties",
    columns=(
        "player", "team", "offence", "session", "table", "hand", "points", "table_points",
        "victim", "minutes", "dead", "note", "after_session", *NAMED,
    ),
    needs=(("player", "offence"), ("team", "offence")),
)  # fmt: skip


def results(kind: str, counter: str, fields: Sequence[str], required: Sequence[str]) -> Layout:
    """A game's hands or deals, numbered by the column `counter`."""
    address = ("session", "table", counter)
    checks = [f"{name}_check" for name in fields if name in PEOPLE]
    columns = (*address, *fields, "last", *checks)
    return Layout(kind, columns=columns, needs=((*address, *required),))


# What a seating may say of each session's format.
FORMAT = (
    "method", "finalists", "carry", "group", "seed", "seeded", "advance", "runners_up",
    "third_place",
)  # fmt: skip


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
            "wind_rounds",
            *FORMAT,
            *wide,
            "players",
            *NAMED,
        ),
        needs=(("session", "table", "seat", "player"), ("session", "table", *wide)),
        words=wide | {"players": ("pairing, pairings, match, paarung, rencontre",)},
        by_person=True,
        by_session=True,
        implied=("seat",),
    )
