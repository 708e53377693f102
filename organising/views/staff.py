"""The staff: links that invite, roles, and revoking."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from organising.views.shared import act, page, qr_code
from tournament.access import staff_page
from tournament.accounts import invitations, staff
from tournament.accounts.forms import StaffForm
from tournament.addresses import hall_url
from tournament.ids import local_id_of
from tournament.models import Tournament
from tournament.pages import posted
from tournament.references import reference
from tournament.rights import Actor, Right, Role


@staff_page(Right.MANAGE)
def listing(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    """One link at a time, so that a referee cannot scan the organisers' code by mistake."""
    role = request.GET.get("role", Role.REFEREE.value)
    if role not in Role.values:
        raise Http404
    if posted(request, "replace"):
        invitations.replace_links(tournament, role)
        messages.success(request, _("The old link no longer works. Those who have joined stay."))
        return redirect(f"{request.path}?role={role}")
    address = hall_url(request, invitations.path_of(invitations.staff_link(tournament, role)))
    members = tournament.staff_set.select_related("player", "user").order_by("revoked", "id")
    return page(
        request,
        "staff",
        role=role,
        roles=Role.choices[::-1],
        address=address,
        qr=qr_code(address),
        members=members,
    )


@staff_page(Right.MANAGE)
def member(request: HttpRequest, tournament: Tournament, actor: Actor, id: int) -> HttpResponse:
    row = get_object_or_404(
        tournament.staff_set, pk=tournament.id_of(local_id_of(id)), revoked=False
    )
    initial = {
        "name": row.name,
        "role": row.role_held,
        "player": row.player and reference(row.player),
    }
    form = StaffForm(posted(request, "save"), tournament, initial=initial)

    def work() -> None:
        if form.is_bound:
            staff.edit(row, by=actor, **form.cleaned_data)
        elif posted(request, "revoke"):
            staff.revoke(row, by=actor)

    sent = form if form.is_bound else None
    if posted(request) and act(request, tournament, actor, work, sent, even_if_final=True):
        return redirect("staff", tournament.slug)
    return page(request, "member", member=row, form=form, administrator=row.is_administrator)
