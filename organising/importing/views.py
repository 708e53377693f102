"""Upload or paste, see what would happen, then import."""

from dataclasses import replace
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django_htmx.http import HttpResponseClientRedirect

from organising.importing import tasks
from organising.importing.columns import columns_of, label_of, meanings, wide_meanings
from organising.importing.forms import ImportForm, fingerprint, packed
from organising.importing.kinds import Kind, kinds_of
from organising.importing.parsers import limits
from organising.importing.parsers.encodings import ENCODINGS
from organising.importing.parsers.grid import Grid
from organising.importing.preview import page_of
from organising.importing.remembered import remembered_by
from organising.importing.report import BadFile, ChangedSincePreview, Report
from organising.importing.services import Upload, is_large_file, preview, rows_of
from tournament import countries, staging
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.jobs.large_requests import leave_web_process
from tournament.models import Tournament
from tournament.models.tournament import MOST_PLAYERS
from tournament.rights import Actor, Right

MOST_PASTED = limits.MEGABYTE
# Countries and players to choose. More come as these are settled.
MOST_TO_CHOOSE = 20


@staff_page(Right.MANAGE)
def import_page(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    kinds, name = kinds_of(tournament.game), request.GET.get("kind", "players")
    if name not in kinds:
        raise Http404
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    layout = kinds[name].layout
    labels = meanings(layout, tournament.game)
    context: dict[str, Any] = {
        "form": form,
        "kinds": kinds,
        "name": name,
        "kind": kinds[name],
        "meanings": labels,
        "needed": [
            ", ".join(labels[c] for c in need if c not in layout.implied) for need in layout.needs
        ],
        "most": {"file": limits.MAX_BYTES, "pasted": MOST_PASTED, "players": MOST_PLAYERS},
        "megabytes": limits.MAX_BYTES // limits.MEGABYTE,
    }
    partial = "HX-Request" in request.headers
    if form.is_valid():
        upload, marks = form.upload(name)
        if is_large_file(len(upload.data)):
            leave_web_process()
        upload = replace(upload, choices=replace(upload.choices, remembered=remembered_by(actor)))
        try:
            report = preview(tournament, upload, by=actor)
            seal = _seal(upload, marks, report)
            if request.POST.get("confirm") == seal:
                if report.problems:
                    raise BadFile(report)
                if report.changes_something and staging.is_large(rows_of(report)):
                    onward = tasks.start(tournament, upload, actor, report).get_absolute_url()
                else:
                    outcome = tasks.import_now(tournament, upload, actor, report.digest)
                    onward = outcome.tell(request)
                return HttpResponseClientRedirect(onward) if partial else redirect(onward)
            context |= {"seal": seal, "stale": "confirm" in request.POST}
            context |= _preview(report, upload, marks, kinds[name], form, tournament)
        except ChangedSincePreview as refusal:
            context |= {"seal": _seal(upload, marks, refusal.report), "stale": True}
            context |= _preview(refusal.report, upload, marks, kinds[name], form, tournament)
        except BadFile as refusal:
            context |= _preview(refusal.report, upload, marks, kinds[name], form, tournament)
        except Refused as refusal:
            form.add_error(None, refusal.message)
    template = "preview" if partial else "page"
    return TemplateResponse(request, f"organising/importing/{template}.html", context)


def _seal(upload: Upload, marks: dict[str, str], report: Report) -> str:
    """Only what was previewed is imported: not a file or a tournament that has changed since."""
    columns = report.grid.columns if report.grid else ()
    choices = upload.choices
    settled = choices.session, sorted(choices.rows.items()), sorted(choices.cells.items())
    return fingerprint(marks, columns, settled, upload.finish, upload.as_written, report.effect)


def _preview(
    report: Report,
    upload: Upload,
    marks: dict[str, str],
    kind: Kind,
    form: ImportForm,
    tournament: Tournament,
) -> dict[str, Any]:
    grid, choices = report.grid, upload.choices
    asked = {remark.option for remark in report.problems + report.warnings + report.notes}
    open_cells = [cell for cell in report.unknown if cell not in choices.cells][:MOST_TO_CHOOSE]
    to_choose = [
        (fingerprint(cell), cell, report.unknown.get(cell, ""), choices.cells.get(cell, ""))
        for cell in dict.fromkeys([*report.unknown, *choices.cells])
        if cell in choices.cells or cell in open_cells
    ]
    in_grid = {line for line, _cells in (*grid.table.above, *grid.lines)} if grid else set()
    context = {
        "report": report,
        "grid": grid,
        "marks": marks,
        "choices": choices,
        # What is about one row is told in the grid, under that row.
        "problems": [remark for remark in report.problems if remark.line not in in_grid],
        "warnings": [r for r in report.warnings + report.doubles if r.line not in in_grid],
        "bad_rows": len({remark.line for remark in report.problems} & in_grid),
        "notes": [remark for remark in report.notes if not remark.line],
        "to_choose": to_choose,
        "countries": countries.by_name,
        "sessions": range(1, tournament.session_set.count() + 1)
        if "session" in asked or choices.session
        else (),
        "encodings": ENCODINGS if "encoding" in asked or choices.encoding else {},
        "offer_as_written": "as-written" in asked or upload.as_written,
        "offer_finish": "finish" in kind.options and (report.open_tables or upload.finish),
        "upload": upload,
    }
    return context | (_grid(report, grid, form, tournament) if grid else {})


def _grid(report: Report, grid: Grid, form: ImportForm, tournament: Tournament) -> dict[str, Any]:
    game, columns, choices = tournament.game, columns_of(grid), grid.table.choices
    page, wide = page_of(report, grid, columns, *form.view()), wide_meanings(grid, game)
    offered = {"", *meanings(grid.found.layout, game), *wide}
    players = grid.found.known.players.by_number.values()
    return {
        "columns": [
            (one, "" if one.ours in offered else label_of(one.ours, game)) for one in columns
        ],
        "wide_meanings": wide,
        "first_rows": [n for n, _cells in grid.sheet.lines[: limits.HEADER_DEPTH] if n],
        "page": page,
        "players": players if "player" in report.unknown.values() else (),
        "settled": {
            "shown": ",".join(grid.columns),
            "matched": packed(choices.columns),
            "ticked": packed({line: int(on) for line, on in choices.rows.items()}),
            "shown_rows": packed({row.line: int(row.on) for row in page.rows if not row.fixed}),
            "pinned": packed(dict.fromkeys(page.pinned, "")),
        },
    }
