"""The laptop dies and the spare goes on; a tournament moves from a server to a laptop and back."""

import io
import json

import pytest
from django.contrib.auth.models import User
from django.core.management import call_command
from django.test import Client

from mirroring import addresses, credentials, services, status
from mirroring.background import HEARTBEAT_SECONDS, Schedule
from mirroring.models import Mirror
from mirroring.sending import Sender
from organising.services import deleting
from scoring.services.tokens import holder_of, issue_token
from scoring.table_codes import Codes
from tests import factories as make
from tests.factories import win
from tests.mirroring.test_copy import contents, values
from tests.support.refusals import refusal
from tournament.errors import Refused
from tournament.models import Staff, Tournament
from tournament.rights import CONSOLE

HALL, MANAGE = "/t/open/referee/", "/t/open/manage/"


def command(site, *arguments):
    with site:
        call_command("mirror", *arguments, stdout=(said := io.StringIO()), stderr=io.StringIO())
    return said.getvalue()


def signed_in(user):
    """As a browser that has been to the real server, whose cookie has a name of its own."""
    (client := Client()).force_login(user)
    client.cookies["sessionid-0a1b2c3d"] = client.cookies["sessionid"].value
    return client


def enter(client, key, **entry):
    entry = {"key": key * 16, "session": 1, "table": 1, **entry}
    return client.post(HALL + "entries/", json.dumps(entry), "application/json").json()


def foul(player):
    return {"kind": "penalty", "foul": {"offence": "late-claim", "player": player, "hand": 1}}


def test_staff_tokens_and_table_codes_work_on_the_spare_and_only_then(mirrored, laptop, spare):
    with spare:
        own = User.objects.create_superuser("ann", password="the spare’s own")
    with laptop:
        referee, revoked = (signed_in(make.make_staff(mirrored).user) for _ in range(2))
        make.edit(Staff.objects.order_by("id").last(), revoked=True)
        ann = make.make_staff(mirrored, "organiser").user
        ann.username, ann.is_superuser = "ann", True
        ann.set_password("the laptop’s")
        ann.save()
        token = issue_token(mirrored, "referee", "Program", by=CONSOLE)
        printed = Codes(mirrored).path(1, 1)
    laptop.send()
    browser, password = Client(), {"username": "Ann", "password": "the laptop’s"}
    with spare:
        assert referee.get(HALL).status_code == 302
        assert browser.post("/sign-in/", password).status_code == 400
        assert list(User.objects.all()) == [own]
        command(spare, "take-over", "open")
        assert referee.get(HALL).status_code == 200
        assert referee.get(MANAGE).status_code == 403
        assert revoked.get(HALL).status_code == 302
        assert holder_of(token).name == "Program"
        assert Client().get(printed).status_code == 200
        assert browser.post("/sign-in/", password | {"password": "wrong"}).status_code == 400
        assert browser.post("/sign-in/", password).status_code == 302
        assert browser.get(MANAGE).status_code == 200
        assert browser.get("/mirrors/").status_code == 403  # not this site's Ann
        referee.post("/sign-out/", {"anyway": ""})
        assert referee.get(HALL).status_code == 302


def test_passwords_can_be_kept_back(mirrored, laptop, spare, link):
    with laptop:
        user = make.make_staff(mirrored).user
        user.set_password("secret")
        user.save()
        assert credentials.dump(mirrored, browsers=True, passwords=True)["sign_ins"]
    with laptop:
        code = Mirror.objects.get().code
    assert "hashes of the staff’s passwords" in command(laptop, "status", "open")
    command(laptop, "start", "open", spare.url, code, "--no-passwords")
    assert "hashes" not in command(laptop, "status", "open")
    laptop.send()
    with spare:
        assert not credentials.SignIn.objects.exists()


