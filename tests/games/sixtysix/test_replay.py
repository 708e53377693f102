import pytest

from games.messages import Breach
from games.sixtysix.cards import read_card, read_cards
from games.sixtysix.moves import read_moves, write_moves
from games.sixtysix.replay import replay
from games.sixtysix.rulebook import SCHNAPSEN, SIXTY_SIX, Rulebook

# Seat 0 wins them all, so seat 1 draws the face-up card.
SIX_TRICKS = "AS 9S 10S JS AC 9C 10C JC AD 9D 10D JD"


def judge(moves, rules=SIXTY_SIX, left=("", ""), face_up="JH"):
    """Hearts are trumps, and seat 0 leads."""
    left = tuple(map(read_cards, left))
    return replay(rules, read_card(face_up), read_moves(moves), leader=0, left=left)


def test_moves_are_written_as_they_are_read():
    text = "AH 2:9H exchange marry-KS 10S close-early 1:out"
    assert write_moves(read_moves(text.swapcase())) == text


def test_the_count_is_kept_through_exchange_marriage_and_close():
    deal = judge("AS 9S exchange marry-KH AH 9C AC close 10H 9D out")
    assert [step.counts[0].points for step in deal.steps] == [
        0,
        11,
        11,
        51,
        51,
        51,
        *[62] * 3,
        72,
        72,
    ]
    assert [step.trick_winner for step in deal.steps if step.trick_winner is not None] == [
        0,
        1,
        0,
        0,
    ]
    assert deal.fault is None
    assert (
        str(deal.verdict.award.reason) == "Went out, and the opponent is under 33: 2 game points."
    )


def test_a_first_marriage_waits_for_a_trick():
    deal = judge("marry-QS AS 9C AC")
    assert [step.counts[0].points for step in deal.steps] == [0, 0, 0, 31]
    assert deal.verdict is None


@pytest.mark.parametrize(
    ("moves", "number", "code"),
    [
        ("exchange", 1, "exchange-without-trick"),
        ("9H 9S exchange", 3, "exchange-without-card"),
        ("AS 9S close exchange", 4, "stock-not-open"),
        (f"{SIX_TRICKS} exchange", 13, "stock-not-open"),
        (f"{SIX_TRICKS} close", 13, "stock-not-open"),
        (f"{SIX_TRICKS} marry-KS", 13, "late-marriage"),
        ("close marry-KS", 2, "late-marriage"),
        ("marry-AS", 1, "marriage-without-pair"),
        ("KS 9S marry-QS", 3, "marriage-without-pair"),
        ("AS marry-KS", 2, "not-on-lead"),
        ("AS 9S 2:close", 3, "not-on-lead"),
        ("AS 9S 2:AC", 3, "out-of-turn"),
        ("AS 9S exchange close-early", 4, "already-drawn"),
        ("close AS 9C AC 9S", 3, "must-follow"),
        ("close KS 9S 9C AC AS", 3, "must-win"),
        ("close AS 9C AD 9H", 3, "must-trump"),
        ("close KS 9H AS", 3, "must-follow"),
        (f"{SIX_TRICKS} KS QC", 14, "must-trump"),  # the face-up card was drawn in plain view
        ("close AS 9C marry-KD 9S", 3, "must-follow"),
        ("close AS 9C AD JC 10C 9D KC 9S", 3, "must-follow"),  # shown last, but played first
    ],
)
def test_the_first_broken_rule_is_named(moves, number, code):
    deal = judge(moves)
    assert (deal.fault.number, deal.fault.code, len(deal.steps)) == (number, code, number - 1)
    assert (deal.verdict is not None) == code.startswith("must-")


def test_a_revoke_is_proved_by_the_cards_still_in_hand():
    assert judge("close AS 9C").fault is None
    deal = judge("close AS 9C", left=("", "KS"))
    assert str(deal.fault.rule).endswith("follow suit: 9C was played to AS while holding KS.")
    assert (deal.verdict.deal.ending, deal.verdict.award.winner) == ("revoke", 0)
    assert deal.verdict.award.points == 3


