from clubs.models import Person
from clubs.people import anonymity
from clubs.people.rights import AT_CONSOLE
from tests.clubs.events import with_people


def test_people_reach_the_copy_and_so_does_their_anonymity(mirrored, laptop, spare):
    with laptop:
        person = with_people(laptop.tournament)[0]
        name, page = person.name, person.get_absolute_url()
    laptop.send()
    assert name in spare.get(page).text
    with laptop:
        anonymity.make_anonymous(person, by=AT_CONSOLE)
    laptop.send()
    assert spare.get(page).status_code == 404
    with spare:
        assert Person.objects.get(public_id=person.public_id).name == person.name != name
