import io

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile

from tests import factories as make


def upload(content, name="players.csv"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else content.encode())


def test_a_host_makes_changes_copies_and_deletes_a_tournament(host, public):
    made = host("POST", "/tournaments/", slug="open", sessions=3, country="es", name="Jade Cup")
    assert (made["game"], made["country"], made["city"], made["final"]) == (
        "mcr",
        "ES",
        None,
        False,
    )
    assert host.refusal("POST", "/tournaments/", slug="open", sessions=1) == (400, "slug-taken")
    assert host("PATCH", "", city="Madrid", country=None, self_scoring=True)["self_scoring"]
    seen = public("GET", "")
    assert (seen["city"], seen["country"], "self_scoring" in seen) == ("Madrid", None, False)

    host("POST", "players/", name="Mei")
    host("POST", "/tournaments/", slug="next", like="open", with_players=True)
    assert host("GET", "/tournaments/next/sessions/")["count"] == 3
    assert host("GET", "/tournaments/next/players/1/")["name"] == "Mei"
    host("DELETE", "")
    assert [row["slug"] for row in public.all("/tournaments/")] == ["next"]


def test_only_a_hosts_account_makes_tournaments(api, as_user, public):
    guest = as_user(User.objects.create_user("guest"))
    for who, status in (api, 403), (guest, 403), (public, 401):
        assert who.refusal("POST", "/tournaments/", slug="new", sessions=1)[0] == status


def test_no_organiser_sees_or_copies_anothers_private_tournament(api, host, as_role, public):
    api("PATCH", "", private=True)
    neighbour = as_role("organiser", make.make_tournament("other"))
    for who in host, neighbour, public:
        assert [row["slug"] for row in who.all("/tournaments/")] == ["other"]
        assert who.refusal("GET", "players/") == who.refusal("GET", "/tournaments/none/players/")
    assert host.refusal("POST", "/tournaments/", slug="x", like="open")[1] == "unknown-tournament"
    assert [row["slug"] for row in api.all("/tournaments/")] == ["other", "open"]


@pytest.mark.parametrize(
    ("body", "code", "field"),
    [
        ({"nmae": "Cup"}, "unknown-field", "nmae"),
        ({"time_zone": "../etc"}, "invalid", "time_zone"),
        ({"country": "XX"}, "invalid", "country"),
        ({"first_day": "0001-01-01"}, "invalid", "first_day"),
        ({"last_day": "2030-01-01"}, "bad-days", "first_day"),
    ],
)
def test_a_refusal_names_the_field_and_changes_nothing(api, body, code, field):
    before = api("GET", "")
    refusal = api.send("PATCH", "", {"city": "Lyon"} | body).json()
    assert (refusal["code"], refusal["field"], api("GET", "")) == (code, field, before)


def test_the_rulebook_is_changed_and_replaced(api, public):
    [mcr, _cards] = public.all("/games/")
    assert (mcr["seats"], mcr["results"]) == (["E", "S", "W", "N"], "hands")
    first = public("GET", "rulebook/")
    path, value = next((p, v) for p, v in first["settings"].items() if isinstance(v, bool))
    assert api("PATCH", "rulebook/", settings={path: not value})["settings"][path] is not value
    assert api.refusal("PATCH", "rulebook/", settings={"x": 1}) == (400, "unknown-setting")
    assert api("PUT", "rulebook/", rulebook=first["rulebook"]) == first
    assert any("minutes" in offence["needs"] for offence in public.all("offences/"))


def test_players_and_teams(api, as_role, public):
    mei = api("POST", "players/", first_name="Mei", last_name="Lin", team="Jade", ema_id="8010001")
    assert (mei["number"], mei["name"], mei["ema_id"]) == (9, "Mei Lin", "08010001")
    assert api("POST", "players/9/check-in/")["checked_in"]
    for who in public, as_role("referee"):
        assert not {"ema_id", "checked_in"} & who("GET", "players/9/").keys()
    assert api.refusal("PATCH", "players/9/", number=1) == (400, "number-taken")
    assert api("PATCH", "players/9/", number=20)["team"] == "Jade"

    [team] = public.all("teams/")
    address = f"teams/{team['number']}/"
    assert api("PATCH", address, name="Bamboo")["players"] == [20]
    assert public("GET", address)["name"] == "Bamboo"
    api("DELETE", address)
    assert api("POST", "players/20/make-substitute/")["status"] == "substitute"
    assert api("POST", "players/20/reinstate/")["status"] == "playing"
    assert api("POST", "players/20/withdraw/", strike=True)["struck"]
    api("POST", "players/withdraw-absent/", players=[1])
    assert public("GET", "players/1/")["status"] == "withdrawn"
    assert api.refusal("DELETE", "players/1/") == (400, "in-use")
    api("POST", "players/draw-numbers/")
    [mei] = [player for player in public.all("players/") if player["name"] == "Mei Lin"]
    api("DELETE", f"players/{mei['number']}/")
    assert public("GET", "players/")["count"] == 8


