import pytest

from tests import factories as f


@pytest.fixture
def event(db):
    """Two tables in session 1, a ninth player with no seat, and a substitute, number 10."""
    people = [{"name": f"Player {n}"} for n in range(1, 10)]
    return f.make_tournament(
        players=[*people, {"name": "Spare", "status": "substitute"}], sessions=3
    )


@pytest.fixture
def table(event):
    return f.table(event)
