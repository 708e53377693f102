"""Who is one person in a list, and who is not."""

from itertools import permutations

import pytest
from django.test import Client

from clubs.models import Person
from clubs.people import anonymity, merging
from clubs.people.careers import career_of
from clubs.people.rights import AT_CONSOLE, Editor
from clubs.rankings import seeding, services
from clubs.rankings.stakes import stakes
from organising.seating.state import State
from publishing.exports.writers import as_csv
from scoring.read_model import record_of
from tests.clubs.events import (
    NAMES,
    entered,
    listed,
    organiser,
    played,
    read,
    refused,
    rows,
    say,
    with_people,
)
from tests.factories import edit, player
from tournament import signals
from tournament.models import Player, Tournament, journal
from tournament.rights import CONSOLE
from windround.plugins.mcr.ema import report

pytestmark = pytest.mark.django_db

EVENTS = "event,last_day,players,countries\n" + "".join(f"{n},2024-01-0{n},11,1\n" for n in "123")


@pytest.fixture
def ranking():
    made = services.create("best", by=AT_CONSOLE, method="best", best=1)
    read(made, "events", EVENTS)
    return made


def test_people_of_one_ema_number_count_as_one_whoever_entered_them(ranking):
    read(ranking, "results", "event,player,place,ema_id\n1,Amber Heron,2,03000001")
    amber = with_people(spring := played("spring"))[0]
    for tournament in (spring, played("autumn")):
        services.add_tournament(ranking, tournament, by=AT_CONSOLE)
    assert [(name, count) for name, _points, count in listed(ranking)] == list(
        zip(NAMES, (3, 2, 2, 2), strict=True)
    )
    assert len(career_of(amber.public_id).rankings[0].account.expired) == 3
    assert Client().get(f"/rankings/best/people/{amber.public_id}/", follow=True).status_code == 200
    outsider = with_people(coming := entered("coming"))[0]
    assert stakes(record_of(coming), outsider.pk)[0].without.points == 1000


def test_someone_without_a_country_gets_that_of_a_merged_person_or_of_their_player(ranking):
    def countries():
        return [row["country"] for row in rows(ranking)]

    read(ranking, "results", "event,player,place,country\n1,Teal Vole,1,\n2,Teal Mole,2,FR")
    vole, mole = (Person.objects.get(name=name) for name in ("Teal Vole", "Teal Mole"))
    merging.merge(mole, vole, by=AT_CONSOLE)
    assert countries() == ["FR"]
    merging.part(mole, by=AT_CONSOLE)
    say(entered("closed", private=True), 1, vole)
    assert countries() == ["", "FR"]
    say(spring := entered("spring"), 1, vole)
    say(spring, 2, mole)
    assert countries() == ["DK", "FR"]


def test_a_player_is_told_why_a_lower_place_would_give_more_points():
    ranking = services.create("ema", by=AT_CONSOLE)
    events = "".join(f"{n},2023-01-0{n},11,1\n" for n in "1234")
    read(ranking, "events", "event,last_day,players,countries\n" + events)
    places = "".join(f"{n},Teal Vole,{place}\n" for n, place in enumerate((1, 1, 1, 9), 1))
    read(ranking, "results", "event,player,place\n" + places)
    coming = entered("coming", [f"Otter {letter}" for letter in "ABCDEFGHIJKLMNOP"], numbers=False)
    say(coming, 1, Person.objects.get())
    page = f"/t/coming/players/id/{player(coming, 1).local_id}/at-stake/"
    assert "A lower place can give more points" in Client().get(page).text


def test_seeding_finds_a_player_by_their_ema_number(ranking, monkeypatch):
    read(ranking, "results", "event,player,place,ema_id\n1,Amber Heron,2,03000001")
    with_people(coming := entered("coming"))
    monkeypatch.setattr(seeding.timezone, "localdate", lambda: coming.first_day)
    seeding.seed(coming, "ranking:best", even=False, by=CONSOLE)
    assert State.of(coming).strengths == {player(coming, 1).pk: 900}


def test_a_number_does_not_join_other_names_or_two_who_met(ranking):
    read(ranking, "results", "event,player,place,ema_id\n1,Teal Vole,2,03000001")
    people = with_people(spring := played(names=[*NAMES[:3], "Jade Tapir"]))
    Person.objects.filter(pk=people[3].pk).update(ema_ids=people[2].ema_ids)
    services.add_tournament(ranking, spring, by=AT_CONSOLE)
    assert [count for _name, _points, count in listed(ranking)] == [1] * 5


