"""A copy follows its tournament, whatever the link does, and takes no changes of its own."""

import io
import json
import zipfile

import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from mirroring import applying, codes, packing, protocol, services, status, terms
from mirroring.models import Mirror, MirrorCode
from mirroring.peer import Peer
from mirroring.sending import Sender
from organising.backups import format, retention, saving
from organising.backups.restoring import restore
from organising.history.undoing import undo
from organising.services import deleting
from scoring.json_requests.idempotency import Answer, once
from scoring.models import Hand, Receipt
from scoring.read_model import record_of
from scoring.services.hands import insert_hand, remove_hand
from scoring.services.tokens import issue_token
from tests import factories as make
from tests.factories import win
from tests.support.refusals import refusal
from tournament.errors import Refused
from tournament.models import Player, Staff, Tournament, journal
from tournament.rights import CONSOLE

STANDINGS = "/api/v1/tournaments/open/standings/"
ELSEWHERE = "The tournament is run at http://laptop.test"


def contents(site):
    with site:
        file = io.BytesIO()
        saving.save(site.tournament, file)
    return [json.loads(line) for line in zipfile.ZipFile(file).open("data.jsonl")]


def values(site):
    with site:
        return [hand["value"] for hand in record_of(site.tournament).table(1, 1).play.results]


def test_every_kind_of_change_arrives_without_starting_afresh(mirrored, laptop, spare):
    mark = spare.tournament.mark
    with laptop:
        table = make.table(mirrored)
        steps = [
            lambda: make.play(table, win(9, 1), win(10, 2, 0)),
            lambda: insert_hand(table, 1, win(30, 3), by=CONSOLE, seen=table.hands.first().version),
            lambda: make.penalise(mirrored, 4, "false-hu-invalid", hand=1, win_stands=False),
            lambda: remove_hand(table, 2, by=CONSOLE, seen=table.hands.get(number=2).version),
            lambda: undo(mirrored.entries.first(), by=CONSOLE),
            lambda: make.finish(make.table(mirrored, number=2)),
            lambda: make.edit(make.player(mirrored, 1), name="Renamed"),
            lambda: make.seat(mirrored, 2, [[1, 3, 5, 7], [2, 4, 6, 8]]),
            lambda: undo(mirrored.entries.first(), by=CONSOLE),
            lambda: make.edit(mirrored, name="Other Cup"),
        ]
        for step in steps:
            step()
            laptop.send()
            assert values(spare) == values(laptop)
            assert spare.get(STANDINGS).json() == laptop.get(STANDINGS).json()
    assert contents(spare) == contents(laptop)
    laptop.send(proof=True)
    with spare:
        assert MirrorCode.objects.get().proven_revision == spare.tournament.revision
    assert spare.tournament.mark == mark


def test_what_is_hidden_stays_hidden(mirrored, laptop, spare):
    with laptop:
        make.edit(mirrored, hidden_from=1)
        make.edit(make.player(mirrored, 1), ema_id="04990001")
        make.seat(mirrored, 2, [[1, 3, 5, 7], [2, 4, 6, 8]], publish=False)
        make.finish(make.table(mirrored, number=2), 777, -777, 0, 0)
    laptop.send()
    for path in ("standings/", "players/1/", "sessions/2/seating/", "sessions/1/tables/2/"):
        here, there = (site.get(f"/api/v1/tournaments/open/{path}") for site in (laptop, spare))
        assert there.content == here.content
        assert "777" not in there.text and "04990001" not in there.text
    with laptop:
        make.edit(mirrored, private=True)
    laptop.send()
    assert spare.get("/t/open/").status_code == 404


def test_late_repeated_and_cut_off_batches_do_no_harm(mirrored, laptop, spare, link):
    with laptop:
        for value, fate in [(9, "lost"), (10, "unanswered"), (11, "lost")]:
            make.play(make.table(mirrored), win(value, 0))
            link.fail_from(2, fate)
            with pytest.raises(Refused):
                laptop.send()
        assert status.sending(laptop.tournament)[0].behind == 3
    url, headers, body, silence = link.requests[-1]
    assert link.deliver(url, headers, body[:-80], silence)[0] in (200, 400)
    assert values(spare) == [8, 9, 10]
    link.mend()
    laptop.send()
    for request in reversed(link.requests):
        assert link.deliver(*request)[0] == 200
    assert values(spare) == [8, 9, 10, 11]
    assert contents(spare) == contents(laptop)
    with laptop:
        assert status.sending(laptop.tournament)[0].behind == 0


def says_equal(site):
    with site:
        ends = [*status.sending(site.tournament), *status.receiving("open")]
        return any("up to date" in one.sentence or "are equal" in one.sentence for one in ends)