def test_with_the_stock_gone_one_hand_tells_the_other():
    moves = f"{SIX_TRICKS} KS JH"
    assert judge(moves, left=("QS KC QC KD QD", "")).fault is None
    assert judge(moves, left=("AH KC QC KD QD", "")).fault.code == "must-follow"


def test_any_card_may_answer_while_the_stock_is_open():
    assert judge("AS 9C AC 9S").fault is None


def test_closing_before_the_draw_leaves_five_tricks():
    deal = judge(f"{SIX_TRICKS[:5]} close-early {SIX_TRICKS[6:]}")
    assert [count.points for count in deal.counts] == [69, 0]  # with no 10 for the last trick
    assert (deal.verdict.deal.ending, deal.verdict.award.points) == ("out", 3)
    assert judge(f"{SIX_TRICKS[:5]} close {SIX_TRICKS[6:]}").verdict is None


def test_the_rulebooks_choices_change_the_replay():
    assert judge("close marry-KS", Rulebook(late_marriages=True)).fault is None
    assert judge("AS JS exchange JH", SIXTY_SIX).fault is None
    assert judge("AS JS exchange AH", SCHNAPSEN, face_up="AH").fault is None
    moves = "close JS AS 1:out"
    assert judge(moves).verdict.award.points == 2
    assert judge(moves, Rulebook(count_after_close="closing")).verdict.award.points == 3


@pytest.mark.parametrize(
    ("moves", "message"),
    [
        ("AS 9S AS", "AS appears twice"),
        ("JH", "Move 1: JH cannot be in that player's hand"),
        ("marry-KS QS", "Move 2: QS cannot be in that player's hand"),
        ("AS 9S out AC", "Move 4: The deal is already over"),
        ("marry", "names its card"),
        ("close " * 61, "more than 60 moves"),
    ],
)
def test_a_deal_that_cannot_have_happened_is_refused(moves, message):
    with pytest.raises(Breach, match=message):
        judge(moves)


def test_each_step_has_its_number_and_its_player():
    deal = judge("9S AS 2:marry-KC")
    steps = [(step.number, str(step.move)) for step in deal.steps]
    assert steps == [(1, "1:9S"), (2, "2:AS"), (3, "2:marry-KC")]
    assert (deal.turn, deal.stock_open) == (0, True)
    assert (judge("close AS").turn, judge("close AS").stock_open) == (1, False)


@pytest.mark.parametrize(
    ("moves", "move", "rule"),
    [
        ("9S AS 1:marry-KC", "1:marry-KC", "Only the player on lead"),
        ("AS marry-KS", "2:marry-KS", "Only the player on lead"),
        ("exchange", "1:exchange", "must have won a trick"),
        ("close AS 9C AC 9S", "2:9C", "must follow suit"),
        ("close AS 9C close AC 9S", "2:9C", "must follow suit"),
    ],
)
def test_a_fault_names_the_move_and_who_made_it(moves, move, rule):
    fault = judge(moves).fault
    assert (str(fault.move), rule in str(fault.rule)) == (move, True)


def test_a_claim_straight_after_a_lead_is_the_leaders():
    assert judge("AS 9S marry-KH out").verdict.deal.player == 0


def test_a_revoke_is_proved_by_the_hands_or_the_stock_as_they_were_dealt():
    def fault(**dealt):
        moves = read_moves("AS 9S close AC 9D")
        return replay(SIXTY_SIX, read_card("JH"), moves, leader=0, **dealt).fault

    assert fault(hands=((), read_cards("KC"))).code == "must-follow"
    assert fault(stock=read_cards("KD KC")).code == "must-follow"
    assert fault(stock=read_cards("KC KD")) is None
    with pytest.raises(Breach, match="7 cards are given where only 6 are dealt"):
        fault(hands=(read_cards("AS AC AD AH KS KC KD"), ()))
