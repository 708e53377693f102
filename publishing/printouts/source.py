"""What documents are made from, and what a game adds to them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Protocol

from django.utils.translation import gettext as _

from games.table import Stint
from publishing.printouts.layouts.page_frame import Part
from publishing.printouts.layouts.signs import Guide
from scoring.read_model import Record, TableRecord
from scoring.table_codes import Codes
from tournament.registry import hook

if TYPE_CHECKING:
    from publishing.printouts.catalogue import Document


class GamePrint(Protocol):
    """Kept for programs written against 0.1.0. A plug-in registers Printouts."""

    guide: Guide | None

    def blank(self, source: "Source", session: int | None) -> Any: ...
    def sheet(self, source: "Source", table: TableRecord) -> Any: ...
    def result(self, source: "Source", table: TableRecord) -> Any: ...
    def bind(self, source: "Source", sheets: Sequence[Any]) -> Part: ...
    def crib(self, source: "Source") -> Part: ...


@dataclass(frozen=True)
class Printouts:
    """A game's own documents. Its sheets are frozen plain data, which `bind` turns into pages."""

    blank: Callable[["Source", int | None], Any]
    sheet: Callable[["Source", TableRecord], Any]
    result: Callable[["Source", TableRecord], Any]
    bind: Callable[["Source", Sequence[Any]], Part]
    crib: Callable[["Source"], Part] | None = None
    guide: Guide | None = None
    documents: Sequence["Document"] = ()  # those that only this game has
    ranking_note: Callable[["Source", int | None], str] | None = None


@dataclass(frozen=True)
class Source:
    record: Record
    # Scheme and host, for the addresses in QR codes.
    origin: str = ""
    # The secrets of tables that keep their own score. The public's source has none.
    codes: Codes | None = None

    @property
    def own(self) -> Printouts | None:
        """The game's own documents, if it has any."""
        return hook(self.record.game, Printouts)

    @property
    def rulebook_note(self) -> str:
        record = self.record
        origin = record.game.rulebooks[record.tournament.rulebook_slug]
        if record.rules == origin.rules:
            note = _("Rulebook: %(name)s.")
        else:
            note = _("Rulebook: %(name)s, with this tournament’s own changes.")
        return note % {"name": _(origin.name)}

    def table_address(self, table: TableRecord) -> str:
        path = self.codes.path(table.session, table.number) if self.codes else None
        return self.origin + path if path else ""

    def name(self, player: int | None) -> str:
        return self.record.players[player].name if player else _("Empty chair")

    def number(self, player: int | None) -> str:
        return str(self.record.players[player].number) if player else ""

    def stints(self, table: TableRecord, seat: int) -> list[Stint]:
        """Whoever had this seat, in order."""
        own = [stint for stint in table.play.stints if stint.seat == seat]
        return sorted(own, key=lambda stint: stint.from_hand) or [Stint(seat, None)]
