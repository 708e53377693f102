from tests import factories as f
from tournament.rights import Role


def names(prizes):
    return [(prize["title"], *(w["player"] for w in prize["winners"])) for prize in prizes]


def test_prizes_from_the_tags_to_the_prize_giving(api, public, as_role, tournament):
    f.finish(f.table(tournament, number=1), 90, 20, -40, -70)
    f.finish(f.table(tournament, number=2), 50, 10, -20, -40)
    assert api("PATCH", "players/3/", tags=["junior", "Junior"])["tags"] == ["junior"]
    api("POST", "players/tag/", tag="junior", add=[1, 4])
    assert "tags" not in public("GET", "players/3/")
    assert api.refusal("POST", "players/tag/", tag="x", add=[99]) == (400, "unknown-player")
    assert "highest-hand" in [kind["kind"] for kind in api.all("prizes/kinds/")]
    assert api.refusal("POST", "prizes/categories/", kind="threes") == (400, "unknown-kind")
    assert api.refusal("POST", "prizes/categories/", kind="day", subject="²") == (
        400,
        "bad-subject",
    )

    junior = api("POST", "prizes/categories/", kind="tag", subject="junior")
    address = f"prizes/categories/{junior['number']}/"
    api("POST", "prizes/categories/", kind="places", places=1)
    assert api("PATCH", "prizes/settings/", one_prize=True) == {"ties": "share", "one_prize": True}
    assert names(api.all("prizes/")) == [("Overall standings", 1), ("Best junior", 3)]
    assert api("POST", address + "decide/", player=3, wins=False)["struck"] == [3]
    assert api("PATCH", address, title="Rising star")["position"] == 2
    assert public.all("prizes/") == as_role(Role.REFEREE).all("prizes/") == []

    key = api("POST", "prize-giving/start/", prizes=1)["next_key"]
    assert api("POST", "prize-giving/call/", key=key) == api("POST", "prize-giving/call/", key=key)
    assert names(public.all("prizes/")) == [("Rising star", 4)]
    assert api("POST", "prize-giving/take-back/", key=key)["next_key"] == key
    api("POST", "prize-giving/end/")
    api("POST", "prizes/publish/")
    api("DELETE", address)
    assert names(public.all("prizes/")) == [("Overall standings", 1)]


def test_a_referee_neither_orders_nor_fetches_what_is_still_secret(api, as_role, tournament):
    referee = as_role(Role.REFEREE)
    f.finish(f.table(tournament), 90, 20, -40, -70)
    api("POST", "prizes/categories/", kind="places")

    def refused(document):
        order = {"document": document, "format": "html"}
        file = f"jobs/{api('POST', 'printouts/', **order)['id']}/file/"
        assert api.send("GET", file).status_code == 200
        answers = referee.send("POST", "printouts/", order), referee.send("GET", file)
        return [answer.json()["code"] for answer in answers if answer.status_code >= 400]

    assert refused("prizes") == refused("diplomas") == ["hidden", "hidden"]
    api("POST", "prizes/publish/")
    assert refused("prizes") == refused("standings") == []
    f.edit(tournament, hidden_from=1)
    assert refused("standings") == ["hidden", "hidden"]
