"""Restores, deletions, imports and undos that count as large. Here every one does."""

import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from pathlib import PureWindowsPath
from types import SimpleNamespace

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import IntegrityError, connection
from django.utils import timezone

from clubs.importing import services as club_importing
from clubs.models import Person
from clubs.people import linking
from organising.backups import checking, retention, saving
from organising.backups.restoring import restore
from organising.history import dependencies, undoing
from organising.importing import services as importing
from organising.services import deleting, tasks
from scoring.models import Hand, Receipt
from scoring.services.tokens import issue_token
from tests import factories as make
from tests.clubs.club_factories import file_of, load, make_club
from tests.support.contents import contents
from tournament import history
from tournament.accounts import invitations
from tournament.errors import Paused, Refused
from tournament.history import pauses
from tournament.models import Entry, Job, Player, Tournament, journal
from tournament.rights import CONSOLE, Role
from tournament.staging import changes, hidden, scratch, slices

HANDS = b"session,table,hand,value,winner,discarder\n1,2,1,8,5,6\n1,2,2,12,7,\n"
UPLOAD = importing.Upload("hands", "hands.csv", HANDS)


class Killed(BaseException):
    pass


def kill(*_arguments, **_named):
    raise Killed


@pytest.fixture
def event(transactional_db, settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    monkeypatch.setattr(changes, "LARGE_ROWS", 0)
    monkeypatch.setattr(slices, "SLICE_SECONDS", -1)  # so each step commits
    monkeypatch.setattr(slices, "GAP_SECONDS", 0)
    event = make.make_tournament()
    make.play(make.table(event), make.win(8, 0, 1))
    event.refresh_from_db()
    yield event
    assert not list(scratch.folder().glob("*"))


def backup_of(tournament):
    saving.save(tournament, file := io.BytesIO())
    file.seek(0)
    return file


def elsewhere(work):
    """As another request would."""

    def run():
        try:
            return work()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(run).result(60)


def meanwhile(monkeypatch, owner, name, work):
    """Does `work` elsewhere, the first time that this function is called."""
    original, results = getattr(owner, name), []

    def first(*arguments, **named):
        monkeypatch.setattr(owner, name, original)
        results.append(elsewhere(work))
        return original(*arguments, **named)

    monkeypatch.setattr(owner, name, first)
    return results


def only_these_rows(*tournaments):
    ids = {one.pk for one in tournaments}
    for model in (Player, Hand, Entry):
        assert set(journal.plain(model).values_list("tournament", flat=True)) <= ids
    assert set(journal.plain(Tournament).values_list("pk", flat=True)) == ids


@pytest.mark.parametrize(
    ("owner", "name", "act"),
    [
        (checking, "check_it_reckons", lambda e: restore(backup_of(e), by=CONSOLE, slug="new")),
        (checking, "check_it_reckons", lambda e: restore(backup_of(e), by=CONSOLE, replace=True)),
        (retention, "save_as", lambda e: deleting.delete(e, by=CONSOLE)),
        (importing, "_let_stand", lambda e: importing.import_file(e, UPLOAD, by=CONSOLE)),
        (undoing, "_put_back", lambda e: undoing.undo(e.entries.first(), by=CONSOLE)),
    ],
    ids=["restore", "replace", "delete", "import", "undo"],
)
def test_another_tournament_is_written_in_the_midst_of_it(event, monkeypatch, owner, name, act):
    other = make.make_tournament("other")
    meanwhile(monkeypatch, owner, name, lambda: make.play(make.table(other), make.win(9, 0)))
    act(event)
    assert Hand.objects.filter(tournament=other).count() == 1
    assert not Tournament.objects.exclude(paused_until=None).exists()


def test_an_import_and_its_undo_leave_what_small_ones_do(event, monkeypatch):
    small = restore(backup_of(event), by=CONSOLE, slug="small").tournament
    before, heard = contents(event), []
    assert contents(small) == before

    def hear(entry, **_more):
        heard.append(elsewhere(lambda: Entry.objects.get(pk=entry.pk).action))

    history.changed.connect(hear)
    entry = importing.import_file(event, UPLOAD, by=CONSOLE).entry
    history.changed.disconnect(hear)
    assert heard == ["import"]
    with monkeypatch.context() as patch:
        patch.setattr(changes, "LARGE_ROWS", 1000)
        plain = importing.import_file(small, UPLOAD, by=CONSOLE).entry
    assert contents(event) == contents(small) != before
    assert (entry.rows, plain.pk) == (plain.rows, entry.pk + 1)

    undoing.check_undo(entry, CONSOLE)
    assert contents(event) != before
    undoing.undo(entry, by=CONSOLE)
    assert contents(event) == before


def test_going_back_keeps_the_id_and_the_staff_and_drops_the_receipts(event):
    before, backup = contents(event), backup_of(event)
    make.edit(make.player(event, 1), name="Someone Else")
    make.play(make.table(event), make.win(20, 2))
    Receipt.objects.create(tournament=event, key="k", status=200)
    later = contents(event)
    done = restore(backup, by=CONSOLE, replace=True)
    assert (contents(done.tournament), done.tournament.pk) == (before, event.pk)
    assert Tournament.objects.get().mark != event.mark
    assert not Receipt.objects.exists()
    with done.replaced.open("rb") as file:
        assert contents(restore(file, by=CONSOLE, replace=True).tournament) == later


def test_its_own_writers_are_told_to_try_again_and_keep_their_key(event, client, monkeypatch):
    token = issue_token(event, Role.REFEREE, "Program", by=CONSOLE)

    def put():
        return client.put(
            "/api/v1/tournaments/open/sessions/1/tables/1/hands/2/",
            {"value": 8, "winner": 1, "discarder": 2},
            "application/json",
            headers={"Authorization": f"Token {token}", "Idempotency-Key": "once"},
        )

    answers = meanwhile(monkeypatch, importing, "_let_stand", put)
    importing.import_file(event, UPLOAD, by=CONSOLE)
    assert (answers[0].status_code, answers[0].json()["code"]) == (503, "paused")
    assert put().status_code == 201


def test_each_slice_leaves_the_lock_free_for_as_long_as_it_took(transactional_db, monkeypatch):
    now, gaps = [0], []
    clock = SimpleNamespace(monotonic=lambda: now[-1], sleep=gaps.append)
    monkeypatch.setattr(slices, "time", clock)
    slices.in_slices(now.append(moment) for moment in (2, 5))
    assert gaps == [2, 3, slices.GAP_SECONDS]


def test_a_killed_process_s_pause_ends(event):
    rows, hand = Tournament.objects.filter(pk=event.pk), make.win(8, 1)
    rows.update(paused_until=timezone.now() + timedelta(seconds=pauses.MOST_PAUSE_SECONDS))
    if connection.vendor != "sqlite":  # where nothing tells that its process has gone
        with pytest.raises(Paused):
            make.play(make.table(event), hand)
        rows.update(paused_until=timezone.now())
    make.play(make.table(event), hand)
    importing.import_file(event, UPLOAD, by=CONSOLE)
    assert Hand.objects.count() == 4


def test_one_large_change_turns_a_second_away(event, monkeypatch):
    monkeypatch.setattr(pauses, "CLAIM_SECONDS", 0)
    with pauses.paused(event), pytest.raises(Paused):
        elsewhere(lambda: changes.run(event, kill, rows=1))


@pytest.mark.parametrize("state", ["waiting", "running"])
def test_a_job_that_a_stopped_server_left_is_not_started_by_its_page(event, client, state):
    job = Job.objects.create(task=tasks.delete.name, state=state)
    Job.objects.update(alive_at=timezone.now() - timedelta(hours=1))
    assert "This was cut off" in client.get(job.get_absolute_url()).text
    assert Job.objects.get().state == "failed"


def test_a_windows_share_is_named_as_sqlite_wants_it():
    share = SimpleNamespace(absolute=lambda: PureWindowsPath(r"\\hall\data\a b.part"))
    assert scratch.read_only(share) == "file:////hall/data/a%20b.part?mode=ro"


def test_a_hand_that_slips_in_is_never_lost(event, monkeypatch):
    monkeypatch.setattr(pauses, "MOST_PAUSE_SECONDS", 0)

    def play():
        make.play(make.table(event), make.win(9, 0))

    # PostgreSQL holds the tournament's lock while it works, so there it can only come earlier.
    staged = connection.vendor == "sqlite"
    meanwhile(monkeypatch, *((importing, "_let_stand") if staged else (changes, "possible")), play)
    importing.import_file(event, UPLOAD, by=CONSOLE)
    assert Hand.objects.count() == 4

    backup = backup_of(event)
    meanwhile(monkeypatch, retention, "thin_out", play)
    if staged:
        with pytest.raises(changes.Overtaken):
            restore(backup, by=CONSOLE, replace=True)
    else:
        with restore(backup, by=CONSOLE, replace=True).replaced.open("rb") as file:
            restore(file, by=CONSOLE, replace=True)
    assert Hand.objects.count() == 5

    meanwhile(monkeypatch, retention, "thin_out", play)
    with deleting.delete(event, by=CONSOLE).open("rb") as file:
        restore(file, by=CONSOLE)
    assert Hand.objects.count() == 6


def test_a_restore_that_is_cut_off_shows_nothing_and_is_swept_away(event, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(hidden, "_give_up", lambda _rows: None)  # a killed process cleans nothing
        with pytest.raises(Killed):
            restore(backup_of(event), by=CONSOLE, slug="new", then=kill)
    assert [one.slug for one in Tournament.objects.all()] == ["open"]
    hidden.sweep()  # it may be another process's
    assert journal.plain(Tournament).count() == (2 if connection.vendor == "sqlite" else 1)
    monkeypatch.setattr(hidden, "ABANDONED_AFTER", timedelta())
    hidden.sweep()
    only_these_rows(event)

    before, backup = contents(event), backup_of(event)
    make.play(make.table(event), make.win(9, 0))
    with pytest.raises(Killed):
        restore(backup, by=CONSOLE, replace=True, then=kill)
    assert Hand.objects.count() == 2 and contents(event) != before


def test_a_deletion_that_is_cut_off_is_whole(event, client, monkeypatch):
    make.make_staff(event)
    link = invitations.path_of(invitations.staff_link(event, Role.REFEREE))
    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(hidden, "_delete", kill)
        deleting.delete(event, by=CONSOLE)
    assert not Tournament.objects.exists() and not event.staff_set.exists()
    assert client.get(link).status_code == 404
    with pytest.raises(Tournament.DoesNotExist):
        backup_of(event)
    again = make.make_tournament()
    hidden.sweep()
    only_these_rows(again)


def test_a_slug_that_is_taken_meanwhile_refuses_the_restore(event, monkeypatch):
    made = meanwhile(monkeypatch, checking, "rows_in", lambda: make.make_tournament("new"))
    if connection.vendor != "sqlite":  # there the other would wait for this one, and be refused
        monkeypatch.undo()
        made.append(make.make_tournament("new"))
    with pytest.raises(Refused, match="already called"):
        restore(backup_of(event), by=CONSOLE, slug="new")
    only_these_rows(event, *made)


def test_work_that_writes_another_table_is_done_in_place(event):
    def work():
        User.objects.create(username=f"user{User.objects.count()}")
        make.play(make.table(event), make.win(9, 0))

    changes.run(event, work, rows=1)
    assert (User.objects.count(), Hand.objects.count()) == (1, 2)


def test_an_old_undo_reads_under_the_lock_only_what_is_new_or_in_its_way(event, monkeypatch):
    def rename(number, name):
        make.edit(make.player(event, number), name=name)
        return event.entries.first()

    old, blocker = rename(1, "Ann"), rename(1, "Anna")
    undo = undoing.undo(blocker, by=CONSOLE)
    for number in range(2, 6):
        rename(number, f"Guest {number}")
    cleared, read = dependencies.look_ahead(old), []
    redo = undoing.undo(undo, by=CONSOLE)
    blocked_by = dependencies._Dependencies.blocked_by
    monkeypatch.setattr(
        dependencies._Dependencies,
        "blocked_by",
        lambda *two: read.append(two[1]) or blocked_by(*two),
    )
    assert dependencies.in_the_way(old, cleared) == [blocker]
    assert not read
    undoing.undo(redo, by=CONSOLE)
    newer = rename(1, "Annie")
    with pytest.raises(undoing.Blocked) as refusal:
        undoing.undo(old, by=CONSOLE, cleared=cleared)
    assert refusal.value.entries == [newer]


def test_the_api_s_undo_is_answered_once(event, client):
    token = issue_token(event, Role.ORGANISER, "Program", by=CONSOLE)
    entry = importing.import_file(event, UPLOAD, by=CONSOLE).entry
    headers = {"Authorization": f"Token {token}", "Idempotency-Key": "once"}
    address = f"/api/v1/tournaments/open/history/{entry.revision}/undo/"
    first, second = (client.post(address, {}, "application/json", headers=headers) for _ in "12")
    assert (first.status_code, second.json()) == (200, first.json())
    assert second["Idempotent-Replayed"] and Hand.objects.count() == 1


def test_the_pages_make_jobs_of_them_and_offer_the_same_undo(event, client):
    client.force_login(User.objects.create(username="ann", is_superuser=True, is_staff=True))

    def as_a_job(address, data):
        answer = client.post(address, data, follow=True)
        assert answer.redirect_chain[0][0].startswith("/jobs/")
        [said] = answer.context["messages"]
        return said.message, (said.extra_tags or "").removeprefix("undo=")

    def file(data=HANDS):
        return {"file": SimpleUploadedFile("hands.csv", data)}

    address, before = "/t/open/manage/import/?kind=hands", contents(event)
    seal = client.post(address, file()).context["seal"]
    said, undo = as_a_job(address, file() | {"confirm": seal})
    assert (said, Hand.objects.count()) == ("Imported hands.csv (new: 2).", 3)
    backup = backup_of(event).read()
    assert as_a_job(undo, {})[0].startswith("Undid")
    _said, undo = as_a_job("/t/open/manage/backups/", file(backup) | {"do": "upload"})
    assert Hand.objects.count() == 3
    as_a_job(undo, {})
    assert contents(event) == before
    _said, undo = as_a_job("/t/open/manage/settings/delete/", {"slug": "open"})
    assert not Tournament.objects.exists()
    assert as_a_job(undo, {})[0].startswith("Restored")
    assert Hand.objects.count() == 1
    assert not Job.objects.exclude(file=b"").exists()


@pytest.mark.parametrize("kind", ["api", "page"])
def test_a_writer_whose_tournament_goes_gets_404(event, client, monkeypatch, kind):
    from scoring.json_requests import idempotency

    token = issue_token(event, Role.ORGANISER, "Program", by=CONSOLE)
    client.force_login(User.objects.create(username="ann", is_superuser=True, is_staff=True))
    where = (idempotency, "check_not_paused") if kind == "api" else (retention, "_up_to_date")
    meanwhile(monkeypatch, *where, lambda: deleting.delete(event, by=CONSOLE))
    if kind == "api":
        address = "/api/v1/tournaments/open/sessions/1/tables/1/hands/2/"
        headers = {"Authorization": f"Token {token}"}
        answer = client.put(address, {"value": 8, "winner": 1}, "application/json", headers=headers)
        assert answer.json()["code"] == "not-found"
    else:
        answer = client.post("/t/open/manage/backups/", {"do": "now"}, HTTP_ACCEPT="text/html")
    assert answer.status_code == 404


def test_a_club_s_import_makes_its_people_aside_too(event, monkeypatch):
    club, games = make_club(members="AB"), file_of("1 2025-01-07 4 A:41 B:-41 C:0 D:0")
    assert load(club, games, dry_run=True).counts["new"] == 1
    assert Person.objects.count() == 2
    meanwhile(monkeypatch, club_importing, "add_games", lambda: make_club("other", members="Z"))
    assert [name for _number, name in load(club, games).newcomers] == ["C", "D"]
    linked = Person.objects.filter(links__tournament=club)
    assert (sorted(one.name for one in linked), Person.objects.count()) == (list("ABCD"), 5)


def link_people(event):
    players = event.player_set.values_list("pk", flat=True)
    linking.link(event, dict.fromkeys(players, linking.Choice.NEW), by=CONSOLE)


def test_an_import_that_renames_people_keeps_what_another_wrote_to_them(event, monkeypatch):
    link_people(event)
    first = Person.objects.filter(key=make.player(event, 1).person_key)
    where = (importing, "_let_stand") if connection.vendor == "sqlite" else (changes, "possible")
    meanwhile(monkeypatch, *where, lambda: first.update(ema_ids="04010001"))
    upload = importing.Upload("players", "players.csv", b"number,name\n1,Ann Other\n")
    importing.import_file(event, upload, by=CONSOLE)
    assert first.values_list("name", "ema_ids").get() == ("Ann Other", "04010001")


def test_keys_that_the_scratch_file_cannot_check_are_checked(event):
    user = User.objects.create(username="ann")

    def work():
        make.edit(member, user_id=user.pk + 1000)

    member = make.make_staff(event)
    with pytest.raises(IntegrityError):
        changes.run(event, work, rows=1)
    with pytest.raises(IntegrityError):  # and the connection checks keys again
        Receipt.objects.create(tournament_id=event.pk + 1, key="k", status=200)


def test_an_old_undo_whose_reading_is_outdated_leaves_the_lock_to_read_again(event, monkeypatch):
    for number in (1, 2):
        make.edit(make.player(event, number), club="North")
    other, look_ahead = make.make_tournament("other"), undoing.look_ahead
    monkeypatch.setattr(changes, "LARGE_ROWS", 100)
    monkeypatch.setattr(dependencies, "MOST_UNCLEARED", 0)
    monkeypatch.setattr(undoing, "look_ahead", lambda one: replace(look_ahead(one), basis=None))
    meanwhile(
        monkeypatch, undoing, "_put_back", lambda: make.play(make.table(other), make.win(9, 0))
    )
    undoing.undo(event.entries.all()[1], by=CONSOLE)
    assert (make.player(event, 1).club, Hand.objects.count()) == ("", 2)