def test_an_owner_is_told_of_namesakes_whom_others_have_entered():
    browser, actor = organiser(entered("ours"))
    ranking = services.create("own", by=(owner := Editor.of_actor(actor)))
    for slug in ("spring", "autumn"):
        with_people(tournament := played(slug, numbers=False))
        services.add_tournament(ranking, tournament, by=owner)
    assert "Amber Heron" in browser.get("/rankings/own/manage/").text


def test_the_order_of_the_rows_decides_nothing(ranking):
    head = "event,player,place,country,ema_id\n"
    for order in permutations(["1,Teal Vole,1,,", "2,Teal Vole,1,DK,", "3,Teal Vole,1,SE,"]):
        assert "several" in refused(read, ranking, "results", head + "\n".join(order)).message
    read(ranking, "results", head + "1,Teal Vole,1,DK,03000001\n2,Teal Vole,1,SE,03000001")
    assert rows(ranking)[0]["country"] == "SE"


def test_an_accent_makes_no_other_person_and_another_syllable_does(ranking):
    names = ("Zoë Vole", "ZOE VOLE", "さとう", "さどう", "रमा", "रीमा")
    lines = [f"{1 + at % 2},{name},{1 + at}" for at, name in enumerate(names)]
    assert read(ranking, "results", "\n".join(["event,player,place", *lines])).added["people"] == 5


def test_another_files_id_does_not_give_results_to_someone_else(ranking):
    read(ranking, "results", "event,player,place,person\n1,Teal Vole,1,7")
    slip = refused(read, ranking, "results", "event,player,place,person\n2,Plum Otter,1,7")
    assert "has the id of Teal Vole" in slip.message


def test_a_report_may_have_a_guest_with_a_members_name(ranking):
    tournament = played(names=["Teal Vole", "Teal Vole", *NAMES[2:]])
    edit(player(tournament, 2), ema_id="")
    read(ranking, "report", as_csv(report.listing(record_of(tournament))))
    assert [row[:2] for row in listed(ranking)[:2]] == [
        ("Teal Vole", "1000.00"),
        ("Teal Vole", "667.00"),
    ]


def test_a_tournament_that_the_list_has_from_its_report_is_at_stake_once(ranking):
    amber = with_people(tournament := played())[0]
    read(ranking, "report", as_csv(report.listing(record_of(tournament))))
    assert stakes(record_of(tournament), amber.pk)[0].without.points == 0


def test_a_file_cannot_mend_a_tournament_of_this_site_and_says_so(ranking):
    services.add_tournament(ranking, played(), by=AT_CONSOLE)
    [warning] = read(ranking, "results", "event,player,place\nopen,Amber Heron,4").warnings
    assert "tournament of this site" in warning


def test_becoming_anonymous_neither_lists_a_guest_nor_drops_a_member(ranking):
    read(ranking, "results", "event,player,place,ema_id\n1,Teal Vole,1,\n1,Plum Otter,2,03000001")
    services.change_settings(ranking, {"members_only": True}, by=AT_CONSOLE)
    for person in Person.objects.all():
        anonymity.make_anonymous(person, by=AT_CONSOLE)
    assert [(row["rank"], row["points"]) for row in rows(ranking)] == [("1", "900.00")]


def test_people_whom_a_list_made_go_once_the_players_are_known():
    owner = Editor.of_actor(organiser(entered("ours"))[1])
    ranking = services.create("own", by=owner, method="best")
    services.add_tournament(ranking, theirs := played("theirs"), by=owner)
    people = with_people(theirs)
    assert len(listed(ranking)) == 4
    assert set(Person.objects.all()) == set(people)


def test_a_merged_person_who_is_made_anonymous_elsewhere_loses_the_name_here(ranking):
    copy = played()
    journal.plain(Tournament).filter(pk=copy.pk).update(run_at="The laptop")
    copy.refresh_from_db()

    def arrive(**values):
        journal.plain(Player).filter(pk=player(copy, 1).pk).update(**values)
        signals.rows_arrived.send(Tournament, tournament=copy, models={Player})

    arrive(person_key="a" * 32, merged_key="b" * 32)
    services.add_tournament(ranking, copy, by=AT_CONSOLE)
    arrive(name="Anonymous 1", anonymous=True, ema_id="")
    assert listed(ranking)[0][0] == "Anonymous 1"
    assert not Person.objects.filter(name="Amber Heron").exists()
