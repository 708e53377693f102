"""A form that is sent twice does its work once."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import urlencode

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils import timezone

from organising.views import sessions
from tests import factories as make
from tests.support.routes import routes
from tests.support.servers import ROOT
from tournament import submissions
from tournament.accounts import invitations
from tournament.models import Submission, Tournament
from tournament.rights import Role

MANAGE = "/t/open/manage/"
ADD_SESSION = f"{MANAGE}sessions/add/"
TOKEN = re.compile(r'name="csrfmiddlewaretoken" value="(\w+)"')


@pytest.fixture
def event(db):
    return make.make_tournament()


@pytest.fixture
def ann(event):
    client = Client(enforce_csrf_checks=True)
    client.force_login(User.objects.create_user("ann", password="tiles-and-tea", is_superuser=True))
    return client


def filled(client, page=MANAGE, /, **fields):
    return {"csrfmiddlewaretoken": TOKEN.search(client.get(page).text)[1], **fields}


def said(page):
    return [str(message) for message in page.context["messages"]]


def lose_the_answer(client, path, form):
    kept = client.cookies.output(header="", sep=";", attrs=[""])
    answer = client.post(path, form)
    client.cookies.clear()
    client.cookies.load(kept)
    return answer


def test_every_form_carries_its_page_s_token_to_a_guarded_route():
    def included(tag):
        return (ROOT / "templates" / tag[1]).read_text("utf-8")

    forms = [
        (path.name, re.sub(r'{% include "([\w/.]+)"', included, form))
        for path in (ROOT / "templates").rglob("*.html")
        # It has a server of its own, with no database, and its secret address is its guard.
        if path != ROOT / "templates" / "recovery.html"
        for form in re.findall(r"<form\b.*?</form>", path.read_text("utf-8"), re.S)
        if re.search(r'method="?post|hx-post', form, re.I)
    ]
    assert len(forms) > 70
    assert [name for name, form in forms if "{% csrf_token %}" not in form] == []
    unguarded = {
        name
        for path, name, view in routes()
        if not submissions.guards(name, view) and not path.lstrip("/^").startswith("api/")
    }
    assert unguarded == {
        "desk-sums",
        "referee-entries",
        "own-score",
        "own-state",
        "own-entries",
        "mirror-endpoint",
    }


@pytest.mark.parametrize(
    ("path", "fields"),
    [
        (
            "/manage/new/",
            {"name": "Cup", "rulebook": "RULEBOOK", "sessions": 2, "time_zone": "UTC"},
        ),
        (ADD_SESSION, {}),
        (f"{MANAGE}players/add/", {"name": "Mei Lin"}),
        (f"{MANAGE}announcements/", {"text": "Lunch", "announce": ""}),
        (f"{MANAGE}sessions/1/start/", {}),
        (f"{MANAGE}players/draw/", {}),
    ],
)
def test_a_form_sent_again_lands_where_the_first_did_and_changes_nothing(
    ann, monkeypatch, path, fields
):
    monkeypatch.setattr(submissions, "EXPLAINED_AFTER", timedelta(minutes=1))

    def state():
        return list(Tournament.objects.order_by("pk").values_list("slug", "revision"))

    rulebook = re.search(r'name="rulebook" value="(.+?)"', ann.get("/manage/new/").text)[1]
    form = filled(ann, **fields) | ({"rulebook": rulebook} if "rulebook" in fields else {})
    before = state()
    first = lose_the_answer(ann, path, form)
    once = state()
    second = ann.post(path, form, follow=True)
    assert before != once == state()
    assert second.redirect_chain[0] == (first["Location"], 302)
    assert [message.level_tag for message in second.context["messages"]] == ["success"]


def test_the_same_thing_from_a_fresh_page_is_done_again(ann, event):
    for _ in range(2):
        ann.post(ADD_SESSION, filled(ann))
    assert event.session_set.count() == 4


def test_a_script_that_sends_the_cookie_as_its_token_is_never_taken_to_repeat(ann, event):
    ann.get(MANAGE)
    for _ in range(2):
        ann.post(ADD_SESSION, {"csrfmiddlewaretoken": ann.cookies["csrftoken"].value})
    assert event.session_set.count() == 4


def test_a_refused_form_can_be_corrected_and_one_page_can_add_two_players(ann, event):
    form, path = filled(ann), f"{MANAGE}players/add/"
    sent = [ann.post(path, form | {"name": name}) for name in ("", "", "Mei", "Mei", "Bo")]
    assert [answer.status_code for answer in sent] == [400, 400, 302, 302, 302]
    assert event.player_set.count() == 10


def test_check_in_goes_back_and_forth_on_one_page(ann, event):
    form, player = filled(ann), make.player(event, 1)
    for wish in ("arrived", "away", "arrived"):
        ann.post(f"{MANAGE}check-in/", form | {wish: player.local_id}, headers={"HX-Request": "1"})
        assert make.player(event, 1).checked_in == (wish == "arrived")


def test_a_late_repeat_says_that_nothing_was_done_twice(ann, event):
    form = filled(ann)
    first = said(ann.post(ADD_SESSION, form, follow=True))
    Submission.objects.update(at=timezone.now() - timedelta(minutes=5))
    note = "This form had been sent before, so nothing was done twice."
    assert said(ann.post(ADD_SESSION, form, follow=True)) == [*first, note]
    assert event.session_set.count() == 3


def test_joining_twice_makes_one_referee_who_is_signed_in(event):
    phone = Client(enforce_csrf_checks=True)
    link = invitations.path_of(invitations.staff_link(event, Role.REFEREE))
    form = filled(phone, link, name="Rita")
    lose_the_answer(phone, link, form)
    for _ in range(2):  # with the old CSRF cookie, then with the new
        assert phone.post(link, form, follow=True).context["actor"].name == "Rita"
    assert [member.name for member in event.staff_set.all()] == ["Rita"]


def test_a_sign_in_is_repeated_to_no_other_browser_and_its_password_is_not_kept(ann):
    laptop, other = Client(enforce_csrf_checks=True), Client(enforce_csrf_checks=True)
    form = filled(laptop, "/sign-in/", username="ann", password="tiles-and-tea")
    assert laptop.post("/sign-in/", form).status_code == 302
    assert other.post("/sign-in/", form).status_code == 403
    assert settings.SESSION_COOKIE_NAME not in other.cookies
    assert "tiles-and-tea" not in str(list(Submission.objects.values()))


def test_a_token_is_made_once_and_kept_nowhere(ann, event):
    path = f"{MANAGE}staff/tokens/"
    form = filled(ann, name="Scoreboard", role="referee")
    token = ann.post(path, form).context["token"]
    assert "That token was made already" in ann.post(path, form, follow=True).text
    assert event.staff_set.count() == 1
    assert token not in str(list(Submission.objects.values()))


def test_an_import_is_confirmed_once_and_another_file_is_no_repeat(ann, event):
    form, path = filled(ann), f"{MANAGE}import/?kind=players"

    def send(name, **more):
        file = SimpleUploadedFile("players.csv", f"name\n{name}\n".encode())
        return ann.post(path, form | more | {"file": file}, headers={"HX-Request": "true"})

    seal = send("Mei Lin").context["seal"]
    assert [send("Mei Lin", confirm=seal)["HX-Redirect"] for _ in range(2)] == [MANAGE, MANAGE]
    assert "HX-Redirect" not in send("Bo Chen", confirm=seal)
    assert event.player_set.count() == 9


def test_a_form_whose_view_failed_can_be_sent_again(ann, event, monkeypatch):
    form = filled(ann)
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(sessions, "act", lambda *parts, **more: 1 / 0)
        ann.post(ADD_SESSION, form)
    ann.post(ADD_SESSION, form)
    assert event.session_set.count() == 3


def test_a_repeat_leaves_unfinished_work_alone_until_its_process_must_be_dead(
    ann, event, monkeypatch
):
    form = filled(ann)
    with monkeypatch.context() as patch:
        patch.setattr(sessions, "act", lambda *parts, **more: None)
        patch.setattr(submissions, "_close", lambda *parts: None)
        ann.post(ADD_SESSION, form)
    monkeypatch.setattr(submissions, "WAIT_SECONDS", 0)
    assert ann.post(ADD_SESSION, form).status_code == 503
    assert event.session_set.count() == 2
    Submission.objects.update(at=timezone.now() - timedelta(minutes=3))
    assert ann.post(ADD_SESSION, form).status_code == 302
    assert event.session_set.count() == 3


def test_a_site_that_starts_alone_forgets_only_the_unanswered(ann):
    ann.post(ADD_SESSION, filled(ann))
    Submission.objects.create(key="cut off", browser="b")
    submissions.forget_unanswered()
    assert [bool(one.answer) for one in Submission.objects.all()] == [True]


def test_old_submissions_are_swept_away(ann, monkeypatch):
    monkeypatch.setattr(submissions, "SWEEP_EVERY", 1)
    Submission.objects.create(key="old", at=timezone.now() - timedelta(days=3))
    ann.post(ADD_SESSION, filled(ann))
    assert Submission.objects.get().key != "old"


def test_two_processes_that_get_one_form_together_run_it_once(windround_here, ann, event):
    servers = [windround_here.serve(), windround_here.serve()]
    with ThreadPoolExecutor(4) as pool:
        for count in range(3, 8):
            body = urlencode(filled(ann))
            headers = {
                "Content-Type": "application/x-www-form-urlencoded",
                "Cookie": "; ".join(f"{name}={one.value}" for name, one in ann.cookies.items()),
            }
            sent = [pool.submit(s.request, "POST", ADD_SESSION, headers, body) for s in servers * 2]
            answers = {(one.result().status, one.result().headers["Location"]) for one in sent}
            assert answers == {(302, f"{MANAGE}sessions/")}
            assert event.session_set.count() == count
