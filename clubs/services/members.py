"""Members and guests, and who has come."""

from collections.abc import Collection, Sequence
from datetime import date
from itertools import count

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.models import Attendance, Guest
from clubs.people.services import make_people
from organising.importing.parsers.cells import clean
from tournament import history
from tournament.errors import Refused
from tournament.models import Player, Tournament
from tournament.models.people import HIGHEST_NUMBER
from tournament.models.tournament import MOST_PLAYERS
from tournament.rights import Actor, Right
from tournament.services.checks import validate

MEMBER, GUEST, LEFT = "member", "guest", "left"


def enrol(club: Tournament, named: Sequence[tuple[str, int | None]]) -> list[Player]:
    """A new person and player for each name, with its number if that is free. Needs a change."""
    taken = set(club.player_set.values_list("number", flat=True))
    if len(taken) + len(named) > MOST_PLAYERS:
        message = _("A club holds %(most)s players at most.") % {"most": MOST_PLAYERS}
        raise Refused("too-many-players", message)
    wished = {number for _name, number in named}
    free = (n for n in count(1) if n not in taken and n not in wished)
    people = make_people([{"name": name} for name, _number in named], home=club) if named else []
    players = []
    for person, (name, number) in zip(people, named, strict=True):
        if not number or number in taken or not 1 <= number <= HIGHEST_NUMBER:
            number = next(free)
        taken.add(number)
        players.append(Player(number=number, name=name, person_key=person.key))
        validate(players[-1])
    return Player.objects.bulk_create(players)


def add_members(
    club: Tournament, names: Sequence[str], *, by: Actor, guests: bool = False
) -> list[Player]:
    """Whoever keeps the score may add a guest."""
    with history.change(club, by=by, needs=Right.ENTER if guests else Right.MANAGE) as change:
        names = [clean(name, guarded=False) for name in names]
        _check_unlike(club, names)
        players = enrol(club, [(name, None) for name in names])
        Guest.objects.bulk_create(Guest(player=player) for player in players if guests)
        if guests:
            change.say("add-guest", gettext_noop("Added %(name)s as a guest."), name=names[0])
        elif len(names) == 1:
            change.say("add-players", gettext_noop("Added %(name)s."), name=names[0])
        else:
            change.say("add-players", gettext_noop("Added %(count)s players."), count=len(names))
    return players


def _check_unlike(club: Tournament, names: Sequence[str]) -> None:
    """Nobody could tell two equal names apart at the table."""
    seen = {name.casefold() for name in club.player_set.values_list("name", flat=True)}
    for name in names:
        if name.casefold() in seen:
            message = _(
                "%(name)s is on the club’s list already. If this is someone else, add something "
                "that tells them apart, such as an initial."
            )
            raise Refused("namesake", message % {"name": name}, "name")
        seen.add(name.casefold())


def set_standing(player: Player, standing: str, *, by: Actor) -> None:
    """Someone who has left keeps their games and ranks, but is no longer offered for a table."""
    with history.change(player, by=by, needs=Right.MANAGE) as change:
        player.status = Player.Status.WITHDRAWN if standing == LEFT else Player.Status.PLAYING
        player.save()
        if standing == GUEST:
            Guest.objects.get_or_create(player=player)
        elif standing == MEMBER:
            Guest.objects.filter(player=player).delete()
        texts = {
            MEMBER: gettext_noop("%(name)s is a member."),
            GUEST: gettext_noop("%(name)s is a guest."),
            LEFT: gettext_noop("%(name)s has left the club."),
        }
        change.say("standing", texts[standing], name=player.name)


def note_attendance(
    club: Tournament, day: date, *, came: Collection[int], gone: Collection[int] = (), by: Actor
) -> None:
    """By players' ids. It names only what changes, as two phones may tick at once."""
    with history.change(club, by=by, needs=Right.ENTER) as change:
        ticked = Attendance.objects.filter(tournament=club, day=day)
        ticked.filter(player__in=gone).delete()
        new = club.player_set.filter(pk__in=came).exclude(pk__in=ticked.values("player"))
        Attendance.objects.bulk_create(Attendance(day=day, player=player) for player in new)
        text = gettext_noop("Noted who is there on %(day)s. Players: %(count)s.")
        change.say("attendance", text, day=day.isoformat(), count=ticked.count())
