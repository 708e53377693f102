"""Importing in tests."""

import pytest

from organising.importing.parsers.grid import Choices
from organising.importing.report import BadFile
from organising.importing.services import Upload, import_file
from publishing.exports.kinds import exports_of
from publishing.exports.writers import FORMATS
from scoring.read_model import record_of
from tournament.rights import CONSOLE
from tournament.services import tournaments

SESSIONS = {"madrid-2017": 6, "denmark-2024": 11, "sdu-league-2026": 60}


def load(tournament, kind, data, finish=False, as_written=False, **choices):
    data = data.encode() if isinstance(data, str) else data
    upload = Upload(kind, f"{kind}.csv", data, Choices(**choices), finish, as_written)
    return import_file(tournament, upload, by=CONSOLE)


def problems(tournament, kind, data, **options):
    """The causes by row, of a file that must be refused and change nothing."""
    revision = record_of(tournament).revision
    with pytest.raises(BadFile) as refusal:
        load(tournament, kind, data, **options)
    assert record_of(tournament).revision == revision
    found = {}
    for problem in refusal.value.report.problems:
        found[problem.row] = f"{found.get(problem.row, '')} {problem.text}".strip()
    return found


def exported(tournament, kind, form="csv"):
    return FORMATS[form].write(exports_of(tournament.game)[kind].listing(record_of(tournament)))


def load_event(shared, name):
    tournament = tournaments.create(name, sessions=SESSIONS[name], by=CONSOLE)
    for kind in ("players", "seating", "hands", "totals", "penalties"):
        if (path := shared / "data" / "events" / name / f"{kind}.csv").exists():
            load(tournament, kind, path.read_bytes(), finish=True)
    return tournament