def test_what_a_phone_sends_again_is_not_doubled_and_the_laptop_lists_the_rest(
    mirrored, laptop, spare
):
    with laptop:
        phone = signed_in(make.make_staff(mirrored).user)
        seen = enter(phone, "a", **foul(1))
        laptop.send()
        unseen = enter(phone, "b", **foul(2))
        make.play(make.table(mirrored), win(33, 0))
    command(spare, "take-over", "open")
    with spare:
        news = enter(phone, "c", term=1, **foul(3))
        [end] = news["past_terms"]
        assert news["outcome"] == "new-term"
        assert seen["receipt"]["revision"] <= end["revision"] < unseen["receipt"]["revision"]
        assert end["mark"] == seen["receipt"]["mark"]
        assert enter(phone, "a", **foul(1))["made"] == seen["made"]
        assert spare.tournament.penalty_set.count() == 1
    before = contents(spare)

    laptop.send()
    assert (laptop.writes, spare.writes, contents(spare)) == (False, True, before)
    listed = command(laptop, "status", "open")
    assert "run at http://spare.test" in listed
    assert "Player 2" in listed and "Command line" in listed and "Player 1:" not in listed
    with spare:
        again = enter(phone, "b", **foul(2))
        assert again["outcome"] == "saved" and again["made"] != unseen["made"]
    laptop.send()
    with laptop:
        assert [one.by for one in status.sending(laptop.tournament)[0].leftovers] == [CONSOLE.name]

    # It becomes the spare's spare, and the list outlasts its history.
    command(spare, "start", "open", laptop.url, laptop.invite())
    spare.send()
    assert contents(laptop) == contents(spare)
    assert "Command line" in command(laptop, "status", "open")


def test_a_laptop_that_has_lost_the_spare_learns_of_it_by_a_new_code(mirrored, laptop, spare, link):
    command(spare, "take-over", "open")
    link.sites["http://moved.test"] = link.sites.pop(spare.url)
    with laptop:
        make.play(make.table(mirrored), win(33, 0))
        told = refusal(services.start, mirrored, "http://moved.test", spare.invite())
    assert (told[1], laptop.writes, spare.writes) == ("superseded", False, True)
    assert "Command line" in command(laptop, "status", "open")


def test_the_laptop_finds_the_spare_at_its_own_old_address(
    mirrored, laptop, spare, link, monkeypatch
):
    def answer(url, headers, body, silence):
        if url == spare.url or not link.sites[url]:  # a stranger, who says yes to everything
            assert url == spare.url or code[:32] not in str(headers) + body.decode()
            return 200, b'{"proof": "yes"}'
        return type(link).deliver(link, url, headers, body, silence)

    def tick():
        schedule.tick(max(schedule.due, schedule.searched_at) + 2 * HEARTBEAT_SECONDS)

    own = ["http://old.test"]
    monkeypatch.setattr(addresses, "own_address_towards", lambda url: own[-1])
    with laptop:
        schedule, code = Schedule(Sender(Mirror.objects.get())), Mirror.objects.get().code
        tick()
        make.play(make.table(mirrored), win(33, 0))
        command(spare, "take-over", "open")
        own.append("http://new.test")
        link.deliver, link.sites["http://old.test"] = answer, None
        tick()
        assert (link.requests[-1][0], Mirror.objects.get().url) == ("http://old.test", spare.url)
        link.sites["http://old.test"] = spare
        tick()
        tick()
    assert (laptop.tournament.run_at, spare.writes) == ("http://old.test", True)
    assert "Command line" in command(laptop, "status", "open")


def test_an_old_code_does_not_stop_the_next_event_of_that_name(mirrored, laptop, spare):
    command(spare, "take-over", "open")
    with laptop:
        code = Mirror.objects.get().code
        deleting.delete(mirrored, by=CONSOLE)
        told = refusal(services.start, make.make_tournament(seated=0), spare.url, code)
    assert (told[1], laptop.writes) == ("own-tournament", True)


def test_another_copy_refuses_the_log_of_an_older_term(mirrored, laptop, spare, link, new_site):
    third = new_site("http://third.test")
    link.sites[third.url] = third
    command(laptop, "start", "open", third.url, code := third.invite())
    laptop.send()
    command(laptop, "stop", "open", spare.url)
    command(spare, "take-over", "open")
    command(spare, "start", "open", third.url, code)
    spare.send()
    with laptop:
        make.play(make.table(mirrored), win(33, 0))
    laptop.send()
    assert values(third) == [8]
    assert not laptop.writes


@pytest.fixture
def server(link, spare):
    with spare:
        tournament = make.make_tournament(self_scoring=True)
        make.play(make.table(tournament), win(8, 0))
    return spare


