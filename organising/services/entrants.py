"""Changes to who takes part. None moves a seat: repairing a seating is a step of its own."""

from collections.abc import Collection, Mapping
from random import SystemRandom
from typing import Any

from django.db.models import F, Q, QuerySet, RestrictedError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from organising.history.players import last_tap
from penalties.queries import disqualified
from scoring.queries import last_started
from tournament import history, signals, tags
from tournament.errors import Refused
from tournament.finality import PLAYER_DETAILS
from tournament.models import Player, Seat, Team, Tournament, journal
from tournament.models.people import HIGHEST_NUMBER
from tournament.names import Name, corrected
from tournament.rights import Actor, Right
from tournament.services.checks import validate
from tournament.services.players import check_player, teams_named

Status = Player.Status
# The federation's report may ask for these after the end, and they move no figure.
OPEN_WHEN_FINAL = PLAYER_DETAILS


def edit_player(player: Player, values: Mapping[str, Any], *, by: Actor) -> None:
    """`values` holds fields of Player, with `team` as a name."""
    harmless = values.keys() <= OPEN_WHEN_FINAL
    with history.change(player, by=by, needs=Right.MANAGE, even_if_final=harmless) as change:
        tournament = change.tournament
        for name, value in {**values, **corrected(Name.of(player), values)._asdict()}.items():
            if name == "team":
                value = teams_named(tournament, [value]).get(value)
            setattr(player, name, value)
        others = tournament.player_set.exclude(pk=player.pk).filter(number=player.number)
        check_player(player, dict(others.values_list("number", "name")))
        player.save()
        change.say("edit-player", gettext_noop("Changed the details of %(name)s."), name=player)


def tag_players(
    tournament: Tournament, tag: str, *, add: Collection[int], remove: Collection[int], by: Actor
) -> None:
    """Give one tag to some players and take it from others, by their ids."""
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        if len(typed := tags.split(tag)) != 1:
            raise Refused("bad-tag", _("Give one tag, with no comma in it."), "tag")
        [tag], changed = typed, []
        for player in tournament.player_set.all():
            own = tags.split(player.tags)
            if player.pk in add:
                player.tags = tags.join([*own, tag])
            elif player.pk in remove:
                player.tags = tags.join(one for one in own if not tags.holds([one], tag))
            if len(player.tags) > tags.LONGEST_TAGS:
                message = _("The tags of %(name)s would be longer than %(most)s letters.")
                facts = {"name": player, "most": tags.LONGEST_TAGS}
                raise Refused("bad-tag", message % facts, "tag")
            if tags.split(player.tags) != own:
                validate(player)
                changed.append(player)
        Player.objects.bulk_update(changed, ["tags"], batch_size=200)
        text = gettext_noop("Changed who has the tag “%(tag)s”. Players changed: %(count)s.")
        change.say("tag-players", text, tag=tag, count=len(changed))


def remove_player(player: Player, *, by: Actor) -> None:
    with history.change(player, by=by, needs=Right.MANAGE) as change:
        change.say("remove-player", gettext_noop("Removed %(name)s."), name=player.name)
        change.tournament.staff_set.filter(player=player).update(player=None)
        signals.removing_player.send(Player, player=player)
        try:
            player.delete()
        except RestrictedError:
            message = _("%(name)s has a seat, a bye or a penalty. Withdraw them instead.")
            raise Refused("in-use", message % {"name": player}) from None


def check_in(player: Player, here: bool, *, by: Actor, withdraw_again: bool | None = None) -> None:
    """Taking back a check-in that put a withdrawn player in the field withdraws them again.

    Where more has happened to them since, that takes `withdraw_again`.
    """
    with history.change(player, by=by, needs=Right.MANAGE) as change:
        text = gettext_noop("Checked in %(name)s.")
        if not here:
            text = gettext_noop("Took back the check-in of %(name)s.")
            tap = last_tap(player) if player.checked_in else None
            if tap and tap.reinstated and (tap.fresh if withdraw_again is None else withdraw_again):
                player.status, player.struck = Status.WITHDRAWN, tap.was_struck
                text = gettext_noop("Took back the check-in of %(name)s, who is withdrawn again.")
                if player.struck:
                    text = gettext_noop("Took back the check-in of %(name)s, who is struck again.")
        player.checked_in = here
        player.save()
        change.say("check-in", text, name=player)


def arrive(player: Player, *, by: Actor) -> None:
    """Check in at the door, where a withdrawn player who turns up is put back in the field."""
    with history.change(player, by=by, needs=Right.MANAGE) as change:
        if player.checked_in:
            return
        withdrawn = player.status == Status.WITHDRAWN
        tap = last_tap(player) if withdrawn else None
        check_in(player, True, by=by)
        if tap and tap.fresh and tap.was_withdrawn:
            # They left after checking in, and this tap only takes back the one before it.
            text = gettext_noop("Checked in %(name)s, who is still withdrawn.")
            change.say("check-in", text, name=player)
        elif withdrawn:
            reinstate(player, by=by)
            text = gettext_noop("Checked in %(name)s, who is back in the field.")
            change.say("check-in", text, name=player)


