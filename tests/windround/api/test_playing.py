from games.game import Method
from scoring.services.referrals import refer
from tests import factories as make
from tournament.errors import Refused
from tournament.rights import CONSOLE

TABLE = "sessions/1/tables/1/"
WIN = {"value": 12, "winner": 2, "discarder": 3}


def sitting(who, session=1):
    tables = who("GET", f"sessions/{session}/seating/")["tables"]
    return [[seat["player"] for seat in table["seats"]] for table in tables]


def points(table):
    return [line["points"] for line in table["lines"]]


def test_a_search_makes_a_draft_that_the_public_sees_once_it_is_published(api, public):
    job = api("POST", "seating/schedule/", seed=1, seconds=1)
    assert api("POST", f"jobs/{job['id']}/stop/")["state"] == "done"
    assert (len(sitting(api, 2)), sitting(public, 2)) == (2, [])
    assert api("POST", "sessions/2/publish/")["state"] == "published"
    assert sitting(public, 2) == sitting(api, 2)
    assert "repeats" in {measure["code"] for measure in api("GET", "seating/")["measures"]}
    api("POST", "sessions/2/unpublish/")
    api("DELETE", "sessions/2/seating/")
    assert sitting(api, 2) == []
    assert api.refusal("POST", "seating/schedule/", method="x") == (400, "unknown-method")


def test_a_swap_is_previewed_and_made_once(api):
    swap = {"one": {"player": 1}, "other": {"player": 8}}
    seen = api("POST", "sessions/1/seating/swap/", dry_run=True, **swap)["seen"]
    assert sitting(api)[0] == [1, 2, 3, 4]
    api("POST", "sessions/1/seating/swap/", seen=seen, **swap)
    assert api.refusal("POST", "sessions/1/seating/swap/", seen=seen, **swap) == (409, "changed")
    api("POST", "sessions/1/seating/swap/", one={"table": 1}, other={"table": 2})
    assert sitting(api) == [[5, 6, 7, 1], [8, 2, 3, 4]]


def test_a_repair_seats_a_newcomer_in_the_place_of_one_who_left(api):
    api("POST", "players/3/withdraw/")
    api("POST", "players/", name="Mei")
    assert api("GET", "seating/")["needs_repair"] == [1]
    preview = api("POST", "seating/repair/", dry_run=True)
    assert 9 in {move["player"] for move in preview["sessions"][0]["moves"]}
    assert api("POST", "seating/repair/", seen=preview["seen"]) == preview
    assert set(sitting(api)[0]) == {1, 2, 9, 4}


def test_a_repair_offers_the_pages_ways_and_names_drawbacks_as_a_swap_does(api):
    api("POST", "seating/wishes/", player=1, apart_from=2)
    nothing = api("POST", "seating/repair/", dry_run=True)
    assert (nothing["sessions"], len(nothing["unmet_wishes"])) == ([], 1)
    mend = nothing["ways"][0]
    assert (mend["way"], mend["moves"]) == ("mend", 2)
    repair = api("POST", "seating/repair/", way="mend", seen=mend["seen"], dry_run=True)
    one, other = ({"player": move["player"]} for move in repair["sessions"][0]["moves"])
    swap = api("POST", "sessions/1/seating/swap/", one=one, other=other, dry_run=True)
    assert [(effect["worse"], effect["kind"]) for effect in swap["effects"]] == [(False, "wishes")]
    assert (repair["effects"], repair["drawbacks"]) == (swap["effects"], mend["drawbacks"])
    api("POST", "seating/repair/", way="mend")
    assert api("GET", "seating/")["unmet_wishes"] == []
    assert api.refusal("POST", "seating/wishes/", player=1, table=3) == (400, "bad-table")


