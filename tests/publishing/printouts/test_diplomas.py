import pytest
from django.core.management import CommandError

from organising.prizes import categories
from publishing.printouts import print_log
from tests import factories as f
from tests.publishing.printouts import reading
from tournament.rights import CONSOLE

pytestmark = pytest.mark.no_database


def test_the_prize_list_and_a_diploma_for_each_winner(tournament, printed, pango):
    with pytest.raises(CommandError, match="no prize has a winner"):
        printed("diplomas")
    f.finish(f.table(tournament, number=1), 90, -70, 20, -40)
    f.finish(f.table(tournament, number=2), 50, 20, -30, -40)
    categories.add(tournament, "places", {}, by=CONSOLE)
    categories.add(tournament, "highest-hand", {}, by=CONSOLE)

    pdf = printed("diplomas", "--paper", "letter")
    first, second, third, also_third = reading.texts(pdf)
    assert reading.millimetres(reading.pages(pdf)[0]) == (216, 279)
    assert all(reading.shows(first, text) for text in (reading.LONG, "First place", "Winter Open"))
    assert reading.shows(second, "Åsa Berg")
    assert reading.shows(third, "Jiří Šťastný")
    assert reading.shows(also_third, "Third place, shared")
    assert printed("diplomas", "--only", "5", name="one.html").count(b"<section>") == 1

    [listed] = reading.texts(printed("prizes"))
    assert reading.shows(listed, "2 Åsa Berg Denmark Table points: 4 · Points: +50")
    assert reading.shows(listed, "This cannot be decided from totals.")
    with pytest.raises(CommandError, match="no prize has been revealed"):
        printed("prizes", "--public")


def test_a_correction_names_the_diplomas_to_print_and_to_take_away(tournament, printed):
    f.finish(f.table(tournament, number=1), 90, -70, 20, -40)
    f.finish(f.table(tournament, number=2), 50, 20, -30, -40)
    categories.add(tournament, "places", {}, by=CONSOLE)
    printed("diplomas", name="all.html")
    f.finish(f.table(tournament, number=2), 50, 10, -20, -40)  # 6 no longer shares third place
    [found] = print_log.outdated(tournament)
    assert found.detail == "Player 3 · Take away that of player 6, who no longer has a prize"
