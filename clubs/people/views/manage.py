"""An organiser's own people: mending, merging, parting and making anonymous."""

from functools import partial

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from clubs.models import Person
from clubs.people import anonymity, duplicates, merging, services
from clubs.people.careers import career_of
from clubs.people.forms import PersonForm
from clubs.people.pages import attempt, page
from clubs.people.queries import Merges, main_of
from clubs.people.rights import Editor
from clubs.people.searching import search
from organising.views.shared import back
from tournament.accounts.decorators import account_page
from tournament.models import Tournament
from tournament.pages import posted

PAGE = 50
MOST_PAIRS = 20


@account_page()
def listing(request: HttpRequest, user: User) -> HttpResponse:
    editor, query = Editor.of_user(user), request.GET.get("q", "")
    rows = Paginator(search(editor.own_people(), query), PAGE).get_page(request.GET.get("page"))
    pairs = [] if query else duplicates.pairs(editor)
    shown = pairs[:MOST_PAIRS]
    where = duplicates.described([*rows, *(one for pair in shown for one in pair)], editor)
    own = Tournament.objects.order_by("-pk").only("slug", "name")
    return page(
        request,
        "people/list",
        query=query,
        rows=rows,
        people=[(person, where.get(person.pk, "")) for person in rows],
        pairs=[[(person, where.get(person.pk, "")) for person in pair] for pair in shown],
        more_pairs=len(pairs) - len(shown),
        tournaments=own if editor.administrator else own.filter(pk__in=editor.tournaments),
    )


def _own(editor: Editor, public_id: str) -> Person:
    if (person := editor.find(public_id)) is None:
        raise Http404
    if not editor.may_change(person):
        raise PermissionDenied
    return person


@account_page()
def details(request: HttpRequest, user: User, id: str) -> HttpResponse:
    editor = Editor.of_user(user)
    person = _own(editor, id)
    initial = {name: getattr(person, name) for name in PersonForm.base_fields}
    form = PersonForm(posted(request, "save"), initial=initial)
    if attempt(request, lambda: services.edit_person(person, form.changes(), by=editor), form):
        messages.success(request, _("Saved."))
        return redirect("manage-person", id)
    if request.method == "POST" and not form.is_bound:
        _change(request, person, editor)
        return back(request, "manage-person", id)
    person.refresh_from_db()
    query = request.GET.get("q", person.name)
    others = [one for one in search(editor.own_people(), query) if one != main_of(person)][:10]
    merged = Person.objects.filter(pk__in=Merges().group(person.pk)[1:])
    where = duplicates.described([main_of(person), *others], editor)
    return page(
        request,
        "people/person",
        person=person,
        where=where.get(main_of(person).pk, ""),
        form=form,
        query=query,
        others=[(one, where.get(one.pk, "")) for one in others],
        merged=merged,
        public=career_of(id) is not None,
    )


def _change(request: HttpRequest, person: Person, editor: Editor) -> None:
    if "merge" in request.POST:
        other = _own(editor, request.POST["merge"])
        work = partial(merging.merge, other, person, by=editor)
        told = _("Merged. You can part them again on the page of %(name)s.")
    elif "part" in request.POST:
        work = partial(merging.part, _own(editor, request.POST["part"]), by=editor)
        told = _("Parted. Each has their own results again.")
    elif "anonymous" in request.POST:
        work = partial(anonymity.make_anonymous, person, by=editor)
        told = _("The name is gone. The results stand under “%(name)s”.")
    else:
        return
    if attempt(request, work):
        messages.success(request, told % {"name": person})
