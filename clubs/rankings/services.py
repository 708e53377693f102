"""Making and mending a ranking list."""

from collections.abc import Mapping
from datetime import date
from typing import Any

from django.db import IntegrityError, transaction
from django.db.models import Max
from django.utils.translation import gettext as _

from clubs.models import Person, RankedEvent, RankedResult, Ranking
from clubs.models.rankings import MOST_WEIGHT
from clubs.people import linking
from clubs.people.rights import Editor
from clubs.people.services import drop_unused
from clubs.rankings import tournaments
from clubs.rankings.changes import Draft, Kind, changing, people_in
from tournament.errors import Gone, Refused
from tournament.models import Tournament
from tournament.models.entry import made_at
from tournament.registry import GAMES
from tournament.services.checks import validate

Paused, Source = RankedEvent.Paused, RankedEvent.Source


def create(slug: str, *, by: Editor, name: str = "", **settings: Any) -> Ranking:
    ranking = Ranking(slug=slug, name=name.strip() or slug, owner_id=by.user_id, **settings)
    validate(ranking)
    if ranking.game_slug not in GAMES:
        message = _("There is no game “%(game)s”. Choose from: %(known)s.")
        facts = {"game": ranking.game_slug, "known": ", ".join(GAMES)}
        raise Refused("unknown-game", message % facts, "game_slug")
    try:
        with transaction.atomic():
            ranking.save()
    except IntegrityError:
        message = _("A ranking list is already called “%(slug)s”. Choose another short name.")
        raise Refused("slug-taken", message % {"slug": slug}, "slug") from None
    return ranking


def change_settings(ranking: Ranking, values: Mapping[str, Any], *, by: Editor) -> None:
    with changing(ranking, by, Draft(Kind.SETTINGS)):
        for name, value in values.items():
            setattr(ranking, name, value)
        validate(ranking)
        ranking.save()


def delete(ranking: Ranking, *, by: Editor) -> None:
    with changing(ranking, by, Draft(Kind.DELETE, ranking)):
        people = people_in(ranking.events.all())
        ranking.delete()
        drop_unused(people)


def add_tournament(
    ranking: Ranking, tournament: Tournament, *, by: Editor, join_names: bool = False
) -> RankedEvent:
    """Adding it again changes nothing. With `join_names`, an only namesake is the player."""
    with changing(ranking, by, Draft(Kind.ADD, tournament.name)):
        tournament.refresh_from_db()
        tournaments.refresh(ranking)
        _check_countable(ranking, tournament, by)
        own, made = ranking.events.filter(source=Source.SITE), made_at(tournament.pk)
        if (
            twin := own.filter(made=made)
            .exclude(tournament=tournament)
            .exclude(paused=Paused.DELETED)
            .first()
        ):
            message = _("This is a copy of “%(other)s”, which the list has already.")
            raise Refused("counted-already", message % {"other": twin.key})
        if by.organises(tournament.pk) and not tournament.run_at:
            _link_players(tournament, by, join_names)
            tournament.refresh_from_db()
        event = own.filter(tournament=tournament).first() or own.filter(made=made).first()
        if event is None:
            # Its places need a row to point to, so `copy` fills in the facts afterwards.
            event = ranking.events.create(
                source=Source.SITE,
                first_day=date.min,
                last_day=date.min,
                days=1,
                players=2,
                countries=0,
            )
        event.tournament, event.made = tournament, made
        tournaments.copy(event)
    return event


def _check_countable(ranking: Ranking, tournament: Tournament, by: Editor) -> None:
    if tournament.is_club or (tournament.private and not by.organises(tournament.pk)):
        raise Refused("unknown-tournament", _("There is no such tournament."), "tournament")
    if tournament.game_slug != ranking.game_slug:
        raise Refused("other-game", _("This list is for another game."), "tournament")
    reasons: dict[str, str] = {
        Paused.PRIVATE: _("The tournament is private, and a list would give its results away."),
        Paused.OPEN: _("The tournament is not final. Its organiser must make it final first."),
        Paused.HIDDEN: _("The tournament’s results are hidden. Show them first."),
        Paused.UNDATED: _("The tournament has no date. Give it one in its settings."),
    }
    if why := tournaments.obstacle(tournament):
        raise Refused(f"tournament-{why}", reasons.get(why, str(Paused(why).label)), "tournament")


