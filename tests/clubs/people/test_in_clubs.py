import pytest

from clubs.importing.reading import Upload
from clubs.importing.services import import_games
from clubs.models import Person
from clubs.people import anonymity, merging
from clubs.people.careers import career_of
from clubs.people.rights import AT_CONSOLE
from clubs.rankings import seeding
from clubs.services.founding import create_club
from organising.seating.state import State
from tests.clubs.events import NAMES, entered, refused, say
from tests.factories import edit, player
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


@pytest.fixture
def club():
    """In the second game, Amber is entered under another name."""
    made = create_club("jade", by=CONSOLE)
    lines = [
        f"{game},2024-01-0{game},{name},{points}"
        for game, names in ((1, NAMES), (2, ["Amby", *NAMES[1:]]))
        for name, points in zip(names, (90, 10, -20, -80), strict=True)
    ]
    text = "\n".join(["game,date,player,points", *lines])
    import_games(made, Upload("games.csv", text.encode()), by=CONSOLE)
    return made


def person(name):
    return Person.objects.get(name=name)


def test_a_career_has_the_club_games_of_all_who_are_merged(club, client):
    def games():
        return [one.summary.games for one in career_of(amber.public_id).clubs]

    amber = person("Amber Heron")
    assert games() == [1]
    met = refused(merging.merge, person("Hazel Stoat"), amber, by=AT_CONSOLE)
    assert met.code == "played-together"
    merging.merge(person("Amby"), amber, by=AT_CONSOLE)
    assert games() == [2]
    assert "/c/jade/" in client.get(amber.get_absolute_url()).text
    anonymity.make_anonymous(amber, by=AT_CONSOLE)
    assert "Amb" not in client.get("/c/jade/").text
    hazel = person("Hazel Stoat")
    edit(club, private=True)
    assert client.get(hazel.get_absolute_url()).status_code == 404


def test_a_tournament_is_seeded_by_a_clubs_rating(club):
    tournament = entered(seated=0)
    assert (
        refused(seeding.seed, tournament, "club:jade", even=False, by=CONSOLE).code
        == "nobody-known"
    )
    for number in (2, 4):
        say(tournament, number, person(NAMES[number - 1]))
    seeding.seed(tournament, "club:jade", even=False, by=CONSOLE)
    state = State.of(tournament)
    assert state.ranking(state.session(1)) == [player(tournament, n).pk for n in (2, 4, 1, 3)]
