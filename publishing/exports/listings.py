"""A record as the rows of each file. Given the public view, they hold only what is public."""

from collections.abc import Iterator

from games.table import takers
from publishing.exports import session_formats
from publishing.exports.writers import Cell, Listing
from scoring.read_model import Record, TableRecord
from scoring.resultfiles import result_file
from tournament import tags


def _tables(record: Record) -> Iterator[TableRecord]:
    return (table for session in record.published for table in session.tables)


def _number(record: Record, player: int | None) -> int | None:
    return None if player is None else record.players[player].number


def players(record: Record) -> Listing:
    columns = (
        "number", "name", "first_name", "last_name", "country", "team", "club", "ema_id", "status",
        "struck",
    )  # fmt: skip
    rows = [
        [(p.team and p.team.name) or "" if name == "team" else getattr(p, name) for name in columns]
        for p in record.players.values()
    ]
    if any(player.tags for player in record.players.values()):
        for row, player in zip(rows, record.players.values(), strict=True):
            row.append(tags.join(player.tags))
        return Listing("players", (*columns, "tags"), rows)
    return Listing("players", columns, rows)


def seating(record: Record) -> Listing:
    """Drafts are left out, since an imported seating is published."""
    rows: list[list[Cell]] = []
    lengths = ["wind_rounds"] * any(table.play.short for table in _tables(record))
    for session in record.published:
        format_cells = session_formats.cells(record, session)
        for table in session.tables:
            for stint in table.play.stints:
                player = record.players.get(stint.player or 0)
                # Import would take these for substitutes, unless told otherwise.
                seeming = (
                    stint.for_player
                    or stint.from_hand > 1
                    or (player and player.status == "substitute")
                )
                rows.append(
                    [
                        session.number,
                        table.number,
                        record.game.all_seats[stint.seat].code,
                        _number(record, stint.player),
                        _number(record, stint.for_player),
                        stint.from_hand if stint.from_hand > 1 else None,
                        "yes" if stint.substitute else "no" if player and seeming else None,
                        *[table.play.wind_rounds for _column in lengths],
                        *format_cells(stint.for_player or stint.player),
                    ]
                )
        for bye in session.byes:
            place: list[Cell] = [session.number, None, "bye", _number(record, bye)]
            rows.append([*place, None, None, None, *[None] * len(lengths), *format_cells(bye)])
    columns = ("session", "table", "seat", "player", "for_player", "from_hand", "substitute")
    return Listing("seating", (*columns, *lengths, *session_formats.columns(record)), rows)


def results(record: Record) -> Listing:
    game, rows = record.game, list[list[Cell]]()
    for table in _tables(record):
        # Results past the end of a match count for nothing, and import would refuse them.
        counted = table.play.results[: len(table.outcome.payments)]
        for number, result in enumerate(counted, 1):
            fields = (
                _number(record, table.player_at(result[name], number))
                if name in game.seat_fields and result.get(name) is not None
                else result.get(name)
                for name in game.result_fields
            )
            last = table.play.ended and number == len(counted)
            rows.append([table.session, table.number, number, *fields, last])
        if table.play.ended and not counted:
            rows.append([table.session, table.number, 0, *[None] * len(game.result_fields), True])
    columns = ("session", "table", game.result_column, *game.result_fields, "last")
    return Listing(game.result_kind, columns, rows)


def totals(record: Record) -> Listing:
    rows: list[list[Cell]] = []
    for table in _tables(record):
        if not (signed := table.play.signed):
            continue
        stints = {(stint.seat, stint.from_hand): stint.player for stint in table.play.stints}
        taken = {(stint.seat, stint.from_hand) for stint in takers(table.play.stints)}
        shares = [share for share in signed.shares if share[:2] in taken]
        starters = [
            (seat, 1, points - sum(share for at, _hand, share in shares if at == seat))
            for seat, points in enumerate(signed.points)
        ]
        query = bool(table.outcome.imbalance) and not signed.accepted
        for seat, hand, points in starters + shares:
            player = _number(record, stints.get((seat, hand)))
            rows.append([table.session, table.number, player, points, signed.stands, query])
    return Listing("totals", ("session", "table", "player", "points", "stands", "query"), rows)


def penalties(record: Record) -> Listing:
    rows: list[list[Cell]] = []
    sessions = {session.number: session for session in record.published}
    for penalty in (penalty for penalty in record.penalties if not penalty.cancelled):
        foul = penalty.foul
        session = sessions.get(foul.session or 0)
        table = session.table_of.get(foul.player or 0) if session else None
        rows.append(
            [
                foul.session,
                table.number if table else None,
                foul.hand,
                _number(record, foul.player),
                record.teams[foul.team].name if foul.team else "",
                foul.offence,
                foul.points,
                foul.table_points,
                _number(record, foul.victim),
                foul.minutes,
                foul.dead,
                penalty.note,
                None if foul.session else foul.after_session,
            ]
        )
    columns = (
        "session", "table", "hand", "player", "team", "offence", "points", "table_points",
        "victim", "minutes", "dead", "note", "after_session",
    )  # fmt: skip
    return Listing("penalties", columns, rows)


def standings(record: Record) -> Listing:
    rows: list[list[Cell]] = [
        [
            row.rank,
            row.player.number,
            row.player.name,
            row.player.country,
            row.player.team.name if row.player.team else "",
            row.table_points,
            row.points,
            row.played,
        ]
        for row in record.standings
    ]
    columns = ("rank", "player", "name", "country", "team", "table_points", "points", "played")
    if tie_break := result_file(record.game).tie_break:
        rows = [[*cells, row.tie_break] for cells, row in zip(rows, record.standings, strict=True)]
        return Listing("standings", (*columns, tie_break), rows)
    return Listing("standings", columns, rows)


def tables(record: Record) -> Listing:
    rows: list[list[Cell]] = [
        [table.session, table.number, _number(record, line.player), line.table_points, line.points]
        for table in _tables(record)
        if table.finished
        for line in table.outcome.lines
    ]
    return Listing("tables", ("session", "table", "player", "table_points", "points"), rows)


def teams(record: Record) -> Listing:
    rows: list[list[Cell]] = [
        [row.rank, row.team.name, row.table_points, row.points] for row in record.team_standings
    ]
    return Listing("teams", ("rank", "team", "table_points", "points"), rows)
