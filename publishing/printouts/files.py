"""Render each edition once, keep the file for a while, and let the oldest go."""

from datetime import timedelta
from zoneinfo import ZoneInfo

from django.conf import settings
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from publishing.models import PrintFile
from publishing.printouts.layouts.page_frame import PageFrame
from publishing.printouts.orders import Edition
from publishing.printouts.rendering import browser, engine
from publishing.printouts.rendering.canvas import Progress
from publishing.printouts.rendering.geometry import PAPERS
from tournament.errors import Refused
from tournament.models import Tournament

KEEP = timedelta(days=7)
# For each tournament, and apart for staff and the public, so that visitors push out no staff file.
MAX_FILES = 60
MAX_BYTES = 100_000_000
# In one file. A browser holds all pages in memory at once.
MOST_PAGES = {"pdf": 10_000, "html": 1_000}


def _kept(tournament: Tournament) -> QuerySet[PrintFile]:
    return PrintFile.objects.filter(tournament=tournament).defer("content", "holds")


def ready(edition: Edition) -> PrintFile | None:
    return _kept(edition.tournament).filter(key=edition.key).first()


def asked_for(tournament: Tournament, key: str, *, public: bool) -> PrintFile | None:
    files = _kept(tournament).filter(public=public)
    return files.filter(key=key).first() or files.filter(asked=key).order_by("made_at").last()


def read(file: PrintFile) -> bytes:
    PrintFile.objects.filter(pk=file.pk).update(used_at=timezone.now())
    return bytes(file.content)


def make(edition: Edition, *, asked: str = "", progress: Progress | None = None) -> PrintFile:
    if file := ready(edition):
        PrintFile.objects.filter(pk=file.pk).update(asked=asked or file.asked)
        return file
    order, about = edition.order, edition.source.record.tournament
    if order.format == "pdf" and not engine.available():
        raise Refused("no-pango", engine.how_to_get_pdfs())
    now = timezone.now()
    local = now.astimezone(ZoneInfo(about.time_zone))
    stamp = _("As of %(date)s, %(time)s") % {
        "date": date_format(local),
        "time": date_format(local, "H:i T"),
    }
    stationery = PageFrame(
        PAPERS[order.paper], about.name, stamp, bool(edition.logo), about.is_club
    )
    pages = [page for part in edition.parts for page in part.pages(stationery)]
    if len(pages) > MOST_PAGES[order.format]:
        text = _("This would be %(count)s pages, and one file holds %(most)s. Print it in parts.")
        values = {"count": len(pages), "most": MOST_PAGES[order.format]}
        raise Refused("too-many-pages", text % values)
    from publishing.printouts.rendering import pdf

    render = pdf.render if order.format == "pdf" else browser.render
    title = f"{edition.title} · {about.name}"
    content = render(pages, stationery.paper, title=title, logo=edition.logo, progress=progress)
    file, _new = PrintFile.objects.get_or_create(
        tournament=edition.tournament,
        key=edition.key,
        defaults={
            "asked": asked or edition.key,
            "public": order.public,
            "name": edition.file_name,
            "size": len(content),
            "content": content,
            "pages": len(pages),
            "language": get_language() or settings.LANGUAGE_CODE,
            "origin": order.origin,
            "holds": [] if order.public else edition.holds(),
            "made_at": now,
        },
    )
    _prune(file)
    return file


def _prune(newest: PrintFile) -> None:
    others = PrintFile.objects.exclude(pk=newest.pk)
    others.filter(used_at__lt=timezone.now() - KEEP).delete()
    alike = others.filter(tournament=newest.tournament, public=newest.public).order_by("-used_at")
    total, surplus = newest.size, []
    for count, (pk, size) in enumerate(alike.values_list("pk", "size"), start=2):
        total += size
        if count > MAX_FILES or total > MAX_BYTES:
            surplus.append(pk)
    others.filter(pk__in=surplus).delete()
