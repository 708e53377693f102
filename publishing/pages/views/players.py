"""Finding oneself, and a player's page: where do I sit, and where do I stand?"""

from collections import Counter
from dataclasses import dataclass

from django.http import Http404, HttpRequest
from django.template.response import TemplateResponse

from games.table import latest_stints
from publishing.pages import adjustments, charts, games, people, progress
from publishing.pages.places import place_of
from publishing.public import public_page
from publishing.public.memo import once, remembered
from scoring.read_model import PlayerRecord, Record, Row, SessionRecord, TableRecord
from tournament.formatting import alphabetical
from tournament.ids import row_id


@dataclass
class Appearance:
    """A player's part in one session. With no table, it is a bye."""

    session: SessionRecord
    table: TableRecord | None
    own: people.Sitter | None
    others: list[people.Sitter]
    rank: int | None

    @property
    def under_way(self) -> bool:
        return self.table is not None and progress.under_way(self.table)

    @property
    def over(self) -> bool:
        """The table has finished, or somebody else has taken the seat."""
        if self.table is None or self.own is None:
            return False
        seated = {stint.player for stint in latest_stints(self.table.play.stints)}
        return self.table.finished or self.own.stint.player not in seated

    @property
    def seating(self) -> object:
        return self.table and self.table.play.stints

    @property
    def inputs(self) -> tuple[object, ...]:
        """All that a page shows of it."""
        return self.session.outline, self.session.started, self.table, bool(self.rank)


@public_page
def me(request: HttpRequest, record: Record) -> TemplateResponse:
    listed = sorted(
        (player for player in record.players.values() if not player.struck),
        key=lambda player: alphabetical(player.name),
    )
    return TemplateResponse(request, "publishing/me.html", {"section": "me", "players": listed})


def _appearances(record: Record, player: PlayerRecord, ranks: dict[int, int]) -> list[Appearance]:
    found = []
    for session in record.published:
        rank = ranks.get(session.number)
        if table := session.table_of.get(player.id):
            sitters = people.kept_sitters(record, table)
            own = next(sitter for sitter in sitters if sitter.stint.player == player.id)
            others = [sitter for sitter in sitters if sitter.seat != own.seat]
            found.append(Appearance(session, table, own, others, rank))
        elif player.id in session.byes:
            found.append(Appearance(session, None, None, [], rank))
    return found


def _played(
    record: Record, player: PlayerRecord, ranks: dict[int, int]
) -> tuple[list[Appearance], list[tuple[PlayerRecord, int]]]:
    """The appearances, and how often each opponent was met."""
    appearances = _appearances(record, player, ranks)
    met = Counter(
        other.player.id
        for appearance in appearances
        if appearance.table and (appearance.table.finished or appearance.under_way)
        for other in appearance.others
        if other.player
    )
    return appearances, [(record.players[other], times) for other, times in met.most_common()]


def _next(record: Record, appearances: list[Appearance]) -> Appearance | None:
    if record.tournament.final:
        return None
    open_sessions = {s.number for s in progress.ahead(record) if not progress.over(s)}
    to_come = (a for a in appearances if a.session.number in open_sessions)
    return next((a for a in to_come if not a.over), None)


@public_page
def player(request: HttpRequest, record: Record, number: int = 0, id: int = 0) -> TemplateResponse:
    """By number, or by local id, which stays with the person when numbers are drawn."""
    found = record.by_number.get(number) or record.players.get(row_id(record.tournament.id, id))
    if found is None:
        raise Http404
    entry, field, ranks, penalties = place_of(record, found)
    appearances, met = once(record, ("played", found.id), lambda: _played(record, found, ranks))
    # These seldom change, so their rows are kept as one fragment.
    earlier = [a for a in appearances if record.now and a.session.number < record.now.number]
    coming = None if found.id in record.disqualified else _next(record, appearances)
    draft = next((session for session in record.sessions if session.draft), None)
    context: dict[str, object] = {
        "player": found,
        "entry": entry if ranks else None,
        "field": field,
        "disqualified": found.id in record.disqualified,
        "coming": coming,
        "clock": progress.clock(coming.session, coming.table) if coming and coming.table else None,
        "unseated": draft
        if draft and found in record.active and not record.tournament.final
        else None,
        "appearances": appearances,
        "earlier": earlier,
        "earlier_inputs": [appearance.inputs for appearance in earlier],
        "later": appearances[len(earlier) :],
        "ranks": ranks,
        "bye": record.game.bye(record.rules),
        "met": met,
        "penalties": people.penalties(record, penalties),
        "announcements": record.announcements[:1],
    }
    if entry and isinstance(row := entry.subject, Row):
        context["sums"] = adjustments.named_sums(record, row)
        context["finalists_note"] = adjustments.finalists_note(record, [row])
    if len(ranks) > 1:
        context["chart"] = remembered(
            record,
            ("ranks", found.id),
            ranks,
            lambda: charts.ranks(found.name, list(ranks.values()), list(map(str, ranks))),
        )
    context |= games.part("player", record, found)
    return TemplateResponse(request, "publishing/player.html", context)
