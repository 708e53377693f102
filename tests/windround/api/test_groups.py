from tests import factories as make


def test_groups_are_drawn_changed_and_ranked(api, public, tournament):
    api("DELETE", "sessions/1/seating/")
    asked = {"method": "groups", "groups": 2, "seeded": True, "advance": 4}
    assert api("PUT", "sessions/1/method/", **asked).items() >= asked.items()
    assert api("GET", "seating/")["sessions_lacking"] == 1
    assert api("POST", "seating/add-sessions/")["sessions_lacking"] == 0
    assert [s["method"] for s in api.all("sessions/")] == ["groups", "semi-finals", "final"]
    api("POST", "seating/schedule/", seconds=1)
    api("DELETE", "seating/groups/")
    assert api.all("seating/groups/") == []
    api("POST", "seating/schedule/", seconds=1)
    assert api.refusal("POST", "seating/groups/move/", player=1, group="B") == (400, "small-group")
    api("POST", "seating/groups/move/", player=1, group="B", exchange=2)
    drawn = [sorted(group["players"]) for group in api.all("seating/groups/")]
    tables = api("GET", "sessions/1/seating/")["tables"]
    assert drawn == [[2, 4, 5, 8], [1, 3, 6, 7]]
    assert drawn == [sorted(seat["player"] for seat in table["seats"]) for table in tables]
    assert public.all("standings/groups/") == []
    api("POST", "sessions/1/publish/")
    make.finish(make.table(tournament), 30, 10, -10, -30)
    first, _second = public.all("standings/groups/")
    assert [row["table_points"] for row in first["standings"]] == [4, 2, 1, 0]


def test_a_tie_is_decided_and_a_final_does_not_start_without_its_winner(api, tournament):
    for number in (1, 2):
        make.finish(make.table(tournament, 1, number), 30, 0, 0, -30)
    api("PUT", "sessions/2/method/", method="final")
    level = {"players": [2, 3, 6, 7], "going_on": [2, 3], "decided": False}
    assert api.all("seating/ties/2/") == [level]
    assert api.refusal("POST", "seating/ties/2/", players=[6, 99]) == (400, "no-tie")
    api("POST", "seating/ties/2/", players=[6, 7])
    assert api.all("seating/ties/2/") == [level | {"going_on": [6, 7], "decided": True}]
    make.seat(tournament, 2, [[1, 2, 5, 6]])
    assert api.refusal("POST", "sessions/2/start/")[1] == "unseated"
    assert api("POST", "sessions/2/start/", despite_unseated=True)["state"] == "running"


def test_making_final_tells_of_a_format_that_is_not_played_out(api, tournament):
    for number in (1, 2):
        make.finish(make.table(tournament, 1, number))
    api("PUT", "sessions/2/method/", method="semi-finals")
    assert api("POST", "make-final/").items() >= {"final": True, "sessions_lacking": 2}.items()
