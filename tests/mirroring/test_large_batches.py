"""Batches that are written in a scratch file first. Here every one is."""

import pytest
from django.db import connection

from mirroring import applying, services
from mirroring.models import MirrorCode
from scoring.json_requests.idempotency import Answer, answered, once
from scoring.models import Hand, Receipt
from tests import factories as make
from tests.mirroring.test_copy import contents
from tests.organising.test_large_writes import Killed, elsewhere, kill, only_these_rows
from tournament.models import Tournament
from tournament.rights import CONSOLE
from tournament.staging import changes, slices


@pytest.fixture
def large(transactional_db, monkeypatch):
    monkeypatch.setattr(changes, "LARGE_ROWS", 0)
    monkeypatch.setattr(slices, "GAP_SECONDS", 0)


@pytest.fixture
def started(large, link, laptop, spare):
    code = spare.invite()
    with laptop:
        event = make.make_tournament()
        make.play(make.table(event), make.win(8, 0))
        once(event, lambda: Answer(200, "saved"), writer="phone", key="k", request=None)
        services.start(event, spare.url, code)
    return event


def test_a_first_copy_a_later_batch_and_a_fresh_start_hold_nobody_up(
    started, laptop, spare, monkeypatch
):
    other, checksum, written = make.make_tournament("other"), applying.checksum, []

    def write_elsewhere(copy):
        written.append(elsewhere(lambda: make.play(make.table(other), make.win(9, 0))))
        return checksum(copy)

    monkeypatch.setattr(applying, "checksum", write_elsewhere)
    laptop.send()
    first = spare.tournament
    with laptop:
        make.play(make.table(started), make.win(12, 1))
    laptop.send()
    assert spare.tournament.mark == first.mark and contents(spare) == contents(laptop)
    MirrorCode.objects.update(in_step=False)
    laptop.send()
    copy = spare.tournament
    assert (copy.pk, copy.mark != first.mark, len(written)) == (first.pk, True, 2)
    assert contents(spare) == contents(laptop)
    assert (answered(copy, "phone", "k"), Receipt.objects.count()) == ("saved", 1)
    only_these_rows(copy, other)


def test_a_batch_that_is_cut_off_leaves_nothing(started, laptop, spare, monkeypatch):
    def cut_off():
        with monkeypatch.context() as patch, pytest.raises(Killed):
            patch.setattr(applying, "finish", kill)
            laptop.send()

    cut_off()
    only_these_rows()
    laptop.send()
    before = contents(spare)
    with laptop:
        make.play(make.table(started), make.win(12, 1))
    MirrorCode.objects.update(in_step=False)
    cut_off()
    assert (contents(spare), Receipt.objects.count()) == (before, 1)


def test_a_copy_that_takes_over_meanwhile_is_not_written_over(started, laptop, spare, monkeypatch):
    laptop.send()
    with laptop:
        make.play(make.table(started), make.win(12, 1))
    read = applying.read

    def take_over():
        services.take_over(Tournament.objects.get(), by=CONSOLE)

    # PostgreSQL holds the tournament's lock while it works, so there it can only come earlier.
    name, then = ("write", applying.write) if connection.vendor == "sqlite" else ("read", read)
    monkeypatch.setattr(applying, name, lambda *given: elsewhere(take_over) or then(*given))
    laptop.send()
    assert (spare.writes, laptop.writes, Hand.objects.count()) == (True, False, 1)
