from clubs.people.queries import people_of
from clubs.read_model import club_of
from clubs.services.corrections import remove_game
from mirroring import services
from mirroring.models import MirrorCode
from tests.clubs.club_factories import make_club, played, ratings
from tournament.rights import CONSOLE


def test_a_clubs_copy_follows_its_games_and_people(link, laptop, spare):
    code = spare.invite()
    with laptop:
        first = played(club := make_club("open"))
        services.start(club, spare.url, code)
    laptop.send()
    assert "Jade Circle" in spare.get("/c/open/").text
    with laptop:
        played(club, "EFGH", (82, -82, 0, 0))
        remove_game(first, by=CONSOLE)
    laptop.send()
    with spare:
        assert ratings(spare.tournament) == {"E": 2, "G": 0, "H": 0, "F": -2}
        assert list(club_of(spare.tournament).by_number) == [2]

    def standing(club):
        return ratings(club), {person.public_id for person in people_of(club.pk).values()}

    with laptop:
        played(club, "ABCDE", (41, -41, 0, 0, 0))
        laptop.send(proof=True)
        here = standing(club)
    with spare:
        assert standing(spare.tournament) == here and len(here[1]) == 8
        assert MirrorCode.objects.get().proven_revision == spare.tournament.revision
