"""The referee's pad, bound to one club game."""

from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from clubs.access import at_table, member_page
from scoring.player_numbers import find_table
from scoring.referee.offline import lets_browser_keep_copy, screen_page
from scoring.referee.own_score import POLL_SECONDS
from scoring.referee.receiving import receive
from scoring.referee.screen import SESSION, help_link, screen_setup
from scoring.referee.state import session_state
from scoring.services.entries import KINDS
from tournament.errors import Gone
from tournament.models import Tournament
from tournament.rights import TABLE, Actor

FOR_CLUBS = KINDS.keys() - {"confirm", "call", "answer"}


@lets_browser_keep_copy
@member_page()
@require_safe
def pad(request: HttpRequest, club: Tournament, actor: Actor, number: int) -> HttpResponse:
    table, parts = find_table(club, number, 1), [club.slug, number]
    by, own_page = at_table(actor, table), reverse("club-play-game", args=parts)
    if by is None or (setup := screen_setup(club, by)) is None:
        return redirect(own_page)
    setup["pad"].pop("links", None)
    setup["words"] |= _words() | {
        "table": _("Game %(number)s") % {"number": number},
        "session": date_format(table.club_game.day, "MONTH_DAY_FORMAT"),
    }
    tools = ({"name": _(link.name), "url": reverse(link.route)} for link in club.game.links)
    setup |= {
        "shelf": f"{club.slug}:club",
        "only": {"session": number, "table": 1},
        "club": {
            "back": reverse("club-play", args=[club.slug]),
            "pad": reverse("club-pad", args=[club.slug, SESSION]).replace(
                str(SESSION), "{session}"
            ),
            "done": reverse("club-game", args=parts),
        },
        "state_url": reverse("club-pad-state", args=parts),
        "entries_url": reverse("club-pad-entries", args=parts),
        "poll_seconds": POLL_SECONDS,
        "links": [{"name": _("Totals, names and length"), "url": own_page}, *tools, help_link()],
        "pages": {"desk": own_page},
    }
    every_game = request.path.rsplit("/", 2)[0] + "/"
    template = "scoring/referee/own_score.html"
    return screen_page(request, template, setup, scope=every_game, name=club.name)


@member_page(asks_for_code=False)
@require_safe
def state(request: HttpRequest, club: Tournament, actor: Actor, number: int) -> HttpResponse:
    # A game that is closed to members is shown to them without the notes on its penalties.
    by = _at_game(club, actor, number) or replace(actor, role=TABLE)
    found = session_state(club, number, by, request.GET.get("since", ""), only=1)
    return JsonResponse(found, headers={"X-CSRFToken": get_token(request)})


@member_page(asks_for_code=False)
@require_POST
def entries(request: HttpRequest, club: Tournament, actor: Actor, number: int) -> HttpResponse:
    if (by := _at_game(club, actor, number)) is None:
        raise PermissionDenied
    return receive(request, club, by, only=(number, 1), kinds=FOR_CLUBS)


def _at_game(club: Tournament, actor: Actor, number: int) -> Actor | None:
    try:
        return at_table(actor, find_table(club, number, 1))
    except Gone:
        return actor  # the pad then says so, and its entries are kept for the secretary


def _words() -> dict[str, str]:
    """In place of those that speak of sessions, referees and the desk."""
    return {
        "hall": _("Club"),
        "loading": _("Fetching the game…"),
        "no_tables_kept": _("No connection. The game appears when it is back."),
        "done": _("See the ratings"),
        "desk": _("Look"),
        "place": _("Game %(session)s"),
        "no_table": _("This game has been removed."),
        "end": _("End the game"),
        "end_ask": _("End this game now? It counts as it stands. Lines on its sheet: %(n)s."),
        "confirm_help": _("The game is over, and counts. A line of the sheet can still be mended."),
        "is_queried": _("The secretary is shown this too."),
        "referees_line": _("The secretary entered this line, and only they can change it."),
        "head_only": _("This ruling is for the secretary."),
        "stopped_at": _("Game %(session)s waits for your choice."),
        "to_desk": _("Leave it to the secretary"),
        "went_to_desk": _("Sent to the secretary: %(what)s."),
        "forget": _("These are entered another way"),
        "queue_help": _("These are sent in order as soon as the server answers."),
        "link_barred": _(
            "This phone may no longer enter here. What waits is kept: give the club’s new code, "
            "or show it to the secretary."
        ),
    }
