import re

import pytest
from django.contrib.auth.models import User
from django.test import Client

from clubs.models import Person, PersonLink
from clubs.people import anonymity, duplicates, linking, merging, services
from clubs.people.careers import career_of
from clubs.people.linking import Choice
from clubs.people.queries import people_of, person_of
from clubs.people.rights import AT_CONSOLE, Editor
from clubs.rankings import services as rankings
from organising.history.undoing import undo
from organising.services import entrants, setup
from scoring.services.finals import make_final, reopen
from tests.clubs.events import (
    NAMES,
    backup,
    entered,
    organiser,
    played,
    refused,
    restore,
    say,
    with_people,
)
from tests.factories import edit, finish, make_staff, play, player, standings, table, win
from tests.support.routes import routes
from tournament import history, signals
from tournament.errors import Refused
from tournament.models import Announcement, Player, Tournament, journal
from tournament.rights import CONSOLE, Actor, Right

pytestmark = pytest.mark.django_db


def proposals(tournament, editor=AT_CONSOLE):
    return [one.proposal for one in linking.suggestions(tournament, editor)]


def careers(person):
    found = career_of(person.public_id)
    return found and sorted((one.tournament.slug, one.rank) for one in found.appearances)


def wipe():
    with journal.switched_off():
        Tournament.objects.all().delete()
    Person.objects.all().delete()


def test_an_ema_number_is_proposed_and_a_name_alone_is_left_to_the_organiser():
    people = with_people(played("spring"))
    later = entered("autumn", ["Amber Heron", "Someone Else", "TAPIR, Olive", "Teal Vole"])
    for number in (3, 4):
        edit(player(later, number), ema_id="")
    assert proposals(later) == [people[0], None, None, Choice.NEW]
    suggested = [[m.person for m in one.matches] for one in linking.suggestions(later, AT_CONSOLE)]
    assert suggested == [[people[0]], [people[1]], [people[2]], []]
    assert people_of(later.pk) == {}


def test_the_players_page_suggests_and_saving_joins_only_those_who_were_chosen():
    amber, *_others = with_people(played("spring"))
    later = entered("autumn", numbers=False)
    browser, _actor = organiser(later)
    assert "may know these players" in browser.get("/t/autumn/manage/players/").text
    first, second = (f"player-{player(later, n).local_id}" for n in (1, 2))
    assert f'name="{first}" value="" checked' in browser.get("/t/autumn/manage/people/").text
    assert (
        f'value="{amber.public_id}" checked' in browser.get("/t/autumn/manage/people/?names").text
    )
    for _twice in range(2):
        browser.post("/t/autumn/manage/people/", {first: amber.public_id, second: "new"})
    assert (Person.objects.count(), len(people_of(later.pk))) == (5, 2)
    assert careers(amber) == [("autumn", None), ("spring", 1)]
    link = f"/t/autumn/players/id/{player(later, 1).local_id}/career/"
    assert link in Client().get("/t/autumn/players/1/").text
    assert Client().get(link).url == amber.get_absolute_url()


def test_a_site_without_people_shows_them_only_under_more():
    browser, _actor = organiser(entered())
    for path in ("manage/players/", "manage/seating/", "players/1/"):
        page = browser.get(f"/t/open/{path}").text
        page = re.sub('(?s)<details class="staff-more">.*?</details>', "", page)
        assert not any(word in page for word in ("/people/", "/seeding/", "career"))


def test_one_person_cannot_be_two_players_and_a_link_can_be_undone():
    amber, *_others = with_people(played("spring"))
    later = entered("autumn")
    entry = say(later, 1, amber)
    assert refused(say, later, 2, amber).code == "person-twice"
    undo(entry, by=CONSOLE)
    assert careers(amber) == [("spring", 1)]


def test_a_slip_mended_where_the_person_was_entered_mends_the_person():
    spring, later = played("spring"), entered("autumn")
    amber, *_others = with_people(spring)
    say(later, 1, amber)
    entrants.edit_player(player(later, 1), {"name": "A. Heron"}, by=CONSOLE)
    entrants.edit_player(player(spring, 1), {"name": "Amber Herron"}, by=CONSOLE)
    amber.refresh_from_db()
    assert amber.name == "Amber Herron"


def test_a_copied_list_of_players_keeps_its_people(django_capture_on_commit_callbacks):
    spring = played("spring")
    people, user = with_people(spring), make_staff(spring, "organiser").user
    with django_capture_on_commit_callbacks(execute=True):
        later = setup.found(user, "autumn", like=spring, with_players=True)
    assert list(people_of(later.pk).values()) == people


