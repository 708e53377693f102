"""The staff's menu: what each right may open, in the order of an organiser's day.

What only some events need lies under "More" until it is in use.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from penalties.models import Penalty, Protest
from tournament.club_frame import is_tournaments_only
from tournament.models import Announcement, Player, PrizeCategory, Staff, Tournament
from tournament.rights import Role


@dataclass(frozen=True)
class Page:
    route: str
    label: Any
    icon: str
    right: str = "manage"
    # It leaves "More" once the tournament has one of these rows. None: it never lies there.
    used_with: tuple[QuerySet[Any], ...] | None = None


_ARRIVED = Player.objects.filter(checked_in=True)
_RULINGS = Penalty.objects.all(), Protest.objects.all()
_REFEREES = Staff.objects.filter(revoked=False).exclude(role=Role.ORGANISER)
_PRIZES = PrizeCategory.objects.all()

STAFF_MENU = [
    Page("manage", _("Overview"), "home"),
    Page("players", _("Players"), "people"),
    Page("check-in", _("Check-in"), "check", used_with=(_ARRIVED,)),
    Page("sessions", _("Sessions"), "clock", "oversee"),
    Page("seating", _("Seating"), "table"),
    Page("printouts", _("Printouts"), "print"),
    Page("hall", _("Hall"), "grid", "enter"),
    Page("desk", _("Desk"), "desk", "enter"),
    Page("rulings", _("Rulings"), "flag", "rule", _RULINGS),
    Page("screen-controls", _("Screen"), "screen", used_with=(_PRIZES,)),
    Page("manage-prizes", _("Prizes"), "trophy", used_with=(_PRIZES,)),
    Page("announcements", _("Announcements"), "megaphone", used_with=(Announcement.objects.all(),)),
    Page("staff", _("Staff"), "key", used_with=(_REFEREES,)),
    Page("import", _("Import"), "upload", used_with=()),
    Page("exports", _("Export"), "download", used_with=()),
    Page("backups", _("Backups"), "archive", used_with=()),
    Page("history", _("History"), "undo", "oversee"),
    Page("settings", _("Settings"), "settings"),
]
# A club has these, and then those of the pages above that serve it too.
CLUB_MENU = [
    Page("club-manage", _("Overview"), "home"),
    Page("club-play", _("Club night"), "grid", "enter"),
    Page("club-members", _("Members"), "people"),
    Page("club-seasons", _("Seasons"), "calendar"),
    Page("club-files", _("Import and export"), "upload"),
    Page("club-settings", _("Settings"), "settings"),
]


def add_page(page: Page, *, before: str) -> None:
    """For the packages above."""
    routes = [one.route for one in STAFF_MENU]
    if page.route not in routes:
        STAFF_MENU.insert(routes.index(before), page)


@dataclass
class Link:
    url: str
    label: str
    icon: str
    current: bool = False


@dataclass
class Group:
    label: str  # one that has a label is folded
    links: list[Link]


def _allowed(can: object, right: str) -> bool:
    return bool(can.get(right) if isinstance(can, Mapping) else getattr(can, right, False))


def _unused(pages: Iterable[Page], tournament_id: int) -> set[str]:
    """Their routes, in one query."""
    optional = {page.route: page.used_with for page in pages if page.used_with is not None}
    signs = [(route, rows) for route, some in optional.items() for rows in some]
    tests = [Exists(rows.filter(tournament=OuterRef("pk"))) for _route, rows in signs]
    found = Tournament.objects.filter(pk=tournament_id).values_list(*tests).first() or ()
    return optional.keys() - {route for (route, _rows), on in zip(signs, found, strict=False) if on}


def staff_menu(
    slug: str, can: object, path: str, tournament_id: int = 0, *, is_club: bool = False
) -> list[Group]:
    urls = {page.route: reverse(page.route, args=[slug]) for page in STAFF_MENU}
    pages = STAFF_MENU
    if is_club:
        pages = CLUB_MENU + [page for page in pages if not is_tournaments_only(urls[page.route])]
        urls |= {page.route: reverse(page.route, args=[slug]) for page in CLUB_MENU}
    pages = [page for page in pages if _allowed(can, page.right)]
    links = {page.route: Link(urls[page.route], str(page.label), page.icon) for page in pages}
    if above := [link for link in links.values() if path.startswith(link.url)]:
        max(above, key=lambda link: len(link.url)).current = True
    # A referee's menu is short as it is.
    unused = _unused(pages, tournament_id) if _allowed(can, "manage") else set()
    shown, more = Group("", []), Group(str(_("More")), [])
    for route, link in links.items():
        (more if route in unused and not link.current else shown).links.append(link)
    return [group for group in (shown, more) if group.links]
