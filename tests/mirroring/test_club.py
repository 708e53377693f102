from clubs.read_model import club_of
from clubs.services.corrections import remove_game
from mirroring import services
from tests.clubs.club_factories import make_club, played, ratings
from tournament.rights import CONSOLE


def test_a_clubs_copy_follows_its_games(link, laptop, spare):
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
