from scoring.models import Allowance
from tests import factories as make

STRAIGHT = "123m456p789s1122z +2z"  # Mixed Straight, Concealed Hand and, for South, Seat Wind
CHEAP = "[123m] [234p] [567s] 99m56p +7p"
HAND, DEAL = "/judges/hand/", "/judges/deal/"
SIXTY_SIX = {"first": {"cards": "AH 10H AS 10S AD 10D KH QH"}, "second": {}, "claimant": 1}


def fans(verdict):
    return {line["fan"]: line["points"] for line in verdict["fans"]}


def test_anyone_has_a_hand_counted(db, public):
    won = public("POST", HAND, tiles=STRAIGHT, seat="S", flowers=2)
    assert fans(won) == {
        "mixed-straight": 8,
        "seat-wind": 2,
        "concealed-hand": 2,
        "flower-tiles": 2,
    }
    assert (won["outcome"], won["total"]) == ("hu", 14)
    assert public("POST", HAND, tiles=CHEAP, flowers=8)["outcome"] == "under-minimum"
    waits = public("POST", HAND, tiles="123m456p789s1122z")["waits"]
    assert [(wait["tile"], wait["hu_on_discard"]) for wait in waits] == [("1z", True), ("2z", True)]
    ticked = public("POST", HAND, fans={"full-flush": 1, "no-honours": 1, "tile-hog": 2})
    assert (ticked["total"], ticked["not_counted"][0]["fan"]) == (28, "no-honours")
    assert public("GET", HAND + "fans/")["count"] == 81
    assert public("GET", HAND + "wall/?first=2&second=3") == {
        "thrower": "S", "counted": 5, "side": "S", "stack": 6
    }  # fmt: skip


def test_what_the_hand_judge_would_pass_over_is_refused(db, public):
    for body, code in [
        ({"tiles": "11111m"}, "bad-hand"),
        ({"tiles": "hello"}, "bad-hand"),
        ({"flowers": 1}, "invalid"),
        ({"fans": {"all-pungs": 1}, "self_drawn": True}, "invalid"),
        ({"fans": {"all-pungs": 2}}, "fan-count"),
        ({"fans": {"all-pongs": 1}}, "no-such-fan"),
    ]:
        assert public.refusal("POST", HAND, **body) == (400, code), body


def test_a_tournaments_own_rulebook_judges_for_those_who_may_see_it(api, public, tournament):
    api("PATCH", "rulebook/", settings={"minimum": 16})
    body = {"tiles": STRAIGHT, "tournament": "open"}
    assert public("POST", HAND, **body)["outcome"] == "under-minimum"
    make.edit(tournament, private=True)
    assert public.refusal("POST", HAND, **body) == (400, "unknown-tournament")
    assert api("POST", HAND, **body)["outcome"] == "under-minimum"
    assert api.refusal("POST", DEAL, count=SIXTY_SIX, tournament="open")[1] == "unknown-tournament"


def test_at_a_table_the_judge_knows_the_winds_and_gives_what_to_record(as_role):
    referee, hands = as_role("referee"), "sessions/1/tables/1/hands/"
    won = referee("POST", hands + "1/judge/", tiles=STRAIGHT, player=2, discarder=3)
    assert (fans(won)["seat-wind"], won["penalty"]) == (2, None)
    assert (referee.all(hands), Allowance.objects.count()) == ([], 0)
    stored = referee("PUT", hands + "1/", **won["hand"])
    assert (stored["value"], stored["winner"], stored["discarder"]) == (12, 2, 3)

    false = referee("POST", hands + "2/judge/", tiles=CHEAP, player=1, discarder=None)
    assert false["hand"] is None
    assert referee("POST", "penalties/", **false["penalty"])["offence"] == "false-hu-under-8"
    body = {"tiles": STRAIGHT, "player": 1}
    assert referee.refusal("POST", hands + "2/judge/", discarder=5, **body)[1] == "not-at-table"
    assert referee.refusal("POST", hands + "2/judge/", discarder=1, **body)[1] == "bad-hand"
    assert referee.refusal("POST", hands + "3/judge/", discarder=2, **body) == (404, "no-hand")


def test_anyone_has_a_deal_counted_or_replayed(db, public):
    out = public("POST", DEAL, count=SIXTY_SIX)
    assert [count["points"] for count in out["counts"]] == [70, 0]
    assert (out["ending"], out["winner"], out["game_points"]) == ("out", 1, 3)
    assert public("POST", DEAL, count=SIXTY_SIX | {"claimant": None})["ending"] is None
    for cards, code in [("AH AH", "impossible-deal"), ("AH", "incomplete-deal")]:
        count = {"first": {"cards": cards}, "second": {}}
        assert public.refusal("POST", DEAL, count=count) == (400, code)
    closed = {"face_up": "JC", "moves": "close AH 9S", "left_second": "KH"}
    revoke = public("POST", DEAL, replay=closed)
    assert (revoke["ending"], revoke["winner"]) == ("revoke", 1)
    assert [move["fault"] for move in revoke["moves"]] == [False, False, True]


def test_a_marriage_in_no_trick_counts_once_it_is_said_to_be_the_last(db, public):
    first = {"cards": "AH 10H AS 10S", "marriages": ["C"]}
    count = {"first": first, "second": {}, "trumps": "C", "claimant": 1}
    asked = public.send("POST", DEAL, {"count": count}).json()
    assert (asked["code"], asked["field"]) == ("incomplete-deal", "count.shown_last")
    assert public.refusal("POST", DEAL, count=count | {"shown_last": "D"})[1] == "incomplete-deal"
    out = public("POST", DEAL, count=count | {"shown_last": "C"})
    assert (out["counts"][0]["points"], out["ending"], out["winner"]) == (82, "out", 1)


def test_a_full_sheet_has_no_next_hand_to_judge(api, tournament):
    make.play(make.table(tournament), *[make.DRAW] * 16)
    address, body = "sessions/1/tables/1/hands/17/judge/", {"player": 1, "discarder": None}
    assert api.refusal("POST", address, tiles=STRAIGHT, **body) == (404, "no-hand")


def test_at_a_table_the_deal_judge_gives_what_to_record(as_role):
    referee = as_role("referee", make.make_tournament("cards", players=4, game="sixty-six"))
    deal = "/tournaments/cards/sessions/1/tables/2/deals/1/"
    out = referee("POST", deal + "judge/", count=SIXTY_SIX)
    assert "Player 3" in out["text"]
    assert referee("PUT", deal, **out["deal"])["player"] == 3
    assert "This replaces" in referee("POST", deal + "judge/", count=SIXTY_SIX)["warnings"][0]
