import json
import subprocess
import sys
from pathlib import Path

import pytest

from games.mcr.judge.choices import CHINESE_PRACTICE
from games.mcr.judge.notation import hand_from_json, read_hand, write_hand
from games.mcr.judge.report import report_hand, report_ticks
from games.mcr.judge.tiles import write_tiles
from games.mcr.judge.verdict import Outcome, judge, waits
from games.mcr.judge.wall import break_wall
from games.messages import Breach


def reasons(report):
    return [str(reason.why) for reason in report.not_counted]


@pytest.mark.parametrize(
    ("tiles", "outcome", "says"),
    [
        ("[123p] [456s] 789m55p44z +5p", Outcome.HU, "A good Hu, worth 8 points."),
        ("[234m] [345p] 456s56m22z +7m", Outcome.UNDER_MINIMUM, "False Hu: 7 of the 8 points"),
        ("891m123p456s123z55z", Outcome.NO_SHAPE, "False Hu: the tiles form no winning shape"),
        ("(1111m) 22p33p44s55z66z +6m", Outcome.NO_SHAPE, "False Hu"),
        ("123456789m123p556z", Outcome.WRONG_COUNT, "Wrong tile count: 15"),
        ("123456789m123p +5z", Outcome.WRONG_COUNT, "Wrong tile count: 13"),
    ],
)
def test_the_four_verdicts(tiles, outcome, says):
    report = report_hand(read_hand(tiles))
    assert report.verdict.outcome is outcome
    assert str(report.headline).startswith(says)


@pytest.mark.parametrize(
    ("tiles", "why"),
    [
        ("[123m] 234p345s67s99p +8s", "All Chows already holds No Honours."),
        ("[234m] [567m] 234p56p33z +7p", "Short Straight of 234p 567p would link sets"),
        (
            "[222z] [777s] [555z] 6789p +9p",
            "Single Wait needs a single winning tile, but any of 6p",
        ),
        ("[678s] [234m] 55m777p22z +5m", "Two Concealed Pungs is not earned"),
        ("445566p44556s55m +6s", "All Fives needs the tiles read another way"),
        ("[111z] [234m] 567p78s22s +9s", "Seat Wind already holds Pung of Terminals or"),
    ],
)
def test_a_fan_that_might_be_claimed_gets_its_reason(tiles, why):
    assert any(reason.startswith(why) for reason in reasons(report_hand(read_hand(tiles))))


def test_a_total_on_an_open_point_gives_both():
    report = report_hand(read_hand("1112345678999s +5s"))
    [caution] = map(str, report.cautions)
    assert report.verdict.total == 90
    assert caution.endswith("If so, the total is 91; if not, 90.")
    assert report_hand(read_hand("1112345678999s +4s")).cautions == []


def test_thirteen_tiles_give_each_winning_tile_that_is_left():
    found = waits(read_hand("[234m] [345p] 456s56m22z"))
    assert [(write_tiles([t]), a.total, b.total) for t, a, b in found] == [
        ("4m", 7, 8),
        ("7m", 7, 8),
    ]
    assert [wait.tile for wait in waits(read_hand("[2222m] [777z] [789s] 3455m"))] == [5]
    assert len(waits(read_hand("19m19p19s1234567z"))) == 13


@pytest.mark.parametrize(
    ("tiles", "circumstances", "names"),
    [
        ("[555p] 55p123m789s22z +2z", {}, r"5 of dots \(5p\) 5 times"),
        ("[123m] [456m] 789m5p567p +5p", {"kong": True}, "Robbing the kong"),
        ("[123m] [456m] 789m22z67p +5p", {"kong": True, "self_drawn": True}, "needs a kong"),
        ("[123m] [456m] 789m22z67p +5p", {"kong": True, "last_of_wall": True}, "cannot be both"),
        ("[123m] [456m] 789m123p5p +5p", {"last_of_kind": True}, "Last Tile"),
        ("[135m] [456m] 789m22z67p +5p", {}, "135m is no chow"),
        ("[123z] [456m] 789m22z67p +5p", {}, "123z is no chow"),
        ("(111m) [456m] 789m22z67p +5p", {}, "111m is not four"),
        ("123m", {"flowers": 9}, "0 to 8 flowers"),
        ("123m", {"seat": "X"}, "E, S, W or N"),
        ("128z", {}, "no tile 8z"),
        ("123m456", {}, "“456” has no suit"),
        ("123m!", {}, "“!” is out of place"),
        ("[123m 456p", {}, "no partner"),
        ("123m +45p", {}, "exactly one tile"),
        ("1m" * 101, {}, "at most 200"),
    ],
)
def test_what_cannot_exist_is_named(tiles, circumstances, names):
    with pytest.raises(Breach, match=names):
        judge(read_hand(tiles, **circumstances))