def test_merging_joins_two_careers_and_parting_gives_each_their_own_back():
    spring, autumn = played("spring"), played("autumn", (-30, 10, 30, -10))
    one, other = with_people(spring)[0], with_people(autumn)[0]
    assert (one, other) in duplicates.pairs(AT_CONSOLE)
    merging.merge(other, one, by=AT_CONSOLE)
    assert careers(one) == [("autumn", 4), ("spring", 1)]
    assert Client().get(other.get_absolute_url()).url == one.get_absolute_url()
    assert refused(merging.merge, one, other, by=AT_CONSOLE).code == "same-person"
    merged = autumn.entries.first()
    reopen(autumn, by=CONSOLE, reason="To undo")
    assert refused(undo, merged, by=CONSOLE).code == "merged"
    merging.part(other, by=AT_CONSOLE)
    assert (careers(one), careers(other)) == ([("spring", 1)], [("autumn", 4)])


def test_two_who_played_at_once_are_not_merged():
    one, other, *_rest = with_people(played())
    assert refused(merging.merge, one, other, by=AT_CONSOLE).code == "played-together"


def test_an_organiser_cannot_change_anothers_people():
    theirs, ours = played("theirs"), played("ours")
    amber, own = with_people(theirs)[0], with_people(ours)[0]
    browser, actor = organiser(ours)
    by = Editor.of_actor(actor)
    say(ours, 2, amber, by=actor)
    for service, *arguments in (
        (services.edit_person, amber, {"name": "Mine"}),
        (merging.merge, amber, own),
        (merging.merge, own, amber),
        (anonymity.make_anonymous, amber),
    ):
        assert refused(service, *arguments, by=by).code == "others-person"
    assert browser.post(f"/people/{amber.public_id}/manage/", {"anonymous": 1}).status_code == 403
    amber.refresh_from_db()
    assert (amber.name, amber.ema_ids) == ("Amber Heron", "03000001")
    home = Editor.of_actor(organiser(theirs)[1])
    assert refused(anonymity.make_anonymous, amber, by=home).code == "plays-elsewhere"


def test_a_private_tournament_adds_nothing_to_a_public_page_or_to_suggestions():
    secret, public = played("secret", private=True, name="Secret Cup"), played("public")
    amber, hazel, *_others = with_people(secret)
    actor = organiser(public)[1]
    assert Client().get(amber.get_absolute_url()).status_code == 404
    assert proposals(public, Editor.of_actor(actor)) == [Choice.NEW] * 4
    assert refused(say, public, 2, hazel, by=actor).code == "unknown-person"
    say(public, 1, amber)
    page = Client().get(amber.get_absolute_url()).text
    assert "/t/public/" in page
    assert "ecret" not in page


def test_a_career_has_best_hands_and_no_hidden_result():
    tournament = entered()
    amber = with_people(tournament)[0]
    play(table(tournament), win(24, 0), win(88, 0, 1), win(64, 1))
    assert [feat.figure for feat, _where in career_of(amber.public_id).best_hands] == [88, 24]
    setup.hide_from(tournament, 1, by=CONSOLE)
    assert (careers(amber), career_of(amber.public_id).best_hands) == ([("open", None)], [])


