"""Who sits where: the lists for the wall, and each player's card and badge."""

from math import ceil
from zoneinfo import ZoneInfo

from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django_countries import countries

from games.table import latest_stints
from publishing.printouts.layouts.badges import Badge
from publishing.printouts.layouts.cards import Card, Cards
from publishing.printouts.layouts.listing import Column, Listing
from publishing.printouts.source import Source
from scoring.read_model import PlayerRecord, SessionRecord, TableRecord
from tournament.formatting import alphabetical


def wall(source: Source, session: SessionRecord) -> list[Listing]:
    record, words = source.record, source.record.game.words
    places = _places(source, session)
    players = sorted(
        (record.players[player] for player in places),
        key=lambda player: (alphabetical(player.name), player.number),
    )
    start = _start(source, session, "l H:i")
    note = _("Starts: %(time)s") % {"time": start} if start else ""
    by_name = Listing(
        _("Session %(number)s: seating by name") % {"number": session.number},
        (
            Column(_("No."), 16, "right"),
            Column(_("Name"), bold=True),
            Column(_("Table"), 26, "center", bold=True),
            Column(_(words.seat), 44),
        ),
        tuple((str(player.number), player.name, *places[player.id]) for player in players),
        note=note,
        size=13,
        row_height=8,
    )
    seats = max((record.game.seats_at(table.play) for table in session.tables), key=len, default=())
    if session.byes:
        byes = _("Bye: %(names)s") % {"names": ", ".join(map(source.name, session.byes))}
        note = f"{note} · {byes}" if note else byes
    by_table = Listing(
        _("Session %(number)s: seating by table") % {"number": session.number},
        (
            Column(_("Table"), 15, "center", bold=True),
            *(Column(_(seat.name)) for seat in seats),
        ),
        tuple(
            (str(table.number), *(_sitter(source, table, seat) for seat in range(len(seats))))
            for table in session.tables
        ),
        note=note,
        size=11,
        row_height=11,
    )
    return [by_name, by_table]


def cards(source: Source, only: SessionRecord | None) -> dict[int, Card]:
    record = source.record
    sessions = [only] if only else record.sessions
    places = [{} if session.draft else _places(source, session) for session in sessions]
    # An empty row waits for a seating; a dash says that the player sits this one out.
    otherwise = [("", "") if session.draft else ("–", "") for session in sessions]
    origin = record.tournament.public_address or source.origin
    expected = set() if only else {player.id for player in record.active}
    return {
        player.number: Card(
            player.number,
            player.name,
            _detail(player),
            origin + reverse("player", args=[record.tournament.slug, player.number]),
            tuple(seats.get(player.id, no) for seats, no in zip(places, otherwise, strict=True)),
        )
        for player in record.players.values()
        if player.id in expected or any(player.id in seats for seats in places)
        if only or player.status != "withdrawn"
    }


def bind_cards(source: Source, only: SessionRecord | None, cards: list[Card]) -> Cards:
    sessions = [only] if only else source.record.sessions
    rows = tuple((session.number, _start(source, session, "D H:i")) for session in sessions)
    return Cards(rows, _(source.record.game.words.seat), tuple(cards))


def badges(source: Source, only: SessionRecord | None) -> dict[int, Badge]:
    return {
        player.number: Badge(player.number, player.name, _detail(player))
        for player in source.record.players.values()
        if (player.id in only.table_of if only else player.status != "withdrawn")
    }


def table_numbers(source: Source, only: SessionRecord | None) -> dict[int, int]:
    """Before any seating, as many tables as the players need."""
    record = source.record
    sessions = [only] if only else record.published
    numbers = sorted({table.number for session in sessions for table in session.tables})
    needed = ceil(len(record.active) / len(record.game.seats))
    return {number: number for number in numbers or range(1, needed + 1)}


def _places(source: Source, session: SessionRecord) -> dict[int, tuple[str, str]]:
    seats = [_(seat.name) for seat in source.record.game.all_seats]
    return dict.fromkeys(session.byes, (_("Bye"), "")) | {
        stint.player: (str(table.number), seats[stint.seat])
        for table in session.tables
        for stint in latest_stints(table.play.stints)
        if stint.player is not None
    }


def _sitter(source: Source, table: TableRecord, seat: int) -> str:
    if seat >= len(source.record.game.seats_at(table.play)):
        return ""
    return " / ".join(
        f"{source.name(stint.player)} ({source.number(stint.player)})".removesuffix(" ()")
        for stint in source.stints(table, seat)
    )


def _start(source: Source, session: SessionRecord, form: str) -> str:
    if session.planned_at is None:
        return ""
    zone = ZoneInfo(source.record.tournament.time_zone)
    return date_format(session.planned_at.astimezone(zone), form)


def _detail(player: PlayerRecord) -> str:
    country = countries.name(player.country) if player.country else ""
    return " · ".join(str(part) for part in (country, player.team or player.club) if part)
