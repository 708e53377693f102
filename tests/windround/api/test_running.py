"""The rarer buttons of the door, the desk, a club night and a ranking list."""

from clubs.models import Person
from clubs.people import matching
from mirroring.models import Mirror
from scoring.services.referrals import refer
from tests import factories as make
from tests.clubs.club_factories import make_club
from tests.registration import helpers as sign_up
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import CONSOLE


def test_someone_who_turns_up_after_all_is_put_back_only_when_that_is_asked(api):
    for number in (1, 2):
        api("POST", f"players/{number}/withdraw/")
    assert api("POST", "players/1/check-in/")["status"] == "withdrawn"
    assert api("POST", "players/2/check-in/", reinstate=True)["status"] == "playing"
    taken_back = api("POST", "players/2/check-in/", here=False, withdraw_again=False)
    assert (taken_back["status"], taken_back["checked_in"]) == ("playing", False)


def test_tables_end_together_and_lines_can_overrule_the_totals(api, tournament):
    make.play(table := make.table(tournament), make.win(8, 0))
    assert api.refusal("POST", "sessions/1/end-tables/", tables=[1, 9]) == (400, "unknown-table")
    api("POST", "sessions/1/end-tables/", tables=[1])
    assert [one["state"] for one in api.all("sessions/1/tables/")] == ["finished", "open"]
    make.finish(table)
    confirmed = api("POST", "sessions/1/tables/1/confirm-lines/")
    assert (confirmed["state"], confirmed["lines"][0]["points"]) == ("confirmed", 48)


def test_a_team_pays_with_one_transfer(api, public, tournament):
    sign_up.configure(tournament, open=True, team_size=2, fee=10)
    team = {"team": "Winds", "team_mates": [{"name": "Bo"}]}
    public("POST", "registrations/", name="Ada", email="ada@example.org", **team)
    public("POST", "registrations/", name="Cai", email="cai@example.org")
    keys = {one["name"]: one["key"] for one in api.all("registrations/")}
    api("POST", f"registrations/{keys['Bo']}/team-paid/")
    assert [one["name"] for one in api.all("registrations/") if one["owes"]] == ["Cai"]


def test_the_ema_check_names_the_players_who_lack_something(api):
    api("PATCH", "players/1/", country="NL")
    check = api("GET", "ema-check/")
    [gap] = [gap for gap in check["gaps"] if gap["text"] == "No country"]
    assert (check["ready"], check["weight"], gap["players"]) == (False, None, [*range(2, 9)])


def test_linking_one_player_matches_nobody_else(api, monkeypatch):
    matched, matches = [], matching.Directory.matches

    def noting(self, name, *more):
        matched.append(name)
        return matches(self, name, *more)

    monkeypatch.setattr(matching.Directory, "matches", noting)
    person = api("PUT", "people/1/", person="new")["person"]
    assert (person["name"], matched) == ("Player 1", [])
    assert api("PUT", "people/1/", person="nobody")["suggestions"][0]["person"] == person
    api.all("people/?page_size=2&page=2")
    assert matched == ["Player 1", "Player 3", "Player 4"]

    links = [{"player": 1, "person": person["id"]}, {"player": 2, "person": "new"}]
    unknown = [*links, {"player": 3, "person": "0"}]
    assert api.refusal("PATCH", "people/", links=unknown) == (400, "unknown-person")
    api("PATCH", "people/", links=links)
    assert [bool(one["person"]) for one in api.all("people/")[:3]] == [True, True, False]
    assert api.all("people/known/?name=player+1") == [person]
    assert Person.objects.count() == 2

    own = f"/people/{person['id']}/"
    api("PATCH", own, country="NL")
    Tournament.objects.update(run_at="http://hall.test")
    assert api.refusal("PATCH", own, name="Else") == (403, "forbidden")


