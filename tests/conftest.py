import gc

import pytest
from django.core.management.commands import flush
from django.utils import translation
from hypothesis import HealthCheck, settings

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