def test_a_seating_by_rank_follows_a_correction_or_is_kept(api, public, tournament):
    make.finish(make.table(tournament))
    make.finish(make.table(tournament, number=2), 60, 20, -20, -60)
    ranked = next(m.slug for m in tournament.game.methods if m.by_rank and not m.finalists)
    assert api("PUT", "sessions/2/method/", method=ranked)["method"] == ranked
    api("POST", "seating/schedule/", seconds=1)
    for sums, answer in ((-30, -10, 10, 30), "rerank"), ((30, 10, -10, -30), "keep"):
        make.finish(make.table(tournament), *sums)
        assert api("GET", "seating/")["outdated"] == [2]
        api("POST", f"sessions/2/seating/{answer}/")
        assert api("GET", "seating/")["outdated"] == []
    assert api.refusal("POST", "sessions/1/seating/keep/") == (400, "not-by-rank")


def test_latecomers_get_a_table_of_their_own(api, monkeypatch):
    late = [api("POST", "players/", name=name)["number"] for name in ("Mei", "Ada", "Bo", "Cai")]
    route = "sessions/1/seating/add-table/"
    assert api.refusal("POST", route, players=[9, 9, 10, 11]) == (400, "bad-table")
    api("POST", route, players=late[::-1])
    table = api("GET", "sessions/1/seating/")["tables"][2]
    assert [seat["player"] for seat in table["seats"]] == late[::-1]
    monkeypatch.setattr("games.game.Game.method", lambda *_: Method("groups", "Groups", ""))
    assert api.refusal("POST", route, players=late) == (400, "fixed-pairings")


def test_wishes_and_byes(api):
    pin = api("POST", "seating/wishes/", player=1, table=2)
    apart = api("POST", "seating/wishes/", player=3, apart_from=2)
    assert len(api("GET", "seating/")["unmet_wishes"]) == 2
    api("DELETE", f"seating/wishes/{pin['number']}/")
    assert api.all("seating/wishes/") == [apart]
    api("POST", "players/", name="Mei")
    api("PUT", "sessions/1/byes/9/")
    assert api("GET", "sessions/1/seating/")["byes"] == [9]
    api("DELETE", "sessions/1/byes/9/")
    assert api("GET", "sessions/1/seating/")["byes"] == []


def test_the_clock(api, public):
    started = api("POST", "sessions/1/start/", minutes_ago=5)
    assert api("POST", "sessions/1/move-gong/", minutes=10)["ends_at"] > started["ends_at"]
    assert api("POST", "sessions/1/pause/")["paused_at"]
    assert api("POST", "sessions/1/resume/")["paused_at"] is None
    assert api("PATCH", TABLE, extra_minutes=5)["extra_minutes"] == 5
    api("POST", "sessions/1/end/")
    assert public("GET", "sessions/1/")["state"] == "ended"
    assert api.refusal("POST", "sessions/9/start/") == (404, "no-session")


def test_a_table_from_its_first_hand_to_its_confirmation(api, as_role, public):
    referee = as_role("referee")
    assert public("GET", TABLE)["lines"] == []
    tag = referee.send("PUT", TABLE + "hands/1/", WIN)["ETag"]
    draw = dict.fromkeys(WIN)
    assert referee.refusal("POST", TABLE + "hands/1/insert/", **draw) == (428, "if-match-needed")
    statuses = [referee.send("POST", TABLE + "hands/1/insert/", draw, If_Match=tag) for _ in "12"]
    assert [answer.status_code for answer in statuses] == [201, 412]
    assert public.all(TABLE + "hands/") == [{"number": 1, **draw}, {"number": 2, **WIN}]
    assert public.refusal("GET", TABLE + "deals/") == (404, "other-game")
    assert public.all("standings/players/?in_play=true")[0]["points"] == 36

    assert referee.refusal("POST", TABLE + "confirm/") == (400, "unfinished")
    assert points(referee("POST", TABLE + "end/")) == [-8, 36, -20, -8]
    assert referee("POST", TABLE + "confirm/")["state"] == "confirmed"
    assert referee.refusal("POST", TABLE + "resume/") == (400, "confirmed")
    api("POST", TABLE + "reopen/", reason="A hand is missing")
    assert referee("POST", TABLE + "resume/")["state"] == "open"


