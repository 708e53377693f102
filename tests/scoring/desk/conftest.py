import pytest
from django.test import Client

from scoring.read_model import record_of
from tests.factories import make_staff, make_tournament


class Desk:
    """Someone at the desk, with table 1's sheet before them."""

    def __init__(self, tournament, role="referee", name=None):
        self.tournament, self.client = tournament, Client()
        self.client.force_login(make_staff(tournament, role, name).user)
        self.board = f"/t/{tournament.slug}/desk/"
        self.url = f"{self.board}sessions/1/tables/1/"

    @property
    def table(self):
        return record_of(self.tournament).table(1, 1)

    def open(self, query=""):
        self.address = self.url + query
        return self._shown(self.client.get(self.address))

    def _shown(self, page):
        if page.status_code != 302:
            seen = page.context
            self.form = {name: seen.get(name) or "" for name in ("seen", "was", "sure")}
            self.form |= {cell["name"]: cell["value"] for cell in seen["sum_cells"]}
            for line in seen["lines"]:
                for cell in line["cells"]:
                    self.form[f"{cell['column'].name}-{line['number']}"] = cell["value"]
            self.columns = [column.name for column in seen["columns"]]
        return page

    def save(self, lines=(), totals=(), first=1, **more):
        """Lines as "12 1 2". What is not given stays as the page had it."""
        if not hasattr(self, "form"):
            self.open()
        for number, line in enumerate(lines, first):
            for name, cell in zip(self.columns, [*line.split(), "", "", ""], strict=False):
                self.form[f"{name}-{number}"] = cell
        self.form |= {f"total-{seat}": points for seat, points in enumerate(totals)} | more
        return self._shown(self.client.post(self.address, self.form))

    def press(self, **button):
        seen = self.open().context["seen"]
        return self.client.post(f"{self.url}settle/?seen={seen}", button, follow=True)

    def states(self):
        return [
            place.state for place in self.client.get(f"{self.board}?session=1").context["places"]
        ]


@pytest.fixture
def tournament(db):
    return make_tournament()


@pytest.fixture
def desk_of():
    return Desk


@pytest.fixture
def desk(tournament):
    return Desk(tournament)


@pytest.fixture
def head(tournament):
    return Desk(tournament, "head-referee")
