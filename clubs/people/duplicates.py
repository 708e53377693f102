"""People who may be one, and what tells namesakes apart."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from django.db.models import Exists, Q

from clubs.models import Person, RankedEvent, RankedResult
from clubs.people.matching import name_words
from clubs.people.queries import Merges, links_of_player
from clubs.people.rights import Editor
from tournament.formatting import some
from tournament.models import Player
from tournament.models.journal import batches

# Of a very common name, only so many are offered in pairs.
MOST_NAMESAKES = 6
MOST_EVENTS = 3


def pairs(editor: Editor) -> list[tuple[Person, Person]]:
    """Their own people of one name or EMA number, who have never been in one event."""
    groups = defaultdict(list)
    for person in editor.own_people().filter(merged_into=None, anonymous=False).order_by("pk"):
        for mark in (" ".join(name_words(person.name)), *person.ema_numbers):
            groups[mark].append(person)
    found = dict.fromkeys(
        pair for group in groups.values() for pair in combinations(group[:MOST_NAMESAKES], 2)
    )
    seen = events_of((person for pair in found for person in pair), editor)
    return [(one, other) for one, other in found if seen[one.pk].keys().isdisjoint(seen[other.pk])]


def events_of(people: Iterable[Person], editor: Editor) -> dict[int, dict[object, str]]:
    """By main person, the names of their tournaments, clubs and events that the editor may see."""
    merges, wanted = Merges(), {person.pk for person in people}
    ids = [*wanted, *(pk for pk in merges.into if merges.main(pk) in wanted)]
    found: dict[int, dict[object, str]] = defaultdict(dict)
    players = Player.objects.filter(Exists(links_of_player().filter(accepted=True)))
    if not editor.administrator:
        players = players.filter(
            Q(tournament__private=False) | Q(tournament__in=editor.tournaments)
        )
    results = RankedResult.objects.filter(event__ranking__in=editor.rankings(), event__paused="")
    for batch in batches(ids):
        keys = dict(Person.objects.filter(pk__in=batch).values_list("key", "pk"))
        own = players.filter(person_key__in=keys).order_by("-tournament")
        for key, pk, name in own.values_list("person_key", "tournament", "tournament__name"):
            found[merges.main(keys[key])][pk] = name
        for result in (
            results.filter(person__in=batch).select_related("event").order_by("-event__last_day")
        ):
            event: RankedEvent = result.event
            found[merges.main(result.person_id)][event.tournament_id or -event.pk] = str(event)
    return found


def described(people: Iterable[Person], editor: Editor) -> dict[int, str]:
    """A few words by which an organiser tells namesakes apart."""
    return {pk: some(own.values(), MOST_EVENTS) for pk, own in events_of(people, editor).items()}
