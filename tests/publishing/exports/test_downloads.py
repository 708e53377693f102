import json
from datetime import date
from fractions import Fraction

import pytest

from organising.importing.parsers.formats import open_book
from publishing.exports.kinds import exports_of
from scoring.read_model import record_of
from scoring.services.finals import make_final
from tests import factories as make
from tests.organising.importing.helpers import exported
from tournament.rights import CONSOLE, Role
from windround.plugins.mcr.ema import mers, report

PEOPLE = [
    {"first_name": "Jan", "last_name": "de Wit", "country": "NL", "ema_id": "08010001"},
    {"first_name": "Zoë", "last_name": "Müller", "country": "DE"},
    {"name": "Ana María Ruiz Gil", "country": "PT"},
    {"name": "李梅"},
]


@pytest.fixture
def event(db):
    tournament = make.make_tournament(
        players=PEOPLE, sessions=1, name="Spring Open", city="Aarhus", country="DK",
        first_day=date(2025, 2, 1), last_day=date(2025, 2, 2),
    )  # fmt: skip
    make.finish(make.table(tournament))
    return tournament


@pytest.fixture
def organiser(event, client):
    client.force_login(make.make_staff(event, Role.ORGANISER).user)
    return client


def test_every_export_is_one_click_away_in_three_formats(event, organiser):
    listed = organiser.get("/t/open/manage/export/").text
    for kind in exports_of(event.game):
        page = organiser.get("/t/open/manage/export/ema/check/").text if kind == "ema" else listed
        for form in ("csv", "xlsx", "json"):
            link = f"/t/open/manage/export/{kind}/?format={form}"
            assert link in page
            answer = organiser.get(link)
            assert answer["Content-Disposition"] == f'attachment; filename="open-{kind}.{form}"'


def test_a_downloaded_csv_tells_a_spreadsheet_that_it_is_utf_8(event, client):
    content = client.get("/t/open/export/standings/").content
    assert content == b"\xef\xbb\xbf" + exported(event, "standings")


def test_public_files_hold_nothing_private_and_nothing_hidden(db, client):
    event = make.make_tournament(players=PEOPLE, seated=2, hidden_from=2)
    make.penalise(event, 1, "other", points=5, note="Told in confidence")
    links = [f"/t/open/export/{kind}/" for kind in exports_of(event.game) if kind != "ema"]
    links.append("/t/open/export/standings/?format=xlsx")
    before = [client.get(link).content for link in links]
    make.play(make.table(event, 2), make.win(88, make.EAST))
    make.finish(make.table(event, 2))
    make.penalise(event, 2, "late-claim", session=2)
    assert [client.get(link).content for link in links] == before
    everything = b"".join(before)
    assert b"de Wit" in everything
    assert b"08010001" not in everything and b"confidence" not in everything
    assert client.get("/t/open/export/ema/").status_code == 404
    assert client.get("/t/open/manage/export/players/").status_code == 302


def test_the_ema_report(event):
    [sheet] = open_book(exported(event, "ema", "xlsx")).sheets
    assert sheet.name == "MCR template"
    assert dict(zip(sheet.lines[0][1], sheet.lines[1][1], strict=True)) == {
        "Tournament name": "Spring Open", "Number of participants": "4", "Place": "1",
        "Player's first name": "Jan", "Player's last name": "DE WIT", "EMA number": "08010001",
        "Table points": "4", "Score": "30", "EMA member": "YES", "Country": "NED",
        "Date": "2025-02-01", "Countrycourt": "DEN", "city": "Aarhus", "mers": "2",
        "shortname": "open", "rules": "Chinese official", "period": "1-2 Feb. 2025", "NbDays": "2",
        "Extra": "NO",
    }  # fmt: skip


def test_a_name_is_never_split_by_guess_and_the_check_says_what_is_missing(event):
    third = json.loads(exported(event, "ema", "json"))[2]
    assert (third["Player's first name"], third["Player's last name"]) == ("", "ANA MARÍA RUIZ GIL")
    gaps = report.gaps(record_of(event))
    assert [([p.number for p in gap.players], gap.harmless) for gap in gaps] == [
        ([3, 4], False),
        ([4], False),
        ([2, 3, 4], True),
    ]


def test_names_can_be_filled_in_once_the_tournament_is_final(event, organiser):
    make_final(event, by=CONSOLE)
    typed = {}
    for number, values in {3: ("Ana María", "Ruiz Gil", "PT"), 4: ("梅", "李", "China")}.items():
        fields = (
            f"{f}-{make.player(event, number).local_id}"
            for f in ("first_name", "last_name", "country")
        )
        typed |= dict(zip(fields, values, strict=True))
    assert (
        "Ready to send"
        in organiser.post("/t/open/manage/export/ema/names/", typed, follow=True).text
    )
    assert make.player(event, 4).name == "李梅"


@pytest.mark.parametrize(
    ("days", "players", "countries", "qualified", "weight"),
    [(1, 40, 5, False, 1), (2, 41, 6, False, 3), (2, 80, 9, False, 3), (2, 81, 5, False, 3),
     (2, 40, 10, False, 3), (2, 41, 5, False, Fraction(5, 2)), (4, 200, 15, True, 6)],
)  # fmt: skip
def test_mers_weight(days, players, countries, qualified, weight):
    assert sum(mers.weight_parts(days, players, countries, qualified)) == weight


def test_the_period_says_month_and_year_twice_only_where_they_change():
    assert mers.period(date(2025, 5, 3), date(2025, 5, 3)) == "3 May 2025"
    assert mers.period(date(2025, 1, 31), date(2025, 2, 1)) == "31 Jan.-1 Feb. 2025"
    assert mers.period(date(2025, 12, 31), date(2026, 1, 1)) == "31 Dec. 2025-1 Jan. 2026"
