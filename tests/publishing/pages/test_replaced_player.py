import pytest

from organising.services.hand_overs import hand_over
from publishing.printouts.contents.seating import wall
from publishing.printouts.source import Source
from scoring.read_model import record_of
from tests import duels
from tests import factories as f
from tournament.rights import CONSOLE


@pytest.mark.parametrize(("game", "result"), [("mcr", f.DRAW), ("sixty-six", duels.DRAW)])
def test_only_who_holds_the_seat_is_sent_to_the_table(db, client, game, result):
    players = [{"name": f"Player {n}"} for n in range(1, 5)]
    players.append({"name": "Reserve", "status": "substitute"})
    tournament = f.make_tournament(players=players, seated=2, game=game)
    table = f.table(tournament)

    def is_told(number, words):
        return words in client.get(f"/t/open/players/{number}/").text

    def listed():
        page = client.get("/t/open/screen/?show=seating&session=1").text
        return [page.count(f"<span>{name}</span>") for name in ("Player 1", "Reserve")]

    f.play(table, result)
    hand_over(table, 0, f.player(tournament, 5), from_hand=2, by=CONSOLE)
    assert is_told(1, "Next: session 2") and is_told(5, "Now: session 1")
    assert listed() == [0, 1]
    record = record_of(tournament)
    by_name, by_table = wall(Source(record), record.session(1))
    assert "Player 1" not in str(by_name.rows) and "Reserve" in str(by_name.rows)
    assert "Player 1 (1) / Reserve (5)" in str(by_table.rows)

    f.play(table, result)
    hand_over(table, 0, f.player(tournament, 1), from_hand=3, by=CONSOLE)
    assert is_told(1, "Now: session 1") and not is_told(5, "Now: session 1")
    assert listed() == [1, 0]


def test_a_disqualified_player_is_sent_to_no_table(db, client):
    tournament = f.make_tournament(players=4, seated=2)
    f.play(f.table(tournament), f.DRAW)
    f.penalise(tournament, 1, "disqualified", session=None)
    out, playing = (client.get(f"/t/open/players/{number}/").text for number in (1, 2))
    assert "Now: session 1" in playing
    assert "Now: session" not in out and "Next: session" not in out
