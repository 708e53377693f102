"""What a game adds to the shared public pages."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from scoring.read_model import PlayerRecord, Record, SessionRecord, TableRecord
from tournament.registry import hook

Context = dict[str, Any]


@dataclass(frozen=True)
class PageParts:
    """Each function gives more context for its page, which then includes FOLDER/NAME.html."""

    folder: str
    table: Callable[[Record, TableRecord], Context] | None = None
    session: Callable[[Record, SessionRecord], Context] | None = None
    player: Callable[[Record, PlayerRecord], Context] | None = None
    standings: Callable[[Record], Context] | None = None
    screen: Callable[[Record], Context] | None = None
    statistics: Callable[[Record], Context] | None = None
    rulebook: Callable[[Record], Context] | None = None
    # Set this if `table` shows only that table and its session, and `player` only that player's
    # tables and the programme, apart from settings and players. Their pages are then left alone
    # while others play.
    own_tables_only: bool = False

    @property
    def templates(self) -> dict[str, str]:
        return {page: f"{self.folder}/{page}.html" for page, f in vars(self).items() if callable(f)}


def adds_to(page: str, record: Record) -> bool:
    return bool(getattr(hook(record.game, PageParts), page, None))


def keeps_to_its_tables(page: str, record: Record) -> bool:
    own = hook(record.game, PageParts)
    return own is None or own.own_tables_only or not adds_to(page, record)


def part(page: str, record: Record, *subject: object) -> Context:
    own = hook(record.game, PageParts)
    if own is None or page not in own.templates:
        return {}
    return {"game_part": own.templates[page], **getattr(own, page)(record, *subject)}
