import csv
import io
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from tests.factories import edit, finish, make_tournament, seat, session, store, table
from tests.registration.helpers import (
    MEAL,
    enter,
    key,
    line,
    lines,
    link,
    make_sign_up,
    opening,
    playing,
)

pytestmark = pytest.mark.django_db
FORM, LIST = "/t/open/sign-up/", "/t/open/manage/sign-up/"
ANN = {"name": "Ann", "email": "ann@example.org"}
NO_HOLDS = {"held-TOTAL_FORMS": 0, "held-INITIAL_FORMS": 0, "team_size": 4, "keep_days": 30}


def test_a_pub_evening_sees_none_of_it(client, organiser):
    staff = organiser(make_tournament(seated=0))
    assert client.get(FORM).status_code == 404
    for path in ("/t/open/", "/t/open/manage/", "/t/open/manage/check-in/"):
        page = staff.get(path, follow=True).text
        assert "sign-up" not in re.sub('(?s)<details class="staff-more">.*?</details>', "", page)
    assert LIST in staff.get("/t/open/manage/").text  # under "More"
    assert staff.get(LIST).url == LIST + "settings/"


def test_the_events_page_is_the_home_until_play_starts(client):
    cup = make_sign_up(players=4, places=6, fee=40, about="<b>Welcome</b>")
    home = client.get("/t/open/")
    assert "no-store" not in home.get("Cache-Control", "")
    for words in ("2 places left", "40\xa0EUR", "&lt;b&gt;Welcome", "Player 4"):
        assert words in home.text
    seat(cup, 1, [[1, 2, 3, 4]])
    assert "Where do I sit?" in client.get("/t/open/").text
    finish(table(cup))
    assert "Leaders" in client.get("/t/open/").text


def test_times_are_the_tournaments_own_and_no_cache_outlasts_them(client, organiser, later):
    cup = make_tournament(players=0, seated=0, time_zone="Asia/Tokyo")
    day = date.today() + timedelta(days=3)
    times = {"open": "on", "opens_at": f"{day}T09:00", "closes_at": f"{day}T21:00"}
    assert organiser(cup).post(LIST + "settings/", NO_HOLDS | times).status_code == 302
    midnight = datetime.combine(day, datetime.min.time(), UTC)
    later(seconds=(midnight - timezone.now()).total_seconds() - 60)
    for words, status in [("opens on", 400), ("is open", 302), ("is closed", 400)]:
        home = client.get("/t/open/")
        assert f"Sign-up {words}" in home.text
        assert ("no-store" in home.get("Cache-Control", "")) == (words != "is closed")
        assert client.post(FORM, ANN).status_code == status
        later(hours=12)


def test_a_refused_form_keeps_what_was_typed(client):
    cup = make_sign_up(questions=[MEAL | {"required": True}])
    for mistake in ({"ema_id": "12"}, {"answer_meal": ""}, {"homepage": "x"}, {"name": "A\x1bnn"}):
        answer = client.post(FORM, ANN | {"club": "Bamboo", "answer_meal": "Vegan"} | mistake)
        assert (answer.status_code, 'value="Bamboo"' in answer.text) == (400, True)
    assert lines(cup) == []


def test_a_double_tap_leads_to_one_entry(client):
    cup = make_sign_up()
    token = re.search(r'csrfmiddlewaretoken" value="(\w+)', client.get(FORM).text)[1]
    taps = [client.post(FORM, ANN | {"csrfmiddlewaretoken": token}).url for _ in range(2)]
    assert (taps, len(lines(cup))) == ([link(cup, "Ann")] * 2, 1)


def test_one_person_enters_a_team_and_looks_after_it(client):
    cup = make_sign_up(fee=40, questions=[MEAL])
    team = ANN | {"team": "East", "p2-name": "Bo", "p2-answer_meal": "Meat", "p4-name": "Cy"}
    own = client.post(FORM + "?team", team).url
    assert "120\xa0EUR" in client.get(own).text
    bo = key(cup, "Bo")
    changed = {"do": f"save:{bo}", f"{bo[:8]}-name": "Bob", f"{bo[:8]}-answer_meal": "Vegan"}
    assert client.post(own, changed).status_code == 302
    assert (playing(cup), line(cup, "Bob").answers) == (["Ann", "Bob", "Cy"], {"meal": "Vegan"})
    enter(cup, "Di")
    client.post(own, {"do": f"withdraw:{key(cup, 'Di')}"})  # not theirs
    client.post(own, {"do": f"withdraw:{bo}"})
    assert playing(cup) == ["Ann", "Cy", "Di"]
    client.post(own, {"do": "erase:all"})
    assert (playing(cup), client.get(own).status_code) == (["Di"], 404)


