"""The pages on which a list's owner makes, fills and mends it."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from clubs.models import RankedEvent, RankedResult, Ranking, RankingChange
from clubs.people.pages import attempt, page
from clubs.people.rights import Editor
from clubs.rankings import changes, forms, importing, services
from clubs.rankings.standings import standings_of, told_double
from organising.forms.fields import offer
from organising.importing.parsers.limits import MAX_BYTES
from organising.views.shared import number_in
from tournament.access import View
from tournament.accounts.decorators import AccountLevel, account_page
from tournament.formatting import some
from tournament.models import Tournament
from tournament.pages import posted

MOST_WARNINGS = 10
# Each place takes two of the thousand fields that a form may have.
PLACES_ON_A_PAGE = 400


def owner_page(view: Callable[..., HttpResponse]) -> View:
    """Call `view(request, ranking, editor, …)`."""

    @account_page(AccountLevel.HOST)
    @wraps(view)
    def guarded(request: HttpRequest, user: User, ranking: str, **parts: Any) -> HttpResponse:
        editor = Editor.of_user(user)
        found = get_object_or_404(editor.rankings(), slug=ranking)
        if not editor.owns(found):
            raise PermissionDenied
        return view(request, found, editor, **parts)

    return guarded


@account_page(AccountLevel.HOST)
def lists(request: HttpRequest, user: User) -> HttpResponse:
    editor, form = Editor.of_user(user), forms.NewForm(posted(request))
    if posted(request, "back"):
        _go_back(request, changes.deletions(editor), editor)
        return redirect("manage-rankings")
    if attempt(request, lambda: services.create(by=editor, **form.facts()), form):
        return redirect("manage-ranking", form.facts()["slug"])
    own = [ranking for ranking in editor.rankings() if editor.owns(ranking)]
    deleted = changes.deletions(editor)
    return page(request, "rankings/manage/lists", form=form, lists=own, deleted=deleted)


def _go_back(request: HttpRequest, offered: list[RankingChange], editor: Editor) -> None:
    asked = number_in(request, "back")
    newest = number_in(request, "newest") if "newest" in request.POST else None
    if (change := next((one for one in offered if one.pk == asked), None)) is None:
        messages.error(request, _("Someone has just removed this. Load the page again."))
    elif attempt(request, partial(changes.go_back, change, by=editor, newest=newest)):
        messages.success(
            request, _("The list is as it was before “%(change)s”.") % {"change": change}
        )


def _tell(request: HttpRequest, outcome: importing.Outcome) -> None:
    messages.success(request, outcome.summary)
    for warning in outcome.warnings[:MOST_WARNINGS]:
        messages.warning(request, warning)
    if len(outcome.warnings) > MOST_WARNINGS:
        messages.warning(
            request, _("Warnings in all: %(count)s.") % {"count": len(outcome.warnings)}
        )


@owner_page
def overview(request: HttpRequest, ranking: Ranking, editor: Editor) -> HttpResponse:
    if posted(request, "back"):
        _go_back(request, changes.of(ranking, by=editor), editor)
        return redirect("manage-ranking", ranking.slug)
    standings = standings_of(ranking)
    final = Tournament.objects.filter(
        game_slug=ranking.game_slug, private=False, is_club=False, final_standings__isnull=False
    ).order_by("-first_day")
    counted = {event.tournament_id for event in standings.events}
    offered = {one.slug: one for one in final.defer("final_standings", "rulebook_data")}
    adding = forms.AddForm(posted(request, "add"))
    choices = [
        (s, f"{t.name} ({t.first_day or '–'})") for s, t in offered.items() if t.pk not in counted
    ]
    offer(adding, "tournament", choices)
    sent = posted(request, "import")
    upload = forms.ImportForm(sent, request.FILES if sent else None)

    def add() -> None:
        event = services.add_tournament(
            ranking, offered[adding.cleaned_data["tournament"]], by=editor
        )
        messages.success(request, _("%(name)s counts now.") % {"name": event})

    def read() -> None:
        file = upload.cleaned_data["file"]
        data = file.read(MAX_BYTES + 1)
        _tell(request, importing.import_file(ranking, "", file.name, data, by=editor))

    if attempt(request, add, adding) or attempt(request, read, upload):
        return redirect("manage-ranking", ranking.slug)
    events = [(event, standings.doubles.get(event.pk)) for event in standings.events]
    return page(
        request,
        "rankings/manage/overview",
        ranking=ranking,
        adding=adding if choices or adding.errors else None,
        upload=upload,
        rows=Paginator(events, 100).get_page(request.GET.get("page")),
        doubles=[(event, told_double(event, other)) for event, other in events if other],
        namesakes=some(standings.namesakes),
        changes=changes.of(ranking, by=editor),
    )


@owner_page
def settings(request: HttpRequest, ranking: Ranking, editor: Editor) -> HttpResponse:
    if posted(request, "delete") and attempt(request, partial(services.delete, ranking, by=editor)):
        messages.success(request, _("Deleted %(name)s.") % {"name": ranking})
        return redirect("manage-rankings")
    initial = {name: getattr(ranking, name) for name in forms.SettingsForm.base_fields}
    form = forms.SettingsForm(posted(request, "save"), initial=initial)
    if attempt(request, lambda: services.change_settings(ranking, form.changes(), by=editor), form):
        messages.success(request, _("Saved."))
        return redirect("manage-ranking", ranking.slug)
    ranking.refresh_from_db()
    return page(request, "rankings/manage/settings", ranking=ranking, form=form)


@owner_page
def event(request: HttpRequest, ranking: Ranking, editor: Editor, number: int = 0) -> HttpResponse:
    standings = standings_of(ranking)
    found = get_object_or_404(ranking.events, pk=number) if number else RankedEvent(ranking=ranking)
    initial = {name: getattr(found, name) for name in forms.EventForm.base_fields}
    form = forms.EventForm(posted(request, "save"), initial=initial)
    result = forms.ResultForm(posted(request, "add"), prefix="new")
    results = found.results.all() if number else RankedResult.objects.none()
    stored = results.select_related("person").order_by("place", "pk")
    rows = Paginator(stored, PLACES_ON_A_PAGE).get_page(request.GET.get("page"))
    places = forms.PlacesForm(posted(request, "places"), rows)

    def save() -> None:
        services.save_event(found, form.changes() if number else form.cleaned_data, by=editor)
        messages.success(request, _("Saved."))

    def add() -> None:
        cells = {name: str(value) for name, value in result.cleaned_data.items()}
        _tell(request, importing.enter_result(found, cells, by=editor))

    def mend() -> None:
        if changed := places.changes():
            services.set_places(found, changed, by=editor)
            messages.success(request, _("Saved."))
        if dropped := places.results.get(request.POST.get("drop", "")):
            services.remove_result(dropped, by=editor)
            messages.success(request, _("Removed %(name)s.") % {"name": dropped.person})
        if changed:
            _warn_of_shared_places(request, found, set(changed.values()))

    if number and posted(request, "distinct"):
        distinct = request.POST["distinct"] == "yes"
        attempt(request, partial(services.set_distinct, found, distinct, by=editor))
        return redirect("manage-ranked-event", ranking.slug, found.pk)
    if number and posted(request, "remove"):
        if attempt(request, partial(services.remove_event, found, by=editor)):
            messages.success(request, _("Removed %(name)s.") % {"name": found})
        return redirect("manage-ranking", ranking.slug)
    if (
        attempt(request, save, form)
        or (number and attempt(request, add, result))
        or (number and attempt(request, mend, places))
    ):
        return redirect("manage-ranked-event", ranking.slug, found.pk)
    found = ranking.events.get(pk=number) if number else RankedEvent(ranking=ranking)
    return page(
        request,
        "rankings/manage/event",
        ranking=ranking,
        event=found,
        form=form,
        result_form=result,
        rows=[] if found.paused else rows,
        places=places,
        double=standings.doubles.get(number),
    )


def _warn_of_shared_places(request: HttpRequest, event: RankedEvent, places: set[int]) -> None:
    held = event.results.filter(place__in=places).select_related("person")
    for place in sorted(places)[:MOST_WARNINGS]:
        if len(names := [one.person for one in held if one.place == place]) > 1:
            text = _("Place %(place)s is now shared by %(names)s.")
            messages.warning(request, text % {"place": place, "names": some(names)})
