"""Which engine makes the PDFs, what it may reach, and what is said where one falls short."""

import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from io import BytesIO
from threading import Thread
from urllib.request import ProxyHandler, build_opener

import pytest
from django.core.management import CommandError
from PIL import Image
from pypdf import PdfReader

from publishing.models import PrintFile
from publishing.printouts.rendering import engine
from publishing.printouts.rendering.markup import data_address
from tests.support.needs import need


@pytest.fixture
def install(monkeypatch):
    def only(*keys):
        for key, each in engine.ENGINES.items():
            monkeypatch.setattr(each, "installed", lambda key=key: key in keys)

    return only


@pytest.mark.parametrize(
    ("setting", "installed", "chosen"),
    [
        ("", ["weasyprint", "plutoprint"], "weasyprint"),
        ("", ["plutoprint"], "plutoprint"),
        ("", [], ""),
        ("plutoprint", ["weasyprint", "plutoprint"], "plutoprint"),
        ("weasyprint", ["plutoprint"], ""),
    ],
)
def test_weasyprint_comes_first_unless_the_setting_chooses(
    install, settings, setting, installed, chosen
):
    settings.PDF_ENGINE = setting
    install(*installed)
    assert (engine.chosen(), engine.available()) == (chosen, bool(chosen))


@pytest.mark.parametrize(
    ("setting", "other", "said"),
    [
        ("weasyprint", "plutoprint", "(?s)WINDROUND_PDF_ENGINE asks for WeasyPrint.*pango"),
        ("plutoprint", "weasyprint", "(?s)asks for PlutoPrint.*pip install plutoprint"),
    ],
)
def test_a_chosen_engine_that_is_missing_is_named(
    install, settings, organiser, printed, setting, other, said
):
    settings.PDF_ENGINE = setting
    install(other)
    with pytest.raises(CommandError, match=said):
        printed("sheets")
    assert "WINDROUND_PDF_ENGINE asks for" in organiser.get("/t/open/manage/printouts/").text


def test_a_bad_setting_stops_the_command_with_the_choices(windround):
    windround.env["WINDROUND_PDF_ENGINE"] = "latex"
    done = windround("demo", check=False)
    assert done.returncode != 0
    assert "WINDROUND_PDF_ENGINE must be weasyprint or plutoprint, not 'latex'" in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize("key", engine.ENGINES)
def test_a_missing_library_is_noticed_without_a_word_on_standard_output(
    key, tmp_path, monkeypatch, capsys
):
    noise = "print('Help!'); " if key == "weasyprint" else ""
    (tmp_path / f"{key}.py").write_text(f"{noise}raise OSError('no library')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, key, raising=False)
    assert engine.ENGINES[key].installed.__wrapped__() is False
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("platform", "step"), [("darwin", "brew install pango"), ("win32", "MSYS2"), ("linux", "pango")]
)
def test_each_system_has_its_steps_towards_pdfs(settings, platform, step):
    settings.PDF_ENGINE = ""
    assert step in engine.how_to_get_pdfs(platform)
    assert "pip install plutoprint" in engine.how_to_get_pdfs(platform)


def test_each_engine_keeps_its_own_file_and_they_share_the_page(tournament, printed, settings):
    made_by = []
    for settings.PDF_ENGINE in [*engine.ENGINES] * 2:
        need(engine.available(), engine.how_to_get_pdfs())
        made_by.append(PdfReader(BytesIO(printed("table-signs", "--only", 1))).metadata.producer)
        printed("table-signs", name="out.html")
    assert made_by == ["WeasyPrint", "PlutoPrint"] * 2
    assert PrintFile.objects.count() == 3


@pytest.fixture
def listener():
    """Notes every path that it is asked for."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.asked.append(self.path)
            self.send_response(204)
            self.end_headers()

        def log_message(self, *args):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.url = [], f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def naming(place):
    """A page that names this folder in every way that could make an engine fetch from it."""
    drawing = (
        '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">'
        f'<image href="{place}/own.png" width="9" height="9"/></svg>'
    )
    return f"""
        <link rel="stylesheet" href="{place}/own.css">
        <style>
          @import url("{place}/own.css");
          @font-face {{ font-family: F; src: url("{place}/own.ttf") }}
          p {{ font-family: F; background: url("{place}/own.png") }}
        </style>
        <p>Mei</p><img src="{place}/own.png"><object data="{place}/own.png"></object>
        {drawing}<img src="{data_address("image/svg+xml", drawing.encode())}">
    """


def test_an_engine_asks_no_server_even_if_a_page_names_one(pdf_engine, listener, monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    (page,) = engine.start().pages(naming(listener.url))
    assert page.extract_text().strip() == "Mei"
    build_opener(ProxyHandler({})).open(f"{listener.url}/heard").close()
    assert listener.asked == ["/heard"]


def test_an_engine_reads_no_file_even_if_a_page_names_one(pdf_engine, tmp_path):
    Image.new("RGB", (4, 4), "red").save(tmp_path / "own.png")
    (tmp_path / "own.css").write_text('p::after { content: "from the file" }')
    (page,) = engine.start().pages(naming(tmp_path.as_uri()))
    assert (page.extract_text().strip(), list(page.images)) == ("Mei", [])
    held = data_address("image/png", (tmp_path / "own.png").read_bytes())
    assert len(engine.start().pages(f'<img src="{held}">')[0].images) == 1


def test_an_engine_tells_the_letters_that_no_font_has(cjk_font):
    assert engine.font_warning("李梅 さくら 김민준") == ""
    unassigned = "\u0378\U000323ff"
    assert engine.start().missing(f"李{unassigned}さ") == unassigned


def test_without_system_fonts_only_cjk_names_bring_a_warning(no_system_fonts):
    assert engine.font_warning("Šťastný Ελένη Щербакова Nguyễn") == ""
    warning = engine.font_warning("Mei 李梅 김")
    assert "李 梅 김" in warning
    assert "cjk" in warning.lower()


def test_plutoprint_too_warns_and_prints_where_the_computer_has_no_font(
    no_system_fonts, windround_here, tournament, tmp_path
):
    need(engine.ENGINES["plutoprint"].installed(), "needs PlutoPrint: pip install plutoprint")
    windround_here.env["WINDROUND_PDF_ENGINE"] = " PlutoPrint"
    done = windround_here("print", "open", "badges", "-o", tmp_path / "out.pdf")
    assert "will print as boxes: 李 梅." in done.stderr
    made = PdfReader(tmp_path / "out.pdf")
    assert made.metadata.producer == "PlutoPrint"
    assert "Jiří Šťastný" in made.pages[0].extract_text()
