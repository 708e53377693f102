import pytest
from django.db import connections

from mirroring import services, transport
from tests import factories as make
from tests.mirroring import sites


@pytest.fixture(scope="session")
def schema(tmp_path_factory, django_db_blocker):
    path = tmp_path_factory.mktemp("schema") / "empty.sqlite3"
    with django_db_blocker.unblock():
        sites.make_schema(path)
    return path


@pytest.fixture
def new_site(db, schema, tmp_path):
    made = []

    def new_site(url):
        (folder := tmp_path / f"site-{len(made)}").mkdir()
        sites.copy_database(schema, folder / "site.sqlite3")
        made.append(sites.Site(url, sites.database_at(folder / "site.sqlite3"), folder))
        return made[-1]

    yield new_site
    for site in made:
        site.database.close()


@pytest.fixture
def laptop(new_site):
    return new_site("http://laptop.test")


@pytest.fixture
def spare(db, tmp_path):
    """On the test's own database, which is PostgreSQL in half of CI."""
    return sites.Site("http://spare.test", connections["default"], tmp_path)


@pytest.fixture
def link(laptop, spare, monkeypatch):
    link = sites.Link(laptop, spare)
    monkeypatch.setattr(transport, "exchange", link.exchange)
    return link


@pytest.fixture
def mirrored(link, laptop, spare):
    """The laptop's tournament, which the spare has a copy of."""
    code = spare.invite()
    with laptop:
        tournament = make.make_tournament(name="Jade Cup", self_scoring=True)
        make.play(make.table(tournament), make.win(8, 0))
        services.start(tournament, spare.url, code)
    laptop.send()
    return laptop.tournament
