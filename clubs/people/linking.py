"""Saying who a tournament's players are."""

from collections.abc import Container, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.models import Person, RankedEvent
from clubs.people import queries, services
from clubs.people.matching import Directory, Match, name_words
from clubs.people.rights import Editor
from tournament import history
from tournament.errors import Gone, Refused
from tournament.models import Entry, Player, Tournament
from tournament.rights import Actor, Right


class Choice(StrEnum):
    NEW = "new"
    NOBODY = "nobody"


class Suggestion(NamedTuple):
    player: Player
    matches: list[Match]
    # Whom a backup or a mirror says that this is. Until it is confirmed, that counts for nothing.
    claimed: Person | None

    @property
    def proposal(self) -> Person | Choice | None:
        """None where a person must decide: a name alone proves nothing."""
        if self.matches and self.matches[0].sure:
            return self.matches[0].person
        return None if self.matches else Choice.NEW

    @property
    def namesake(self) -> Person | None:
        """The only one with the very same name, and no EMA number that speaks against it."""
        words, number = name_words(self.player.name), self.player.ema_id
        found = [
            person
            for person, _by_number, _sure in self.matches
            if name_words(person.name) == words
            and not (number and person.ema_ids and number not in person.ema_numbers)
        ]
        return found[0] if len(found) == 1 else None


def details_of(player: Player) -> dict[str, Any]:
    names = {name: getattr(player, name) for name in ("name", "first_name", "last_name")}
    return names | {"country": player.country, "ema_ids": player.ema_id}


def suggestions(
    tournament: Tournament, editor: Editor, only: Container[int] | None = None
) -> list[Suggestion]:
    """For each player who is nobody yet, or only for those with these ids."""
    linked = queries.person_ids([tournament.pk])
    players = [p for p in tournament.player_set.filter(anonymous=False) if p.pk not in linked]
    players = [player for player in players if only is None or player.pk in only]
    if not players:
        return []
    known, taken = list(editor.known_people()), set(linked.values())
    directory, by_key = Directory(known), {person.key: person for person in known}
    found = []
    for player in players:
        matches = directory.matches(player.name, player.ema_id, player.country)
        claim = by_key.get(player.person_key)
        claimed = queries.main_of(claim) if claim and not claim.anonymous else None
        if claimed and all(match.person != claimed for match in matches):
            matches.insert(0, Match(claimed, False, False))
        found.append(Suggestion(player, [m for m in matches if m.person.pk not in taken], claimed))
    return found


def link(
    tournament: Tournament, choices: Mapping[int, Person | Choice], *, by: Actor
) -> Entry | None:
    """`choices` are by the player's id. It moves no figure, so the tournament may be final."""
    if tournament.run_at and (claims := _claims(tournament, choices, Editor.of_actor(by))):
        with transaction.atomic():
            services.accept(tournament, claims)
            # The copy's revision does not move, so lists would not notice.
            RankedEvent.objects.filter(tournament=tournament).update(stamp=RankedEvent.STALE)
        return None
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        players, editor = tournament.player_set.in_bulk(choices), Editor.of_actor(by)
        if len(players) != len(choices):
            raise Gone("gone", _("Someone has just removed this. Load the page again."))
        for player in players.values():
            if player.anonymous:
                message = _("%(name)s is anonymous, and that cannot be undone.")
                raise Refused("anonymous", message % {"name": player})
        before = queries.person_ids([tournament.pk])
        people = {pk: who for pk, who in choices.items() if isinstance(who, Person)}
        people = {pk: queries.main_of(person) for pk, person in people.items()}
        _check(tournament, people, {pk: to for pk, to in before.items() if pk not in choices})
        _check_known(people, editor)
        # A second device that says "new" again must not make a second person.
        new = [pk for pk, who in choices.items() if who is Choice.NEW and pk not in before]
        made = services.make_people([details_of(players[pk]) for pk in new], home=tournament)
        services.accept(tournament, people.values())
        keys = {pk: "" for pk, who in choices.items() if who is Choice.NOBODY}
        keys |= {pk: who.key for pk, who in people.items() if before.get(pk) != who.pk}
        keys |= {pk: person.key for pk, person in zip(new, made, strict=True)}
        for pk, key in keys.items():
            players[pk].person_key, players[pk].merged_key = key, ""
        changed = [players[pk] for pk in keys]
        Player.objects.bulk_update(changed, ["person_key", "merged_key"], batch_size=200)
        _learn_details({players[pk]: person for pk, person in people.items()}, editor)
        text = gettext_noop("Said who the players are. Players changed: %(count)s.")
        change.say("link-people", text, count=len(changed))
    return change.entry


def _claims(
    tournament: Tournament, choices: Mapping[int, Person | Choice], editor: Editor
) -> list[Person]:
    """A mirror's copy takes no change, but its organiser may confirm what it claims."""
    # The copy's own tokens are whatever the sender says, so they confirm nothing.
    if not (editor.organises(tournament.pk) and (editor.user_id or editor.administrator)):
        return []
    keys = [
        one.player.person_key
        for one in suggestions(tournament, editor, choices)
        if one.claimed and choices.get(one.player.pk) == one.claimed
    ]
    return list(Person.objects.filter(key__in=keys))


def _check_known(people: Mapping[int, Person], editor: Editor) -> None:
    if not people:
        return
    merges = queries.Merges()
    known = {merges.main(pk) for pk in editor.known_people().values_list("pk", flat=True)}
    if any(person.pk not in known or person.anonymous for person in people.values()):
        raise Refused("unknown-person", _("There is no such person."), "person")


def _check(tournament: Tournament, people: Mapping[int, Person], others: dict[int, int]) -> None:
    holders = {person: player for player, person in others.items()}
    for player, person in people.items():
        if (holder := holders.setdefault(person.pk, player)) != player:
            both = tournament.player_set.filter(pk__in=[holder, player])
            message = _("%(name)s cannot be two players: numbers %(one)s and %(other)s.")
            facts = {"name": person, "one": both[0].number, "other": both[1].number}
            raise Refused("person-twice", message % facts, "person")


def _learn_details(people: Mapping[Player, Person], editor: Editor) -> None:
    for player, person in people.items():
        if player.ema_id and player.ema_id not in person.ema_numbers and editor.may_change(person):
            services.add_number(person, player.ema_id)
        # A club's member often has no country, and would be missing from their country's list.
        learns = player.country and not person.country and not player.tournament.private
        if learns and editor.may_change(person):
            person.country = player.country
            person.save(update_fields=["country"])
