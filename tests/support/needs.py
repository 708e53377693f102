"""What some tests need of the machine. Without it they skip, except in CI, which must have it."""

import contextlib
import io
import os
from pathlib import Path

import pytest
from django.db import connection

NO_SHARED = "needs the outside data in ../shared"
SLOW_FIXTURES = {"browser", "site", "windround", "redis_server", "postgresql", "pango", "shared"}
QUICK_PLACES = (
    *("tests/games/", "tests/seating/", "tests/penalties/", "tests/tournament/test_"),
    *("tests/scoring/test_", "tests/scoring/integrity/", "tests/organising/test_"),
    *("tests/organising/importing/parsers/", "tests/publishing/test_"),
)
# Where locks, processes and SQL of our own make the database matter most.
DATABASE_PLACES = (
    *("tests/tournament/test_", "tests/tournament/jobs/", "tests/promises/test_releases"),
    *("tests/scoring/test_hands", "tests/scoring/test_read_model", "tests/scoring/test_cost"),
    *(
        "tests/organising/test_backups.",
        "tests/organising/test_large",
        "tests/organising/test_undo",
    ),
    *(
        "tests/windround/api/test_crowds",
        "tests/windround/api/test_results",
        "tests/test_rehearsal",
    ),
    *("tests/registration/test_processes", "tests/registration/test_privacy"),
    *("tests/mirroring/test_copy", "tests/mirroring/test_serving", "tests/clubs/test_club_games"),
)


def need(found, advice):
    if not found:
        pytest.skip(advice)
    return found


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true" and NO_SHARED not in str(report.longrepr):
        report.outcome, report.longrepr = "failed", f"No test may skip in CI: {report.longrepr}"
    return report


@pytest.fixture(scope="session")
def shared():
    """The folder beside the checkout that holds outside data, such as real events."""
    folder = Path(__file__).resolve().parents[3] / "shared"
    if not folder.is_dir():
        pytest.skip(NO_SHARED)
    return folder


@pytest.fixture(scope="session")
def pango():
    try:
        with contextlib.redirect_stdout(io.StringIO()):
            import weasyprint  # noqa: F401
    except OSError:
        need(False, "needs Pango: apt install libpangoft2-1.0-0, or brew install pango")


@pytest.fixture(scope="session")
def postgresql():
    need(connection.vendor == "postgresql", "needs PostgreSQL: install it and set DATABASE_URL")


@pytest.fixture(scope="session")
def django_db_modify_db_settings_xdist_suffix(request):
    """Each worker has a data folder of its own, so only PostgreSQL needs names that differ."""
    if connection.vendor == "postgresql":
        database = connection.settings_dict
        database["TEST"]["NAME"] = f"test_{database['NAME']}_{os.getpid()}"


def pytest_configure(config):
    config.addinivalue_line("markers", "no_database: the same on SQLite and PostgreSQL")
    config.addinivalue_line("markers", "postgresql: runs on PostgreSQL alone")
    config.addinivalue_line("markers", "database: CI runs it on PostgreSQL too")
    config.addinivalue_line("markers", "slow: on SQLite, only `.ci/run --all` runs it")
    config.addinivalue_line("markers", "quick: rules and services, for everyday work")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """CI need not run twice what touches no database."""
    for item in items:
        if not {"_django_db_helper", "windround"} & set(item.fixturenames) and not (
            item.get_closest_marker("django_db")
        ):
            item.add_marker("no_database")
        if "postgresql" in item.fixturenames:
            item.add_marker("postgresql")
        if "postgresql" in item.fixturenames or item.nodeid.startswith(DATABASE_PLACES):
            item.add_marker("database")
        if SLOW_FIXTURES.isdisjoint(item.fixturenames) and item.nodeid.startswith(QUICK_PLACES):
            item.add_marker("quick")