def test_the_organiser_counts_ticks_filters_and_exports(organiser):
    cup = make_sign_up(places=2, fee=40)
    staff = organiser(cup)
    question = {"form-0-label": "=Meal", "form-0-kind": "choice", "form-0-choices": "Meat\nVegan"}
    staff.post(LIST + "questions/", question | {"form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 0})
    [meal] = [one["key"] for one in opening(cup).sign_up.questions]
    for name in ("=Ann()", "Bo", "Cy"):
        enter(cup, name, email="club@example.org", answers={meal: "Vegan"})
    assert staff.get(LIST).context["counts"][0][1] == [("Meat", 0), ("Vegan", 2)]
    assert staff.get("/t/open/manage/check-in/").text.count("Owes 40") == 2
    ticked = staff.post(LIST + "decide/", {"do": f"paid:{key(cup, 'Bo')}"}, HTTP_HX_REQUEST="true")
    assert ('aria-pressed="true"' in ticked.text, ">40\xa0EUR<" in ticked.text) == (True, True)
    assert staff.get("/t/open/manage/check-in/").text.count("Owes 40") == 1
    file = staff.get(LIST + "export/?show=owing").content.decode("utf-8-sig")
    rows = [
        (row["name"], row["email"], row["1. =Meal"]) for row in csv.DictReader(io.StringIO(file))
    ]
    assert rows == [("'=Ann()", "club@example.org", "Vegan")]
    assert "club@example.org" in staff.get(LIST + "write/").text

    staff.post(LIST + "decide/", {"do": f"withdraw:{key(cup, 'Bo')}"})
    overview = staff.get("/t/open/manage/")
    assert ("2 entrants have not heard" in overview.text, overview.context["step"].code) == (
        True,
        "sign-up",
    )
    staff.post(LIST + "decide/", {"do": f"told:{key(cup, 'Cy')}:accepted"})
    assert [one.person.name for one in lines(cup, "untold")] == ["Bo"]
    assert link(cup, "Cy") in staff.get(f"{LIST}entries/{key(cup, 'Cy')}/").text


def test_the_calendar_file_follows_rfc_5545(client):
    cup = make_sign_up(about="麻将 " * 60)
    edit(cup, name="Cup; A, B\\", first_day=date(2099, 5, 1), last_day=date(2099, 5, 2))
    edit(session(cup), planned_at=datetime(2099, 5, 1, 9, tzinfo=UTC))
    content = client.get("/t/open/calendar.ics").content
    assert all(len(row) <= 75 and b"\n" not in row for row in content.split(b"\r\n"))
    rows = content.replace(b"\r\n ", b"").decode().split("\r\n")
    expected = {
        r"SUMMARY:Cup\; A\, B\\",
        "DTSTART;VALUE=DATE:20990501",
        "DTEND;VALUE=DATE:20990503",
    }
    assert expected | {"VERSION:2.0"} <= set(rows)
    assert {"UID", "DTSTAMP", "PRODID"} <= {row.partition(":")[0] for row in rows}
    assert any(row.endswith("09:00 Session 1") for row in rows)


def test_a_copy_refers_entrants_to_the_organiser_and_not_to_the_halls_laptop(client):
    enter(cup := make_sign_up(places=1), "Ann")
    own = link(cup, "Ann")
    store(cup, run_at="ZOE-PC (http://192.168.1.7:8000)")
    pages = [client.get(path).text for path in ("/t/open/", FORM, own)]
    pages.append(client.post(FORM, {"name": "Bo", "email": "bo@example.org"}).text)
    pages.append(client.post(own, {"do": "withdraw:all"}, follow=True).text)
    for page in pages:
        assert "Please ask the organiser" in page
        for words in ("make changes there", "You can join", 'value="withdraw', 'value="save'):
            assert words not in page


def test_the_waiting_list_promises_nothing_once_play_has_begun(client, organiser):
    cup = make_sign_up(players=4, places=5)
    for name in ("Ann", "Bo", "Cy"):
        enter(cup, name)
    staff = organiser(cup)
    staff.post(LIST + "decide/", {"do": f"withdraw:{key(cup, 'Ann')}"})
    assert "have not heard" in staff.get(LIST).text
    assert "When a place frees" in client.get(link(cup, "Cy")).text
    seat(cup, 1, [[1, 2, 3, 4]])
    finish(table(cup))
    assert "have not heard" not in staff.get(LIST).text
    assert "When a place frees" not in client.get(link(cup, "Cy")).text


def test_a_place_that_is_free_for_those_who_wait_is_not_called_taken(organiser):
    cup = make_sign_up(players=4, places=5)
    enter(cup, "Ann")
    enter(cup, "Bo")
    edit(cup.player_set.first(), checked_in=True)
    staff = organiser(cup)
    assert "All places are taken" in staff.get(LIST).text
    staff.post(LIST + "decide/", {"do": f"withdraw:{key(cup, 'Ann')}"})
    page = staff.get(LIST).text
    assert "Places taken: 4 of 5" in page
    assert "All places are taken" not in page


def test_a_waiting_team_is_not_promised_the_next_single_place(client):
    cup = make_sign_up(places=1)
    enter(cup, "Ann", "Bo", team="Herons")
    enter(cup, "Cy")
    enter(cup, "Di")
    team, single = (client.get(link(cup, name)).text for name in ("Ann", "Di"))
    assert "single places go to those behind it" in team and "Team: Herons" in team
    assert ("When a place frees" in team, "When a place frees" in single) == (False, True)
