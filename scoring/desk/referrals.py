"""Entries from phones that could not be taken, as the desk is shown them."""

from dataclasses import dataclass

from django.urls import reverse

from scoring.desk import cells, retyping
from scoring.desk.desk_tables import DeskTable
from scoring.models import Referral
from scoring.read_model import Record
from scoring.services.referrals import (
    describe_entry,
    describe_totals,
    line_meant,
    players_meant,
    waiting_referrals,
)
from tournament.formatting import say
from tournament.models import Tournament


@dataclass(frozen=True)
class Waiting:
    referral: Referral
    text: str
    place: DeskTable | None  # None once its table is gone
    standing: str  # the result that is on its line now
    number: int = 0  # of that line

    @property
    def may_be_both(self) -> bool:
        entry = self.referral.entry
        return bool(self.standing) and entry["kind"] == "result" and not entry.get("seen")

    @property
    def mend_url(self) -> str:
        if self.place is None:
            return ""
        route = "desk-penalty" if self.referral.entry["kind"] == "penalty" else "desk-sheet"
        return f"{reverse(route, args=self.place.address)}?entry={self.referral.local_id}"

    def laid_on(self, place: DeskTable) -> cells.Rows:
        """The sheet's cells, with this entry's result in them."""
        rows, entry, record = cells.stored(place), self.referral.entry, place.record
        if entry["kind"] == "totals":
            return rows | self._totals_on(place)
        if "content" not in entry or not 1 <= self.number <= place.most_results:
            return rows
        players = players_meant(record, entry)
        named = {name: entry["content"].get(name) for name in record.game.seat_fields}
        today = {
            name: p.number for name, n in named.items() if type(n) is int and (p := players.get(n))
        }
        row = cells.row_of(place, entry["content"] | today)
        if entry["kind"] == "insert":
            return retyping.with_line(rows, self.number, row)
        return rows | {self.number: row}

    def _totals_on(self, place: DeskTable) -> cells.Rows:
        """Each figure goes to its player's seat. Whoever it does not name gets an empty cell."""
        entry = self.referral.entry
        players = players_meant(place.record, entry)
        named = zip(entry["players"], entry["totals"], strict=False)
        points = {players[number].id: str(n) for number, n in named if number in players}
        row = [points.get(seat[0].stint.player or 0, "") for seat in place.sitters]
        return {cells.TOTALS: (*row, *[""] * len(cells.takers(place)))}


def waiting(tournament: Tournament, record: Record, at: DeskTable | None = None) -> list[Waiting]:
    rows = waiting_referrals(tournament)
    if at:
        rows = rows.filter(session=at.table.session, table=at.table.number)
    return [_waiting(record, referral) for referral in rows]


def _waiting(record: Record, referral: Referral) -> Waiting:
    session = record.session(referral.session)
    table = session.table(referral.table) if session and not session.draft else None
    place = DeskTable(record, table) if table else None
    number, standing = referral.entry.get("number", 0), ""
    if table and number:
        number = line_meant(table, referral.entry)
    if place and 1 <= number <= len(place.table.hands):
        result = place.table.play.results[number - 1]
        standing = say(record.game.describe(result, place.names(number)))
    if place and referral.entry["kind"] == "totals" and (signed := place.table.play.signed):
        standing = describe_totals(place.names(), signed.points)
    text = describe_entry(record, referral.entry | {"number": number})
    return Waiting(referral, text, place, standing, number)


def being_mended(tournament: Tournament, place: DeskTable, named: str) -> Waiting | None:
    listed = waiting(tournament, place.record, place) if named else []
    return next((one for one in listed if str(one.referral.local_id) == named), None)
