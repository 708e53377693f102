"""The secretary's page for importing and exporting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from clubs.access import secretary_page
from clubs.forms import ImportForm
from clubs.importing.reading import Upload
from clubs.importing.services import import_games
from organising.importing.parsers.limits import MAX_BYTES
from organising.importing.report import BadFile, Report
from publishing.exports.writers import FORMATS
from tournament.accounts.forms import show_refusal
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Tournament
from tournament.pages import announce, posted
from tournament.rights import Actor

MOST_REMARKS = 20


@secretary_page
def files(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    context: dict[str, object] = {"form": form, "formats": list(FORMATS)}
    context["kinds"] = {
        "games": _("Games"),
        "ratings": _("Ratings"),
        "ladder": pgettext("of a club", "Ladder"),
    }
    status = 400 if form.is_bound else 200
    if form.is_valid():
        given, trial = form.cleaned_data, "check" in request.POST
        file = given["file"]
        upload = Upload(file.name, file.read(MAX_BYTES + 1), given["as_written"], given["sheet"])
        try:
            report = import_games(tournament, upload, by=actor, dry_run=trial)
        except BadFile as refusal:
            context["problems"] = [refusal.report.line(one) for one in refusal.report.problems]
        except Refused as refusal:
            show_refusal(form, refusal)
        else:
            if not trial:
                announce(request, report.entry, "" if report.entry else _("There was nothing new."))
                for remark in _remarks(report):
                    messages.warning(request, remark)
                return redirect(request.path)
            context |= {"report": report, "remarks": _remarks(report)}
            status = 200
    return TemplateResponse(request, "clubs/manage/files.html", context, status=status)


def _remarks(report: Report) -> list[str]:
    lines = [report.line(remark) for remark in (*report.changes, *report.warnings)]
    if len(lines) > MOST_REMARKS:
        lines[MOST_REMARKS:] = [_("And %(count)s more.") % {"count": len(lines) - MOST_REMARKS}]
    if names := [name for _number, name in report.newcomers]:
        lines.append(_("New members: %(names)s.") % {"names": some(names, MOST_REMARKS)})
    return lines
