"""From what someone asked for to all that the file will show, before anything is drawn."""

from base64 import b64decode
from dataclasses import dataclass
from hashlib import sha256
from itertools import groupby
from typing import Any

from django.conf import settings
from django.utils.crypto import salted_hmac
from django.utils.functional import cached_property
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from publishing.models import Logo
from publishing.printouts import due, secrecy
from publishing.printouts.catalogue import MORNING, Pieces, document_of
from publishing.printouts.layouts.page_frame import Part
from publishing.printouts.rendering import engine
from publishing.printouts.source import Source
from publishing.public import public_view
from scoring.read_model import SessionRecord, record_of
from scoring.table_codes import Codes
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Tournament
from tournament.rights import Actor

LETTER_COUNTRIES = ("US", "CA", "MX", "CL", "CO", "VE", "PH")


@dataclass(frozen=True)
class PrintRequest:
    document: str
    session: int | None = None
    only: tuple[int, ...] = ()  # numbers of tables or players
    paper: str = "a4"
    format: str = "pdf"  # or "html"
    origin: str = ""
    public: bool = False


def usual_paper(country: str) -> str:
    return "letter" if country in LETTER_COUNTRIES else "a4"


def source_of(tournament: Tournament, origin: str = "", *, public: bool = False) -> Source:
    record = record_of(tournament)
    if public:
        return Source(public_view(record), origin)
    return Source(record, origin, Codes(tournament))


def logo_of(tournament: Tournament) -> bytes:
    pictures = Logo.objects.filter(tournament=tournament).values_list("picture", flat=True)
    return b64decode(pictures.first() or "")


def digest(source: Source, item: due.Item, piece: Any) -> str:
    """Changes when this piece would print other words or figures."""
    shown = (source.record.tournament.name, item.document.bind(source, item.session, [piece]))
    return sha256(repr(shown).encode()).hexdigest()[:16]


class Edition:
    """An order as the tournament stands now. Raises Refused if there is nothing to print."""

    def __init__(self, tournament: Tournament, order: PrintRequest) -> None:
        self.tournament, self.order = tournament, order
        morning = order.document == MORNING
        self.document = None if morning else document_of(tournament.game, order.document)
        self.source = source_of(tournament, order.origin, public=order.public)
        self.logo = logo_of(tournament)
        self.contents = [(item, self._pieces(item)) for item in self._items()]
        self.contents = [(item, pieces) for item, pieces in self.contents if pieces]
        found = {number for _item, pieces in self.contents for number in pieces}
        if missing := sorted(set(order.only) - found):
            text = _("This printout has no table or player with these numbers: %(numbers)s.")
            raise Refused("no-such-number", text % {"numbers": some(missing)})
        if not self.contents:
            raise Refused("nothing-to-print", self._why_empty())

    @cached_property
    def title(self) -> str:
        if self.document is None:
            return _("Everything for the morning")
        session = self.order.session if self.document.takes_session else None
        return due.title(self.document, session or 0)

    @property
    def file_name(self) -> str:
        session = f"-session-{self.order.session}" if self.order.session else ""
        return f"{self.tournament.slug}-{self.order.document}{session}.{self.order.format}"

    @cached_property
    def parts(self) -> list[Part]:
        parts = []
        for document, run in groupby(self.contents, key=lambda content: content[0].document):
            items, pieces = zip(*run, strict=True)
            together = [piece for each in pieces for piece in each.values()]
            parts += document.bind(self.source, items[0].session, together)
        return parts

    @cached_property
    def shown(self) -> str:
        return repr((self.source.record.tournament.name, self.parts))

    @property
    def tells_hidden_results(self) -> bool:
        return secrecy.tells_hidden_results(self.tournament, self._held)

    def check_reader(self, actor: Actor) -> None:
        secrecy.check(self.tournament, self._held, actor)

    @property
    def _held(self) -> secrecy.Held:
        return [(item.document.slug, item.number) for item, _pieces in self.contents]

    @property
    def has_codes(self) -> bool:
        return bool(self.order.origin) and self.order.origin in self.shown

    @cached_property
    def letters(self) -> str:
        """What the fonts must have. The title stands for the forms' own words, in any language."""
        return self.title + self.shown

    @cached_property
    def warning(self) -> str:
        return engine.font_warning(self.letters) if self.order.format == "pdf" else ""

    @cached_property
    def key(self) -> str:
        """The same for two files that would be the same but for their time. Nobody can guess it."""
        order, zone = self.order, self.source.record.tournament.time_zone
        manner = (order.paper, order.public, self.file_name, zone, get_language(), settings.RELEASE)
        made_by = engine.chosen() if order.format == "pdf" else ""
        whole = repr((self.shown, manner, made_by, self.warning, sha256(self.logo).digest()))
        return salted_hmac("printouts", whole, algorithm="sha256").hexdigest()

    def holds(self) -> list[tuple[str, int, bool, dict[int, str]]]:
        """Document, session, whether all of it is there, and the digest of each piece."""
        return [
            (
                item.document.slug,
                item.number,
                not self.order.only,
                {number: digest(self.source, item, piece) for number, piece in pieces.items()},
            )
            for item, pieces in self.contents
        ]

    def _items(self) -> list[due.Item]:
        document = self.document
        if self.order.only and not (document and document.unit):
            raise Refused("whole-only", _("This printout has no page for each table or player."))
        if self.order.session and document and document.for_prizes:
            raise Refused("whole-only", _("This printout is not made by session."))
        session = self._session(needs_seating=document is None or document.needs_seating)
        if document is None:
            return due.morning(self.source, session)
        if document.by_session and session is None:
            return [due.Item(document, each) for each in self.source.record.published]
        return [due.Item(document, session if document.takes_session else None)]

    def _session(self, needs_seating: bool) -> SessionRecord | None:
        record, number = self.source.record, self.order.session
        if number is None:
            return None
        values = {"number": number, "count": len(record.sessions)}
        if (session := record.session(number)) is None:
            text = _("There is no session %(number)s. Choose from 1 to %(count)s.")
            raise Refused("no-such-session", text % values)
        if needs_seating and session.draft:
            text = _("Session %(number)s is not published. Seat and publish it first.")
            raise Refused("not-published", text % values)
        return session

    def _pieces(self, item: due.Item) -> Pieces:
        pieces, only = item.document.pieces(self.source, item.session), set(self.order.only)
        return {number: piece for number, piece in pieces.items() if not only or number in only}

    def _why_empty(self) -> str:
        if not self.source.record.players:
            return _("There is nothing to print, because the tournament has no players yet.")
        if self.document and self.document.if_empty:
            return str(self.document.if_empty)
        if self.document and self.document.for_prizes:
            if self.order.public:
                return _("There is nothing to print, because no prize has been revealed yet.")
            return _("There is nothing to print, because no prize has a winner. See “Prizes”.")
        return _("There is nothing to print until the next session is seated and published.")
