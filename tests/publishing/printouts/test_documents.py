"""Every document, read back from its PDF."""

import re
from datetime import UTC, datetime

import pytest

from scoring.services.tables import end_table
from tests import factories as make
from tests.factories import DRAW, EAST, NORTH, SOUTH, WEST, win
from tests.publishing.printouts.reading import LONG, NAMES, codes, millimetres, pages, shows, texts
from tournament.rights import CONSOLE

pytestmark = [pytest.mark.usefixtures("cjk_font"), pytest.mark.no_database]
SITE = "http://192.0.2.7:8000"


def test_sheets_come_by_session_and_table_with_names_dealers_and_chair_changes(tournament, printed):
    make.seat(tournament, 2, [[8, 7, 6, 5], [4, 3, 2, 1]])
    pdf = printed("sheets")
    first, *_, last = all_ = texts(pdf)
    heads = [re.search(r"Session (\d), table (\d)", text).groups() for text in all_]
    assert heads == [("1", "1"), ("1", "2"), ("2", "1"), ("2", "2")]
    assert shows(first, f"1 {LONG} 2 李梅 3 Jiří Šťastný 4 Ελένη Щербакова")
    assert shows(last, f"4 Ελένη Щербакова 3 Jiří Šťastný 2 李梅 1 {LONG}")
    assert first.count("deals") == 16
    assert "".join(re.findall(r"to the (\w)\w+ chair", first)) == "SENW" + "NWES" + "WNSE"
    assert re.search(r"As of .*20\d\d, \d\d:\d\d UTC", first)
    assert millimetres(pages(pdf)[0]) == (210, 297)
    assert codes(pages(pdf)[0]) == []


def test_a_result_has_hands_running_totals_penalties_and_table_points(tournament, printed):
    table = make.table(tournament)
    make.play(table, win(10, SOUTH), DRAW, win(12, EAST, NORTH), win(8, WEST, EAST))
    make.penalise(tournament, 4, "false-hu-under-8", hand=2, note="Private")
    end_table(table, by=CONSOLE)
    (text,) = texts(pdf := printed("results", "--paper", "letter"))
    assert shows(text, "10 2 self-drawn −18 −18 +54 54 −18 −18 −18 −18 draw −18 54 −18 −18")
    assert shows(text, "12 1 4 +36 18 −8 46 −8 −26 −20 −38 8 3 1 −16 2 −8 38 +32 6 −8 −46")
    assert shows(text, "2 38 6 −46  +10 +10 +10 −30  12 48 16 −76  1 4 2 0")
    assert "Hand 2, Ελένη Щербакова: False Hu: too few points. Pays 10 to each opponent." in text
    assert "Private" not in text
    assert text.count("Signature") == 4
    assert millimetres(pages(pdf)[0]) == (216, 279)


def test_the_first_morning_is_one_file_with_all_that_it_needs(tournament, printed):
    make.edit(tournament, time_zone="Europe/Copenhagen")
    make.edit(make.session(tournament), planned_at=datetime(2026, 3, 7, 8, 30, tzinfo=UTC))
    pdf = printed("morning", "--url", SITE)
    sign, _, badges, cards, crib, by_name, by_table, sheet, _, blank = texts(pdf)

    assert sign.count("Before the South round") == 2
    assert sign.endswith("1 1")
    assert all(shows(page, name) for page in (badges, cards, by_table, sheet) for name in NAMES)
    assert shows(badges, "李梅 Denmark 2")
    assert shows(cards, "Jiří Šťastný 3 1 West Denmark")
    assert "1 Sat 09:30" in cards
    assert codes(pages(pdf)[3]) == [f"{SITE}/t/open/players/{n}/" for n in range(1, 9)]
    assert "Pays 20 to each opponent. The hand is dead." in crib
    assert shows(by_name, "5 Åsa Berg 2 East 6 Ben Ott 2 South 8 Cem Uz 2 North 3 Jiří Šťastný 1")
    assert shows(by_table, "2 Åsa Berg (5) Ben Ott (6) Zoe Park (7) Cem Uz (8)")
    assert "Score sheet" in blank
    assert "李梅" not in blank


def test_standings_rank_players_and_teams_and_say_how_far_play_is(db, printed):
    players = [{"name": n, "team": t} for n, t in zip(NAMES * 2, "AABBAABB", strict=True)]
    tournament = make.make_tournament(players=players)
    make.finish(make.table(tournament), 10, 10, 10, -30)
    people, teams = texts(printed("standings"))
    assert "Provisional" in people
    assert "After session 1 of 2. Tables not yet counted: 1." in people
    assert shows(people, f"1 1 {LONG} A 1 2.33 10 1 2 李梅 A 1 2.33 10")
    assert shows(people, "8 4 Ελένη Щербакова B 1 0 −30")
    assert shows(teams, "1 A 4.67 20 2 B 2.33 −20")


def test_penalties_are_the_log_and_one_page_of_the_tournaments_own_rules(tournament, printed):
    own = {"sanctions.false-hu-invalid.each": 35, "ladder": [0, 3, 7], "gong": "void"}
    make.edit(tournament, rulebook_data=tournament.rulebook_data | own)
    make.penalise(tournament, 2, "late-claim")
    make.penalise(tournament, 2, "late-claim", hand=3, note="Seen twice")
    log, crib = texts(printed("penalties"))
    ruling = "Step 2 of the ladder. Pays 3 to each opponent. Seen twice"
    assert shows(log, f"1 1 3 李梅 (2) Late claim {ruling}")
    assert "with this tournament’s own changes" in crib
    assert shows(crib, "Pays 35 to each opponent")
    assert shows(crib, "The steps are a warning, 3, 7, then 10 more")
    assert shows(crib, "The hand in play at the gong is void")