def test_an_anonymous_persons_name_is_on_no_public_page_and_their_results_stay():
    tournament = entered()
    edit(player(tournament, 1), first_name="Amber", last_name="Heron")
    finish(table(tournament))
    with history.change(tournament, by=CONSOLE, needs=Right.MANAGE) as change:
        Announcement.objects.create(text="Well done, AMBER HERON!")
        change.say("announce", "Announced.")
    make_final(tournament, by=CONSOLE)
    ranking = rankings.create("open", by=AT_CONSOLE, method="best")
    event = rankings.add_tournament(ranking, tournament, by=AT_CONSOLE)
    amber, before, earlier = (
        person_of(player(tournament, 1).pk),
        standings(tournament),
        backup(tournament),
    )
    parts = {"<slug:id>": amber.public_id, "<slug:person>": amber.public_id, "<slug:slug>": "open"}
    parts |= {"<slug:ranking>": "open", "<int:id>": player(tournament, 1).local_id}
    parts |= dict.fromkeys(["<int:session>", "<int:table>", "<int:player>", "<int:number>"], 1)
    paths = {f"/rankings/open/events/{event.pk}/"}
    for route, _name, view in routes():
        for part, value in parts.items():
            route = route.replace(part, str(value))
        if getattr(view, "public", False) and ("open/" in route or "/people/" in route):
            kinds = ("standings", "players", "tables", "results")
            paths |= {route.replace("<slug:kind>", kind) for kind in kinds}
    paths = {path for path in paths if "<" not in path and path != "/t/open/events/"}

    def naming():
        answers = {path: Client().get(path, {"on": "2024-03-02"}) for path in paths}
        return [path for path, answer in answers.items() if b"heron" in answer.content.lower()]

    assert len(naming()) > 15
    anonymity.make_anonymous(amber, by=AT_CONSOLE)
    assert (naming(), standings(tournament)) == ([], before)
    assert amber.name in Client().get("/rankings/open/?on=2024-03-02").text
    renamed = tournament.entries.first()
    reopen(tournament, by=CONSOLE, reason="To undo")
    assert refused(undo, renamed, by=CONSOLE).code == "anonymous"
    again = restore(earlier, replace=True)
    assert (player(again, 1).name, player(again, 1).ema_id) == (amber.name, "")


def test_links_and_merges_survive_a_backup_on_a_site_that_lacks_the_people():
    spring, autumn = played("spring"), played("autumn")
    people, other = with_people(spring), with_people(autumn)[1]
    say(autumn, 1, people[0])
    merging.merge(other, people[1], by=AT_CONSOLE)
    files = [backup(autumn), backup(spring)]
    wipe()
    for file in files:
        restore(file)
    assert careers(people[0]) == [("autumn", 1), ("spring", 1)]
    assert careers(people[1]) == [("autumn", 2), ("spring", 2)]


def test_going_back_to_a_backup_keeps_the_people_and_who_may_change_them():
    tournament = played()
    people, actor = with_people(tournament), organiser(tournament)[1]
    again = restore(backup(tournament), replace=True)
    assert list(people_of(again.pk).values()) == people
    assert Editor.of_actor(actor).may_change(people[0])


def test_a_foreign_backup_neither_changes_a_person_nor_joins_their_career_unasked():
    foreign = played("foreign", names=["Forged Name", *NAMES[1:]])
    amber, hazel, *_others = with_people(played("ours"))
    journal.plain(Player).filter(pk=player(foreign, 1).pk).update(person_key=amber.key)
    journal.plain(Player).filter(pk=player(foreign, 2).pk).update(
        person_key=hazel.key, anonymous=True, merged_key=amber.key
    )
    arrived = restore(backup(foreign), slug="arrived")
    assert (careers(amber), careers(hazel)) == ([("ours", 1)], [("ours", 2)])
    assert list(Person.objects.order_by("pk").values_list("name", flat=True)) == NAMES
    assert not PersonLink.objects.filter(tournament=arrived, home=True).exists()
    assert linking.suggestions(arrived, AT_CONSOLE)[0].claimed == amber
    journal.plain(Tournament).filter(pk=arrived.pk).update(run_at="The laptop")
    arrived.refresh_from_db()
    senders = Actor("Program", "organiser", tournament_id=arrived.pk)
    with pytest.raises(Refused, match="This is a copy"):
        linking.link(arrived, {player(arrived, 1).pk: amber}, by=senders)
    (browser := Client()).force_login(User.objects.create_superuser("administrator"))
    claim = {f"player-{player(arrived, 1).local_id}": amber.public_id}
    browser.post("/t/arrived/manage/people/", claim)
    assert careers(amber) == [("arrived", 1), ("ours", 1)]


def test_a_mirrors_people_follow_it_when_they_are_renamed_or_made_anonymous():
    copy = played()
    journal.plain(Tournament).filter(pk=copy.pk).update(run_at="The laptop")
    copy.refresh_from_db()

    def arrive(**values):
        journal.plain(Player).filter(pk=player(copy, 1).pk).update(**values)
        signals.rows_arrived.send(Tournament, tournament=copy, models={Player})
        return list(Person.objects.values_list("name", "ema_ids", "anonymous"))

    assert arrive(person_key="a" * 32) == [("Amber Heron", "03000001", False)]
    assert arrive(name="Amber Herron") == [("Amber Herron", "03000001", False)]
    assert arrive(name="Anonymous 1", anonymous=True, ema_id="") == [("Anonymous 1", "", True)]
