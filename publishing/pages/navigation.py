"""The staff's menu: what each right may open, in the order of an organiser's day."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from tournament.club_frame import is_tournaments_only

# Route, label, icon, and the right that shows it.
STAFF_MENU = [
    ("", [("manage", _("Overview"), "home", "manage")]),
    (
        _("Prepare"),
        [
            ("players", _("Players"), "people", "manage"),
            ("check-in", _("Check-in"), "check", "manage"),
            ("sessions", _("Sessions"), "clock", "oversee"),
            ("seating", _("Seating"), "table", "manage"),
            ("printouts", _("Printouts"), "print", "manage"),
        ],
    ),
    (
        _("Play"),
        [
            ("hall", _("Hall"), "grid", "enter"),
            ("desk", _("Desk"), "desk", "enter"),
            ("rulings", _("Rulings"), "flag", "rule"),
            ("screen-controls", _("Screen"), "screen", "manage"),
            ("manage-prizes", _("Prizes"), "trophy", "manage"),
            ("announcements", _("Announcements"), "megaphone", "manage"),
            ("history", _("History"), "undo", "oversee"),
        ],
    ),
    (
        _("Manage"),
        [
            ("import", _("Import"), "upload", "manage"),
            ("exports", _("Export"), "download", "manage"),
            ("webspace", _("Web space"), "eye", "manage"),
            ("backups", _("Backups"), "archive", "manage"),
            ("staff", _("Staff"), "key", "manage"),
            ("settings", _("Settings"), "settings", "manage"),
        ],
    ),
]
# A club has these, and then those of the pages above that serve it too.
CLUB_MENU = [
    ("club-manage", _("Overview"), "home", "manage"),
    ("club-play", _("Club night"), "grid", "enter"),
    ("club-members", _("Members"), "people", "manage"),
    ("club-seasons", _("Seasons"), "calendar", "manage"),
    ("club-files", _("Import and export"), "upload", "manage"),
    ("club-settings", _("Settings"), "settings", "manage"),
]
# By route: whether a tournament, given by its id, has that page. Other pages are always there.
OPTIONAL: dict[str, Callable[[int], bool]] = {}


def add_page(
    route: str, label: Any, icon: str, right: str, *, before: str, shown: Callable[[int], bool]
) -> None:
    """For the packages above, whose pages only some tournaments have."""
    for _heading, entries in STAFF_MENU:
        routes = [entry[0] for entry in entries]
        if before in routes and route not in routes:
            entries.insert(routes.index(before), (route, label, icon, right))
    OPTIONAL[route] = shown


@dataclass
class Link:
    url: str
    label: str
    icon: str
    current: bool = False


@dataclass
class Group:
    label: str
    links: list[Link]


def _allowed(can: object, right: str) -> bool:
    return bool(can.get(right) if isinstance(can, Mapping) else getattr(can, right, False))


def _club_menu(slug: str) -> list[tuple[Any, list[Any]]]:
    pages = (entry for _heading, entries in STAFF_MENU for entry in entries)
    shared = [entry for entry in pages if not is_tournaments_only(reverse(entry[0], args=[slug]))]
    return [("", CLUB_MENU), (_("Manage"), shared)]


def staff_menu(
    slug: str, can: object, path: str, tournament_id: int = 0, *, is_club: bool = False
) -> list[Group]:
    groups = []
    for heading, entries in _club_menu(slug) if is_club else STAFF_MENU:
        links = [
            Link(reverse(route, args=[slug]), str(label), icon)
            for route, label, icon, right in entries
            if _allowed(can, right) and (route not in OPTIONAL or OPTIONAL[route](tournament_id))
        ]
        if links:
            groups.append(Group(str(heading), links))
    above = [link for group in groups for link in group.links if path.startswith(link.url)]
    if above:
        max(above, key=lambda link: len(link.url)).current = True
    return groups
