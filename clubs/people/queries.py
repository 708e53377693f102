"""Who a player is, and where a person has played."""

from collections.abc import Iterable

from django.db.models import Exists, OuterRef, QuerySet

from clubs.models import Person, PersonLink
from tournament.models import Player


class Merges:
    """Follows merges to the person who stands for all of them."""

    def __init__(self) -> None:
        merged = Person.objects.exclude(merged_into=None)
        self.into: dict[int, int] = dict(merged.values_list("pk", "merged_into"))

    def main(self, pk: int) -> int:
        while pk in self.into:
            pk = self.into[pk]
        return pk

    def group(self, pk: int) -> list[int]:
        """The main person, and then all who are merged into them."""
        main = self.main(pk)
        return [main, *(other for other in self.into if self.main(other) == main)]


def main_of(person: Person) -> Person:
    while person.merged_into:
        person = person.merged_into
    return person


def links_of_player() -> QuerySet[PersonLink]:
    """A subquery, for a query of players."""
    return PersonLink.objects.filter(
        tournament=OuterRef("tournament"), person__key=OuterRef("person_key")
    )


def person_ids(tournament_ids: Iterable[int]) -> dict[int, int]:
    """The id of the main person, by the id of each linked player."""
    ids, merges = list(tournament_ids), Merges()
    links = PersonLink.objects.filter(tournament__in=ids, accepted=True)
    known = {
        (t, key): pk for t, key, pk in links.values_list("tournament", "person__key", "person")
    }
    players = Player.objects.filter(tournament__in=ids).exclude(person_key="")
    return {
        pk: merges.main(known[tournament, key])
        for pk, tournament, key in players.values_list("pk", "tournament", "person_key")
        if (tournament, key) in known
    }


def people_of(tournament_id: int) -> dict[int, Person]:
    """The main person, by the id of each linked player. After a merge, two may share one."""
    ids = person_ids([tournament_id])
    people = Person.objects.in_bulk(set(ids.values()))
    return {player: people[person] for player, person in ids.items()}


def players_of(person: Person) -> QuerySet[Player]:
    """In every tournament, private ones too, and those of the people merged with them."""
    keys = Person.objects.filter(pk__in=Merges().group(person.pk)).values("key")
    accepted = Exists(links_of_player().filter(accepted=True))
    return Player.objects.filter(accepted, person_key__in=keys).select_related("tournament")


def person_of(player_id: int) -> Person | None:
    """The main person, unless the player is anonymous."""
    player = Player.objects.filter(pk=player_id, anonymous=False).exclude(person_key="").first()
    if player is None:
        return None
    links = {"links__tournament": player.tournament_id, "links__accepted": True}
    person = Person.objects.filter(key=player.person_key, **links).first()
    return main_of(person) if person else None
