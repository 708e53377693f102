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
