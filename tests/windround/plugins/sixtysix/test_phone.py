"""The pad and the deal judge on a phone."""

from dataclasses import asdict, replace
from random import Random

import pytest

from games.fouls import Foul
from games.messages import Breach
from games.sixtysix import demo, final_score
from games.sixtysix.rulebook import Rulebook
from games.table import Play, SignedTotals, Stint
from scoring.read_model import record_of
from tests import duels
from tests import factories as f
from tests.support.loading import loaded
from tournament.registry import GAMES

RECKON = """async (cases) => {
  const { reckon, rule } = await import("/static/js/sixtysix/match.js");
  const stints = [{ seat: 0, player: 1 }, { seat: 1, player: 2 }];
  return cases.map(({ results, fouls, rules, signed, ended }) => {
    const rulings = rule(fouls, rules, () => "");
    const table = { stints, results, rulings, signed, ended };
    const { finished, payments, totals, charges } = reckon(table, rules);
    return [finished, payments, totals, charges];
  });
}"""
JUDGE = """async ([scores, carried]) => {
  const { judgeScore } = await import("/static/js/sixtysix/final-score.js");
  return scores.map((score) => judgeScore(score, 7, carried));
}"""


def press(page, name):
    page.get_by_role("button", name=name).first.tap()


def save(page):
    page.get_by_role("button", name="Save", exact=True).tap()


def deal(page, player, ending, opponent):
    page.get_by_role("group", name=player).get_by_role("button", name=ending).tap()
    press(page, opponent)
    save(page)


def check_that_the_phone_reckons_as_the_server_does(page):
    game, random, cases, expected = GAMES["sixty-six"], Random(66), [], []
    for _ in range(300):
        rules = Rulebook(match_points=random.choice([3, 7]), draws_carry=random.random() < 0.7)
        results = demo.table(random, [1, 1], Rulebook())
        results.insert(random.randrange(3), {"ending": "draw", "player": None})
        fouls = [
            {"id": n, "offence": offence, "player": random.choice([1, 2]), "points": points}
            for n in range(1, random.randrange(5))
            for offence, points in [random.choice([("deduction", 2), ("forfeit", None)])]
        ]
        rulings = tuple(game.rule([Foul(**foul) for foul in fouls], rules))
        results = results[: random.randrange(12)]
        play = Play(
            (Stint(0, 1), Stint(1, 2)), tuple(results), None, rulings, random.random() < 0.2
        )
        points = random.choice([None, (3, 1), game.reckon(play, rules).sums])
        signed = points and SignedTotals(points, stands=random.random() < 0.3)
        got = game.reckon(replace(play, signed=signed), rules)
        charges = {str(foul): list(charge) for foul, charge in got.charges.items()}
        expected.append([got.finished, list(map(list, got.payments)), list(got.totals), charges])
        cases.append({"results": results, "fouls": fouls, "rules": vars(rules)})
        cases[-1] |= {"signed": signed and asdict(signed), "ended": play.ended}
    assert page.evaluate(RECKON, cases) == expected


