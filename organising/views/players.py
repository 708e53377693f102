"""The list of players, and one player."""

from collections.abc import Callable, Iterable
from functools import partial

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from organising.forms.players import NewPlayerForm, PlayerForm
from organising.importing.doubles import find_doubles
from organising.services import entrants
from organising.team_sizes import size_warning
from organising.views.shared import act, back, number_in, page
from scoring.read_model import Record, record_of
from scoring.read_model.records import PlayerRecord
from tournament.access import staff_page
from tournament.formatting import alphabetical
from tournament.ids import local_id_of
from tournament.models import Player, Team, Tournament
from tournament.names import Name, joined
from tournament.pages import posted
from tournament.rights import Actor, Right
from tournament.searching import matcher
from tournament.services.players import add_players

CHANGES: dict[str, Callable[..., None]] = {
    "withdraw": entrants.withdraw,
    "strike": partial(entrants.withdraw, strike=True),
    "reinstate": entrants.reinstate,
    "substitute": entrants.make_substitute,
    "remove": entrants.remove_player,
}

PLAYERS_A_PAGE = 250


def _doubles(record: Record, players: list[PlayerRecord]) -> list[str]:
    entered = [(p.number, p.number, {"name": p.name, "ema_id": p.ema_id}) for p in players]
    return [remark.text for remark in find_doubles(record, entered)]


def _warn_of_double(request: HttpRequest, tournament: Tournament, player: Player) -> None:
    record = record_of(tournament)
    for text in _doubles(record, [p for p in record.players.values() if p.id == player.pk]):
        messages.warning(request, text)


def _tell_of_name(request: HttpRequest, old: Name, new: Name) -> None:
    if new.conflicting:
        text = _("“%(name)s” does not match the first and last names, “%(parts)s”. Mend either.")
        messages.warning(request, text % {"name": new.name, "parts": joined(*new.parts)})
    elif new.name != old.name and all(old.parts) and not all(new.parts):
        text = _("Say again which is the first name of %(name)s, and which the last.")
        messages.info(request, text % {"name": new.name})


def _search_words(player: PlayerRecord) -> str:
    said = (player.number, player.name, player.team or "", player.club, player.ema_id, *player.tags)
    return " ".join(map(str, said))


@staff_page(Right.MANAGE)
def listing(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    record = record_of(tournament)
    players = list(record.players.values())
    started = any(session.started for session in record.sessions)
    wanted = request.GET.get("q", "").strip()
    matches = matcher(wanted)
    found = [one for one in players if matches(_search_words(one))] if wanted else players
    return page(
        request,
        "players",
        record=record,
        players=players,
        rows=Paginator(found, PLAYERS_A_PAGE).get_page(request.GET.get("page")),
        # A list that fits on one page is searched in the browser, as one types.
        paged=len(players) > PLAYERS_A_PAGE or bool(wanted),
        wanted=wanted,
        started=started,
        doubles=[] if started else _doubles(record, players),
        team_sizes="" if started else size_warning(record),
    )


@staff_page(Right.MANAGE)
def add(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    form = NewPlayerForm(posted(request))
    form.initial["substitute"] = "substitute" in request.GET
    made: list[Player] = []

    def work() -> None:
        made.extend(add_players(tournament, [form.person()], by=actor))

    if act(request, tournament, actor, work, form):
        _warn_of_double(request, tournament, made[0])
        _tell_of_name(request, Name(), Name.of(made[0]))
        return back(request, "add-player", tournament.slug)
    onward = request.POST.get("next") or request.GET.get("next", "")
    teams = _by_name(tournament.team_set.all())
    return page(request, "add_player", form=form, teams=teams, onward=onward)


@staff_page(Right.MANAGE)
def details(
    request: HttpRequest, tournament: Tournament, actor: Actor, number: int = 0, id: int = 0
) -> HttpResponse:
    shown = number_in(request, "player") or local_id_of(id)
    which = {"pk": tournament.id_of(shown)} if shown else {"number": number}
    player = get_object_or_404(tournament.player_set, **which)
    form = PlayerForm(posted(request), initial=PlayerForm.initial_of(player))
    if form.is_valid():
        values, old = form.changes(), Name.of(player)
        harmless = values.keys() <= entrants.OPEN_WHEN_FINAL
        work = partial(entrants.edit_player, player, values, by=actor)
        if act(request, tournament, actor, work, form, even_if_final=harmless):
            _warn_of_double(request, tournament, player)
            _tell_of_name(request, old, Name.of(player))
            return back(request, "players", tournament.slug)
        player.refresh_from_db()
    record = record_of(tournament)
    seats = [
        (session, table, stint)
        for session in record.sessions
        if (table := session.table_of.get(player.pk))
        for stint in table.play.stints
        if stint.player == player.pk
    ]
    return page(
        request,
        "player",
        player=player,
        form=form,
        seats=seats,
        barred=record.disqualified,
        teams=_by_name(tournament.team_set.all()),
        onward=request.POST.get("next") or request.GET.get("next", ""),
    )


@staff_page(Right.MANAGE)
@require_POST
def change(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    """By the row's own id: after a draw, a stale page's number is someone else's."""
    pk = tournament.id_of(number_in(request, "player"))
    player = get_object_or_404(tournament.player_set, pk=pk)
    wish = request.POST.get("do", "")
    if wish in CHANGES:
        done = act(request, tournament, actor, lambda: CHANGES[wish](player, by=actor))
        if done and wish == "remove":
            return redirect("players", tournament.slug)
    return back(request, "player-details-by-id", tournament.slug, player.local_id)


@staff_page(Right.MANAGE)
@require_POST
def draw(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    act(request, tournament, actor, lambda: entrants.draw_numbers(tournament, by=actor))
    return redirect("players", tournament.slug)


@staff_page(Right.MANAGE)
def teams(request: HttpRequest, tournament: Tournament, actor: Actor) -> HttpResponse:
    if request.method == "POST":
        pk = tournament.id_of(number_in(request, "team"))
        team = get_object_or_404(tournament.team_set, pk=pk)
        work = partial(entrants.rename_team, team, request.POST.get("name", "").strip(), by=actor)
        if "remove" in request.POST:
            work = partial(entrants.remove_team, team, by=actor)
        act(request, tournament, actor, work)
        return redirect("manage-teams", tournament.slug)
    every = _by_name(tournament.team_set.prefetch_related("players"))
    return page(request, "teams", teams=every)


def _by_name(teams: Iterable[Team]) -> list[Team]:
    return sorted(teams, key=lambda team: alphabetical(team.name))
