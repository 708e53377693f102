import pytest
from django.core.management import call_command

from publishing.printouts.rendering import engine
from tests.factories import make_staff, make_tournament
from tests.publishing.printouts import reading
from tests.support.needs import need
from tournament.rights import Role


@pytest.fixture(params=engine.ENGINES)
def pdf_engine(request, settings):
    """Runs the test once on each engine."""
    settings.PDF_ENGINE = request.param
    need(engine.available(), engine.how_to_get_pdfs())
    return request.param


@pytest.fixture
def cjk_font(pdf_engine):
    need(not engine.unprintable("李"), "a Chinese font, such as fonts-noto-cjk")


@pytest.fixture
def no_system_fonts(pango, tmp_path, monkeypatch, settings):
    settings.PDF_ENGINE = "weasyprint"  # PlutoPrint looks for fonts only once in a process.
    config = tmp_path / "fonts.conf"
    config.write_text(f"<fontconfig><cachedir>{tmp_path}</cachedir></fontconfig>")
    monkeypatch.setenv("FONTCONFIG_FILE", str(config))
    engine._unprintable.cache_clear()
    yield
    engine._unprintable.cache_clear()


@pytest.fixture
def no_pango(monkeypatch):
    """Nor any other engine."""
    for each in engine.ENGINES.values():
        monkeypatch.setattr(each, "installed", lambda: False)


@pytest.fixture
def tournament(db):
    """Two tables, seated for the first of two sessions. The hard names sit at table 1."""
    names = [*reading.NAMES, "Åsa Berg", "Ben Ott", "Zoe Park", "Cem Uz"]
    players = [{"name": name, "country": "DK"} for name in names]
    return make_tournament(players=players, name="Winter Open")


@pytest.fixture
def printed(tmp_path):
    """Runs `windround print` on the tournament "open", and gives the file."""

    def run(*arguments, name="out.pdf"):
        call_command("print", "open", *map(str, arguments), "-o", str(tmp_path / name))
        return (tmp_path / name).read_bytes()

    return run


@pytest.fixture
def organiser(client, tournament):
    client.force_login(make_staff(tournament, Role.ORGANISER).user)
    return client