def test_a_second_check_confirms_only_the_same_sums(api, tournament):
    make.finish(make.table(tournament), 30, 10, -10, -30)
    assert api.refusal("POST", TABLE + "check/", points=[10, 30, -10, -30]) == (400, "differs")
    assert api("POST", TABLE + "check/", points=[30, 10, -10, -30])["state"] == "confirmed"


def test_deals_are_listed_as_they_were_entered(as_role):
    cards = as_role("referee", make.make_tournament("cards", game="sixty-six", players=2))
    table = "/tournaments/cards/sessions/1/tables/1/"
    deal = cards("PUT", table + "deals/1/", ending="out", player=2, game_points=2)
    assert cards.all(table + "deals/") == [{"number": 1, **deal}]
    assert [seat["seat"] for seat in cards("GET", table)["seats"]] == ["1", "2"]


def test_totals_are_never_overwritten_unseen_and_count_only_if_they_balance(api, public):
    address, sums = TABLE + "totals/", {"points": [30, 10, -10, -30]}
    first = api.send("PUT", address, {"points": [30, 10, -10, -20]})
    assert (first.json()["imbalance"], first.json()["counts"]) == (10, False)
    assert api.refusal("PUT", address, **sums) == (409, "conflict")
    assert api("POST", address + "rule/", accepted=True)["counts"]
    assert api.send("PUT", address, sums, If_Match=first["ETag"]).status_code == 412
    second = api.send("PUT", address, sums, If_Match=public.send("GET", address)["ETag"])
    assert points(public.all("sessions/1/tables/")[0]) == sums["points"]
    assert api.refusal("DELETE", address) == (428, "if-match-needed")
    assert api.send("DELETE", address, If_Match=second["ETag"]).status_code == 204
    assert public.refusal("GET", address) == (404, "no-totals")


def test_a_final_score_of_sixty_six(as_role):
    event = make.make_tournament("cards", game="sixty-six", players=2)
    cards = as_role("referee", event)
    address = "/tournaments/cards/sessions/1/tables/1/totals/"
    assert cards.refusal("PUT", address, points=[7, 7])[1] == "impossible-score"
    saved = cards("PUT", address, points=[3, 7])
    assert (saved["counts"], saved["imbalance"]) == (True, 0)
    assert not cards("GET", address)["accepted"]
    assert make.standings(event) == [(1, 2, 1, 4), (2, 1, 0, -4)]


def test_wrong_seats_and_a_substitute(api):
    api("POST", TABLE + "draw-seats/", players=[4, 3, 2, 1])
    api("POST", TABLE + "mend-seats/", players=[3, 4, 2, 1], with_people=True)
    api("POST", "sessions/1/mend-tables/", one=1, other=8)
    assert sitting(api) == [[3, 4, 2, 8], [5, 6, 7, 1]]
    api("POST", "players/", name="Mei", substitute=True)
    seats = api("POST", TABLE + "substitute/", seat="E", player=9, from_hand=5)["seats"]
    assert seats[1] == {
        "seat": "E",
        "player": 9,
        "from_hand": 5,
        "for_player": 3,
        "substitute": True,
    }
    share = {"seat": "E", "from_hand": 5, "points": 8}
    assert api("PUT", TABLE + "totals/", points=[30, 10, -10, -30], shares=[share])["shares"] == [
        share
    ]


