"""The organiser's list of entries, and one entry."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from organising.views.shared import act, back
from publishing.exports.views import download
from registration import roll
from registration.forms.entry import ChangeForm
from registration.mail import outbox
from registration.models import Registration, SignUp
from registration.queries import Opening, erasure_at, sign_up_of
from registration.services import deciding, entries, erasing, players
from tournament.access import staff_page
from tournament.addresses import hall_url
from tournament.errors import Refused
from tournament.models import Player, Tournament
from tournament.pages import form_page, posted
from tournament.rights import Actor, Right


def page(request: HttpRequest, template: str, **context: Any) -> HttpResponse:
    return form_page(request, f"registration/manage/{template}.html", context)


def sign_up_or_404(tournament: Tournament) -> SignUp:
    if not (sign_up := sign_up_of(tournament.pk)):
        raise Http404
    return sign_up


def _chosen(request: HttpRequest, sign_up: SignUp, lines: list[roll.Line]) -> list[roll.Line]:
    show = request.GET.get("show", "all")
    lines = roll.filtered(lines, show if show in roll.FILTERS else "all")
    for question in sign_up.questions:
        if question["key"] == request.GET.get("question"):
            answer = request.GET.get("answer", "")
            lines = [line for line in lines if line.entrant]
            lines = [line for line in lines if roll.in_words(question, line.answers) == answer]
    return lines


@staff_page(Right.MANAGE)
@require_safe
def entry_list(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if not (sign_up := sign_up_of(tournament.pk)):
        return redirect("sign-up-settings", tournament.slug)
    opening, lines, show = Opening.of(sign_up), roll.everybody(sign_up), request.GET.get("show")
    sizes = {name: len(roll.filtered(lines, name)) for name in roll.FILTERS}
    failed = tournament.mails.exclude(error="")
    return page(
        request,
        "list",
        sign_up=sign_up,
        opening=opening,
        show=show if show in roll.FILTERS else "all",
        sizes=sizes,
        filters=[(name, label, sizes[name]) for name, (label, _test) in roll.FILTERS.items()],
        rows=[
            (line, opening.positions.get(line.person.pk), _answers(sign_up, line))
            for line in _chosen(request, sign_up, lines)
        ],
        counts=[(question, list(given.items())) for question, given in roll.counts(sign_up, lines)],
        answers_missing=bool(roll.without_answers(lines)),
        others=opening.playing - sizes["accepted"],
        over_cap=max(0, opening.playing - sign_up.places) if sign_up.places is not None else 0,
        by_hand=not opening.over and players.checking_in(sign_up) and opening.waiting,
        owed=sign_up.price(sizes["owing"]),
        first_of_teams={party[0].key for party in roll.owing_together(lines) if len(party) > 1},
        mails=outbox.enabled(),
        untold=0 if opening.over or outbox.under_way(tournament) else sizes["untold"],
        failed=failed.count(),
        failure=failed.values_list("error", flat=True).last(),
        address=hall_url(request, reverse("home", args=[tournament.slug])),
        erasure_at=erasure_at(tournament, sign_up),
    )


def _answers(sign_up: SignUp, line: roll.Line) -> list[str]:
    """In short: a ticked box is told by its question."""
    given = ((question, line.answers.get(question["key"])) for question in sign_up.questions)
    return [question["label"] if answer is True else answer for question, answer in given if answer]


@staff_page(Right.MANAGE)
@require_safe
def export(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    sign_up = sign_up_or_404(tournament)
    lines = _chosen(request, sign_up, roll.everybody(sign_up))
    return download(request, f"{tournament.slug}-entries", roll.listing(sign_up, lines))


@staff_page(Right.MANAGE)
def entry(request: HttpRequest, tournament: Tournament, actor: Actor, key: str) -> HttpResponse:
    sign_up = sign_up_or_404(tournament)
    if not (line := roll.with_key(sign_up, key)):
        raise Http404
    form = ChangeForm(sign_up, line, posted(request), organiser=True)

    def save() -> None:
        entries.edit(tournament, key, form.person(form.changes()), by=actor)

    if form.is_bound and act(request, tournament, actor, save, form):
        return redirect("sign-up-list", tournament.slug)
    code = line.entrant.code if line.entrant else ""
    same = None if line.entry else roll.listed(sign_up).find(line.person)
    return page(
        request,
        "entry",
        sign_up=sign_up,
        line=line,
        form=form,
        position=Opening.of(sign_up).positions.get(line.person.pk),
        same=same,
        same_email=_address_of(sign_up, same),
        party=[other for other in roll.with_code(sign_up, code) if other.key != key],
        link=code and hall_url(request, reverse("sign-up-entry", args=[tournament.slug, code])),
    )


def _address_of(sign_up: SignUp, listed: Registration | Player | None) -> str:
    if isinstance(listed, Player):
        listed = sign_up.registrations.filter(player=listed).first()
    line = roll.with_key(sign_up, listed.key) if listed else None
    return line.email if line else ""


@staff_page(Right.MANAGE)
@require_POST
def decide(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    """A button says what it wants, and of whom: "paid:KEY"."""
    action, key, told = [*request.POST.get("do", "").replace("\0", "").split(":"), "", ""][:3]
    if action == "erase":
        return _erase(request, tournament, actor, key)
    work: dict[str, Callable[..., object]] = {
        **deciding.DECISIONS,
        "paid": partial(entries.set_paid, paid=True),
        "unpaid": partial(entries.set_paid, paid=False),
        "team-paid": entries.set_team_paid,
        "told": partial(entries.mark_told, status=told),
    }
    if action in work:
        chosen = partial(work[action], tournament, key, by=actor)
        act(request, tournament, actor, chosen, even_if_final=action not in deciding.DECISIONS)
    if request.headers.get("HX-Request"):
        return _ticked(request, sign_up_or_404(tournament), key)
    return back(request, "check-in" if "door" in request.GET else "sign-up-list", tournament.slug)


def _ticked(request: HttpRequest, sign_up: SignUp, key: str) -> HttpResponse:
    if not (line := roll.with_key(sign_up, key)):
        raise Http404
    owing = sum(entry.owes for entry in sign_up.registrations.filter(paid=False))
    context = {"line": line, "owing": owing, "owed": sign_up.price(owing)}
    return TemplateResponse(request, "registration/manage/ticked.html", context)


def _erase(request: HttpRequest, tournament: Tournament, actor: Actor, key: str) -> HttpResponse:
    try:
        erasing.erase(tournament, [key], by=actor)
        messages.success(request, _("The entry is erased."))
    except Refused as refusal:
        messages.error(request, refusal.message)
    return redirect("sign-up-list", tournament.slug)
