"""Typing a sheet."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.translation import gettext as _

from games.integrity.rules import ABOUT_TOTALS
from scoring.desk import cells, layout, retyping
from scoring.desk.desk_tables import DeskTable
from scoring.desk.parsing import ParsedSheet
from scoring.desk.referrals import Waiting, being_mended, waiting
from scoring.desk.sheet_format import paper_of
from scoring.player_numbers import find_table
from scoring.read_model import record_of
from scoring.services.referrals import dismiss_referral
from scoring.services.sheets import Changed, LineRefused, save_sheet
from tournament import history
from tournament.access import staff_page
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.pages import announce
from tournament.rights import Actor, Right

# What the typed lines are, where some were entered already.
WHOLE, FURTHER = "whole", "further"
# Queries that have a card of their own beside the sheet.
SHOWN_APART = (*ABOUT_TOTALS, "waiting")


@staff_page(Right.RULE)
def sheet(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    place = DeskTable.at(record_of(tournament), session, table)
    mended = being_mended(tournament, place, request.GET.get("entry", ""))
    if request.method != "POST":
        rows = mended.laid_on(place) if mended else cells.stored(place)
        return _page(request, tournament, ParsedSheet(place, rows), mended=mended)

    data = request.POST
    kept: dict[str, Any] = {
        name: data.get(name, "") for name in ("seen", "was", "sure", "retyped", "meant")
    }
    kept["mended"] = mended
    rows, meant = _as_meant(place, data)
    kept["meant"] = meant or kept["meant"]
    reading = ParsedSheet(place, rows, retyped=bool(kept["retyped"]))
    if reading.errors:
        return _page(request, tournament, reading, 400, **kept)
    doubts = {
        k: text for k, text in reading.doubts().items() if k not in data.get("sure", "").split()
    }
    if meant == WHOLE:
        text = _("You seem to have typed the whole sheet, so it is taken from line 1.")
        doubts = {"whole": text} | doubts
    try:
        change = _save(request, tournament, actor, reading, mended, trial=bool(doubts))
    except Changed:
        place = DeskTable.at(record_of(tournament), session, table)
        was = cells.posted(place, QueryDict(data.get("was", "")))
        rows, clashes = cells.merge(was, reading.rows, cells.stored(place))
        clashing = any(clash.mine is not None for clash in clashes)
        found = {"changed": True, "clashes": clashes, "clashing": clashing, "mended": mended}
        return _page(request, tournament, ParsedSheet(place, rows), 409, **found)
    except LineRefused as refusal:
        reading.errors[refusal.number] = refusal
        return _page(request, tournament, reading, 400, **kept)
    except Refused as refusal:
        return _page(request, tournament, reading, 400, refusal=refusal.message, **kept)
    if doubts:
        kept["sure"] = " ".join([data.get("sure", ""), *doubts])
        if meant == WHOLE or any(key.startswith("lines:") for key in doubts):
            kept["compared"] = retyping.compare(place.table.hands, reading.stored, rows)
            kept["added"] = retyping.added_below(reading.stored, rows)
        return _page(request, tournament, reading, 400, doubts=doubts.values(), **kept)

    announce(request, change.entry)
    place = DeskTable.at(record_of(tournament), session, table)
    if change.entry is None:
        message = _("Table %(table)s is saved as you see it. There was nothing new.")
        messages.info(request, message % {"table": table})
    # While the paper is still in hand, show what may be wrong with it.
    # Totals that do not balance have been asked about already.
    look = any(place.table.hands or one.finding.code != "unbalanced" for one in place.queries)
    return redirect(f"{place.url}?saved" if look else place.board_url)


def _as_meant(place: DeskTable, data: QueryDict) -> tuple[cells.Rows, str]:
    """A typist who does not look up types the whole paper below the lines that are entered."""
    stored, typed = cells.stored(place), cells.posted(place, data)
    asked = data.get("they-are")
    if asked == FURTHER:
        return retyping.as_further_lines(stored, typed), FURTHER
    overflows = max(typed, default=0) > place.most_results
    unasked = not data.get("meant") and data.get("seen") == place.version
    if retyping.added_below(stored, typed) and (
        asked == WHOLE or (unasked and (overflows or retyping.repeats(stored, typed)))
    ):
        return retyping.as_whole_sheet(stored, typed), WHOLE
    return typed, ""


def _save(
    request: HttpRequest,
    tournament: Tournament,
    actor: Actor,
    reading: ParsedSheet,
    mended: Waiting | None,
    *,
    trial: bool,
) -> history.Change:
    """A `trial` writes nothing: nobody is asked about a sheet that would then be refused."""
    typed = replace(reading.sheet, ends=False) if "goes-on" in request.POST else reading.sheet
    row = find_table(tournament, *reading.place.address[1:])
    with history.change(row, by=actor, needs=Right.RULE, dry_run=trial) as change:
        save_sheet(row, typed, by=actor, seen=request.POST.get("seen", ""))
        if mended and change.phrase:
            dismiss_referral(mended.referral, by=actor)
    return change


def _page(
    request: HttpRequest,
    tournament: Tournament,
    reading: ParsedSheet,
    status: int = 200,
    **more: Any,
) -> HttpResponse:
    place, paper = reading.place, reading.paper
    record, lines = place.record, layout.lines(reading)
    context = {
        "place": place,
        "table": place.table,
        "game": record.game,
        "keys": paper_of(record.game).keys,
        "sent": request.method == "POST",
        "locked": status == 200 and (place.table.confirmed or record.tournament.final),
        "reading": reading,
        "columns": paper.columns(),
        "lines": lines,
        "sum_cells": layout.sum_cells(reading),
        "starts_in": paper.starts_in(record, place.table),
        "sum_error": reading.errors.get(cells.TOTALS),
        "script_data": layout.script_data(reading, len(lines)),
        "comparison": layout.comparison(place),
        "offers": paper.offers(record, place.table) if place.totals_queried else [],
        "findings": [one for one in place.queries if one.finding.code not in SHOWN_APART],
        "void_wins": layout.void_wins(place),
        "notes": paper.notes(record, place.table),
        "waiting": waiting(tournament, record, place),
        "seen": place.version,
        "was": urlencode(cells.as_data(place, reading.stored)),
    }
    return TemplateResponse(request, "scoring/desk/sheet.html", context | more, status=status)


@staff_page(Right.RULE)
def sums(
    request: HttpRequest, tournament: Tournament, actor: Actor, session: int, table: int
) -> HttpResponse:
    """What the lines typed so far pay, so that the page needs no rules of its own."""
    place = DeskTable.at(record_of(tournament), session, table)
    outcome = ParsedSheet(place, cells.posted(place, request.POST)).outcome
    return JsonResponse({"paid": outcome.payments, "sums": outcome.sums})
