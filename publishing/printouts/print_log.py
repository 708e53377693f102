"""What staff have printed, and which of it a later change has outdated."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db import transaction
from django.urls import reverse
from django.utils import translation
from django.utils.http import urlencode
from django.utils.translation import ngettext

from publishing.models import PrintFile, Printout
from publishing.printouts import due
from publishing.printouts.catalogue import Document, documents_of
from publishing.printouts.orders import digest, source_of
from publishing.printouts.source import Source
from tournament.formatting import one_or_several, some
from tournament.models import Tournament

# With more changed pieces than this, the whole document is printed again.
MOST_PIECES = 200


@dataclass(frozen=True)
class Outdated:
    document: Document
    session: int  # 0 for the whole tournament
    as_of: datetime
    numbers: tuple[int, ...]  # of the tables or players that differ
    url: str  # prints them again; empty where there are none
    removed: tuple[int, ...] = ()  # of those that are on paper and no longer exist

    @property
    def title(self) -> str:
        return due.title(self.document, self.session)

    @property
    def detail(self) -> str:
        count, removed = one_or_several(self.numbers), one_or_several(self.removed)
        texts = {
            "table": ngettext("Table %(numbers)s", "Tables %(numbers)s", count),
            "player": ngettext("Player %(numbers)s", "Players %(numbers)s", count),
        }
        parts = [texts.get(self.document.unit, "") % {"numbers": some(self.numbers)}] * bool(count)
        if self.removed and self.document.unit == "table":
            text = ngettext("Take away table %(numbers)s", "Take away tables %(numbers)s", removed)
            parts.append(text % {"numbers": some(self.removed)})
        elif self.removed and self.document.for_prizes:
            text = ngettext(
                "Take away that of player %(numbers)s, who no longer has a prize",
                "Take away those of players %(numbers)s, who no longer have a prize",
                removed,
            )
            parts.append(text % {"numbers": some(self.removed)})
        return " · ".join(parts)

    def __str__(self) -> str:
        return f"{self.title} ({self.detail})" if self.detail else self.title


def note(file: PrintFile) -> None:
    """Staff have fetched this file, so it is taken to be on paper."""
    with transaction.atomic():
        for document, session, whole, digests in file.holds:
            printout, _new = Printout.objects.select_for_update().get_or_create(
                tournament=file.tournament,
                document=document,
                session=session,
                defaults={"pieces": {}, "as_of": file.made_at, "whole": whole},
            )
            fresh = {str(n): [value, file.language, file.origin] for n, value in digests.items()}
            printout.pieces = fresh if whole else printout.pieces | fresh
            printout.whole |= whole
            printout.as_of = file.made_at
            printout.save()
            if not whole:
                _drop_removed(printout)


def forget(tournament: Tournament, document: str, session: int) -> None:
    for row in Printout.objects.filter(tournament=tournament, document=document, session=session):
        if not (document in documents_of(tournament.game) and _drop_removed(row)):
            row.delete()


def _drop_removed(printout: Printout) -> bool:
    """Once the rest of it is right, its needless pages are taken to be gone. Says if they were."""
    found = _compare(source_of(printout.tournament), printout)
    if found is None or found.numbers:
        return False
    kept = {n: piece for n, piece in printout.pieces.items() if int(n) not in found.removed}
    if kept:
        printout.pieces = kept
        printout.save()
    return bool(kept)


def printed(tournament: Tournament) -> dict[tuple[str, int], datetime]:
    """By document and session."""
    rows = Printout.objects.filter(tournament=tournament, whole=True)
    return {(row.document, row.session): row.as_of for row in rows.defer("pieces")}


def outdated(tournament: Tournament) -> list[Outdated]:
    """Inside a dry run of a change, this tells what the change would outdate."""
    known = list(documents_of(tournament.game))
    printouts = list(Printout.objects.filter(tournament=tournament, document__in=known))
    if not printouts:
        return []
    source = source_of(tournament)
    return [found for printout in printouts if (found := _compare(source, printout))]


def _compare(source: Source, printout: Printout) -> Outdated | None:
    document = documents_of(source.record.game)[printout.document]
    session = source.record.session(printout.session)
    if document.for_play and session and session.finished:
        return None
    item = due.Item(document, session)
    gone = printout.session and (not session or (session.draft and document.needs_seating))
    then = {int(number): tuple(piece) for number, piece in printout.pieces.items()}
    now: dict[tuple[str, ...], dict[int, str]] = {}
    for language, origin in {piece[1:] for piece in then.values()}:
        with translation.override(language):
            alike = replace(source, origin=origin)
            pieces = {} if gone else document.pieces(alike, session)
            now[language, origin] = {n: digest(alike, item, piece) for n, piece in pieces.items()}
    existing = {number for digests in now.values() for number in digests}
    differing = {n for n, piece in then.items() if now[piece[1:]].get(n) != piece[0]}
    if printout.whole and not document.grows:
        differing |= existing - then.keys()
    # Whoever has gone home has taken their card and badge along.
    taken_along = document.unit == "player" and not (document.for_prizes or gone)
    removed = set() if taken_along else differing - existing
    if not (numbers := tuple(sorted(differing & existing))) and not removed:
        return None
    only = numbers if document.unit and len(numbers) <= MOST_PIECES else ()
    url = address(source.record.tournament.slug, item, only) if numbers else ""
    return Outdated(
        document, printout.session, printout.as_of, numbers, url, tuple(sorted(removed))
    )


def address(slug: str, item: due.Item, only: tuple[int, ...] = ()) -> str:
    query: dict[str, int | str] = {"session": item.number, "only": ",".join(map(str, only))}
    path = reverse("print", args=[slug, item.document.slug])
    return f"{path}?{urlencode({k: v for k, v in query.items() if v})}".rstrip("?")
