from tests import factories as make
from tests.clubs import club_factories as clubs


def test_hidden_results_stay_out_of_the_statistics_for_staff_too(api, public, tournament):
    make.play(make.table(tournament), make.win(8, 0, 1, chicken=True), make.win(13, 0), make.DRAW)
    make.finish(make.table(tournament, number=2))
    hands = public("GET", "statistics/hands/")
    assert [hands[n] for n in ("hands", "wins", "self_draws", "mean_value")] == [3, 2, 1, 10.5]
    assert [(one["hand"], one["value"]) for one in hands["best_hands"]] == [(2, 13), (1, 8)]
    assert hands["chicken_hands"] == [{"player": 1, "name": "Player 1", "count": 1}]
    assert (hands["values"][0], hands["totals_only"]) == (
        {"lowest": 8, "highest": 9, "count": 1},
        1,
    )
    assert public("GET", "statistics/hands/players/2/")["deal_ins"] == 1
    best = public("GET", "statistics/")["best_sessions"][0]
    assert (best["player"], best["points"]) == (5, 30)

    api("POST", "hide/", from_session=1)
    for reader in (public, api):
        assert reader("GET", "statistics/") == {"tables_finished": 0, "best_sessions": []}
        assert reader("GET", "statistics/hands/")["hands"] == 0
        assert reader("GET", "statistics/hands/players/1/")["best_value"] is None
    assert public.refusal("GET", "statistics/deals/") == (404, "other-game")
    assert public.refusal("GET", "statistics/hands/players/99/") == (404, "no-player")


def test_the_figures_of_sixty_six(db, public):
    cards = make.make_tournament(players=2, game="sixty-six")
    make.play(make.table(cards), *[{"ending": "out", "player": 0, "game_points": 3}] * 3)
    deals = public("GET", "statistics/deals/")
    assert deals["endings"] == [{"ending": "out", "game_points": 3, "count": 3}]
    assert (deals["to_nil"], deals["most_threes"][0]["player"]) == (1, 1)
    assert public("GET", "statistics/deals/players/2/")["conceded"] == 9
    [met] = public.all("standings/cross-table/")[0]["matches"]
    assert (met["opponent"], met["won"]) == (2, True)
    assert public("GET", "standings/bracket/")["stages"] == []
    make.edit(cards, hidden_from=1)
    assert public("GET", "statistics/deals/")["deals"] == 0
    assert public.all("standings/cross-table/")[0]["matches"] == []


def test_the_bracket_names_the_champion_only_to_those_who_may_know(as_role, public):
    cards = make.make_tournament("cards", players=2, sessions=1, seated=0, game="sixty-six")
    make.edit(make.session(cards), method="knockout", finalists=2)
    make.seat(cards, 1, [[1, 2]])
    make.finish(make.table(cards), 3, 7)
    make.edit(cards, hidden_from=1)
    bracket = as_role("referee", cards)("GET", address := "/tournaments/cards/standings/bracket/")
    sides = bracket["stages"][0]["matches"][0]["sides"]
    assert (bracket["champion"], [side["score"] for side in sides]) == (2, ["3", "7"])
    assert public("GET", address)["champion"] is None


def test_countries_are_ranked_by_their_best(db, public):
    people = [{"name": f"P{n}", "country": code} for n, code in enumerate(["NL", "DK", "DK", "NL"])]
    make.finish(make.table(make.make_tournament(players=people)))
    rows = public.all("standings/countries/")
    assert [(r["country"], r["table_points"], r["players"]) for r in rows] == [
        ("NL", 4, [1, 4]),
        ("DK", 3, [2, 3]),
    ]


def test_a_clubs_records_and_a_members_figures(db, public):
    club = clubs.make_club()
    clubs.played(club)
    clubs.played(club, points=(60, -20, -20, -20))
    records = public("GET", "/clubs/jade/records/")
    assert (records["best_games"][0]["game"], records["best_games"][0]["points"]) == (2, 60)
    assert records["most_wins_in_a_row"] == [{"player": 1, "name": "A", "count": 2}]
    own = public("GET", "/clubs/jade/members/1/statistics/")
    assert (own["mean_points"], own["opponents"][0]["points"]) == (50.5, 162)
    assert public("GET", "/clubs/jade/members/8/statistics/")["best"] is None