def test_a_club_night_from_the_door_to_the_tables(as_role):
    club, at = as_role("organiser", make_club(members="ABCDEFGHI")), "/clubs/jade/"
    club("PATCH", at + "tonight/", came=[*range(1, 10)])
    assert club("PATCH", at + "tonight/", gone=[9])["present"] == [*range(1, 9)]
    tables = club("GET", at + "tonight/tables/")["tables"]
    assert club.refusal("POST", at + "tonight/tables/", tables=[tables[0], [1, 2]])[0] == 400
    twice = club.send("POST", at + "tonight/tables/", {"tables": [[1, 1, 2, 3]]})
    assert twice.json()["field"] == "tables"
    assert club.all(at + "games/") == []
    for _twice in range(2):
        assert club("POST", at + "tonight/tables/", tables=tables) == {"games": [1, 2]}
    assert club.refusal("POST", at + "tonight/tables/", tables=[[9, *tables[0][:3]]])[0] == 409
    assert club("GET", at + "tonight/")["playing"] == [*range(1, 9)]
    club("PATCH", at + "games/2/", place=1)
    assert [game["number"] for game in club.all(at + "games/")] == [2, 1]
    assert club("PATCH", at + "games/1/", date="2025-03-01")["date"] == "2025-03-01"
    assert club.send("PATCH", at + "games/1/", {"date": "2099-01-01"}).json()["field"] == "date"
    assert club.all("/tournaments/jade/queries/") == club.all("/tournaments/jade/referrals/") == []
    assert club.refusal("DELETE", at + "members/1/") == (400, "in-use")
    club("DELETE", at + "members/9/")
    club("DELETE", at)
    assert club.refusal("GET", at) == (401, "bad-token")


def test_a_past_event_is_typed_in_and_mended_by_the_lists_owner(host, api, public):
    at = "/rankings/list/"
    host("POST", "/rankings/", slug="list")
    days = {"first_day": "2025-03-01", "last_day": "2025-03-02", "days": 2}
    made = host("POST", at + "past-events/", event="7", players=24, countries=3, **days)
    event = f"{at}events/{made['number']}/"
    for place, name in enumerate(["Ada Ash", "Bo Birch", "Cai Cedar"], 1):
        host("POST", event + "results/", place=place, player=name)
    assert host.refusal("POST", event + "results/", place=25, player="Dee")[0] == 400
    ada, bo, cai = (one["number"] for one in host.all(event + "results/"))
    host(
        "PATCH",
        event + "results/",
        results=[{"number": ada, "place": 2}, {"number": bo, "place": 1}],
    )
    host("DELETE", f"{event}results/{cai}/")
    places = [(one["person"]["name"], one["base_rank"]) for one in public.all(event + "places/")]
    assert places == [("Bo Birch", 1000), ("Ada Ash", 957)]
    assert host("PATCH", event, weight=4.5, distinct=True) == made | {
        "weight": 4.5,
        "distinct": True,
    }
    assert host.send("PATCH", event, {"weight": 0.3}).json()["field"] == "weight"
    assert api.refusal("GET", at + "all-events/") == (403, "forbidden")
    assert api.refusal("PATCH", event, days=1) == (403, "forbidden")
    assert b"Bo Birch" in public.send("GET", at + "exports/results/").content
    assert api.all("seeding/sources/") == [{"by": "ranking:list", "name": "list"}]

    _newest, older, *_rest = (one["number"] for one in host.all(at + "changes/"))
    assert host.refusal("POST", f"{at}changes/{older}/undo/", newest=older) == (400, "changed")
    host("DELETE", at)
    assert api.all("/deleted-rankings/") == []
    [deleted] = host.all("/deleted-rankings/")
    host("POST", f"/deleted-rankings/{deleted['number']}/restore/")
    assert len(host.all(at + "all-events/")) == 1


def test_a_referral_can_go_in_beside_the_hand_that_stands(api, tournament):
    make.play(make.table(tournament), make.DRAW)
    win = {"value": 8, "winner": 1, "discarder": None}
    entry = {"kind": "result", "session": 1, "table": 1, "number": 1, "content": win}
    refer(tournament, entry, Refused("conflict", "It differs."), by=CONSOLE)
    api("POST", f"referrals/{api.all('referrals/')[0]['number']}/take/", beside=True)
    assert [hand["winner"] for hand in api.all("sessions/1/tables/1/hands/")] == [1, None]


def test_public_codes_lead_to_a_mirror_and_back(api, tournament):
    left = [{"at": "2026-01-01T10:00:00+00:00", "by": "Bo", "sentence": "A hand."}]
    mirror = Mirror.objects.create(tournament=tournament, url="https://hall.test", leftovers=left)
    address = "mirrors/public-address/"
    api("DELETE", f"mirrors/{mirror.pk}/leftovers/")
    assert Mirror.objects.get().leftovers == []
    assert api("PUT", address, mirror=mirror.pk)["public_address"] == mirror.url
    assert api.refusal("PUT", address, mirror=mirror.pk + 1) == (404, "no-mirror")
    assert api("PUT", address, mirror=None)["public_address"] == ""
