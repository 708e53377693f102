from random import Random

from games.mcr import demo
from games.mcr.judge.fans import FANS
from tournament.registry import GAMES


def test_the_demos_big_hands_have_tiles_whose_fans_add_up_to_their_value():
    random, rules = Random(1), GAMES["mcr"].rulebooks["club"].rules
    hands = [hand for _ in range(30) for hand in demo.table(random, [1] * 4, rules)]
    judged = [hand for hand in hands if hand.get("tiles")]
    assert len(judged) >= 5 and max(hands, key=lambda hand: hand["value"]) in judged
    for hand in judged:
        assert sum(FANS[fan].points * n for fan, n in hand["fans"].items()) == hand["value"]
