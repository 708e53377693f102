"""The documents that can be printed.

A document is made of pieces, numbered by table or player where it has a page or a card for each.
Pieces are compared one by one, so that a change calls for no more paper than it must.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, cast

from django.utils.functional import Promise, SimpleLazyObject
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.game import Game
from publishing.printouts.contents import groups, prizes, rulings, seating, standings
from publishing.printouts.layouts.badges import Badges
from publishing.printouts.layouts.page_frame import Part
from publishing.printouts.layouts.signs import Signs
from publishing.printouts.source import Printouts, Source
from scoring.read_model import Record, SessionRecord
from tournament.errors import Refused
from tournament.registry import GAMES, hook, leaving_out_if_broken

Session = SessionRecord | None
Pieces = dict[int, Any]


@dataclass(frozen=True)
class Document:
    slug: str
    name: Promise | str
    description: Promise | str
    pieces: Callable[[Source, Any], Pieces]
    bind: Callable[[Source, Session, list[Any]], list[Part]] = lambda _source, _session, all: all
    unit: str = ""  # what numbers its pieces: "table", "player", or nothing
    by_session: bool = False  # without a session, it has every published one in turn
    needs_seating: bool = True  # a session that is asked for must be published
    own: str = ""  # the game draws it, if its Printouts has a function of this name
    public: bool = False
    for_play: bool = False  # nobody needs it once its session is over
    grows: bool = False  # a further piece does not outdate the earlier ones
    applies: Callable[[Record], bool] = lambda _record: True  # whether to offer it
    for_prizes: bool = False  # it goes by prize, not by session or table
    takes_session: bool = True  # or else it is the same for every session, and ignores one
    if_empty: Promise | str = ""  # why there is nothing to print


def _no_such_document() -> Refused:
    return Refused("no-such-document", _("This game has no such printout."))


def _own(source: Source, function: str = "sheet") -> Any:
    if source.own is None or not getattr(source.own, function):
        raise _no_such_document()
    return source.own


def _numbered(parts: Iterable[Part]) -> Pieces:
    return dict(enumerate(parts))


def _sheets(source: Source, session: SessionRecord) -> Pieces:
    sheet = _own(source).sheet
    return {table.number: sheet(source, table) for table in session.tables}


def _results(source: Source, session: SessionRecord) -> Pieces:
    result = _own(source).result
    return {table.number: result(source, table) for table in session.tables if table.has_results}


def _bind_sheets(source: Source, session: Session, sheets: list[Any]) -> list[Part]:
    return [_own(source).bind(source, sheets)]


def _penalties(source: Source, session: Session) -> Pieces:
    crib = [source.own.crib(source)] if source.own and source.own.crib else []
    return _numbered([rulings.log(source, session), *crib])


_OF_PLAY = (
    Document(
        "sheets",
        gettext_lazy("Score sheets"),
        gettext_lazy("One page for each table, with its players."),
        _sheets,
        _bind_sheets,
        unit="table",
        by_session=True,
        own="sheet",
        public=True,
        for_play=True,
    ),
    Document(
        "seating",
        gettext_lazy("Seating"),
        gettext_lazy("For the wall: by name, and by table."),
        lambda source, session: _numbered(seating.wall(source, session) if session.tables else []),
        by_session=True,
        public=True,
        for_play=True,
    ),
    Document(
        "results",
        gettext_lazy("Table results"),
        gettext_lazy("Each table’s sheet, filled in and ready to sign."),
        _results,
        _bind_sheets,
        unit="table",
        by_session=True,
        own="result",
        public=True,
        grows=True,
        if_empty=gettext_lazy("There is nothing to print, because no table has a result yet."),
    ),
    Document(
        "standings",
        gettext_lazy("Standings"),
        gettext_lazy("Players and teams, marked provisional or final."),
        lambda source, session: _numbered(standings.standings(source, session)),
        public=True,
    ),
    Document(
        "groups",
        gettext_lazy("Groups"),
        gettext_lazy("The table of each group, and who goes on."),
        lambda source, session: _numbered(groups.groups(source, session)),
        public=True,
        applies=lambda record: record.has_groups,
        if_empty=gettext_lazy("There is nothing to print, because no groups have been published."),
    ),
)
_OTHERS = (
    Document(
        "prizes",
        gettext_lazy("Prize list"),
        gettext_lazy("Every prize with its winners."),
        lambda source, session: _numbered(prizes.prize_list(source)),
        needs_seating=False,
        public=True,
        for_prizes=True,
        applies=lambda record: bool(record.prizes),
    ),
    Document(
        "diplomas",
        gettext_lazy("Diplomas"),
        gettext_lazy("A page for each winner, to sign and frame."),
        lambda source, session: prizes.diplomas(source),
        lambda source, session, diplomas: [prizes.bind_diplomas(source, diplomas)],
        unit="player",
        needs_seating=False,
        for_prizes=True,
        applies=lambda record: bool(record.prizes),
    ),
    Document(
        "cards",
        gettext_lazy("Player cards"),
        gettext_lazy("Each player’s tables, with a QR code to their page."),
        seating.cards,
        lambda source, session, cards: [seating.bind_cards(source, session, cards)],
        unit="player",
    ),
    Document(
        "badges",
        gettext_lazy("Name badges"),
        gettext_lazy("90 × 55 mm, eight to a page."),
        seating.badges,
        lambda source, session, badges: [Badges(tuple(badges))],
        unit="player",
    ),
    Document(
        "table-signs",
        gettext_lazy("Table signs"),
        gettext_lazy("Fold once, and they read from both sides."),
        seating.table_numbers,
        lambda source, session, tables: [
            Signs(tuple(tables), source.own.guide if source.own else None)
        ],
        unit="table",
    ),
    Document(
        "blank-sheet",
        gettext_lazy("Blank sheet"),
        gettext_lazy("Print a few spares."),
        lambda source, session: {0: _own(source).blank(source, session and session.number)},
        _bind_sheets,
        needs_seating=False,
        own="blank",
        public=True,
    ),
    Document(
        "penalties",
        gettext_lazy("Penalties"),
        gettext_lazy("The log of rulings, and the rules at a glance."),
        _penalties,
        needs_seating=False,
        public=True,
    ),
    Document(
        "crib",
        gettext_lazy("Rules at a glance"),
        gettext_lazy("This tournament’s rulebook on one page."),
        lambda source, session: {0: _own(source, "crib").crib(source)},
        needs_seating=False,
        own="crib",
        public=True,
        takes_session=False,
    ),
)
# Several documents in one file.
MORNING = "morning"


def documents_of(game: Game[Any]) -> dict[str, Document]:
    """The shared ones and the game's own, in the order in which they are offered."""
    own = hook(game, Printouts)
    every = (*_OF_PLAY, *(own.documents if own else ()), *_OTHERS)
    return {document.slug: document for document in every}


def document_of(game: Game[Any], slug: str) -> Document:
    if document := documents_of(game).get(slug):
        return document
    raise _no_such_document()


def _of_all_games() -> dict[str, Document]:
    found: dict[str, Document] = {}
    for slug, game in list(GAMES.items()):
        with leaving_out_if_broken(slug):
            found = documents_of(game) | found
    return found


# For the choices of the command and the API. It is lazy because plug-ins import this module.
DOCUMENTS = cast(Mapping[str, Document], SimpleLazyObject(_of_all_games))


def offered(source: Source) -> list[Document]:
    documents = (d for d in documents_of(source.record.game).values() if d.applies(source.record))
    return [d for d in documents if not d.own or getattr(source.own, d.own, None)]
