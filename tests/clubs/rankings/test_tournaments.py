from datetime import date
from unittest.mock import patch

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from clubs.models import Person, RankedResult, Ranking
from clubs.people.rights import AT_CONSOLE, Editor
from clubs.rankings import seeding, services
from clubs.rankings.standings import standings_of
from organising.history.undoing import undo
from organising.seating import planning
from organising.seating.state import State
from organising.services import deleting, setup
from scoring.services.finals import make_final, reopen
from seating.budget import Budget
from tests.clubs.events import (
    DAY,
    NAMES,
    backup,
    entered,
    listed,
    organiser,
    played,
    read,
    refused,
    restore,
    say,
    with_people,
)
from tests.factories import edit, finish, make_tournament, player, table
from tournament.errors import Refused
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


@pytest.fixture
def ranking():
    return services.create("best", by=AT_CONSOLE, method="best", best=1)


def add(ranking, tournament, by=AT_CONSOLE, **options):
    return services.add_tournament(ranking, tournament, by=by, **options)


def order(ranking):
    return [name for name, _points, _results in listed(ranking)]


@pytest.mark.parametrize(
    ("numbers", "join_names", "people"), [(True, False, 4), (False, False, 8), (False, True, 4)]
)
def test_players_are_joined_by_number_and_by_name_only_when_asked(
    ranking, numbers, join_names, people
):
    for slug in ("spring", "autumn"):
        tournament = played(slug, numbers=numbers)
        for _twice in range(2):
            add(ranking, tournament, join_names=join_names)
    assert (len(listed(ranking)), ranking.events.count()) == (people, 2)


def test_only_a_final_public_dated_tournament_of_the_lists_game_is_added(ranking):
    for code, tournament in {
        "tournament-open": entered("a"),
        "tournament-private": played("b", private=True),
        "tournament-undated": played("c", day=None),
        "tournament-hidden": edit(played("d"), hidden_from=1),
        "other-game": make_tournament("e", game="sixty-six", players=2),
    }.items():
        assert refused(add, ranking, tournament).code == code
    assert not Person.objects.exists()


def test_the_list_follows_whatever_happens_to_a_tournament(ranking):
    tournament = played(name="Jade Cup")
    add(ranking, tournament)
    first = backup(tournament)
    assert order(ranking) == NAMES
    reopen(tournament, by=CONSOLE, reason="A slip")
    assert order(ranking) == []
    assert "Jade Cup is left out" in Client().get("/rankings/best/").text
    edit(table(tournament), confirmed=False)
    finish(table(tournament), -30, -10, 10, 30)
    make_final(tournament, by=CONSOLE)
    assert order(ranking) == NAMES[::-1]
    edit(tournament, private=True)
    assert order(ranking) == []
    for path in ("", "events/", "export/results/", "export/events/"):
        assert "Jade" not in Client().get(f"/rankings/best/{path}").text
    tournament = restore(first, replace=True)
    assert order(ranking) == NAMES
    assert refused(add, ranking, restore(first, slug="copy")).code == "counted-already"
    deleting.delete(tournament, by=CONSOLE)
    assert order(ranking) == []
    tournament = restore(first)
    assert order(ranking) == NAMES
    edit(tournament, slug="last-year")
    add(ranking, played(day=date(2024, 1, 6)))
    assert listed(ranking)[0] == ("Amber Heron", "1000.00", 2)


def test_a_reopened_tournament_is_not_called_left_out_while_a_file_of_it_counts(ranking):
    add(ranking, tournament := played(name="Jade Cup"))
    read(ranking, "events", f"event,name,first_day,players,countries\nj,Jade Cup,{DAY},4,1\n")
    read(ranking, "results", "event,player,place\nj,Teal Vole,1\n")
    reopen(tournament, by=CONSOLE, reason="A slip")
    assert order(ranking) == ["Teal Vole"]
    assert "is left out" not in Client().get("/rankings/best/").text


