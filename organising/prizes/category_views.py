"""The list of prize categories with their winners, and one category's form."""

from functools import partial
from typing import Any

from django.forms import model_to_dict
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from games.prizes import Category, Kind
from games.prizes.categories import GROUPS, PERIODS
from organising.prizes import categories
from organising.prizes.forms import CategoryForm, SettingsForm
from organising.prizes.views import still_to_play
from organising.team_sizes import size_warning
from organising.views.shared import act, number_in, page
from publishing.pages.prizes import by_contest, kinds, title
from scoring.read_model import Record, record_of
from tournament.access import staff_page
from tournament.errors import Gone
from tournament.formatting import alphabetical, say, some
from tournament.ids import local_id_of
from tournament.models import Player, PrizeCategory, Team, Tournament
from tournament.pages import posted
from tournament.rights import Actor, Right

DECISIONS = {"name": True, "strike": False, "restore": None}


@staff_page(Right.MANAGE)
def listing(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    initial = {"ties": tournament.prize_ties, "one_prize": tournament.one_prize}
    form = SettingsForm(posted(request, "settings"), initial=initial)
    if request.method == "POST" and (form.is_valid() or not form.is_bound):
        work = partial(_act, request, tournament, actor, form)
        act(request, tournament, actor, work, even_if_final=True)
        return redirect("manage-prizes", tournament.slug)
    record = record_of(tournament)
    chosen = record.prize_categories
    taken = {c.kind for c in chosen} - {*PERIODS, *GROUPS, Kind.NAMED}
    winners = {
        (run[0].prize.category.id, run[0].prize.part): run
        for run in by_contest(record, record.prizes)
    }
    return page(
        request,
        "prizes/list",
        categories=[_listed(record, category, winners) for category in chosen],
        kinds={kind: words for kind, words in kinds(record.game).items() if kind not in taken},
        players=sorted(record.players.values(), key=lambda player: alphabetical(player.name)),
        form=form,
        has_winners=bool(chosen and record.prizes),
        any_published=any(category.published for category in chosen),
        all_published=all(category.published for category in chosen),
        **still_to_play(record),
    )


def _listed(record: Record, category: Category, winners: dict[Any, Any]) -> dict[str, Any]:
    everyone = {**record.players, **record.teams}
    return {
        "category": category,
        "id": local_id_of(category.id),
        "title": say(title(record.game, category)),
        "struck": [who for pk, who in everyone.items() if pk in category.struck],
        "team_sizes": size_warning(record) if category.kind == Kind.TEAMS else "",
        "contests": [
            {
                "contest": contest,
                "title": say(title(record.game, category, contest.part)),
                "prizes": winners.get((category.id, contest.part), []),
                "passed_over": some(everyone[pk] for pk in contest.passed_over),
            }
            for contest in record.contests
            if contest.category.id == category.id
        ],
    }


def _act(request: HttpRequest, tournament: Tournament, actor: Actor, form: SettingsForm) -> None:
    if form.is_bound:
        categories.change_settings(tournament, by=actor, **form.changes())
    elif "publish" in request.POST:
        categories.publish(tournament, request.POST["publish"] == "yes", by=actor)
    else:
        _act_on_category(request, tournament, actor)


def _act_on_category(request: HttpRequest, tournament: Tournament, actor: Actor) -> None:
    gone = Gone("gone", _("Someone has just removed this. Load the page again."))
    row = PrizeCategory.objects.filter(pk=tournament.id_of(number_in(request, "category"))).first()
    if row is None:
        raise gone
    if "position" in request.POST:
        categories.move(row, number_in(request, "position"), by=actor)
    for button in DECISIONS.keys() & request.POST.keys():
        model = Team if row.kind == Kind.TEAMS else Player
        who = model.objects.filter(pk=tournament.id_of(number_in(request, button))).first()
        if who is None:
            raise gone
        categories.rule_on(row, who, DECISIONS[button], by=actor)


@staff_page(Right.MANAGE)
def category(
    request: HttpRequest, tournament: Tournament, actor: Actor, id: int | None = None
) -> HttpResponse:
    """With no `id`, a new one of the kind that the query names."""
    row = None
    if id is not None:
        row = get_object_or_404(tournament.prizecategory_set, pk=tournament.id_of(id))
    kind = row.kind if row else request.GET.get("kind", Kind.PLACES.value)
    words = kinds(tournament.game).get(kind)
    if row is None and words is None:
        raise Http404
    initial = model_to_dict(row) if row else {"places": categories.USUAL_PLACES.get(kind, 1)}
    form = CategoryForm(posted(request), record_of(tournament), kind, initial)

    def work() -> None:
        if row is None:
            categories.add(tournament, kind, form.cleaned_data, by=actor)
        else:
            categories.edit(row, form.cleaned_data, by=actor)

    if row and "remove" in request.POST:
        act(
            request,
            tournament,
            actor,
            partial(categories.remove, row, by=actor),
            even_if_final=True,
        )
    elif not act(request, tournament, actor, work, form, even_if_final=True):
        return page(request, "prizes/category", form=form, row=row, kind=kind, words=words)
    return redirect("manage-prizes", tournament.slug)
