import pytest
from django.core.management import CommandError

from publishing.models import PrintFile
from publishing.printouts import files
from publishing.printouts.rendering import browser
from tests import factories as make


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["sheets", "--session", 3], "There is no session 3. Choose from 1 to 2."),
        (["sheets", "--session", 0], "There is no session 0"),
        (["sheets", "--session", 2], "Session 2 is not published"),
        (["sheets", "--only", "2,9"], "no table or player with these numbers: 9"),
        (["sheets", "--only", "two"], "Give numbers of tables or players"),
        (["standings", "--only", "1"], "no page for each table or player"),
        (["results"], "no table has a result yet"),
        (["cards", "--url", "hall.test"], "--url must look like"),
    ],
)
def test_a_bad_order_is_refused_and_writes_nothing(tournament, printed, tmp_path, arguments, said):
    with pytest.raises(CommandError, match=said):
        printed(*arguments, name="out.html")
    assert not list(tmp_path.iterdir())


def test_without_pango_the_command_names_the_step_and_can_write_a_page(
    tournament, printed, no_pango, capsys
):
    with pytest.raises(CommandError, match=r"(?s)pango.*FILE\.html"):
        printed("sheets")
    page = printed("sheets", name="sheets.html").decode()
    assert page.count("<section>") == 2
    assert "Jiří Šťastný" in page
    assert "pango" in capsys.readouterr().err


def test_more_pages_than_a_file_holds_are_refused(tournament, printed, monkeypatch):
    monkeypatch.setitem(files.MOST_PAGES, "html", 1)
    with pytest.raises(CommandError, match="2 pages, and one file holds 1"):
        printed("sheets", name="out.html")


def test_names_that_no_font_has_bring_a_warning(tournament, printed, no_system_fonts, capsys):
    assert printed("badges").startswith(b"%PDF")
    assert "will print as boxes: 李 梅" in capsys.readouterr().err


def test_a_document_is_rendered_again_only_when_something_in_it_changes(
    tournament, printed, monkeypatch
):
    renderings = []
    render = browser.render
    monkeypatch.setattr(browser, "render", lambda *a, **k: renderings.append(1) or render(*a, **k))
    first = printed("sheets", name="a.html")
    make.finish(make.table(tournament))
    assert printed("sheets", name="b.html") == first
    assert len(renderings) == 1
    printed("sheets", "--paper", "letter", name="c.html")
    make.edit(make.player(tournament, 8), name="Cem Öz")
    assert "Cem Öz" in printed("sheets", name="d.html").decode()
    assert len(renderings) == 3


def test_the_files_that_were_used_last_are_kept(tournament, printed, monkeypatch):
    monkeypatch.setattr(files, "MAX_FILES", 2)
    for document in ("badges", "seating", "badges", "standings"):
        printed(document, name="out.html")
    kept = sorted(PrintFile.objects.values_list("name", flat=True))
    assert kept == ["open-badges.html", "open-standings.html"]
    monkeypatch.setattr(files, "MAX_BYTES", 1)
    printed("seating", name="out.html")
    assert PrintFile.objects.get().name == "open-seating.html"
