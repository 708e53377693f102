"""A person's public page. It is the same for everybody, whatever they organise."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.views.decorators.http import require_safe

from clubs.people.careers import career_of
from clubs.people.pages import public_player
from clubs.people.rights import Editor
from tournament.accounts.decorators import open_door


@open_door
@require_safe
def career(request: HttpRequest, id: str) -> HttpResponse:
    if (found := career_of(id)) is None:
        raise Http404
    if found.person.public_id != id:
        return redirect(found.person)
    context = {"career": found, "owns": Editor.of_user(request.user).may_change(found.person)}
    return TemplateResponse(request, "clubs/people/career.html", context)


@open_door
@require_safe
def of_player(request: HttpRequest, slug: str, id: int) -> HttpResponse:
    """A player's page is cached, so it links here and not to the person, who may be merged."""
    return redirect(public_player(request, slug, id)[2])
