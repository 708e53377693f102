import csv
import io
from datetime import date

import pytest
from django.core.management import call_command

from clubs.models import Person
from clubs.people import anonymity, merging
from clubs.people import services as people
from clubs.people.rights import AT_CONSOLE
from clubs.rankings import services
from publishing.exports.writers import as_csv, as_xlsx
from scoring.read_model import record_of
from tests.clubs.events import exported, listed, played, read, refused, rows
from windround.plugins.mcr.ema import report

pytestmark = pytest.mark.django_db

EVENTS = """event,host,first_day,last_day,days,players,countries,qualification
1,DK,2024-01-06,2024-01-07,2,81,6,no
2,FR,2024-02-03,2024-02-03,1,21,1,yes
"""
RESULTS = "event,player,place\n1,Amber Heron,1\n2,Amber Heron,11\n1,Hazel Stoat,2\n"
# Base ranks 1000 and 500 with weights 3.5 and 2: (4500 / 8.5 + 4500 / 7.5) / 2.
AMBER = [("Amber Heron", "564.71", 2)]


@pytest.fixture
def ranking():
    made = services.create("ema", by=AT_CONSOLE)
    read(made, "events", EVENTS)
    return made


def test_the_published_weights_and_rankings(shared):
    def run(*arguments):
        call_command("ranking", *map(str, arguments), stdout=(out := io.StringIO()))
        return list(csv.DictReader(io.StringIO(out.getvalue())))

    def given(name):
        return csv.DictReader((folder / name).read_text("utf-8").splitlines())

    folder = shared / "data" / "ranking"
    run("create", "ema", "--method", "ema")
    for kind in ("events", "results"):
        run("import", "ema", kind, folder / f"{kind}.csv")
    weights = {row["event"]: row["weight"] for row in run("export", "ema", "events")}
    assert weights == {row["event"]: row["published_weight"] for row in given("events.csv")}
    ours = run("export", "ema", "standings", "--on", "2024-03-04")
    assert [row["points"] for row in ours] == ["919.52", "900.21", "898.06"]
    assert [(row["name"], round(float(row["points"])), row["results"]) for row in ours] == [
        (row["player"], int(row["published_points"]), row["published_results"])
        for row in given("expected.csv")
    ]


def test_the_same_files_again_change_nothing_and_a_mended_place_mends_the_list(ranking):
    read(ranking, "results", RESULTS)
    assert listed(ranking) == AMBER
    for kind, text in (("events", EVENTS), ("results", RESULTS)):
        assert read(ranking, kind, text).summary.startswith("Nothing changed")
    read(ranking, "results", "event,player,place\n2,amber HERON,1\n")
    assert listed(ranking) == [("Amber Heron", "690.20", 2)]


def test_a_dry_run_changes_nothing(ranking):
    assert read(ranking, "results", RESULTS, dry_run=True).added["results"] == 3
    assert not Person.objects.exists()


def test_a_file_as_a_spreadsheet_saves_it_gives_the_same():
    ranking = services.create("typed", by=AT_CONSOLE)
    events = "Season 2024\n\nPlayers;Event;First day;Last day;Countries;Qualification;Note\n"
    read(ranking, "events", events + "81;1.0;06.01.2024;7 Jan. 2024;6;;x\n21;2;45325;;1;ja;\n")
    results = (
        "\ufeffPlace\tFirst name\tLast name\tEvent\r\n1.\tAmber\tHeron\t1\r\n=11\t Amber\tHeron \t2"
    )
    read(ranking, "results", results.encode("utf-16-le"))
    assert listed(ranking) == AMBER


@pytest.mark.parametrize(
    ("kind", "line", "cause"),
    [
        ("results", "9,Teal Vole,1", "no event “9”"),
        ("results", "2,Teal Vole,22", "from 1 to 21"),
        ("results", "2,Teal Vole,first", "not a number"),
        ("results", "2,,4", "no name"),
        ("results", "2,Amber Heron,12", "another place in this event in row 3"),
        ("results", "2,Vole, Teal,4", "more cells"),
        ("events", "3,DK,01/02/2024,01/02/2024,1,8,1,no", "two ways"),
        ("events", "3,DK,2024-02-30,2024-02-30,1,8,1,no", "not a date"),
        ("events", "3,DK,2024-02-02,2024-02-01,1,8,1,no", "not after the last"),
        ("events", "3,DK,2024-02-01,2024-02-01,1,8,9,no", "more countries"),
        ("events", "3,DK,2024-02-01,2024-02-01,1,1,1,no", "greater than or equal to 2"),
        ("events", "2,FR,2024-02-03,2024-02-03,1,22,1,yes", "in row 3 too"),
    ],
)
def test_a_bad_row_is_named_and_nothing_is_imported(ranking, kind, line, cause):
    text = {"events": EVENTS.replace(",81,", ",82,"), "results": RESULTS}[kind]
    before = exported(ranking, "events")
    [problem] = refused(read, ranking, kind, text + line).problems
    assert problem.startswith(f"{kind}.csv, row {text.count(chr(10)) + 1}: ")
    assert cause in problem
    assert (exported(ranking, "events"), Person.objects.count()) == (before, 0)


def test_a_missing_column_is_named(ranking):
    assert refused(read, ranking, "results", "event,player\n1,Teal Vole").message.endswith("place.")


def test_ema_numbers_tell_namesakes_apart_and_one_person_may_have_several(ranking):
    text = "event,player,place,ema_id\n1,Amber Heron,1,3000001\n2,Amber Heron,11,04000009\n"
    assert "count as two people" in read(ranking, "results", text).warnings[0]
    assert listed(ranking) == []
    assert "several people" in refused(read, ranking, "results", RESULTS).message
    merging.merge(*Person.objects.all(), by=AT_CONSOLE)
    assert listed(ranking) == AMBER
    assert read(ranking, "results", text).summary.startswith("Nothing changed")
    assert set(rows(ranking, "results")[0]["ema_id"].split()) == {"03000001", "04000009"}


