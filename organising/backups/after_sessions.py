"""The backup after a session's last sheet. A large tournament's is made by a child process.

Loading and saving one takes seconds of Python, which in the web process would slow every write.
"""

import json

from django.conf import settings

from organising.backups import retention
from scoring.read_model import record_of
from scoring.read_model.cache import tables_to_load
from tournament import staging
from tournament.jobs import subprocesses
from tournament.models import Tournament

# About as many seats and hands as a table has.
ROWS_A_TABLE = 20
MOST_SECONDS = 10 * 60

Numbers = tuple[int, ...]


def back_up(tournament: Tournament, before: Numbers) -> Numbers:
    """If other sessions are finished than `before`. Returns those that are finished."""
    if settings.JOBS_RUN_IN == "inline" or not _is_long_work(tournament, before):
        return back_up_here(tournament, before)
    asked = json.dumps([tournament.pk, before]).encode()
    output = subprocesses.output_of("runbackup", asked, MOST_SECONDS)
    # A plug-in may have printed something before it.
    return tuple(json.loads(output.splitlines()[-1]))


def back_up_here(tournament: Tournament, before: Numbers) -> Numbers:
    if is_due(done := _finished(tournament), before):
        retention.automatic(tournament, "session")
    return done


def is_due(done: Numbers, before: Numbers) -> bool:
    return bool(done) and done != before


def _finished(tournament: Tournament) -> Numbers:
    return tuple(session.number for session in record_of(tournament).sessions if session.finished)


def _is_long_work(tournament: Tournament, before: Numbers) -> bool:
    if staging.is_large(ROWS_A_TABLE * tables_to_load(tournament)):
        return True
    return retention.is_large(tournament) and is_due(_finished(tournament), before)
