"""Going back, the automatic backup, and standings that readers share."""

import io

import pytest
from django.core.management import call_command
from django.test import Client

from clubs.models import Person, Ranking, RankingChange
from clubs.people import anonymity, merging
from clubs.people import services as people
from clubs.people.rights import AT_CONSOLE, Editor
from clubs.rankings import backups, changes, services
from clubs.rankings.standings import standings_of
from organising.services import deleting
from tests.clubs.events import entered, exported, listed, organiser, played, read, refused
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db

EVENTS = "event,last_day,players,countries\n1,2024-01-06,11,1\n2,2024-02-03,11,1\n"
HEAD = "event,player,place,ema_id\n"


def filled(by=AT_CONSOLE):
    ranking = services.create("best", by=by, name="Our Cup", method="best", best=2)
    read(ranking, "events", EVENTS)
    read(ranking, "results", HEAD + "1,Teal Vole,1,\n2,Plum Otter,2,")
    return ranking


def undo(*arguments):
    call_command("ranking", "undo", "best", *arguments, stdout=io.StringIO())


def test_a_wrong_import_is_undone_with_its_people_and_numbers_and_can_be_redone():
    ranking = filled()
    before = exported(ranking, "results")
    read(ranking, "results", HEAD + "1,Teal Vole,9,03000001\n1,Wrong Name,1,")
    after = listed(ranking)
    read(ranking, "events", EVENTS)
    read(ranking, "results", HEAD + "2,Tried Only,1,", dry_run=True)
    undo()
    assert (exported(ranking, "results"), Person.objects.count()) == (before, 2)
    undo()
    assert listed(ranking) == after


def test_going_back_brings_no_name_back_and_no_deleted_tournament():
    ranking = filled()
    services.add_tournament(ranking, tournament := played(), by=AT_CONSOLE)
    services.remove_event(ranking.events.get(key="2"), by=AT_CONSOLE)
    removal = changes.of(ranking, by=AT_CONSOLE)[0]
    anonymity.make_anonymous(teal := Person.objects.get(name="Teal Vole"), by=AT_CONSOLE)
    services.remove_event(ranking.events.get(key="1"), by=AT_CONSOLE)
    deleting.delete(tournament, by=CONSOLE)
    undo(str(removal.pk))
    assert listed(ranking) == [(teal.name, "500.00", 1), ("Plum Otter", "450.00", 1)]


def test_only_the_owner_goes_back_and_never_past_a_change_that_they_have_not_seen():
    browser, actor = organiser(entered())
    ranking, home = filled(owner := Editor.of_actor(actor)), "/rankings/best/manage/"
    before, seen = listed(ranking), changes.of(ranking, by=owner)[0].pk
    stranger, _actor = organiser(entered("other"))
    assert "Imported results.csv" in browser.get(home).text
    assert stranger.post(home, {"back": seen}).status_code == 403
    services.change_settings(ranking, {"name": "Jade Cup"}, by=owner)
    late = browser.post(home, {"back": seen, "newest": seen}, follow=True)
    assert "changed meanwhile" in late.text
    browser.post(home + "settings/", {"delete": 1})
    deletion = changes.deletions(owner)[0]
    assert refused(changes.go_back, deletion, by=Editor(user_id=-1)).code == "forbidden"
    assert "Jade Cup" not in stranger.post("/manage/rankings/", {"back": deletion.pk}).text
    assert (Ranking.objects.count(), Person.objects.count()) == (0, 0)
    assert "Bring it back" in browser.get("/manage/rankings/").text
    browser.post("/manage/rankings/", {"back": deletion.pk})
    assert (listed(Ranking.objects.get(owner=owner.user_id)), changes.deletions(owner)) == (
        before,
        [],
    )


def test_many_small_changes_do_not_push_the_start_of_the_day_out(monkeypatch):
    monkeypatch.setattr(changes, "NEWEST_KEPT", 1)
    filled()
    services.change_settings(Ranking.objects.get(), {"best": 1}, by=AT_CONSOLE)
    kept = [str(change) for change in RankingChange.objects.all()]
    assert kept == ["Changed the settings", "Imported events.csv"]


def test_the_automatic_backup_makes_the_list_again(django_capture_on_commit_callbacks):
    with django_capture_on_commit_callbacks(execute=True):
        ranking = filled()
    before, [folder] = listed(ranking), backups.folders_of(ranking)
    services.delete(ranking, by=AT_CONSOLE)
    again = services.create("again", by=AT_CONSOLE, method="best", best=2)
    for kind in backups.KINDS:
        read(again, kind, max(folder.glob(f"*-{kind}.csv")).read_bytes())
    assert listed(again) == before


def test_readers_share_the_standings_until_anything_changes():
    ranking = filled()
    teal, plum = (Person.objects.get(name=name) for name in ("Teal Vole", "Plum Otter"))

    def page():
        rows = Client().get("/rankings/best/?on=2024-03-02").context["rows"]
        return [(row.person.name, row.points) for row in rows]

    assert standings_of(ranking) is standings_of(ranking)
    merging.merge(plum, teal, by=AT_CONSOLE)
    assert page() == [("Teal Vole", 950)]
    people.edit_person(teal, {"name": "Teal Mole"}, by=AT_CONSOLE)
    assert page() == [("Teal Mole", 950)]
    result = teal.results.get()
    services.set_places(result.event, {result.pk: 3}, by=AT_CONSOLE)
    assert page() == [("Teal Mole", 850)]
    anonymity.make_anonymous(teal, by=AT_CONSOLE)
    assert page() == [(teal.name, 850)]