def test_after_a_restore_it_starts_afresh_and_keeps_what_it_had(mirrored, laptop, spare, link):
    with laptop:
        saving.save(mirrored, file := io.BytesIO())
        make.play(make.table(mirrored), win(9, 0))
        laptop.send()
        restored = restore(file, by=CONSOLE, replace=True).tournament
        make.play(make.table(restored), win(20, 0))  # the same revision again
    link.fail_from(2, "lost")
    refusal(laptop.send)
    assert not says_equal(laptop) and not says_equal(spare)
    link.mend()
    laptop.send()
    assert values(spare) == [8, 20]
    with spare:
        assert len(retention.kept_in(retention.folder_of(spare.tournament))) == 1


def test_the_checksum_finds_a_difference_and_the_copy_is_mended(mirrored, laptop, spare, link):
    with spare:
        journal.plain(Player).filter(number=2).update(name="Altered")
    with laptop:
        (sender := Sender(Mirror.objects.get())).step()
        sender.prove()
        for nth in (1, 2):  # only a short request gets through
            link.fail_from(nth, "lost")
            sender.store(refusal(sender.step)[1])
        assert not says_equal(laptop) and not says_equal(spare)
        link.mend()
        sender.step()
        sender.store()
    assert contents(spare) == contents(laptop)
    assert says_equal(laptop) and says_equal(spare)


def test_a_batch_that_does_not_fit_the_copy_is_followed_by_everything(mirrored, laptop, spare):
    with laptop:
        for value in (9, 10):
            Receipt.objects.all().delete()  # as after 30 days, but the copy still has it
            once(mirrored, lambda: Answer(200), writer="program", key="1", request=value)
            make.play(make.table(mirrored), win(value, 0))
            laptop.send()
    assert values(spare) == [8, 9, 10]


def test_a_copy_cannot_be_made_to_grow_without_end(mirrored, laptop, spare, monkeypatch):
    with spare:
        mark = spare.tournament.mark
        MirrorCode.objects.update(bytes_since_whole=format.MOST_UNPACKED_BYTES)
    laptop.send()
    assert spare.tournament.mark != mark
    monkeypatch.setattr(applying, "MOST_OTHER_BYTES", 10)
    with laptop:
        issue_token(mirrored, "referee", "Program", by=CONSOLE)
    assert refusal(laptop.send)[1] == "too-large"


def test_no_public_address_is_stored_that_copies_and_restores_would_refuse(db):
    tournament = make.make_tournament(seated=0)
    told = refusal(terms.set_public_address, tournament, "http://desktop-1:8000", by=CONSOLE)
    assert (told[1], Tournament.objects.get().public_address) == ("bad-address", "")


def test_a_copy_refuses_every_road_and_says_where_to_go(mirrored, laptop, spare, tmp_path):
    with laptop:
        token = issue_token(mirrored, "organiser", "Program", by=CONSOLE)
        saving.save(mirrored, file := io.BytesIO())
    laptop.send()
    before = contents(spare)
    (players := tmp_path / "players.csv").write_text("name\nNew Player\n")
    with spare:
        copy, api = spare.tournament, Client(headers={"Authorization": f"Token {token}"})
        for write in (
            lambda: make.play(make.table(copy), win(9, 0)),
            lambda: deleting.delete(copy, by=CONSOLE),
            lambda: restore(file, by=CONSOLE, replace=True),
        ):
            with pytest.raises(Refused, match=ELSEWHERE):
                write()
        with pytest.raises(CommandError, match=ELSEWHERE):
            call_command("import", "open", "players", str(players))
        hand = "/api/v1/tournaments/open/sessions/1/tables/1/hands/2/"
        body = json.dumps({"value": 9, "winner": 1, "discarder": None})
        for headers in ({}, {"Idempotency-Key": "k"}):
            answer = api.put(hand, body, headers=headers)
            assert (answer.status_code, answer.json()["code"]) == (409, "run-elsewhere")
            assert ELSEWHERE in answer.json()["detail"]
        # The sender's tokens are no reason to start writing here.
        for path in ("take-over/", "mirror-codes/"):
            assert api.post(f"/api/v1/tournaments/open/{path}", content_type="").status_code == 403
        assert contents(spare) == before
        services.take_over(copy, by=CONSOLE)
        assert api.put(hand, body, headers={"Idempotency-Key": "k"}).status_code == 201


