import pytest

from games.messages import Breach
from games.sixtysix.cards import PACKS, Suit, read_cards, write_cards
from games.sixtysix.count import Pile, count_deal
from games.sixtysix.results import check, to_result
from games.sixtysix.rulebook import SCHNAPSEN, SIXTY_SIX, Rulebook

ACES_AND_TENS = "AH AS AC AD 10H 10S"  # 64


def pile(cards="", marriages=""):
    return Pile(read_cards(cards), [Suit(suit) for suit in marriages])


def rest(first, rules=SIXTY_SIX):
    return Pile([card for card in rules.deck.cards if card not in first.cards])


def ruling(counted):
    verdict = counted.verdict
    points = [count.points for count in counted.counts]
    return points, verdict.deal.ending, verdict.award.winner, verdict.award.points


def test_cards_are_read_as_people_write_them():
    assert write_cards(read_cards("ah, T♠; ♥️10 oC U♦ d9")) == "AH 10S 10H QC JD 9D"
    assert [len(pack.cards) for pack in PACKS.values()] == [24, 20]
    with pytest.raises(Breach, match="“8H” is not a card"):
        read_cards("AH 8H")


def test_a_claim_with_64_is_false_and_a_marriage_makes_it_good():
    piles = (pile(ACES_AND_TENS), pile("9H 9S"))
    assert ruling(count_deal(SIXTY_SIX, piles, claimant=0)) == ([64, 0], "false-claim", 1, 2)
    piles = (pile(ACES_AND_TENS, "H"), pile("9H 9S"))
    counted = count_deal(SIXTY_SIX, piles, claimant=0, trumps=Suit.HEARTS)
    assert ruling(counted) == ([104, 0], "out", 0, 2)


def test_a_marriage_without_a_trick_counts_nothing():
    piles = (pile(ACES_AND_TENS + " JH 9H"), pile("", "S"))
    counted = count_deal(SIXTY_SIX, piles, claimant=0, trumps=Suit.SPADES)
    assert ruling(counted) == ([66, 0], "out", 0, 3)


def test_the_last_trick_decides_between_a_draw_and_a_win():
    first = pile("AH AS AC AD 10H 9H 9S KH KS QH")  # 65
    assert count_deal(SIXTY_SIX, (first, pile())).verdict is None
    piles = (first, rest(first))
    assert ruling(count_deal(SIXTY_SIX, piles, last_trick=1)) == ([65, 65], "draw", None, 0)
    assert ruling(count_deal(SIXTY_SIX, piles, last_trick=0)) == ([75, 55], "out", 0, 1)


def test_in_schnapsen_the_last_trick_wins_a_deal_that_nobody_claimed():
    first = pile("JH JS")
    counted = count_deal(SCHNAPSEN, (first, rest(first, SCHNAPSEN)), last_trick=0)
    assert ruling(counted) == ([4, 116], "out", 0, 1)


def test_a_closer_who_is_overtaken_has_failed():
    piles = (pile("KH KS"), pile(ACES_AND_TENS + " JH 9H"))
    counted = count_deal(SIXTY_SIX, piles, closer=0, claimant=1)
    assert ruling(counted) == ([8, 66], "failed-close", 1, 2)


def test_the_rulebook_says_when_the_closers_opponent_is_counted():
    piles = (pile(ACES_AND_TENS), pile("KH KS"))
    at_closing = Rulebook(count_after_close="closing")
    assert count_deal(SIXTY_SIX, piles, closer=0, at_close=pile()).verdict.award.points == 2
    assert count_deal(at_closing, piles, closer=0, at_close=pile()).verdict.award.points == 3


@pytest.mark.parametrize(
    ("piles", "options", "code"),
    [
        ((pile("AH KH"), pile("AH QH")), {}, "card-twice"),
        ((pile("AH 9H"), pile()), {}, "not-in-pack"),
        ((pile("AH"), pile()), {}, "odd-cards"),
        ((pile("", "H"), pile("", "H")), {}, "marriage-twice"),
        ((pile("", "H"), pile()), {}, "trumps-missing"),
        ((pile("", "HS"), pile()), {"trumps": Suit.HEARTS}, "too-many-marriages"),
        ((pile("AH KH"), pile()), {"last_trick": 0}, "cards-missing"),
        ((pile(), rest(pile(), SCHNAPSEN)), {}, "last-trick-missing"),
        ((pile(), rest(pile(), SCHNAPSEN)), {"last_trick": 0}, "last-trick-without-cards"),
        ((pile(), rest(pile(), SCHNAPSEN)), {"closer": 1}, "closed-but-complete"),
        ((pile(), pile("AH KH")), {"closer": 0}, "close-count-missing"),
        ((pile(), pile("AH KH")), {"closer": 0, "at_close": pile("AS KS")}, "close-count-differs"),
    ],
)
def test_tricks_that_cannot_exist_are_refused(piles, options, code):
    with pytest.raises(Breach) as refusal:
        count_deal(SCHNAPSEN, piles, **options)
    assert refusal.value.code == code


def test_a_closer_who_claims_with_64_has_failed():
    counted = count_deal(SIXTY_SIX, (pile(ACES_AND_TENS), pile("KH KS")), closer=0, claimant=0)
    assert ruling(counted) == ([64, 8], "failed-close", 1, 2)


@pytest.mark.parametrize(("trumps", "had", "pays"), [(Suit.HEARTS, 48, 1), (Suit.CLUBS, 28, 2)])
def test_a_marriage_in_trumps_counts_40_at_the_close_too(trumps, had, pays):
    piles = (pile(ACES_AND_TENS + " JH JS"), pile("KH KS", "H"))
    verdict = count_deal(SCHNAPSEN, piles, trumps=trumps, closer=0, at_close=piles[1]).verdict
    assert verdict.award.points == pays
    entered = check(to_result(verdict.deal), SCHNAPSEN)
    assert entered == {"ending": "out", "player": 0, "opponent_points": had, "opponent_tricks": 1}


def test_an_opponent_with_no_trick_is_not_asked_what_they_had_at_the_close():
    counted = count_deal(SCHNAPSEN, (pile(ACES_AND_TENS + " JH JS"), pile()), closer=0)
    assert ruling(counted) == ([68, 0], "out", 0, 3)


def test_the_first_lead_and_one_trick_allow_two_marriages():
    counted = count_deal(SIXTY_SIX, (pile("KH 9H", "HS"), pile()), trumps=Suit.HEARTS)
    assert counted.counts[0].points == 64