def _link_players(tournament: Tournament, by: Editor, join_names: bool) -> None:
    """A player with a namesake becomes a new person. The list's page suggests merging the two."""
    choices: dict[int, Person | linking.Choice] = {}
    for one in linking.suggestions(tournament, by):
        if one.player.status != one.player.Status.SUBSTITUTE and not one.claimed:
            who = one.proposal or (one.namesake if join_names else None)
            choices[one.player.pk] = (
                who if who and who not in choices.values() else linking.Choice.NEW
            )
    linking.link(tournament, choices, by=by.actor)


def check_event(event: RankedEvent) -> None:
    validate(event)
    if event.last_day < event.first_day:
        raise Refused("bad-days", _("Give a first day that is not after the last."), "first_day")
    if event.countries > event.players:
        raise Refused("bad-countries", _("There are more countries than players."), "countries")
    weight = event.stated_weight
    if weight is not None and not (0 < weight <= MOST_WEIGHT and weight * 2 % 1 == 0):
        message = _("A weight runs from 0.5 to %(most)s, in halves.") % {"most": MOST_WEIGHT}
        raise Refused("bad-weight", message, "stated_weight")
    if weight == event.formula_weight:
        event.stated_weight = None


def check_field_size(event: RankedEvent) -> None:
    last = event.results.aggregate(last=Max("place"))["last"] if event.pk else None
    if last and last > event.players:
        message = _("Someone has place %(place)s, so there were at least as many players.")
        raise Refused("too-few-players", message % {"place": last}, "players")


def check_place(event: RankedEvent, place: int) -> None:
    if not 1 <= place <= event.players:
        message = _("A place in this event runs from 1 to %(last)s, so it cannot be %(place)s.")
        raise Refused("bad-place", message % {"last": event.players, "place": place}, "place")


def check_ours(event: RankedEvent) -> None:
    if event.from_site:
        raise Refused("from-site", _("Mend this in the tournament. The list follows by itself."))


def save_event(event: RankedEvent, values: Mapping[str, Any], *, by: Editor) -> None:
    """A new event needs only its `ranking`."""
    with changing(event.ranking, by, Draft(Kind.EVENT, event), *([event] if event.pk else [])):
        check_ours(event)
        for name, value in values.items():
            setattr(event, name, value)
        check_event(event)
        check_field_size(event)
        others = event.ranking.events.exclude(source=Source.SITE).exclude(pk=event.pk)
        if others.filter(key=event.key).exists():
            message = _("The list has an event “%(key)s” already.") % {"key": event.key}
            raise Refused("key-taken", message, "key")
        event.save()


def remove_event(event: RankedEvent, *, by: Editor) -> None:
    with changing(event.ranking, by, Draft(Kind.REMOVE, event), event):
        people = people_in([event])
        event.delete()
        drop_unused(people)


def set_distinct(event: RankedEvent, distinct: bool, *, by: Editor) -> None:
    """Say whether it is another event than the one that it resembles."""
    with changing(event.ranking, by, Draft(Kind.EVENT, event), event):
        event.distinct = distinct
        event.save()


def set_places(event: RankedEvent, places: Mapping[int, int], *, by: Editor) -> None:
    """By the id of each result. They are one change, so that two players can swap."""
    with changing(event.ranking, by, Draft(Kind.PLACE, event), event):
        check_ours(event)
        for pk, place in places.items():
            check_place(event, place)
            if not event.results.filter(pk=pk).update(place=place):
                raise Gone("gone", _("Someone has just removed this. Load the page again."))


def remove_result(result: RankedResult, *, by: Editor) -> None:
    with changing(result.event.ranking, by, Draft(Kind.PLACE, result.event), result):
        check_ours(result.event)
        result.delete()
        drop_unused([result.person_id])