@pytest.mark.slow
def test_a_match_is_kept_offline_judged_corrected_and_forfeited(new_page, axe):
    from playwright.sync_api import expect

    tournament = duels.make()
    phone = new_page(phone=True, user=f.make_staff(tournament).user)
    phone.allowed_errors.append("ERR_INTERNET_DISCONNECTED")
    phone.goto("/t/open/referee/sessions/1/tables/1/")
    screen = phone.locator("#referee")
    expect(screen).to_contain_text("First to 7")
    check_that_the_phone_reckons_as_the_server_does(phone)

    phone.context.set_offline(True)
    deal(phone, "Player 2", "Went out", "33 or more")
    press(phone, "Draw")
    save(phone)
    phone.get_by_role("group", name="Player 2").get_by_role("button", name="Closed and").tap()
    press(phone, "No trick")
    expect(screen).to_contain_text(
        "3 game points to Player 1. With 1 carried forward, that makes 4"
    )
    axe(phone)
    save(phone)
    phone.context.set_offline(False)
    expect(screen).to_contain_text("All saved")

    press(phone, "More")
    phone.get_by_role("link", name="Deal judge").tap()
    phone.get_by_role("link", name="Replay the deal").tap()
    loaded(phone.get_by_role("radio", name="Jack of Hearts")).tap()
    for key in ("Close the stock", "Ace of Spades", "Nine of Clubs", "Ace of Clubs"):
        press(phone, key)
    press(phone, "Nine of Spades")
    expect(phone.locator("#headline")).to_contain_text("Move 3 breaks a rule: Player 2 plays")
    axe(phone)
    phone.get_by_role("link", name="Count the tricks").tap()
    for card in ("Ace of Hearts", "Ten of Hearts"):
        loaded(phone.locator("#tricks1")).get_by_role("checkbox", name=card).tap()
    phone.get_by_label("Who claimed 66?").select_option("1")
    expect(phone.locator("#points")).to_have_text("Total210")
    press(phone, "Record as deal 4")

    deal(phone, "Player 1", "Went out", "Under 33")
    expect(phone.locator(".sx-player b")).to_have_text(["6", "4"])
    press(phone, "Sheet")
    press(phone, "Deal 4:")
    press(phone, "Correct")
    phone.get_by_role("group", name="Player 1").get_by_role("button", name="Went out").tap()
    press(phone, "No trick")
    expect(screen).to_contain_text("The match ends with deal 4. Deal 5 no longer counts.")
    save(phone)
    expect(screen).to_contain_text("7 : 1")

    for key in ("Penalty", "Player 1", "Forfeit", "Give the penalty"):
        press(phone, key)
    expect(screen).to_contain_text("Player 2 wins the match.")
    expect(screen).to_contain_text("All saved")
    assert f.standings(tournament) == [(1, 2, 1, 7), (2, 1, 0, -7)]
    assert f.table(tournament).hands.count() == 5


def check_that_the_phone_judges_a_score_as_the_server_does(page):
    scores = [(one, other) for one in range(-1, 15) for other in range(-1, 15)]
    for rules in (Rulebook(), Rulebook(draws_carry=False)):
        judged = page.evaluate(JUDGE, [scores, final_score.most_carried(rules)])
        for score, said in zip(scores, judged, strict=True):
            try:
                final_score.check(SignedTotals(score), rules)
                expected = str(final_score.doubt(score, rules) or "")
            except Breach as breach:
                expected = str(breach)
            texts = final_score.FAULTS | final_score.DOUBTS
            assert texts.get(said["fault"] or said["doubt"], "") % said["facts"] == expected


def test_a_final_score_is_taken_offline_and_never_overwrites_one_unseen(new_page, axe):
    from playwright.sync_api import expect

    tournament = duels.make()
    phone = new_page(phone=True, user=f.make_staff(tournament).user)
    phone.allowed_errors.append("ERR_INTERNET_DISCONNECTED")
    phone.goto("/t/open/referee/sessions/1/tables/1/")
    screen = phone.locator("#referee")
    expect(screen).to_contain_text("First to 7")
    check_that_the_phone_judges_a_score_as_the_server_does(phone)

    phone.context.set_offline(True)
    press(phone, "Final score")
    phone.get_by_role("textbox", name="Player 1").fill("7")
    phone.get_by_label("Player 2").fill("8")
    expect(screen).to_contain_text("7:8 cannot be")
    expect(phone.get_by_role("button", name="Save", exact=True)).to_be_disabled()
    axe(phone)
    phone.get_by_label("Player 2").fill("3")
    save(phone)
    expect(phone.locator(".sx-score b")).to_have_text("7 : 3")

    f.finish(f.table(tournament), 2, 7)
    phone.context.set_offline(False)
    expect(screen).to_contain_text("Final score: Player 1 (1) 2, Player 2 (2) 7")
    assert record_of(tournament).table(1, 1).outcome.sums == (2, 7)
    press(phone, "Use this phone’s")
    expect(screen).to_contain_text("All saved")
    assert f.standings(tournament) == [(1, 1, 1, 4), (2, 2, 0, -4)]

    for key in ("Correct", "Remove"):
        press(phone, key)
    expect(screen).to_contain_text("First to 7")
    expect(screen).to_contain_text("All saved")
    assert not record_of(tournament).table(1, 1).finished
