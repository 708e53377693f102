"""Keeps the entries and the players in step, and gives free places to the waiting list.

That happens as each change finishes, so an import, an undo and the organiser's own pages need not
know of sign-up, and one Undo takes back a withdrawal together with the place that it freed.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from django.db.models import QuerySet, RestrictedError
from django.utils.translation import gettext as _

from organising.services import entrants
from registration.mail import outbox
from registration.models import Registration, SignUp, Status
from registration.people import DETAILS, Directory, words
from registration.queries import Opening, play_has_begun
from registration.services.common import SIGN_UP
from tournament import history
from tournament.errors import Refused
from tournament.models import Player, Team, journal
from tournament.rights import Actor
from tournament.services.players import add_players

BY_THE_CLOCK = "release-places"
STATUS_OF = {
    Player.Status.PLAYING.value: Status.ACCEPTED,
    Player.Status.SUBSTITUTE.value: Status.SUBSTITUTE,
    Player.Status.WITHDRAWN.value: Status.WITHDRAWN,
}
Before = Mapping[int, Mapping[str, Any] | None]


def finish(change: history.Change, sign_up: SignUp, kept: journal.Journal) -> None:
    sign_up.tournament = change.tournament
    if change.undoes:
        _check_undo(change, _touched(sign_up, kept))
    _follow_players(change, sign_up, kept.before.get(Player, {}), bool(kept.before.get(Team)))
    fill_places(sign_up)
    change.marks += [entry.mark for entry in _touched(sign_up, kept)]
    # A new rule on approval changes where people stand, but none of their rows.
    was = kept.before.get(SignUp, {}).get(sign_up.pk)
    if was and was["approval"] != sign_up.approval:
        outbox.tell(sign_up, list(sign_up.registrations.filter(approved=False)))
    outbox.tell(sign_up, _touched(sign_up, kept))


def let_go(player: Player) -> None:
    """Before they are taken off the list of players."""
    for entry in Registration.objects.filter(player=player):
        entry.player, entry.status = None, Status.WITHDRAWN if entry.active else entry.status
        entry.save()


def _touched(sign_up: SignUp, kept: journal.Journal) -> list[Registration]:
    return _among(sign_up.registrations.all(), "pk", list(kept.before.get(Registration, ())))


def _among(rows: QuerySet[Any], field: str, pks: Sequence[int]) -> list[Any]:
    return [row for batch in journal.batches(pks) for row in rows.filter(**{f"{field}__in": batch})]


def _check_undo(change: history.Change, touched: Sequence[Registration]) -> None:
    erased = set(change.tournament.entrants.filter(erased=True).values_list("key", flat=True))
    if any(entry.key in erased for entry in touched):
        raise Refused("erased", _("What has been erased cannot come back."))
    if change.tournament.entries.filter(revision=change.undoes or 0, action=BY_THE_CLOCK).exists():
        message = _(
            "These places are free, and would be given again. Withdraw the entries instead."
        )
        raise Refused("places-free", message)


def _follow_players(change: history.Change, sign_up: SignUp, before: Before, teams: bool) -> None:
    linked = sign_up.registrations.exclude(player=None).select_related("player__team")
    for entry in linked if teams else _among(linked, "player", list(before)):
        assert entry.player
        was = before.get(entry.player.pk)
        if was and change.action == "import":
            _check_still_the_same(entry, entry.player)
        moved = was and was["status"] != entry.player.status and not change.undoes
        follow(entry, entry.player, status=bool(moved))
    # Someone who waits, and whom the organiser imports or types in, is that player.
    new = [pk for pk, was in before.items() if was is None]
    if players := _among(_without_entry(sign_up).filter(status=""), "pk", new):
        waiting = Directory(sign_up.registrations.filter(status=Status.WAITING, player=None))
        for player in players:
            if (same := waiting.find(player)) and not same.player:
                same.guest = True
                follow(same, player)


def _check_still_the_same(entry: Registration, player: Player) -> None:
    """A file with numbers of its own would hand one person's entry to another."""
    same_number = entry.ema_id and entry.ema_id == player.ema_id
    if not same_number and set(words(entry.name)).isdisjoint(words(player.name)):
        message = _(
            "Number %(number)s belongs to %(holder)s, who signed up, and not to %(name)s. "
            "Mend the file’s numbers, or pass over their column."
        )
        facts = {"number": player.number, "holder": entry.name, "name": player.name}
        raise Refused("other-person", message % facts)