def test_lists_come_in_pages(tournament, public):
    first = public("GET", "players/?page_size=5")
    second = public("GET", first["next"].removeprefix("/api/v1"))
    assert [row["number"] for row in first["results"] + second["results"]] == list(range(1, 9))
    assert (first["count"], first["previous"], second["next"]) == (8, None, None)
    assert public.all("players/?page=9") == []
    assert public.refusal("GET", "players/?page_size=1001") == (400, "invalid")


def test_a_repeated_write_with_a_key_is_made_once(api):
    sent = [api.send("POST", "players/", {"name": "Mei"}, Idempotency_Key="k") for _ in range(2)]
    assert sent[0].json() == sent[1].json() and api("GET", "players/")["count"] == 9


def test_slow_writes_count_against_the_rate_too(api, settings):
    settings.WRITES_A_MINUTE = 1
    api("POST", "seating/repair/")
    assert api.refusal("POST", "seating/repair/") == (429, "too-many-writes")


def test_the_timetable_and_announcements(api, public):
    api("PATCH", "", time_zone="Europe/Madrid")
    assert api("POST", "sessions/")["number"] == 3
    planned = api("PATCH", "sessions/1/", planned_at="2030-07-01T10:00", minutes=90)
    assert (planned["planned_at"], planned["minutes"]) == ("2030-07-01T08:00:00Z", 90)
    api("POST", "sessions/lay-out/", starts_at="2030-07-01T09:00Z", per_day=2, gap=10)
    assert public.all("sessions/")[1]["planned_at"] == "2030-07-01T10:40:00Z"
    api("DELETE", "sessions/3/")

    tea = {"title": "Tea", "starts_at": "2030-07-01T15:00:00Z", "minutes": 20}
    address = f"breaks/{api('POST', 'breaks/', **tea)['number']}/"
    api("PUT", address, **tea | {"minutes": 30})
    assert [pause["minutes"] for pause in public.all("breaks/")] == [30]
    api("DELETE", address)
    notice = api("POST", "announcements/", text="<b>Lunch</b>")
    assert public.all("announcements/") == [notice]
    api("DELETE", f"announcements/{notice['number']}/")
    assert public.all("announcements/") == public.all("breaks/") == []


def test_files_go_in_whole_or_not_at_all_and_come_out(api, public):
    good = "Nr;Wer;ema_id\n9;李梅;08010001\n"
    columns = ["Nr=number", "Wer=name"]
    trial = api("POST", "imports/players/", file=upload(good), columns=columns, dry_run="true")
    assert (trial["counts"]["new"], api("GET", "players/")["count"]) == (1, 8)
    bad = api.send("POST", "imports/players/", {"file": upload("number,name\n9,Mei\nx,Bo\n")})
    assert (bad.json()["code"], "row 3" in bad.json()["detail"]) == ("bad-file", True)
    api("POST", "imports/players/", file=upload(good), columns=columns)
    assert api("GET", "exports/players/?format=json")[8]["ema_id"] == "08010001"
    shown = public.send("GET", "exports/players/").text
    assert "李梅" in shown and "08010001" not in shown
    assert api.send("GET", "exports/standings/?format=xlsx").content[:2] == b"PK"
    assert public.refusal("GET", "exports/ema/") == (404, "not-found")


def test_a_backup_becomes_a_tournament_of_its_restorer(api, host, tournament):
    make.finish(make.table(tournament))
    backup = io.BytesIO(api.send("GET", "backup/").content)
    assert host("POST", "/restore/", file=backup, slug="copy")["slug"] == "copy"
    assert host.all("/tournaments/copy/standings/players/") == api.all("standings/players/")
    assert host("PATCH", "/tournaments/copy/", city="Lyon")["city"] == "Lyon"
    assert host.refusal("POST", "/restore/", file=upload("x")) == (400, "damaged-backup")


def test_a_printout_is_a_job_with_a_file(api, as_role, pango):
    referee = as_role("referee")
    job = referee("POST", "printouts/", document="seating", session=1)
    assert referee("GET", f"jobs/{job['id']}/")["has_file"]
    assert referee.send("GET", f"jobs/{job['id']}/file/").content[:4] == b"%PDF"
    assert (
        referee.refusal("POST", "printouts/", document="seating", session=2)[1] == "not-published"
    )
    search = api("POST", "seating/schedule/", seconds=1)
    assert (len(api.all("jobs/")), len(referee.all("jobs/"))) == (2, 1)
    assert api.refusal("GET", f"jobs/{search['id']}/file/") == (404, "no-file")
    other = as_role("organiser", make.make_tournament("other"))
    assert other.refusal("GET", f"/tournaments/other/jobs/{job['id']}/file/")[0] == 404


def test_a_corrected_name_and_its_parts_follow_each_other(api):
    api("POST", "players/", number=50, first_name="Mei", last_name="Lin")
    assert api("PATCH", "players/50/", name="Mei Lim")["last_name"] == "Lim"
    assert api("PATCH", "players/50/", first_name="May")["name"] == "May Lim"
    assert api("PATCH", "players/50/", first_name=None)["name"] == "May Lim"
