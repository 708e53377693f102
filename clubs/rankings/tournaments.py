"""A list's copy of this site's tournaments, made afresh whenever one of them has changed."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from clubs.models import Person, RankedEvent, RankedResult, Ranking
from clubs.models.rankings import MOST_DAYS
from clubs.people import queries, services
from clubs.people.matching import Directory
from clubs.people.rights import Editor
from games.rankings import events
from publishing.public import public_view
from scoring.read_model import PlayerRecord, Record
from scoring.read_model.loading import load
from scoring.read_model.participants import filling_places, participants
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.registry import GAMES

Paused = RankedEvent.Paused


def obstacle(tournament: Tournament | None) -> str:
    """Why it cannot count, if it cannot."""
    if tournament is None or tournament.game_slug not in GAMES:
        return Paused.DELETED
    if tournament.private:
        return Paused.PRIVATE
    if not tournament.final:
        return Paused.OPEN
    if tournament.hidden_from is not None:
        return Paused.HIDDEN
    return "" if tournament.first_day else Paused.UNDATED


def describe(event: RankedEvent, record: Record, qualifying: bool) -> None:
    """Give the event the tournament's facts, as its EMA report has them."""
    about, ranked = record.tournament, [row.player for row in record.standings]
    if about.first_day is None:
        raise Refused("undated", _("The tournament has no date. Give it one in its settings."))
    substitutes = len(filling_places(record))
    event.name, event.host, event.qualification = about.name, about.country, qualifying
    event.first_day, event.last_day = about.first_day, about.last_day or about.first_day
    event.days = min((event.last_day - event.first_day + timedelta(1)).days, MOST_DAYS)
    event.players = len(ranked) + substitutes
    event.countries = len({player.country for player in ranked} - {""})
    counted = len(ranked) + min(substitutes, events.MOST_SUBSTITUTES)
    weight = events.weight(event.days, counted, event.countries, qualifying)
    event.stated_weight = None if weight == event.formula_weight else weight


def refresh(ranking: Ranking) -> None:
    """Whoever reads a list calls this first. It takes one query while nothing has changed."""
    own = ranking.events.filter(source=RankedEvent.Source.SITE)
    rows = own.values_list("pk", "stamp", "tournament__mark", "tournament__revision", "key", "made")
    for pk, stamp, mark, revision, slug, made in rows:
        back = None
        if made and not mark:
            restored = Tournament.objects.filter(slug=slug, entries__at=made)
            back = restored.exclude(
                pk__in=own.exclude(tournament=None).values("tournament")
            ).first()
        if back or stamp != _stamp(mark, revision):
            with transaction.atomic():
                locked = Ranking.objects.select_for_update().filter(pk=ranking.pk).first()
                # Another reader may have been first.
                if locked and (event := own.filter(pk=pk, stamp=stamp).first()):
                    if back and not own.filter(tournament=back).exists():
                        event.tournament = back
                    copy(event)
                    locked.renew_version()


def _stamp(mark: str | None, revision: int | None) -> str:
    return f"{mark}-{revision}" if mark else ""


def copy(event: RankedEvent) -> None:
    """Needs a transaction. The places of a paused event are kept for who they belong to."""
    tournament = event.tournament
    event.stamp = _stamp(tournament.mark, tournament.revision) if tournament else ""
    event.paused = obstacle(tournament)
    if tournament and not event.paused:
        record = load(tournament)
        _take_key(event, tournament.slug)
        describe(event, public_view(record), tournament.qualifying)
        rows = [row for row in participants(record) if row.player.ranked]
        linked = queries.person_ids([tournament.pk])
        others = _identify(event, [row.player for row in rows if row.player.id not in linked])
        results: dict[int, RankedResult] = {}
        for row in rows:
            own = others.get(row.player.id)
            person = own.pk if own else linked[row.player.id]
            player = row.player.local_id if own else None
            result = RankedResult(event=event, person_id=person, place=row.rank, player=player)
            results.setdefault(person, result)
        before = list(event.results.values_list("person", flat=True))
        event.results.all().delete()
        RankedResult.objects.bulk_create(results.values(), batch_size=500)
        services.drop_unused([person for person in before if person not in results])
    event.save()


def _take_key(event: RankedEvent, slug: str) -> None:
    """A short name may have passed to this tournament from one that was deleted or renamed."""
    holders = event.ranking.events.filter(source=event.source, key=slug).exclude(pk=event.pk)
    for other in holders:
        other.key = f"{slug} {other.pk}"
        other.save(update_fields=["key"])
    event.key = slug


def _identify(event: RankedEvent, players: list[PlayerRecord]) -> Mapping[int, Person]:
    """Who the players are that point to nobody: by EMA number, as before, or else someone new."""
    if not (players and event.tournament):
        return {}
    owner = event.ranking.owner
    editor = Editor.of_user(owner) if owner else Editor(administrator=True)
    directory = Directory(editor.known_people().exclude(ema_ids=""), numbers_only=True)
    earlier = {result.player: result.person for result in event.results.select_related("person")}
    anonymous = set(event.tournament.player_set.filter(anonymous=True).values_list("pk", flat=True))
    found, taken = {}, set(queries.person_ids([event.tournament.pk]).values())
    for player in players:
        was = earlier.get(player.local_id)
        if was and was.anonymous != (player.id in anonymous):
            was = was if was.anonymous else None
        person = was if was and was.anonymous else directory.sure(player.name, player.ema_id) or was
        if person and person.pk not in taken:
            found[player.id] = person
            taken.add(person.pk)
    new = [player for player in players if player.id not in found]
    details = [
        {name: getattr(player, name) for name in ("name", "first_name", "last_name", "country")}
        | {"ema_ids": player.ema_id, "anonymous": player.id in anonymous, "owner": owner}
        for player in new
    ]
    made = services.make_people(details)
    return found | {player.id: person for player, person in zip(new, made, strict=True)}