@pytest.mark.parametrize(
    "typed",
    [
        "[123M] (5555Z) 456P 789S 1Z 1Z",
        "［１２３ｍ］（５５５５ｚ）４５６ｐ７８９ｓ１ｚ＋１ｚ",
        "\ufeff 7s8s9s, 4 5 6 p,\u00a011z [3m1m2m](5555z)\n",
    ],
)
def test_a_hand_as_people_type_it(typed):
    assert write_hand(read_hand(typed)) == "[123m] (5555z) 456p789s1z +1z"


def test_ticked_fans_have_their_exclusions_applied():
    report = report_ticks({"all-chows": 1, "no-honours": 1, "mixed-shifted-chows": 1})
    assert (report.verdict.total, reasons(report)) == (8, ["All Chows already holds No Honours."])
    assert report_ticks({"edge-wait": 1, "single-wait": 1}).verdict.total == 1
    assert report_ticks({"mixed-straight": 1, "mixed-double-chow": 2}).verdict.total == 9
    assert report_ticks({"chicken-hand": 1, "self-drawn": 1}).verdict.total == 1
    short = report_ticks({"half-flush": 1, "flower-tiles": 4}).verdict
    assert (short.outcome, short.total) == (Outcome.UNDER_MINIMUM, 10)
    mixed = {"melded-kong": 1, "concealed-kong": 1}
    pairs = {"seven-pairs": 1, "fully-concealed-hand": 1}
    assert [report_ticks(fans).verdict.total for fans in (mixed, pairs)] == [6, 28]
    assert [report_ticks(f, CHINESE_PRACTICE).verdict.total for f in (mixed, pairs)] == [5, 25]


def test_ticks_warn_of_what_only_the_tiles_can_tell():
    report = report_ticks({"big-three-winds": 1, "pung-of-terminals-or-honours": 1})
    assert (report.verdict.total, len(report.cautions)) == (13, 1)


@pytest.mark.parametrize(
    "ticked",
    [{"self-drawn": 1, "concealed-hand": 1}, {"all-pungs": 2}, {"riichi": 1}, {"flower-tiles": 1}],
)
def test_ticks_that_cannot_be_are_refused(ticked):
    with pytest.raises(Breach):
        report_ticks(ticked)


def test_the_wall_breaks_after_both_throws_and_runs_on_to_the_left():
    assert break_wall(11, 9) == ("W", 20, ("S", 3), ("S", 2))
    assert break_wall(9, 9) == ("E", 18, ("N", 1), ("E", 18))
    assert break_wall(2, 2) == ("S", 4, ("S", 5), ("S", 4))
    assert "".join(break_wall(n, 2).thrower for n in range(2, 13)) == "SWNESWNESWN"


def test_the_documented_example_runs_without_django():
    root = Path(__file__).resolve().parents[4]
    code = (
        (root / "docs/reference/judge.md")
        .read_text("utf-8")
        .split("```python\n")[1]
        .split("```")[0]
    )
    script = f"{code}\nimport sys; assert 'django' not in sys.modules"
    subprocess.run([sys.executable, "-c", script], cwd=root, check=True)


@pytest.mark.parametrize("name", ["examples", "generated", "disputed"])
def test_known_hands_give_their_totals(shared, name):
    text = (shared / f"data/fans/{name}.jsonl").read_text("utf-8")
    rows = [json.loads(line) for line in text.splitlines()]
    assert rows
    assert [row for row in rows if judge(hand_from_json(row)).total != row["total"]] == []
    for row in rows:
        if "answers" in row:
            theirs = row["answers"]["mahjong-algorithm"]["total"]
            assert judge(hand_from_json(row), CHINESE_PRACTICE).total == theirs
