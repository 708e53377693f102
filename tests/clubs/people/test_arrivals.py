"""People who come with a backup or a mirror."""

from clubs.models import Person
from clubs.people.arrivals import take_in
from tests import factories as make
from tournament.models import Player, journal


def test_a_player_who_cannot_be_a_person_keeps_nobody_else_out(db):
    event = make.make_tournament(players=4)
    for number, name in enumerate(["Ann", "", "Cas"], 1):
        journal.plain(Player).filter(number=number).update(person_key=f"{number}" * 32, name=name)
    take_in(event)
    linked = Person.objects.filter(links__tournament=event)
    assert sorted(linked.values_list("name", flat=True)) == ["Ann", "Cas"]
    assert Person.objects.count() == 2