def test_penalties_follow_the_rulebook_and_keep_their_notes_from_the_public(api, as_role, public):
    referee = as_role("referee")
    foul = {"offence": "false-hu-invalid", "player": 2, "session": 1, "hand": 1, "note": "Hasty"}
    given = referee("POST", "penalties/", **foul)
    assert given["ruling"]["dead"] and given["ruling"]["text"]
    assert points(public("GET", TABLE))[1] == -3 * given["ruling"]["each"] < 0
    address = f"penalties/{given['number']}/"
    assert public("GET", address) == given | {"note": None}
    assert public.all("penalties/?player=3") == public.all("penalties/?session=2") == []
    assert referee("POST", address + "cancel/", reason="Wrong table")["cancelled"]
    assert public.refusal("GET", address) == (404, "not-found")

    api("PATCH", "players/1/", team="Jade")
    offence = next(o["slug"] for o in public.all("offences/") if "team" in o["allows"])
    deduction = {"offence": offence, "team": "Jade", "table_points": 1.5}
    assert referee.refusal("POST", "penalties/", **deduction) == (403, "forbidden")
    assert api("POST", "penalties/", **deduction)["team"] == "Jade"
    assert public.all("standings/teams/")[0]["table_points"] == -1.5


def test_a_protest_keeps_the_tournament_from_being_final(api, public, tournament):
    for number in 1, 2:
        make.finish(make.table(tournament, number=number))
    protest = api("POST", "protests/", session=1, table=2, player=5, grounds="Miscounted")
    assert api.all("protests/") == [protest] == [api("GET", f"protests/{protest['number']}/")]
    assert api.refusal("POST", "make-final/") == (400, "not-finished")
    assert api("POST", f"protests/{protest['number']}/decide/", upheld=False)["decided_at"]
    assert api("POST", "make-final/")["final"]
    assert api.refusal("POST", "players/", name="Late") == (400, "final")
    assert not api("POST", "reopen/", reason="A sheet turned up")["final"]


def test_referrals_are_taken_or_dismissed(api, tournament):
    for number in 1, 2:
        entry = {"kind": "result", "session": 1, "table": 1, "number": number, "content": WIN}
        refer(tournament, entry, Refused("confirmed", "It was confirmed."), by=CONSOLE)
    first, second = api.all("referrals/")
    api("POST", f"referrals/{first['number']}/take/")
    api("POST", f"referrals/{second['number']}/dismiss/")
    assert (api.all("referrals/"), api("GET", TABLE)["results"]) == ([], 1)


def test_hidden_results_are_for_staff_until_the_prizes_are_given(api, public, tournament):
    api("POST", "hide/", from_session=1)
    make.finish(make.table(tournament))
    assert api.all("standings/players/?after=1")[0]["points"] == 30
    assert public.all("standings/players/")[0]["points"] == 0
    assert (public("GET", TABLE)["lines"], public.refusal("GET", TABLE + "totals/")[0]) == ([], 404)
    assert api("POST", "prize-giving/start/", prizes=2)["next"] == 2
    assert api("POST", "prize-giving/reveal/", rank=2) == api("GET", "prize-giving/")
    api("POST", "prize-giving/end/")
    api("POST", "reveal/")
    assert public.all("standings/players/") == public("GET", "standings/")["standings"]
    assert public.all("standings/players/")[0]["points"] == 30


def test_the_history_names_the_token_and_undoes_in_order(api):
    api("PUT", TABLE + "hands/1/", **WIN)
    api("PUT", TABLE + "hands/2/", **WIN)
    second, first = api.all("history/?session=1&table=1&by=A organiser")
    assert api.refusal("POST", f"history/{first['number']}/undo/") == (409, "blocked")
    undone = api("POST", f"history/{second['number']}/undo/", reason="Twice")
    assert api("GET", f"history/{undone['undone_by']}/")["undoes"] == second["number"]
    assert api("GET", TABLE)["results"] == 1


def test_a_session_and_a_table_are_made_short(api):
    assert api("PATCH", "sessions/1/", wind_rounds=2)["wind_rounds"] == 2
    assert api("PUT", "sessions/1/tables/1/length/", wind_rounds=1)["wind_rounds"] == 1
    assert [table["wind_rounds"] for table in api.all("sessions/1/tables/")] == [1, 2]
    assert api("PUT", "sessions/1/tables/1/length/", wind_rounds=None)["wind_rounds"] == 2
    assert api.refusal("PATCH", "sessions/1/", wind_rounds=5) == (400, "bad-length")