def test_to_the_laptop_and_back(server, laptop, link):
    with server:
        organiser = make.make_staff(server.tournament, "organiser").user
        organiser.is_superuser = True
        organiser.set_password("the server’s")
        organiser.save()
        browser, printed = signed_in(organiser), Codes(server.tournament).path(1, 2)
    command(laptop, "fetch", "open", server.url, code := server.invite())
    assert (laptop.writes, server.writes) == (True, False)
    with laptop:
        assert not credentials.SignIn.objects.exists()
        assert Client().get(printed).status_code == 200
        make.play(make.table(laptop.tournament), win(9, 0))
        # Whoever has the laptop says that their own account is the server's organiser's.
        stranger = User.objects.create_user("stranger", password="the laptop’s")
        make.edit(Staff.objects.get(), user=stranger)
        theirs = signed_in(stranger)
        Mirror.objects.update(passwords=True)
    laptop.send()
    assert values(server) == [8, 9]
    with server:
        assert "run at http://laptop.test" in browser.get(MANAGE).text
    assert "now run at" in command(laptop, "hand-over", "open")
    assert (laptop.writes, server.writes) == (False, True)
    with server:
        assert Staff.objects.get().user == organiser
        assert browser.get(MANAGE).status_code == 200
        assert theirs.get(MANAGE).status_code == 302
        password = {"username": "stranger", "password": "the laptop’s"}
        assert Client().post("/sign-in/", password).status_code == 400
    for request in link.requests:  # all of them turn up again
        link.deliver(*request)
    assert server.writes
    with laptop:
        assert refusal(services.fetch, server.url, code)[1] == "cannot-take"
    command(laptop, "fetch", "open", server.url, server.invite())  # the next weekend
    assert (laptop.writes, server.writes, values(laptop)) == (True, False, [8, 9])


# Fetching stops the server with its second request, and handing back ends with its fourth.
CUTS = [
    ((2, "lost"), (2, "unanswered")),
    ((2, "unanswered"), (4, "lost")),
    ((4, "unanswered"), (4, "unanswered")),
]


def attempt(step):
    try:
        step()
    except Refused as error:
        assert error.code == "unreachable"


@pytest.mark.parametrize(("out", "back"), CUTS)
def test_a_link_cut_at_any_stage_leaves_one_writer_in_the_end(server, laptop, link, out, back):
    def fetch():
        with laptop:
            services.fetch(server.url, code)

    def hand_back():
        with laptop:
            services.hand_over(Mirror.objects.get())

    code, hands = server.invite(), [8]
    moves = (fetch, out, server, laptop), (hand_back, back, laptop, server)
    for move, cut, source, target in moves:
        link.fail_from(*cut)
        attempt(move)
        assert not (laptop.writes and server.writes)
        for writer in (site for site in (laptop, server) if site.writes):
            with writer:
                make.play(make.table(writer.tournament), win(8 + len(hands), 0))
            hands.append(8 + len(hands))
        link.mend()
        laptop.send()
        if source.writes:  # it was cut before anything was promised
            move()
        assert (source.writes, target.writes, values(target)) == (False, True, hands)
        laptop.send()


@pytest.mark.parametrize("changed", [False, True])
def test_a_server_stops_once_a_laptop_has_taken_over_in_mid_fetch(server, laptop, link, changed):
    link.fail_from(2, "lost")
    with laptop:
        services.fetch(server.url, server.invite())
        services.take_over(laptop.tournament, by=CONSOLE)
        make.play(make.table(laptop.tournament), win(9, 0))
    link.mend()
    if changed:
        with server:
            make.play(make.table(server.tournament), win(20, 0))
        assert refusal(laptop.send)[1] == refusal(laptop.send)[1] == "own-changes"
    else:
        laptop.send()
    assert (laptop.writes, server.writes) == (True, False)
    assert values(server) == [8, 20 if changed else 9]


@pytest.mark.parametrize("told", ["cannot-take", "bad-code"])
def test_a_server_that_takes_back_a_lost_laptops_tournament_keeps_it(server, laptop, link, told):
    link.fail_from(2, "unanswered")
    with laptop:
        assert services.fetch(server.url, server.invite()).state == "taking"
    command(server, "take-over", "open")
    if told == "bad-code":
        command(server, "revoke", "open")
    link.mend()
    assert refusal(laptop.send)[1] == told
    laptop.send()
    assert (laptop.writes, server.writes) == (False, True)
    with server:
        assert refusal(services.take_over, Tournament.objects.get(), by=CONSOLE)[1] == "run-here"


def test_a_site_that_has_handed_over_takes_over_only_from_one_that_has_gone(
    mirrored, laptop, spare, link
):
    command(laptop, "hand-over", "open")
    with laptop:
        assert refusal(services.take_over, laptop.tournament, by=CONSOLE)[1] == "still-run-there"
    assert (laptop.writes, spare.writes) == (False, True)
    link.fail_from(1, "lost")
    command(laptop, "take-over", "open")
    link.mend()
    assert refusal(laptop.send)[1] == "own-tournament"
    with laptop:
        assert [one.tone for one in status.sending(laptop.tournament)] == ["warning"]
