"""Asking what a tournament's figures and queries are, and seeing a change refused."""

import pytest

from organising.history.undoing import undo
from scoring.integrity import key_of, verify
from scoring.read_model import record_of
from scoring.services.settling import leave_query
from tests.support.contents import contents
from tournament.errors import Refused
from tournament.rights import CONSOLE


def last(event):
    return event.entries.first()


def shown(event, session=1, table=1):
    return record_of(event).table(session, table)


def totals(event, session=1, table=1):
    return shown(event, session, table).outcome.totals


def earned(event, session=1, table=1):
    """By player's number: table points and points."""
    players = record_of(event).players
    lines = shown(event, session, table).outcome.lines
    return {players[line.player].number: (line.table_points, line.points) for line in lines}


def found(event):
    return [finding.code for finding in verify(record_of(event))]


def leave(event, code, by=CONSOLE):
    [finding] = [one for one in verify(record_of(event)) if one.code == code]
    leave_query(event, key_of(finding), by=by)


def refused(event, work, *args, **options):
    """The refusal's sentence, once it is seen that nothing has changed."""
    before = contents(event)
    with pytest.raises(Refused) as caught:
        work(*args, **options)
    assert contents(event) == before
    return caught.value.message


def cannot_undo(entry):
    return refused(entry.tournament, undo, entry, by=CONSOLE)
