"""Sixty-Six on public pages, the hall's screen and paper."""

import pytest

from scoring.read_model import record_of
from scoring.services.hands import save_hand
from tests import duels
from tests import factories as f
from tests.duels import DRAW, out
from tests.windround.plugins.sixtysix.test_words import words_of
from tournament.errors import Refused
from tournament.rights import CONSOLE
from windround.plugins.sixtysix import bracket, crosstable

pytestmark = pytest.mark.django_db


def read(client, path):
    return words_of(client.get(f"/t/open/{path}").text)


def test_the_match_sheet_tells_each_deal_and_what_a_draw_carried(client):
    tournament = duels.make()
    f.play(f.table(tournament), DRAW, {"ending": "failed-close", "player": 0, "game_points": 2})
    page = read(client, "sessions/1/tables/1/")
    assert "Player 1 closes and fails: 2 game points to Player 2" in page
    assert "With 1 carried forward, that makes 3." in page
    assert "Player 1 0 : 3 Player 2" in page
    assert "Deal 3: Player 1 deals." in page


def test_deals_that_a_correction_left_over_are_named_and_not_counted(client):
    tournament = duels.make()
    table = f.table(tournament)
    first, *_ = f.play(table, out(1, 1), out(0, 3), out(0, 3), out(1, 3), out(1, 3))
    save_hand(table, 1, out(0, 1), by=CONSOLE, seen=first.version)
    for text in (read(client, "sessions/1/tables/1/"), duels.pages(tournament, "results")[0]):
        assert "The match ends with deal 3. Deals 4 to 5 no longer count." in text
    assert "Played 3 Won 3 Won for 3 2 Game points won 7 Game points lost 0" in read(
        client, "players/1/"
    )


def test_a_forfeit_shows_as_seven_to_nil_and_a_deduction_leaves_the_score_alone():
    tournament = duels.make(players=4)
    f.play(f.table(tournament), out(0, 3))
    f.penalise(tournament, 1, "forfeit")
    f.play(f.table(tournament, number=2), *[out(0, 3)] * 3)
    f.penalise(tournament, 3, "deduction", points=4)
    for widest in (4, 3):
        cross = crosstable.cross_table(record_of(tournament), widest)
        met = {
            row.player.number: [(m.opponent.number, m.score) for c in cells for m in c.meetings]
            for _, row, cells in cross.rows
        }
        assert met == {1: [(2, "0:7")], 2: [(1, "7:0")], 3: [(4, "9:0")], 4: [(3, "0:9")]}
        assert len(cross.columns) == (4 if widest == 4 else 1)


def test_the_standings_show_the_opponents_matches(client):
    tournament = duels.make(players=4, sessions=2)
    f.seat(tournament, 2, [[1, 3], [2, 4]])
    for number in (1, 2):
        duels.lower_number_wins(tournament, number)
    assert [row.tie_break for row in record_of(tournament).standings] == [2, 2, 2, 2]
    assert client.get("/t/open/standings/").text.count('data-label="Opponents">2<') == 4
    assert "Opponents" in duels.pages(tournament, "standings")[0]


def test_the_bracket_has_byes_scores_and_those_who_are_through(client):
    tournament = duels.make(players=6, sessions=3, seated=0)
    assert "No knockout has been drawn" in read(client, "bracket/")
    duels.pair(tournament, 1, "knockout")
    duels.lower_number_wins(tournament, 1)
    quarters, semis, final = bracket.draw(record_of(tournament)).stages
    assert [[(s.name, s.score) for s in duel.sides] for duel in quarters.duels[:2]] == [
        [("Player 1", ""), ("Bye", "")],
        [("Player 4", "9"), ("Player 5", "2")],
    ]
    assert [[side.number for side in duel.sides] for duel in semis.duels] == [[1, 4], [2, 3]]
    assert [side.number for side in final.duels[0].sides] == [None, None]
    for text in (read(client, "bracket/"), read(client, "screen/")):
        assert "Semi-finals" in text and "Third place" in text
    f.edit(tournament, hidden_from=1)
    assert "9" not in read(client, "bracket/")


def test_a_bracket_of_forty_is_printed_by_its_branches():
    tournament = duels.make(players=40, sessions=6, seated=0)
    duels.pair(tournament, 1, "knockout")
    *branches, last = duels.pages(tournament, "bracket")
    assert len(branches) == 4 and "Third place" in last
    assert all(any(f"Player {n} " in f"{page} " for page in branches) for n in range(1, 41))


@pytest.mark.parametrize(("rulebook", "lowest"), [("sixty-six", "nine"), ("schnapsen", "jack")])
def test_the_crib_is_one_page_of_the_tournaments_own_rules(rulebook, lowest):
    [page] = duels.pages(duels.make(rulebook=rulebook), "crib")
    assert f"swap the {lowest} of trumps" in page
    assert ("A draw" in page) == (rulebook == "sixty-six")


def test_mcr_has_no_bracket_or_cross_table(client):
    f.make_tournament()
    assert {client.get(f"/t/open/{p}/").status_code for p in ("bracket", "cross-table")} == {404}


def test_a_printed_sheet_has_what_the_desk_types():
    tournament = duels.make()
    f.play(f.table(tournament), DRAW, {"ending": "failed-close", "player": 0, "game_points": 2})
    [page] = duels.pages(tournament, "results")
    assert "Ending Player no. Game points" in page and "1 = Went out" in page
    assert "2 · Closed and failed 1 2 – 0 3 3" in page


def test_a_knockout_is_told_on_the_standings_and_beside_the_tables(client):
    tournament = duels.make(players=4, sessions=3, seated=0)
    with pytest.raises(Refused, match="no knockout has been drawn"):
        duels.pages(tournament, "bracket")
    for number, method in enumerate(("swiss", "knockout", "knockout"), 1):
        duels.pair(tournament, number, method)
        duels.lower_number_wins(tournament, number)
    told = ["knockout comes first" in duels.pages(tournament, "standings", n)[0] for n in (1, 2, 3)]
    assert told == [False, True, True]
    assert "Final Third place · Table 2" in read(client, "sessions/3/")
    assert "Third place" not in read(client, "sessions/2/")


def test_the_cross_table_accounts_for_every_win(client):
    tournament = duels.make(players=3, sessions=4, seated=0)
    for number in range(1, 5):
        duels.pair(tournament, number, "swiss")
        duels.lower_number_wins(tournament, number)
    [page] = duels.pages(tournament, "cross-table")
    assert "9:2, 9:2" in page
    assert "2 × bye" in page and "2 × bye" in read(client, "cross-table/")
