"""The timetable and announcements."""

from collections.abc import Callable
from datetime import datetime, time, timedelta
from itertools import pairwise
from math import ceil
from typing import NamedTuple

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from organising.forms.programme import BreakForm, PatternForm, TimesForm
from organising.forms.setup import AnnouncementForm
from organising.services import programme
from organising.views.shared import act, number_in, page
from scoring.read_model import Record, record_of
from tournament.access import staff_page
from tournament.ids import local_id_of
from tournament.models import Tournament
from tournament.pages import posted
from tournament.rights import Actor, Right


class Slot(NamedTuple):
    starts_at: datetime
    minutes: int
    title: str


def overlaps(record: Record) -> list[tuple[str, str]]:
    slots = [Slot(one.starts_at, one.minutes, one.title) for one in record.breaks]
    for session in record.sessions:
        if session.planned_at:
            title = _("Session %(session)s") % {"session": session.number}
            slots.append(Slot(session.planned_at, session.minutes, title))
    slots.sort()
    return [
        (one.title, then.title)
        for one, then in pairwise(slots)
        if one.starts_at + timedelta(minutes=one.minutes) > then.starts_at
    ]


@staff_page(Right.MANAGE)
def timetable(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    record = record_of(tournament)
    morning = tournament.first_day and datetime.combine(tournament.first_day, time(9, 30))
    times = TimesForm(posted(request, "times"), record.sessions, record.game.wind_rounds)
    usual: dict[str, object] = {"starts_at": morning}
    if tournament.first_day and tournament.last_day and tournament.last_day > tournament.first_day:
        days = (tournament.last_day - tournament.first_day).days + 1
        usual["per_day"] = ceil(len(record.sessions) / days)
    pattern = PatternForm(posted(request, "lay-out"), initial=usual)
    pause = BreakForm(posted(request, "add-break"), prefix="break")

    def lay_out() -> None:
        wanted = programme.Pattern(**pattern.cleaned_data)
        programme.lay_out(tournament, wanted, _("Lunch"), by=actor)

    works: list[tuple[forms.Form, Callable[[], None]]] = [
        (times, lambda: programme.set_times(tournament, times.times(), by=actor)),
        (pattern, lay_out),
        (pause, lambda: programme.save_break(tournament, None, pause.cleaned_data, by=actor)),
    ]
    if any(act(request, tournament, actor, work, form) for form, work in works):
        return redirect("manage-timetable", tournament.slug)
    return page(
        request,
        "timetable",
        times=times,
        pattern=pattern,
        pause=pause,
        breaks=tournament.break_set.all(),
        overlaps=overlaps(record),
    )


@staff_page(Right.MANAGE)
def one_break(request: HttpRequest, tournament: Tournament, actor: Actor, id: int) -> HttpResponse:
    row = get_object_or_404(tournament.break_set, pk=tournament.id_of(local_id_of(id)))
    initial = {name: getattr(row, name) for name in BreakForm.base_fields}
    form = BreakForm(posted(request, "save"), initial=initial)

    def save() -> None:
        programme.save_break(tournament, row, form.cleaned_data, by=actor)

    if posted(request, "remove"):
        act(request, tournament, actor, lambda: programme.remove_break(row, by=actor))
    elif not act(request, tournament, actor, save, form):
        return page(request, "break", form=form, title=initial["title"])
    return redirect("manage-timetable", tournament.slug)


@staff_page(Right.MANAGE)
def announcements(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    form = AnnouncementForm(posted(request, "announce"))

    def announce() -> None:
        programme.announce(tournament, form.cleaned_data["text"], by=actor)

    def take_down() -> None:
        pk = tournament.id_of(number_in(request, "remove"))
        for old in tournament.announcement_set.filter(pk=pk):
            programme.take_down(old, by=actor)

    if posted(request, "remove"):
        act(request, tournament, actor, take_down, even_if_final=True)
    elif not act(request, tournament, actor, announce, form, even_if_final=True):
        return page(request, "announcements", form=form, shown=tournament.announcement_set.all())
    return redirect("announcements", tournament.slug)