def test_a_code_is_hashed_limited_and_revocable(mirrored, laptop, spare, new_site):
    with laptop:
        code, other = Mirror.objects.get().code, make.make_tournament("other", seated=0)
        assert refusal(services.start, other, spare.url, code)[1] == "other-tournament"
        assert refusal(Peer(spare.url, code, "other").position, other)[1] == "other-tournament"
        assert refusal(services.start, other, spare.url, "0" * 32 + ".other")[1] == "bad-code"
        assert Mirror.objects.count() == 1
    with new_site("http://third.test"):
        own = make.make_tournament(seated=0)
        assert refusal(services.start, own, spare.url, code)[1] == "code-in-use"
    with spare:
        MirrorCode.objects.update(load=codes.LOAD_A_MINUTE)
    assert refusal(laptop.send)[1] == "too-fast"
    with spare:
        MirrorCode.objects.update(since=MirrorCode.objects.get().since - codes.MINUTE)
    laptop.send()
    with spare:
        assert code[:32] not in str(list(MirrorCode.objects.values()))
        call_command("mirror", "revoke", "open", stdout=io.StringIO())
    assert refusal(laptop.send)[1] == "bad-code"
    assert values(spare) == [8]


def test_a_tournament_that_is_run_here_is_never_written_over(link, laptop, spare):
    early = spare.invite()
    with spare:
        make.make_tournament(name="The spare’s own", seated=0)
    with laptop:
        tournament = make.make_tournament(name="Jade Cup")
        for code in (early, spare.invite()):
            assert refusal(services.start, tournament, spare.url, code)[1] == "own-tournament"
        services.start(tournament, spare.url, spare.invite(replace=True))
    laptop.send()
    assert spare.tournament.name == "Jade Cup"
    with spare:
        assert retention.kept_in(retention.folder_of(spare.tournament))


def spoil(kind, change):
    def spoilt(lines):
        for line in lines:
            if line[0] == kind and (kind != "row" or line[1] == "scoring.hand"):
                change(line)
            yield line

    return spoilt


NONSENSE = [
    spoil("row", lambda line: line[4]["content"].update(winner=9)),
    spoil("row", lambda line: line[4].update(number=5)),
    spoil("row", lambda line: line.__setitem__(1, "auth.user")),
    spoil("entry", lambda line: line[1].update(needs="all")),
    spoil("tournament", lambda line: line[1].update(public_address="javascript:alert(1)")),
    spoil("credentials", lambda line: line[1].update(code_key="x")),
]


def test_nonsense_is_refused_and_changes_nothing(mirrored, laptop, spare, monkeypatch):
    before, lines, mirrored_at = contents(spare), packing._lines, mirrored.revision
    with laptop:
        make.play(make.table(mirrored), win(9, 0))
        issue_token(mirrored, "referee", "Program", by=CONSOLE)
        now = laptop.tournament
        sound = json.dumps(list(lines(now, mirrored_at, {}, packing.Wanted(proof=False))))
    for spoilt in NONSENSE:
        format.write(file := io.BytesIO(), {}, spoilt(json.loads(sound)))
        with spare, pytest.raises(Refused) as refused:
            applying.apply(applying.read(file), "open", spare.tournament, "there")
        assert refused.value.code in ("damaged-backup", "other-release", "invalid")
    # The whole tournament is then asked for, and is checked alike.
    monkeypatch.setattr(packing, "_lines", lambda *given: NONSENSE[0](lines(*given)))
    assert refusal(laptop.send)[1] == "damaged-backup"
    assert contents(spare) == before
    assert values(spare) == [8]


def test_a_row_that_names_a_missing_one_is_refused_as_it_commits(link, laptop, spare):
    with spare:  # the laptop holds the copy, since its transactions really commit
        services.start(tournament := make.make_tournament(seated=0), laptop.url, laptop.invite())
        spare.send()
        issue_token(tournament, "referee", "Program", by=CONSOLE)
        journal.plain(Staff).update(player=tournament.id_of(9999))
        told = refusal(spare.send)
        journal.plain(Staff).update(player=None)
    assert told[1] == "damaged-backup"
    spare.send()
    assert contents(laptop) == contents(spare)


def test_releases_that_store_differently_say_so():
    ours = protocol.release()
    protocol.check_release(ours | {"release": "9.0", "models": ours["models"] | {"a.new": "1"}})
    with pytest.raises(Refused, match=r"yours runs 9\.0.*upgrade"):
        protocol.check_release(ours | {"release": "9.0", "models": {"scoring.hand": "other"}})


def test_a_batch_after_a_gap_is_not_applied(mirrored, laptop, spare):
    with laptop:
        make.play(make.table(mirrored), win(9, 0), win(10, 0))
        now = laptop.tournament
        file = io.BytesIO(packing.pack(now, now.revision - 1, {}, packing.Wanted(proof=False)))
    with spare, pytest.raises(applying.Unequal):
        applying.apply(applying.read(file), "open", spare.tournament, "there")
    with spare:
        assert Hand.objects.count() == 1


def test_a_removed_copy_does_not_come_back(mirrored, laptop, spare):
    with spare:
        assert services.remove_copy(spare.tournament).exists()
    assert refusal(laptop.send)[1] == "bad-code"
    with spare:
        assert not Tournament.objects.exists()