def withdraw(player: Player, *, by: Actor, strike: bool = False, reason: str = "") -> None:
    """They keep what they have earned, unless they are struck from the standings."""
    with history.change(player, by=by, needs=Right.MANAGE, reason=reason) as change:
        if player.status == Status.SUBSTITUTE:
            message = _("%(name)s is a substitute, and is seated only when you choose them.")
            raise Refused("substitute", message % {"name": player})
        player.status, player.struck = Status.WITHDRAWN, strike
        player.save()
        if strike:
            change.say("strike", gettext_noop("Struck %(name)s from the standings."), name=player)
        else:
            change.say("withdraw", gettext_noop("Withdrew %(name)s."), name=player)


def reinstate(player: Player, *, by: Actor) -> None:
    """Also makes a substitute a player in their own right, from their next seat on."""
    with history.change(player, by=by, needs=Right.MANAGE) as change:
        player.status, player.struck = Status.PLAYING, False
        player.save()
        _mark_coming_seats(player, substitute=False)
        change.say("reinstate", gettext_noop("Put %(name)s in the field."), name=player)


def make_substitute(player: Player, *, by: Actor) -> None:
    with history.change(player, by=by, needs=Right.MANAGE) as change:
        past = last_started(change.tournament)
        if player.seats.filter(substitute=False, session__number__lte=past).exists():
            message = _("%(name)s has played for themselves, and a substitute is never ranked.")
            raise Refused("has-played", message % {"name": player})
        player.status, player.struck = Status.SUBSTITUTE, False
        player.save()
        _mark_coming_seats(player, substitute=True)
        change.say("substitute", gettext_noop("Made %(name)s a substitute."), name=player)


def _mark_coming_seats(player: Player, *, substitute: bool) -> None:
    coming = Q(session__number__gt=last_started(player.tournament), for_player=None)
    Seat.objects.filter(coming, player=player).update(substitute=substitute)


def expected(tournament: Tournament, barred: Collection[int]) -> QuerySet[Player]:
    return tournament.player_set.filter(status=Status.PLAYING).exclude(pk__in=barred)


def absent(tournament: Tournament) -> list[Player]:
    return list(expected(tournament, disqualified(tournament)).filter(checked_in=False))


def withdraw_absent(
    tournament: Tournament, shown: Collection[int], *, by: Actor, strike: bool = False
) -> None:
    """Only those of the numbers that were shown who have still not checked in."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        going = [player.pk for player in absent(tournament) if player.number in shown]
        for batch in journal.batches(going):
            Player.objects.filter(pk__in=batch).update(status=Status.WITHDRAWN, struck=strike)
        text = gettext_noop("Withdrew everybody who had not checked in: %(count)s.")
        change.say("withdraw-absent", text, count=len(going))


def draw_numbers(tournament: Tournament, *, by: Actor) -> None:
    """Those who play get 1 upwards by lot. Substitutes and the withdrawn follow."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        if last_started(tournament):
            raise Refused("started", _("Play has begun, and the sheets carry today’s numbers."))
        players = list(tournament.player_set.all())
        SystemRandom().shuffle(players)
        players.sort(key=lambda player: player.status)
        # The database checks each row as it is written, so the old numbers must make way first.
        tournament.player_set.update(number=F("number") + HIGHEST_NUMBER)
        for number, player in enumerate(players, 1):
            player.number = number
        Player.objects.bulk_update(players, ["number"], batch_size=200)
        change.say("draw-numbers", gettext_noop("Drew the players’ numbers."))


def rename_team(team: Team, name: str, *, by: Actor) -> None:
    with history.change(team, by=by, needs=Right.MANAGE) as change:
        old, team.name = team.name, name
        validate(team)
        if change.tournament.team_set.filter(name=name).exclude(pk=team.pk).exists():
            raise Refused("team-taken", _("Another team is called %(name)s.") % {"name": name})
        team.save()
        text = gettext_noop("Renamed the team %(old)s to %(new)s.")
        change.say("rename-team", text, old=old, new=name)


def remove_team(team: Team, *, by: Actor) -> None:
    """Its players stay, with no team."""
    with history.change(team, by=by, needs=Right.MANAGE) as change:
        change.say("remove-team", gettext_noop("Dissolved the team %(name)s."), name=team.name)
        team.players.update(team=None)
        try:
            team.delete()
        except RestrictedError:
            message = _("%(name)s has a penalty, so the team must stay.") % {"name": team}
            raise Refused("in-use", message) from None