def test_a_cell_may_give_both_numbers_and_anothers_number_is_refused(ranking):
    head = "event,player,place,ema_id\n"
    read(ranking, "results", head + "1,Amber Heron,1,03000001 04000009\n2,Heron A.,11,04000009")
    assert listed(ranking) == AMBER
    slip = refused(read, ranking, "results", head + "1,Teal Vole,5,03000001")
    assert "has the EMA number of Amber Heron" in slip.message


def test_the_same_file_brings_back_no_name_that_was_mended_or_taken_off(ranking):
    read(ranking, "results", RESULTS)
    amber, hazel = Person.objects.order_by("name")
    anonymity.make_anonymous(amber, by=AT_CONSOLE)
    people.edit_person(hazel, {"name": "Hazel Weasel"}, by=AT_CONSOLE)
    assert read(ranking, "results", RESULTS).summary.startswith("Nothing changed")
    assert listed(ranking) == [(amber.name, "564.71", 2)]


def test_a_list_for_members_leaves_out_those_without_a_number(ranking):
    read(ranking, "results", RESULTS)
    services.change_settings(ranking, {"members_only": True}, by=AT_CONSOLE)
    assert listed(ranking) == []
    people.edit_person(
        Person.objects.get(name="Amber Heron"), {"ema_ids": "3000001"}, by=AT_CONSOLE
    )
    assert listed(ranking) == AMBER


def test_our_own_report_is_read_and_counts_once_beside_its_tournament():
    tournament = played(country="DK", qualifying=True)
    listing = report.listing(record_of(tournament))
    ranking = services.create("best", by=AT_CONSOLE, method="best", best=1)
    read(ranking, "results", as_xlsx(listing))
    from_file = listed(ranking)
    assert [row[1] for row in from_file] == ["1000.00", "667.00", "333.00", "0.00"]
    assert [(row["event"], row["weight"]) for row in rows(ranking, "events")] == [("open", "2")]
    assert read(ranking, "report", as_csv(listing)).summary.startswith("Nothing changed")
    services.add_tournament(ranking, tournament, by=AT_CONSOLE)
    assert (listed(ranking), Person.objects.count()) == (from_file, 4)
    services.set_distinct(ranking.events.get(tournament=None), True, by=AT_CONSOLE)
    assert listed(ranking)[0] == ("Amber Heron", "1000.00", 2)


def test_a_mended_report_replaces_its_event_and_next_years_is_another():
    ranking = services.create("best", by=AT_CONSOLE, method="best", best=1)
    text = as_csv(report.listing(record_of(played(numbers=False)))).decode()
    read(ranking, "report", text)
    read(ranking, "report", text.replace("AMBER HERON", "TEAL VOLE"))
    assert (listed(ranking)[0][0], Person.objects.count()) == ("Teal Vole", 4)
    read(ranking, "report", text.replace("AMBER HERON", "SUBSTITUTE 1"))
    assert listed(ranking)[0][:2] == ("Hazel Stoat", "667.00")
    read(ranking, "report", text.replace("2024-03-02", "01/03/2025"))
    assert listed(ranking, date(2025, 3, 1))[0][0] == "Amber Heron"
    assert ranking.events.count() == 2


def test_a_reports_places_tell_a_mended_date_from_next_months_event():
    ranking = services.create("best", by=AT_CONSOLE)

    def send(day, names, short="Lyon"):
        head = "Tournament name,Number of participants,Place,Player's last name,Date,shortname"
        lines = [f"Monthly,4,{n},{name},{day},{short},1" for n, name in enumerate(names, 1)]
        outcome = read(ranking, "report", "\n".join([head + ",NbDays", *lines]))
        return " ".join(outcome.warnings), sorted(str(e.first_day) for e in ranking.events.all())

    names = ["Vole", "Otter", "Heron", "Stoat"]
    send("2024-03-02", names)
    told, days = send("2024-04-06", names[::-1])
    assert "counts beside" in told and days == ["2024-03-02", "2024-04-06"]
    told, days = send("2024-04-13", names[::-1])
    assert "date is mended" in told and days == ["2024-03-02", "2024-04-13"]
    assert send("2024-03-02", names, short="LYO") == ("", days)
    assert len(send("2024-04-06", names[1:] + names[:1])[1]) == 3


def test_a_name_that_is_mended_in_a_file_is_pointed_out(ranking):
    head = "event,player,place,ema_id\n"
    read(ranking, "results", head + "1,Teal Vloe,1,04000001")
    [warning] = read(ranking, "results", head + "1,Teal Vole,1,04000001").warnings
    assert "Teal Vole is taken for Teal Vloe" in warning


def test_the_exports_make_the_same_list_on_another_site(ranking):
    read(ranking, "results", RESULTS)
    namesakes = played(names=["Teal Vole", "Teal Vole", "=Olive", "Rust Marten"], numbers=False)
    services.add_tournament(ranking, namesakes, by=AT_CONSOLE)
    files = {kind: exported(ranking, kind) for kind in ("events", "results")}
    before = [row | {"person": ""} for row in rows(ranking, "results")]
    for kind, text in files.items():
        assert read(ranking, kind, text).summary.startswith("Nothing changed")
    Person.objects.all().delete()
    other = services.create("other", by=AT_CONSOLE)
    for kind, text in files.items():
        read(other, kind, text)
    assert [row | {"person": ""} for row in rows(other, "results")] == before
    assert (exported(other, "events"), listed(other)) == (files["events"], AMBER)
