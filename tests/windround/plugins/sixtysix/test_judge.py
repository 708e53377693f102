import html
import re

import pytest

from tests import duels
from tests import factories as f

pytestmark = pytest.mark.django_db

AT_TABLE = "/t/open/referee/sessions/1/tables/1/deal-judge/"
# 11 + 10 + 4 + 3 and the marriage in trumps, against two nines.
CLAIM = "tricks1=AH+10H+KH+QS&tricks1-marriages=H&trumps=H&tricks2=9S+9C&claimant=1"


def headline(client, query, at="/deal-judge/"):
    return html.unescape(re.search(r'id="headline".*?>(.*?)<', client.get(f"{at}?{query}").text)[1])


@pytest.mark.parametrize(
    ("query", "said"),
    [
        (CLAIM, "Player A goes out, with Player B under 33: 2 game points."),
        (CLAIM.replace("trumps=H", "trumps=C"), "claims with less than 66: 2 game points"),
        (CLAIM.replace("&claimant=1", ""), "Player A 68 · Player B 0"),
        (CLAIM + "&tricks2=AH+JS", "Ace of Hearts appears twice"),
        (CLAIM + "&rules=schnapsen", "Nine of Spades is not in this pack"),
        ("tricks1=AH+ZZ", "“ZZ” is not a card"),
        ("mode=replay&face-up=JH&moves=AS&add=9S", "Player A to play. Player A 11 · Player B 0"),
        ("mode=replay&face-up=JH&moves=AS+9S&add=back", "Player B to play."),
        ("mode=replay&face-up=JH&moves=AS+AS", "Ace of Spades appears twice"),
        ("mode=replay&face-up=JH&moves=exchange", "must have won a trick to exchange"),
        (
            "mode=replay&suits=german&face-up=JH&moves=close+AS+QC+AC+9S",
            "Move 3 breaks a rule: Player B plays the Ober of Acorns.",
        ),
        ("mode=replay&face-up=JH&moves=close+AS+QC&left2=9S", "Move 3 breaks a rule"),
    ],
)
def test_the_judge_rules_or_says_what_is_impossible(client, query, said):
    assert said in headline(client, query)


@pytest.mark.parametrize(
    ("query", "why"),
    [
        ("tricks1=AH+10H&claimant=1", "because Player B has no trick."),
        ("mode=replay&face-up=JH&moves=AS+9S+1:out", "because Player B has no trick."),
        (
            "rules=schnapsen&tricks1=AH+10H&tricks2=JS+JC&closer=1&none-at-close=1",
            "because Player B had no trick at the close.",
        ),
        ("tricks1=AH+10H&tricks2=9S+9C&claimant=1", None),
    ],
)
def test_the_judge_says_why_a_fault_costs_3(client, query, why):
    page = client.get(f"/deal-judge/?{query}").text
    assert why in page if why else "It costs 3" not in page


def test_a_marriage_in_no_trick_counts_only_on_the_referees_word(client, table):
    unplayed = CLAIM.replace("KH", "KS")
    page = client.get(f"{AT_TABLE}?{unplayed}&only=ruling").text
    assert "Marriage in Hearts: neither king nor queen" in page and "Record as" not in page
    answered = html.unescape(re.search(r'href="\?(.*?)#ruling">Yes', page)[1])
    assert "Player 1 goes out" in headline(client, answered, AT_TABLE)
    assert 'name="shown" value="H"' in client.get(f"{AT_TABLE}?{answered}").text

    assert "neither king" in headline(client, f"{unplayed}&shown=C")
    assert "goes out" in headline(client, f"{unplayed}&tricks2=QH+AC")
    two = client.get(f"/deal-judge/?{answered}&tricks2-marriages=D").text
    assert "Only the last marriage can be unplayed" in two and "Yes, the deal" not in two


def test_printed_standings_say_how_ties_are_broken():
    assert "that their opponents won." in duels.pages(duels.make(), "standings")[0]


def record(client, query):
    page = client.get(f"{AT_TABLE}?{query}").text
    action = html.unescape(re.search(r'method="post" action="([^"]*deal-judge[^"]*)"', page)[1])
    sent = {k: html.unescape(v) for k, v in re.findall(r'name="(gist|seen)" value="(.*?)"', page)}
    return lambda: client.post(action, sent)


@pytest.fixture
def table(client):
    tournament = duels.make()
    client.force_login(f.make_staff(tournament).user)
    return f.table(tournament)


def test_a_referee_records_the_verdict_once_however_often_it_is_sent(client, table):
    send = record(client, CLAIM)
    assert [send().status_code, send().status_code] == [302, 302]
    assert [hand.content for hand in table.hands.all()] == [
        {"ending": "out", "player": 0, "opponent_points": 0, "opponent_tricks": 1}
    ]


def test_a_deal_that_was_entered_meanwhile_is_not_overwritten(client, table):
    send = record(client, CLAIM)
    f.play(table, duels.out(1, 1))
    assert send().status_code == 409
    assert table.hands.get().content == duels.out(1, 1)


def test_replacing_a_deal_says_which_later_ones_no_longer_count(client, table):
    f.play(table, *(duels.out(*deal) for deal in [(1, 1), (0, 3), (0, 3), (0, 1)]))
    assert "Deal 4 no longer counts." in client.get(f"{AT_TABLE}?{CLAIM}&deal=1").text
    assert "so no deal can follow" in client.get(f"{AT_TABLE}?{CLAIM}&deal=5").text
    assert record(client, f"{CLAIM}&deal=1")().status_code == 302
    assert f.standings(table.tournament)[0] == (1, 1, 1, 8)