def test_anothers_tournament_counts_without_being_written_to():
    theirs = played("theirs")
    owner = Editor.of_actor(organiser(entered("ours"))[1])
    ranking, revision = services.create("own", by=owner, method="best"), theirs.revision
    add(ranking, theirs, by=owner)
    edit(theirs, city="Odense")
    assert (order(ranking), Person.objects.count(), theirs.revision) == (NAMES, 4, revision + 1)
    stranger = Editor.of_actor(organiser(theirs)[1])
    assert refused(services.delete, ranking, by=stranger).code == "forbidden"


def test_reading_a_list_takes_the_same_few_queries_for_any_number_of_events(
    ranking, django_assert_max_num_queries
):
    for slug in "abc":
        add(ranking, played(slug))
    with django_assert_max_num_queries(10):
        assert len(standings_of(ranking).with_movement(DAY)) == 4


def test_movement_is_against_a_month_earlier_and_a_country_has_its_own_ranks(ranking):
    add(ranking, played("january", day=date(2024, 1, 6)))
    add(ranking, played("march", (10, -10, -30, 30), names=[*NAMES[:2], "Teal Vole", NAMES[3]]))
    Person.objects.filter(name="Hazel Stoat").update(country="SE")
    moved = {row.person.name: row.moved for row in standings_of(ranking).with_movement(DAY)}
    assert list(moved.items()) == [
        ("Amber Heron", 0), ("Rust Marten", 3), ("Hazel Stoat", -1), ("Olive Tapir", -1),
        ("Teal Vole", None),
    ]  # fmt: skip
    page = Client().get("/rankings/best/?on=2024-03-02&country=se")
    assert [(row.rank, row.person.name) for row in page.context["rows"]] == [(1, "Hazel Stoat")]


def test_what_is_at_stake_comes_true_and_gives_no_hidden_result_away():
    ranking = services.create("ema", by=AT_CONSOLE)
    add(ranking, played("january", day=date(2024, 1, 6)))
    tournament = entered()
    say(tournament, 1, Person.objects.get(name="Amber Heron"))
    path = f"/t/open/players/id/{player(tournament, 1).local_id}/at-stake/"
    finish(table(tournament), 10, 30, -10, -30)
    assert Client().get(path).context["now"] == 2
    setup.hide_from(tournament, 1, by=CONSOLE)
    page = Client().get(path)
    assert (page.context["now"], "X-Windround-Public" in page.headers) == (0, False)
    [stake] = page.context["stakes"]
    assert [str(one.points) for one in stake.places] == ["450.00", "375.08", "299.92", "225.00"]
    setup.hide_from(tournament, None, by=CONSOLE)
    make_final(tournament, by=CONSOLE)
    add(ranking, tournament)
    assert listed(ranking)[0] == ("Amber Heron", "375.08", 2)


def seeded(game, players):
    """A tournament whose last player is the strongest."""
    ranking = services.create("seeds", by=AT_CONSOLE, method="best", game_slug=game)
    tournament = make_tournament(players=players, seated=0, sessions=3, game=game)
    read(ranking, "events", f"event,first_day,players,countries\n1,{DAY},99,1")
    RankedResult.objects.bulk_create(
        RankedResult(event=ranking.events.get(), person=person, place=players - at)
        for at, person in enumerate(with_people(tournament))
    )
    with patch.object(seeding.timezone, "localdate", lambda *_: DAY):
        return tournament, seeding.seed(tournament, "ranking:seeds", even=True, by=CONSOLE)


def first_tables(tournament, **asked):
    state = State.of(tournament)
    plan = planning.plan(state, planning.Request(session=1, seed=1, **asked), Budget.steps(300))
    numbers = [
        [state.record.players[p].number for p in seats]
        for seats in plan.sessions[0][1].tables.values()
    ]
    return sorted(map(sorted, numbers)), plan


def test_a_first_session_and_groups_go_by_the_seeding_until_it_is_undone():
    tournament, entry = seeded("mcr", 8)
    assert first_tables(tournament, method="swiss")[0] == [[1, 4, 5, 8], [2, 3, 6, 7]]
    assert first_tables(tournament, method="rank")[0] == [[1, 2, 3, 4], [5, 6, 7, 8]]
    in_groups = first_tables(tournament, method="groups", groups=2, seeded=True)[0]
    assert not any({7, 8} <= set(group) for group in in_groups)
    assert State.of(tournament).to_even_out
    undo(entry, by=CONSOLE)
    assert not State.of(tournament).strengths


