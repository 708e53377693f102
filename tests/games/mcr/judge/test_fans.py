from dataclasses import replace

import pytest

from games.mcr.judge.choices import CHINESE_PRACTICE, GREEN_BOOK, FanChoices
from games.mcr.judge.fans import FANS, TABLE
from games.mcr.judge.guide import GUIDE
from games.mcr.judge.notation import read_hand
from games.mcr.judge.verdict import Outcome, judge
from games.messages import Breach


def test_the_table_has_81_fans_that_exclude_only_each_other():
    assert [fan.number for fan in TABLE] == list(range(1, 82))
    assert list(GUIDE) == list(FANS)
    for fan in TABLE:
        assert set(fan.excludes + fan.excludes_in_its_sets) <= set(FANS) - {fan.slug}


@pytest.mark.parametrize("slug", FANS)
def test_each_example_is_a_good_hu_that_earns_its_fan(slug):
    verdict = judge(GUIDE[slug].example)
    assert verdict.outcome is Outcome.HU
    assert slug in verdict.fans


@pytest.mark.parametrize(
    ("tiles", "fans"),
    [
        # No repeat.
        ("[345s] 234m456p67s88m +8s", "mixed-shifted-chows all-chows all-simples short-straight"),
        # No separating: 234 and 567 make no Short Straight.
        ("[234p] [345p] 45656p11z +7p", "four-pure-shifted-chows half-flush"),
        # No same fan twice from one set.
        ("[234m] [345p] 456s56m22z +7m", "mixed-shifted-chows short-straight"),
        # Join once: four links are there, and three count.
        (
            "[234m] [567m] 234p56p33z +7p",
            "mixed-double-chow mixed-double-chow short-straight one-voided-suit",
        ),
        # Big Three Winds leaves the point of a fourth pung.
        (
            "[222z] [333z] [444z] 99m55p +9m",
            "big-three-winds all-pungs pung-of-terminals-or-honours one-voided-suit",
        ),
        ("[111z] [234m] 567p78s22s +9s", "prevalent-wind seat-wind"),
        # The discard goes into the chow, so that the pung stays concealed.
        ("[678s] 33345m777p22z +3m", "tile-hog two-concealed-pungs"),
        ("[678s] [234m] 33m777p22z +3m", "tile-hog"),
    ],
)
def test_fans_are_counted_by_the_principles(tiles, fans):
    assert [counted.fan for counted in judge(read_hand(tiles)).counted] == fans.split()


def test_the_higher_reading_wins_and_depends_on_the_rulebook():
    hand = read_hand("445566p44556s55m +6s", self_drawn=True)
    assert judge(hand).fans == {"seven-pairs": 1, "middle-tiles": 1, "fully-concealed-hand": 1}
    hand = read_hand("445566p445566s5m +5m", self_drawn=True)
    assert ("seven-pairs" in judge(hand).fans, judge(hand).total) == (True, 52)
    chinese = judge(hand, CHINESE_PRACTICE)
    assert ("all-fives" in chinese.fans, chinese.total) == (True, 50)


@pytest.mark.parametrize(
    ("held", "win", "waits"),
    [
        ("[222z] [777s] [555z] 7789p", "7p", 1),
        ("[222z] [777s] [555z] 2334p", "3p", 1),
        ("[222z] [777s] [555z] 6789p", "9p", 0),
        ("[222z] [777s] [555z] 6668p", "7p", 0),
        ("[222z] [777s] 56789p11m", "7p", 0),
        ("223344s1333388p", "2p", 0),  # 1p would make seven pairs.
        ("147m258p36s99m222z", "9s", 0),
    ],
)
def test_a_wait_counts_only_when_one_tile_alone_wins(held, win, waits):
    verdict = judge(read_hand(f"{held} +{win}"))
    assert verdict.total is not None
    assert sum(slug.endswith("-wait") for slug in verdict.fans) == waits


def test_a_fan_names_the_tiles_that_make_it():
    counted = judge(read_hand("[123p] [456s] 789m55p44z +5p")).counted
    assert counted[0] == ("mixed-straight", 8, ((7, 8, 9), (11, 12, 13), (24, 25, 26)))


def test_flowers_come_after_the_minimum_and_leave_a_chicken_hand_alone():
    short = judge(read_hand("[234m] [345p] 456s56m22z +7m", flowers=3))
    assert (short.outcome, short.total) == (Outcome.UNDER_MINIMUM, 10)
    chicken = judge(replace(GUIDE["chicken-hand"].example, flowers=2))
    assert (chicken.fans, chicken.total) == ({"chicken-hand": 1, "flower-tiles": 2}, 10)


def test_the_winners_own_melds_show_a_last_tile():
    assert "last-tile" in judge(read_hand("[555p] [123m] 789s34p22z +5p")).fans


@pytest.mark.parametrize(
    ("change", "tiles", "difference"),
    [
        ({"fully_concealed_shapes": False}, "2277m4499p33s116z +6z", -3),
        ({"all_green_half_flush": False}, "[234s] [666z] 2346688s +8s", -6),
        ({"two_concealed_kongs": 6}, "(3333m) (8888s) [456p] 67m22z +8m", -2),
        ({"melded_and_concealed_kong": 5}, "[3333m] (8888s) [456p] 67m22z +8m", -1),
        ({"melded_and_concealed_kong": 3}, "[3333m] (8888s) [456p] 67m22z +8m", -3),
        ({"seven_pairs_tile_fans": False}, "7799m7788p77889s +9s", 1 - 24),
        ({"seven_pairs_all_types": False}, "2277m4499p33s116z +6z", -6),
        ({"forced_voided_suit": False}, "[555z] [666z] 777z34m88p +5m", -1),
        ({"all_terminals_triple_pung": False}, "[111m] [111p] [999s] 11s99p +1s", -16),
        ({"concealed_kongs_among_three_or_four": False}, "[2222m] [8888p] (5555s) 67m33z +8m", -2),
        ({"concealed_kongs_among_three_or_four": False}, "[2222m] (8888p) (5555s) 67m33z +8m", -6),
        ({"all_terminals_double_pung": False}, "[111m] [111p] [999s] 99m99p +9m", -4),
        ({"nine_gates_terminal_pung": True}, "1112345678999s +5s", 1),
        ({"nine_gates_terminal_pung": True}, "1112345678999s +4s", 0),
        ({"wait_inside_knitted_straight": False}, "[666z] 147s258m369p9p +9p", -1),
        ({"fifth_tile_spoils_wait": False}, "[2222m] [777z] [789s] 34m55p +5m", 0),
        ({"fifth_tile_spoils_wait": False}, "[2222m] [777z] [789s] 3455m +5m", 1),
    ],
)
def test_each_choice_moves_the_total(change, tiles, difference):
    hand = read_hand(tiles, self_drawn=True)
    assert judge(hand, replace(GREEN_BOOK, **change)).total - judge(hand).total == difference


@pytest.mark.parametrize("choice", [{"two_concealed_kongs": 7}, {"all_green_half_flush": 1}])
def test_a_choice_that_no_rulebook_has_is_refused(choice):
    with pytest.raises(Breach, match=next(iter(choice))):
        FanChoices(**choice)
