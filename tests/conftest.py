import gc
import time
from random import Random
from types import SimpleNamespace

import pytest
from django.core.management.commands import flush
from django.utils import translation
from hypothesis import HealthCheck, settings

from seating.budget import Budget

pytest_plugins = ["tests.support.needs", "tests.support.servers", "tests.support.browser"]

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    """Django's test client leaves its last request's language active."""
    yield
    translation.deactivate()


@pytest.fixture(autouse=True)
def seeded_draws():
    """Seatings and players' numbers that are given no seed come out the same in every run."""
    random = Random(1)
    with pytest.MonkeyPatch.context() as patch:
        seeds = SimpleNamespace(randbelow=random.randrange)
        patch.setattr("organising.seating.planning.secrets", seeds)
        patch.setattr("organising.services.entrants.SystemRandom", lambda: random)
        yield


@pytest.fixture(scope="session", autouse=True)
def searches_outlast_stalls():
    """A search for a seating counts the processor's seconds, of which a stall takes none."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Budget.__init__, "__defaults__", (None, time.thread_time))
        yield


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    """After each test that commits, Django would make its permissions again. We use none."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(flush, "emit_post_migrate_signal", lambda *_: None)
        yield


def pytest_collection_finish():
    """What is loaded by now stays, so the collector need not go through it again and again."""
    gc.freeze()
    gc.set_threshold(20_000)
