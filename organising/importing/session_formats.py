"""What a seating file says of each session's format: its method, groups and seeds."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from games.game import SETTINGS, Method
from games.groups import group_name
from organising.importing.parsers import cells
from organising.importing.parsers.cells import BadCell, quoted
from organising.importing.rows import Row, Source, between
from organising.importing.seats import Seating
from tournament.ids import local_id_of
from tournament.models import Session
from tournament.models.sessions import MOST_GROUPS
from tournament.models.tournament import MOST_PLAYERS

T = TypeVar("T")
# Values for the fields of a session.
Format = dict[str, Any]

GROUP_NAMES = {group_name(index): index for index in range(MOST_GROUPS)}
READERS: Mapping[str, Callable[[str], int]] = {
    "seeded": cells.yes,
    "advance": between(0, MOST_PLAYERS),
    "runners_up": between(0, MOST_GROUPS),
    "third_place": cells.yes,
}


def changed_formats(seatings: Sequence[Seating], source: Source) -> dict[int, Format]:
    """By session, where it differs from the tournament's. One with no method keeps its own."""
    found = {}
    for seating in seatings:
        if method := _method(seating, source):
            wanted, session = _format(seating, method, source), seating.session
            if any(getattr(session, name) != value for name, value in wanted.items()):
                found[session.number] = wanted
                text = _("session %(session)s takes its format from the file: %(method)s.")
                next(_rows(seating)).tell(text, session=session.number, method=_(method.name))
    return found


def _rows(seating: Seating) -> Iterator[Row]:
    yield from (row for table in seating.tables.values() for row, _stint in table.rows.values())
    yield from seating.byes.values()


def _one(seating: Seating, column: str, read: Callable[[str], T]) -> T | None:
    """A value for the whole session, which any of its rows may give."""
    given = [(row, value) for row in _rows(seating) if (value := row.get(column, read)) is not None]
    if other := next((row for row, value in given if value != given[0][1]), None):
        text = _("“%(column)s” differs from row %(row)s. A session has only one.")
        other.refuse(text, column=column, row=given[0][0].number)
    return given[0][1] if given else None


def _method(seating: Seating, source: Source) -> Method | None:
    game, slug = source.record.game, _one(seating, "method", str.casefold)
    if slug and not game.method(slug):
        text = _("%(cell)s is none of %(known)s, so session %(session)s keeps its method.")
        known = ", ".join(method.slug for method in game.methods)
        next(_rows(seating)).warn(
            text, cell=quoted(slug), known=known, session=seating.session.number
        )
    return game.method(slug or "")


def _format(seating: Seating, method: Method, source: Source) -> Format:
    session, size = seating.session, len(source.record.game.seats)
    same = session.method == method.slug
    found: Format = {"method": method.slug, "finalists": 0, "carry": "", "draw": {}, **SETTINGS}
    if same:
        found |= {
            name: getattr(session, name) for name in found if session.tables or name != "draw"
        }
    readers: dict[str, Callable[[str], object]] = {
        name: read for name, read in READERS.items() if name in method.asks
    }
    if method.finalists:
        readers["finalists"] = between(0, MOST_PLAYERS)
        if not same:
            found["finalists"] = size if method.carries else len(list(_owners(seating)))
    if method.carries:
        readers["carry"] = _carry
        found["carry"] = found["carry"] or Session.Carry.WHOLE.value
    for name, read in readers.items():
        if (value := _one(seating, name, read)) is not None:
            found[name] = value
    if method.carries and found["finalists"] % size:
        text = _("the finalists must fill whole tables of %(size)s.")
        next(_rows(seating)).refuse(text, size=size)
    if "groups" in method.asks:
        groups = _groups(seating, found["draw"].get("groups", []))
        found |= {"groups": len(groups), "draw": {"groups": groups}}
    elif method.finalists and (seeds := _seeds(seating)):
        found["draw"] = {**found["draw"], "seeds": seeds}
    return found


def _carry(cell: str) -> str:
    if cell.casefold() not in Session.Carry.values:
        text = _("%(cell)s is none of %(known)s.")
        raise BadCell(text % {"cell": quoted(cell), "known": ", ".join(Session.Carry.values)})
    return cell.casefold()


def _group(cell: str) -> int:
    if cell.upper() not in GROUP_NAMES:
        raise BadCell(_("%(cell)s is no group. Write A, B, C and so on.") % {"cell": quoted(cell)})
    return GROUP_NAMES[cell.upper()]


def _owners(seating: Seating) -> Iterator[tuple[Row, int]]:
    """Whose seat or bye each row is, whoever stands in."""
    for table in seating.tables.values():
        for row, stint in table.rows.values():
            if stint.from_hand == 1 and (owner := stint.for_player or stint.player):
                yield row, owner
    yield from ((row, player) for player, row in seating.byes.items())


def _groups(seating: Seating, stored: list[list[int]]) -> list[list[int]]:
    known = {player: index for index, group in enumerate(stored) for player in group}
    group_of = {}
    for row, owner in _owners(seating):
        if (index := row.get("group", _group)) is not None:
            group_of[local_id_of(owner)] = index
    if not (group_of or known):
        text = _("session %(session)s is played in groups. Give each player’s in “group”.")
        next(_rows(seating)).refuse(text, session=seating.session.number)
    if group_of.items() <= known.items():
        return stored
    groups: list[list[int]] = [[] for _index in range(max(len(stored), max(group_of.values()) + 1))]
    for player, index in (known | group_of).items():
        groups[index].append(player)
    return groups


def _seeds(seating: Seating) -> list[int]:
    owners = list(_owners(seating))
    seeds = {row.get("seed", between(1, MOST_PLAYERS)): owner for row, owner in owners}
    if seeds.keys() == set(range(1, len(owners) + 1)):
        return [local_id_of(seeds[seed]) for seed in range(1, len(owners) + 1)]
    if seeds.keys() - {None}:
        text = _("the seeds of session %(session)s are not 1 to %(count)s, and are passed over.")
        owners[0][0].warn(text, session=seating.session.number, count=len(owners))
    return []
