"""After a repair, only what differs goes to the printer."""

import pytest

from organising.services.entrants import withdraw
from publishing.printouts import print_log
from tests import factories as f
from tests.publishing.printouts.test_site import PAGE, fetch, outdated
from tournament.rights import CONSOLE


@pytest.fixture
def tournament(db):
    return f.make_tournament(players=16, seated=2)


def leave(tournament, organiser, numbers, tables):
    for document in ("sheets", "cards", "badges", "table-signs"):
        fetch(organiser, document)
    for table in f.session(tournament).tables.all():
        f.finish(table)
    for number in numbers:
        withdraw(f.player(tournament, number), by=CONSOLE)
    f.seat(tournament, 2, tables)


def test_four_go_home_and_one_player_moves(tournament, organiser, no_pango):
    leave(tournament, organiser, (4, 13, 14, 15), [[1, 2, 3, 16], [5, 6, 7, 8], [9, 10, 11, 12]])
    assert outdated(tournament) == [
        "Player cards (Player 16)",
        "Score sheets, session 2 (Table 1 · Take away table 4)",
    ]
    cards, sheets = (organiser.get(x.url, follow=True).text for x in print_log.outdated(tournament))
    assert [n for n in range(1, 17) if f">Player {n}<" in cards] == [16]
    assert sheets.count("<section>") == 1
    assert outdated(tournament) == []
    assert ">Player 4<" not in fetch(organiser, "cards").text


def test_a_closed_table_needs_no_paper_and_the_rest_is_still_watched(
    tournament, organiser, no_pango
):
    leave(tournament, organiser, (13, 14, 15, 16), [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 11, 12]])
    assert outdated(tournament) == ["Score sheets, session 2 (Take away table 4)"]
    assert "Print again" not in organiser.get(PAGE).text
    organiser.post(f"{PAGE}dismiss/", {"printout": "sheets:2"})
    assert outdated(tournament) == []
    f.edit(f.player(tournament, 5), name="Cem Öz")
    assert "Score sheets, session 2 (Table 2)" in outdated(tournament)
