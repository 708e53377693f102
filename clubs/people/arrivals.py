"""Players who come with a backup or a mirror, and name people that this site may not have.

The sender may be a stranger. So their people are made anew, but nothing that they say changes a
person of this site, and a claim to be one of those waits for an organiser.
"""

import re
from collections.abc import Collection, Mapping

from django.db import transaction
from django.db.models import Q

from clubs.models import Person, PersonLink, RankedResult
from clubs.people import anonymity, services
from clubs.people.linking import details_of
from clubs.people.queries import Merges, main_of, players_of
from tournament.errors import Refused
from tournament.models import Player, Tournament
from tournament.models.entry import made_at
from tournament.rights import CONSOLE
from tournament.services.checks import validate

KEY = re.compile("[0-9a-f]{32}")


def take_in(tournament: Tournament, *, trusted: Collection[str] = ()) -> None:
    """It may be called at any time. `trusted` are keys that this site's own pages have written."""
    # A restore holds the write lock meanwhile, so only what is needed is loaded and checked.
    keyed = tournament.player_set.exclude(person_key="")
    players = {player.person_key: player for player in keyed if KEY.fullmatch(player.person_key)}
    if not players:
        return
    with transaction.atomic():
        known = Person.objects.only("key", "copied").in_bulk(players, field_name="key")
        _link_known(tournament, known.values(), trusted)
        new = {key: one for key, one in players.items() if key not in known}
        try:
            _make(tournament, new)
        except Refused:  # rare, so the usual case checks each person only once
            new = {key: one for key, one in new.items() if _sound(one)}
            _make(tournament, new)
        # Those who have just been made have their players' names already.
        merged = {key: player for key, player in new.items() if player.merged_key}
        following = {key: players[key] for key in known if tournament.run_at} | merged
        homes = PersonLink.objects.filter(tournament=tournament, home=True, person__copied=True)
        for link in homes.select_related("person") if following else ():
            player = following.get(link.person.key)
            if player and _may_differ(link.person, player) and _sound(player):
                _follow(tournament, link.person, player)
        _keep_anonymous(tournament, players)


def _may_differ(person: Person, player: Player) -> bool:
    return bool(player.merged_key or person.merge_copied or person.name != player.name)


def _sound(player: Player) -> bool:
    try:
        validate(Person(**details_of(player)))
    except Refused:
        return False
    return True


def _make(tournament: Tournament, players: Mapping[str, Player]) -> list[Person]:
    details = [
        details_of(player) | {"key": key, "copied": True, "anonymous": player.anonymous}
        for key, player in players.items()
    ]
    return services.make_people(details, home=tournament) if details else []


def _link_known(
    tournament: Tournament, people: Collection[Person], trusted: Collection[str]
) -> None:
    event = made_at(tournament.pk)
    linked = set(PersonLink.objects.filter(tournament=tournament).values_list("person", flat=True))
    same_event = PersonLink.objects.filter(event=event) if event else PersonLink.objects.none()
    earlier = {
        link.person_id: link
        for link in same_event.order_by("accepted", "home").values_list(
            "person_id", "tournament_id", "accepted", "home", named=True
        )
    }
    links = []
    for person in people:
        if person.pk not in linked:
            was = earlier.get(person.pk)
            # Whoever holds the secret key of a copied person is where that person came from.
            accepted = person.copied or person.key in trusted or bool(was and was.accepted)
            home = bool(was and was.home and was.tournament_id is None)
            links.append(
                PersonLink(
                    person_id=person.pk,
                    tournament_id=tournament.pk,
                    event=event,
                    accepted=accepted,
                    home=home,
                )
            )
    PersonLink.objects.bulk_create(links, batch_size=500)


def _follow(tournament: Tournament, person: Person, player: Player) -> None:
    """A copied person is merged, parted and renamed as the tournament that brought them says."""
    key = player.merged_key if KEY.fullmatch(player.merged_key) else ""
    if (key or person.merge_copied) and (person.merge_copied or not person.merged_into_id):
        main = Person.objects.filter(key=key).first()
        if key and main is None:
            [main] = _make(tournament, {key: player})
        if main is None or (main.copied and not _leads_to(main, person)):
            person.merged_into, person.merge_copied = main, main is not None
            person.save()
    if not (person.anonymous or player.anonymous) and person.name != player.name:
        details = details_of(player)
        if not _used_elsewhere(tournament, person):
            Person.objects.filter(pk=person.pk).update(**details)


def _leads_to(start: Person | None, person: Person) -> bool:
    while start and start != person:
        start = start.merged_into
    return start is not None


def _used_elsewhere(tournament: Tournament, person: Person) -> bool:
    in_files = RankedResult.objects.filter(person=person).exclude(event__tournament=tournament)
    return players_of(person).exclude(tournament=tournament).exists() or in_files.exists()


def _keep_anonymous(tournament: Tournament, players: Mapping[str, Player]) -> None:
    """An older backup must not bring a name back, nor a link give an anonymous player away."""
    links = PersonLink.objects.filter(tournament=tournament, accepted=True)
    nameless = [key for key, player in players.items() if player.anonymous]
    either = Q(person__anonymous=True) | Q(person__key__in=nameless)
    for link in links.filter(either).select_related("person"):
        person, player = link.person, players.get(link.person.key)
        if player is None or player.anonymous == person.anonymous:
            continue
        if person.anonymous:
            if not tournament.run_at:
                anonymity.rename(tournament, [player], main_of(person).name, by=CONSOLE)
        elif person.copied and not players_of(person).filter(anonymous=False).exists():
            _forget_copy(link, player)
        else:
            links.filter(pk=link.pk).update(accepted=False)


def _forget_copy(link: PersonLink, player: Player) -> None:
    group = Person.objects.filter(pk__in=Merges().group(link.person_id))
    in_files = RankedResult.objects.filter(person__in=group).exclude(name_digest="")
    if in_files.exists() or group.filter(copied=False).exists():
        link.accepted = False  # this site knows them of its own accord too
        link.save()
    else:
        anonymity.forget(group, player.name)