def test_a_knockout_takes_the_strongest_and_lets_the_first_seed_meet_the_last():
    tournament, _entry = seeded("sixty-six", 6)
    tables, plan = first_tables(tournament, method="knockout", finalists=4)
    assert (tables, plan.warnings) == ([[3, 6], [4, 5]], [])
    assert first_tables(tournament, method="swiss")[0] == [[1, 6], [2, 5], [3, 4]]


def test_an_owner_makes_fills_mends_and_deletes_a_list_on_its_pages():
    browser, _actor = organiser(played())
    browser.post("/manage/rankings/", {"name": "Our Cup", "game_slug": "mcr", "method": "best"})
    home, ranking = "/rankings/our-cup/manage/", Ranking.objects.get()

    def upload(text):
        return browser.post(home, {"import": 1, "file": SimpleUploadedFile("a.csv", text.encode())})

    browser.post(home, {"add": 1, "tournament": "open"})
    assert "a.csv, row 2: the list has no event" in upload("event,player,place\n7,Teal Vole,1").text
    upload("event,first_day,players,countries\n7,2024-01-06,11,1")
    upload("event,player,place\n7,Teal Vole,1")
    event = ranking.events.get(key="7")
    page = f"{home}events/{event.pk}/"
    browser.post(page, {"add": 1, "new-player": "Plum Otter", "new-place": 2})
    teal, plum = event.results.order_by("place").values_list("pk", flat=True)

    def retype(**sent):
        """Every post comes from the page as it was at first."""
        data = {"places": 1, f"initial-place-{teal}": 1, f"initial-place-{plum}": 2}
        data |= {f"place-{teal}": sent.get("teal", 1), f"place-{plum}": sent.get("plum", 2)}
        text = browser.post(page, data, follow=True).text
        return text, list(event.results.order_by("pk").values_list("place", flat=True))

    text, places = retype(teal=7, plum=12)
    assert places == [1, 2] and 'value="7"' in text
    assert "Place 2 is now shared by" in retype(teal=2)[0]
    assert retype(teal=2, plum=1)[1] == [2, 1]
    assert retype(plum=6)[1] == [2, 6]
    assert {("Teal Vole", "300.00", 1), ("Plum Otter", "166.67", 1)} < set(listed(ranking))
    facts = {
        "key": 7,
        "first_day": "2024-01-06",
        "last_day": "2024-01-06",
        "days": 1,
        "countries": 1,
    }
    assert "Someone has place 6" in browser.post(page, {"save": 1, "players": 5, **facts}).text
    stranger, _actor = organiser(entered("other"))
    assert stranger.post(page, {"remove": 1}).status_code == 403
    settings = {
        "save": 1,
        "name": "Cup",
        "method": "ema",
        "best": 3,
        "first_month": 1,
        "private": 1,
    }
    browser.post(f"{home}settings/", settings)
    assert [one.get("/rankings/our-cup/").status_code for one in (browser, stranger)] == [200, 404]
    browser.post(f"{home}settings/", {"delete": 1})
    assert (Ranking.objects.count(), Person.objects.count()) == (0, 4)


def test_a_list_that_has_nobody_yet_says_why_and_offers_no_day_that_is_as_empty():
    ranking = services.create("young", by=AT_CONSOLE)
    path, offer = f"/rankings/{ranking.slug}/", "Show the list after its last event"
    read(ranking, "events", "event,first_day,players,countries\n1,2015-01-01,9,1\n2,2015-02-01,9,1")
    read(ranking, "results", "event,player,place\n1,Teal Vole,1")
    assert offer not in Client().get(path).text
    with pytest.raises(Refused, match=r"Nobody is listed on .* It takes two results"):
        seeding.seed(make_tournament(), f"ranking:{ranking.slug}", even=True, by=CONSOLE)
    read(ranking, "results", "event,player,place\n2,Teal Vole,1")
    assert offer in Client().get(path).text
