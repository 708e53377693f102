"""Reading a seating's rows into each session's tables and byes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from django.utils.translation import gettext as _

from games import integrity
from games.table import Play, Stint
from organising.importing.parsers import cells, vocabulary
from organising.importing.parsers.cells import BadCell, quoted
from organising.importing.parsers.headers import key, words
from organising.importing.report import Remark
from organising.importing.rows import Row, Source, between, place
from scoring.read_model import SessionRecord

BYE = -1
HIGHEST_TABLE = 9999


@dataclass
class Seated:
    """One table as the file has it."""

    first: Row
    rows: dict[tuple[int, int], tuple[Row, Stint]] = field(default_factory=dict)
    stints: tuple[Stint, ...] = ()  # set once all rows are read


@dataclass
class Seating:
    session: SessionRecord
    tables: dict[int, Seated] = field(default_factory=dict)
    byes: dict[int, Row] = field(default_factory=dict)
    players: dict[int, Row] = field(default_factory=dict)


def read_seatings(source: Source) -> list[Seating]:
    game, found = source.record.game, dict[int, Seating]()
    codes = dict.fromkeys(words(vocabulary.BYE), BYE)
    for index, name in enumerate(game.all_seats):
        spellings = f"{name.code}, {index + 1}, {vocabulary.SEATS.get(name.code, '')}"
        codes |= dict.fromkeys(words(spellings), index)

    def seat(cell: str) -> int:
        if (at := codes.get(str(cells.whole(cell)) if cells.is_whole(cell) else key(cell))) is None:
            known = ", ".join([*(name.code for name in game.all_seats), "bye"])
            text = _("%(cell)s is no seat. Write one of %(known)s.")
            raise BadCell(text % {"cell": quoted(cell), "known": known})
        return at

    for row in _one_a_seat(source):
        session, at = row.need("session", source.session), row.need("seat", seat)
        if session is None:
            continue
        seating = found.setdefault(session.number, Seating(session))
        if at == BYE:
            _read_bye(row, seating, source)
        else:
            _read_seat(row, at, seating, source)
    for seating in found.values():
        for number, table in seating.tables.items():
            _complete(table, place(seating.session.number, number), source)
        _check_seating(seating, source)
    return list(found.values())


def _one_a_seat(source: Source) -> Iterator[Row]:
    """Where the file gives no seats, people sit in the order of their rows."""
    seats, taken = source.record.game.seats, Counter[tuple[str, str]]()
    for row in source.rows():
        if "seat" not in row.cells and "seat" not in row.places:
            if not taken:
                text = _(
                    "the file does not say who sits where at a table, so they sit in the order of "
                    "their rows: %(seats)s."
                )
                order = ", ".join(_(seat.name) for seat in seats)
                source.report.warnings.append(Remark(None, text % {"seats": order}, "column"))
            table = row.cells.get("session", ""), row.cells.get("table", "")
            taken[table] += 1
            if taken[table] > len(seats):
                row.refuse(_("this table already has its %(count)s players."), count=len(seats))
                continue
            row.cells["seat"] = seats[taken[table] - 1].code
        yield row


def _read_bye(row: Row, seating: Seating, source: Source) -> None:
    if not cells.is_blank(row.cells.get("table", "")):
        row.refuse(_("a bye has no table. Leave the table empty."))
    player = row.need("player", source.player)
    if player and (first := seating.byes.setdefault(player.id, row)) is not row:
        text = _("%(name)s already has a bye in this session (row %(row)s).")
        row.refuse(text, name=source.name(player.id), row=first.shown)


def _read_seat(row: Row, seat: int | None, seating: Seating, source: Source) -> None:
    number = row.need(
        "table", lambda cell: between(1, HIGHEST_TABLE)(str(cells.table_number(cell)))
    )
    player, owner = row.get("player", source.player), row.get("for_player", source.player)
    start = row.get("from_hand", between(1, source.record.game.longest_sheet)) or 1
    # Someone who comes back to their seat has a second row for it.
    there = seating.tables[number].rows if number in seating.tables else {}
    back = player and any(s.player == player.id and s.seat == seat for _row, s in there.values())
    if player and (first := seating.players.setdefault(player.id, row)) is not row and not back:
        text = _("%(name)s is seated twice in session %(session)s: also in row %(row)s.")
        row.refuse(
            text, name=source.name(player.id), session=seating.session.number, row=first.shown
        )
    if player and player is owner:
        text = _("a player cannot stand in for themselves. Leave “%(column)s” empty.")
        row.refuse(text, column=row.title("for_player"))
    if number is None:
        return
    table = seating.tables.setdefault(number, Seated(row))
    table.first.bad |= row.bad
    if seat is None:
        return
    if (seat, start) in table.rows:
        text = _(
            "this seat is already taken in row %(row)s. A substitute who took over during play "
            "needs “%(column)s”."
        )
        row.refuse(text, row=table.rows[seat, start][0].shown, column=row.title("from_hand"))
        table.first.bad = True
        return
    stint = Stint(seat, player.id if player else None, start, owner.id if owner else None)
    table.rows[seat, start] = row, stint


def _complete(table: Seated, where: str, source: Source) -> None:
    """Work out who stands in for whom, and see that no seat is left out."""
    game, stints = source.record.game, []
    for (seat, _start), (row, stint) in sorted(table.rows.items()):
        said = row.get("substitute", cells.yes)
        starter = table.rows.get((seat, 1), (row, stint))[1]
        owner = stint.for_player or starter.for_player or starter.player
        if said is not False and owner != stint.player:
            stint = replace(stint, for_player=owner)
        player = source.record.players.get(stint.player or 0)
        usual = bool(stint.for_player or (player and player.status == "substitute"))
        stints.append(replace(stint, substitute=bool(player) and (usual if said is None else said)))
    table.stints = tuple(stints)
    if table.first.bad:
        return
    seats = game.seats_at(Play(table.stints))
    if missing := [name.code for seat, name in enumerate(seats) if (seat, 1) not in table.rows]:
        text = _(
            "%(place)s has no row for seat %(seats)s. Every seat needs one, an empty chair too."
        )
        table.first.refuse(text, place=where, seats=", ".join(missing))
    elif seats != game.seats:
        text = _("%(place)s has %(count)s players, who take turns to sit out.")
        table.first.warn(text, place=where, count=len(seats))


def _check_seating(seating: Seating, source: Source) -> None:
    game, rules, number = source.record.game, source.record.rules, seating.session.number
    for at, table in seating.tables.items():
        if not table.first.bad:
            play = Play(table.stints)
            facts = integrity.TableFacts(game, rules, number, at, play, game.reckon(play, rules))
            for finding in integrity.check_table(facts):
                source.report_finding(table.first, finding)
    seats = {at: table.stints for at, table in seating.tables.items()}
    for finding in integrity.check_session(
        integrity.SessionFacts(number, "draft", seats, seating.byes)
    ):
        # Whoever is seated twice has been reported, with both rows.
        if row := seating.byes.get(finding.case.player or 0):
            source.report_finding(row, finding)