def _without_entry(sign_up: SignUp) -> QuerySet[Player]:
    linked = sign_up.registrations.exclude(player=None).values("player")
    return sign_up.tournament.player_set.exclude(pk__in=linked).select_related("team")


def follow(entry: Registration, player: Player, *, status: bool = True) -> None:
    """The entry takes the player's details and, with `status`, their standing."""
    values: dict[str, Any] = {name: str(getattr(player, name) or "") for name in DETAILS}
    values["player"] = player
    if status and (entry.active or player.status != Player.Status.WITHDRAWN):
        values["status"] = STATUS_OF[player.status].value
    if any(getattr(entry, name) != value for name, value in values.items()):
        for name, value in values.items():
            setattr(entry, name, value)
        entry.save()


def fill_places(sign_up: SignUp) -> int:
    """Needs an open change. Returns how many people got one."""
    opening = Opening.of(sign_up)
    if not opening.parties or opening.over:
        return 0
    # At the door, places go to those who have come, which only the organiser can see.
    kept = journal.current()
    just_come = kept.before.get(Registration, {}) if kept else {}
    if checking_in(sign_up) and any(entry.pk not in just_come for entry in opening.waiting):
        return 0
    if admitted := opening.admitted():
        give_places(sign_up, admitted, by=SIGN_UP)
    return len(admitted)


def checking_in(sign_up: SignUp) -> bool:
    return sign_up.tournament.player_set.filter(checked_in=True).exists()


def give_places(sign_up: SignUp, entries: Sequence[Registration], *, by: Actor) -> None:
    """Whoever is on the list of players as a substitute, or as withdrawn, is not added twice."""
    reserves = Directory(_without_entry(sign_up).exclude(status=""))
    known: dict[Registration, Player] = {}
    for entry in entries:
        if (player := entry.player or reserves.find(entry)) and player not in known.values():
            entrants.reinstate(player, by=by)
            known[entry] = player
    if new := [entry for entry in entries if entry not in known]:
        teams = team_names(sign_up)
        for entry in new:
            entry.team = spelt_as_in(teams, entry.team)
            teams.add(entry.team)
        people = [{name: getattr(entry, name) for name in DETAILS} for entry in new]
        known.update(zip(new, add_players(sign_up.tournament, people, by=by), strict=True))
    for entry, player in known.items():
        entry.approved, entry.status, entry.player = True, Status.ACCEPTED, player
        entry.save()


def team_names(sign_up: SignUp, but: Player | None = None) -> set[str]:
    others = sign_up.tournament.player_set.exclude(team=None).exclude(pk=but.pk if but else 0)
    return set(others.values_list("team__name", flat=True))


def spelt_as_in(teams: set[str], typed: str) -> str:
    """Team-mates who sign up apart type the capitals of their team's name in their own way."""
    if typed in teams:
        return typed
    return min((name for name in teams if name.casefold() == typed.casefold()), default=typed)


def take_off(entry: Registration, status: Status, *, by: Actor) -> None:
    """Their player goes too. One who has a seat stays as withdrawn, which calls for a repair.

    Before play they also leave the standings, or they would count as a participant.
    """
    entry.status = status
    entry.save()
    if not (player := entry.player):
        return
    team = player.team
    try:
        entrants.remove_player(player, by=by)
    except Refused as refusal:
        if refusal.code != "in-use":
            raise
        struck = player.struck or not play_has_begun(entry.tournament)
        Player.objects.filter(pk=player.pk).update(status=Player.Status.WITHDRAWN, struck=struck)
    entry.refresh_from_db()
    drop_if_empty(team)


def drop_if_empty(team: Team | None) -> None:
    """An entrant's mistyped or withdrawn team must not stay behind in the standings."""
    with suppress(RestrictedError):  # it has players, or a penalty
        if team:
            team.delete()
