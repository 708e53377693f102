"""Upload or paste, see what would happen, then import."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRedirect

from organising.importing.columns import columns_of, meanings
from organising.importing.forms import ImportForm, fingerprint
from organising.importing.kinds import Kind, kinds_of
from organising.importing.parsers import limits
from organising.importing.parsers.encodings import ENCODINGS
from organising.importing.report import BadFile, Report
from organising.importing.services import Upload, import_file, preview
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.models.tournament import MOST_PLAYERS
from tournament.pages import announce
from tournament.rights import Actor, Right

MOST_PASTED = limits.MEGABYTE


@staff_page(Right.MANAGE)
def import_page(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    kinds, name = kinds_of(tournament.game), request.GET.get("kind", "players")
    if name not in kinds:
        raise Http404
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    labels = meanings(kinds[name].layout, tournament.game)
    context: dict[str, Any] = {
        "form": form,
        "kinds": kinds,
        "name": name,
        "kind": kinds[name],
        "meanings": labels,
        "needed": [", ".join(labels[c] for c in need) for need in kinds[name].layout.needs],
        "most": {"file": limits.MAX_BYTES, "pasted": MOST_PASTED, "players": MOST_PLAYERS},
        "megabytes": limits.MAX_BYTES // limits.MEGABYTE,
    }
    partial = "HX-Request" in request.headers
    if form.is_valid():
        upload, marks = form.upload(name)
        try:
            report = preview(tournament, upload, by=actor)
            seal = _seal(upload, marks, report)
            if request.POST.get("confirm") == seal:
                report = import_file(tournament, upload, by=actor)
                tally = ", ".join(f"{label.lower()}: {count}" for label, count in report.tally)
                text = _("Imported %(file)s (%(tally)s).") % {"file": report.source, "tally": tally}
                announce(request, report.entry, text)
                onward = reverse("manage", args=[tournament.slug])
                return HttpResponseClientRedirect(onward) if partial else redirect(onward)
            context |= {"seal": seal, "stale": "confirm" in request.POST}
            context |= _preview(report, upload, marks, kinds[name])
        except BadFile as refusal:
            context |= _preview(refusal.report, upload, marks, kinds[name])
        except Refused as refusal:
            form.add_error(None, refusal.message)
    template = "preview" if partial else "page"
    return TemplateResponse(request, f"organising/importing/{template}.html", context)


def _seal(upload: Upload, marks: dict[str, str], report: Report) -> str:
    """Only what was previewed is imported: not a file or a tournament that has changed since."""
    columns = report.grid.columns if report.grid else ()
    effect = sorted(report.counts.items()), report.changes, report.newcomers
    return fingerprint(marks, columns, upload.finish, upload.as_written, effect)


def _preview(report: Report, upload: Upload, marks: dict[str, str], kind: Kind) -> dict[str, Any]:
    grid, asked = report.grid, {remark.option for remark in report.problems + report.warnings}
    return {
        "report": report,
        "grid": grid,
        "marks": marks,
        "choices": upload.choices,
        "columns": columns_of(grid) if grid else [],
        "first_rows": [n for n, _cells in grid.sheet.lines[: limits.HEADER_DEPTH] if n]
        if grid
        else [],
        "encodings": ENCODINGS if "encoding" in asked or upload.choices.encoding else {},
        "offer_as_written": "as-written" in asked or upload.as_written,
        "offer_finish": "finish" in kind.options and (report.open_tables or upload.finish),
        "upload": upload,
    }
