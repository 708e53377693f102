"""The print page, outdated printouts and public downloads."""

from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse
from PIL import Image

from publishing.models import Logo
from publishing.printouts import print_log, tasks
from publishing.printouts.orders import logo_of
from scoring.services.tables import renew_code
from scoring.table_codes import Codes
from tests import duels
from tests import factories as make
from tests.publishing.printouts import reading
from tournament.models import Job
from tournament.rights import CONSOLE

PAGE = "/t/open/manage/printouts/"


def fetch(client, document, route="print", **query):
    return client.get(reverse(route, args=["open", document]), query, follow=True)


def outdated(tournament):
    return [str(printout) for printout in print_log.outdated(tournament)]


def test_a_job_renders_with_the_logo_on_the_chosen_paper_and_only_once(
    organiser, tournament, cjk_font
):
    picture = BytesIO()
    Image.new("RGB", (90, 30), "green").save(picture, "PNG")
    organiser.post(f"{PAGE}logo/", {"logo": SimpleUploadedFile("logo.png", picture.getvalue())})
    organiser.post(PAGE, {"paper": "letter"})
    answer = fetch(organiser, "standings")
    (page,) = reading.pages(answer.content)
    assert [image.image.size for image in page.images] == [(90, 30)]
    assert reading.millimetres(page) == (216, 279)
    assert fetch(organiser, "standings").content == answer.content
    assert Job.objects.get().result == {"pages": 1}

    bad = organiser.post(f"{PAGE}logo/", {"logo": SimpleUploadedFile("logo.png", b"words")})
    assert bad.status_code == 400
    assert "Save it as PNG or JPEG" in bad.text
    assert logo_of(tournament).startswith(b"\x89PNG")
    organiser.post(f"{PAGE}logo/", {"remove": ""})
    assert not Logo.objects.exists()


def test_a_tables_code_is_on_its_own_sheet_for_staff_and_on_no_public_one(
    organiser, tournament, cjk_font, settings
):
    settings.PUBLIC_URL = "http://192.0.2.7:8000"
    make.edit(tournament, self_scoring=True)
    sheets = reading.pages(fetch(organiser, "sheets").content)
    paths = [Codes(tournament).path(1, table) for table in (1, 2)]
    assert [reading.codes(sheet) for sheet in sheets] == [[settings.PUBLIC_URL + p] for p in paths]
    public = fetch(Client(), "sheets", "download", session=1, format="html").text
    assert "Åsa Berg" in public
    assert "<img" not in public
    renew_code(make.table(tournament, number=2), by=CONSOLE)
    assert outdated(tournament) == ["Score sheets, session 1 (Table 2)"]


def test_staff_are_warned_before_names_print_as_boxes(organiser, no_system_fonts):
    assert "print as boxes: 李 梅" in organiser.get(PAGE).text
    assert "Make the PDF anyway" in fetch(organiser, "sheets").text
    assert not Job.objects.exists()


def test_a_change_outdates_only_the_paper_that_showed_it(organiser, tournament, no_pango):
    for document in ("sheets", "cards", "table-signs"):
        fetch(organiser, document)
    make.play(make.table(tournament), make.DRAW)
    assert outdated(tournament) == []

    make.edit(make.player(tournament, 8), name="Cem Öz")
    assert outdated(tournament) == [
        "Player cards (Player 8)",
        "Score sheets, session 1 (Table 2)",
    ]
    assert "Changed since you printed" in organiser.get(PAGE).text
    again = organiser.get(print_log.outdated(tournament)[1].url, follow=True).text
    assert again.count("<section>") == 1
    assert "Cem Öz" in again
    assert outdated(tournament) == ["Player cards (Player 8)"]
    organiser.post(f"{PAGE}dismiss/", {"printout": "cards:0"})
    assert outdated(tournament) == []


def test_a_correction_outdates_a_result_but_another_tables_result_does_not(
    organiser, tournament, no_pango
):
    make.finish(make.table(tournament))
    fetch(organiser, "results")
    make.finish(make.table(tournament, number=2))
    assert outdated(tournament) == []
    make.penalise(tournament, 1, "winning-tile-left")
    assert outdated(tournament) == ["Table results, session 1 (Table 1)"]


def test_a_change_while_the_job_waits_is_printed_and_not_taken_for_the_old_state(
    organiser, tournament, no_pango, monkeypatch
):
    edition = tasks.Edition

    def late(*arguments):
        make.edit(make.player(tournament, 8), name="Cem Öz")
        return edition(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(tasks, "Edition", late)
        assert "Cem Öz" in fetch(organiser, "badges").text
    make.edit(make.player(tournament, 8), name="Cem Uz")
    assert "Cem Uz" in fetch(organiser, "badges").text


def test_the_public_gets_no_hidden_result_no_note_and_no_staff_file(
    organiser, tournament, no_pango
):
    make.finish(make.table(tournament), 777, 0, 0, -777)
    make.penalise(tournament, 5, "late-claim", note="Private")
    visitor = Client()
    assert ">777<" in fetch(visitor, "standings", "download").text
    log = fetch(visitor, "penalties", "download").text
    assert "Åsa Berg" in log
    assert "Private<" not in log
    assert "Private<" in fetch(organiser, "penalties").text

    make.edit(tournament, hidden_from=1)
    assert ">777<" not in fetch(visitor, "standings", "download").text
    assert fetch(visitor, "results", "download", session=1).status_code == 400
    staff = fetch(organiser, "standings")
    assert ">777<" in staff.text
    key = staff.request["PATH_INFO"].split("/")[-2]
    assert visitor.get(reverse("download-file", args=["open", key])).status_code == 404

    make.edit(tournament, private=True)
    assert fetch(visitor, "standings", "download").status_code == 404


@pytest.mark.parametrize(
    ("document", "query", "status"),
    [
        ("cards", {}, 404),
        ("morning", {}, 404),
        ("sheets", {}, 400),
        ("sheets", {"session": 2}, 400),
        ("sheets", {"session": "one"}, 400),
        ("sheets", {"session": 1, "only": "1,2"}, 400),
        ("standings", {"paper": "a0"}, 400),
    ],
)
def test_visitors_cannot_order_everything(client, tournament, document, query, status):
    assert fetch(client, document, "download", **query).status_code == status
    assert not Job.objects.exists()


def test_visitors_wait_while_the_press_is_busy_and_staff_do_not(organiser, tournament, no_pango):
    for key in "ab":
        Job.objects.create(tournament=tournament, task=tasks.render.name, key=key)
    assert fetch(Client(), "standings", "download").status_code == 429
    assert "Provisional" in fetch(organiser, "standings").text


def test_a_referee_prints_no_hidden_result(tournament, no_pango):
    make.finish(make.table(tournament), 777, 0, 0, -777)
    make.seat(tournament, 2, [(1, 3, 5, 7), (2, 4, 6, 8)])
    make.finish(make.table(tournament, 2), 555, 0, 0, -555)
    make.edit(tournament, hidden_from=2)
    referee, head = Client(), Client()
    referee.force_login(make.make_staff(tournament, "referee").user)
    head.force_login(make.make_staff(tournament, "head-referee").user)
    for document in ("standings", "results", "penalties"):
        for query in ({}, {"session": 2}):
            assert "These results are hidden" in fetch(referee, document, **query).text
    assert ">777<" in fetch(referee, "standings", session=1).text
    assert fetch(referee, "sheets", session=2).status_code == 200
    assert "555" in fetch(head, "results", session=2).text


def test_naming_an_early_session_does_not_open_a_games_own_document_to_a_referee(db, no_pango):
    event = duels.make(players=4, sessions=2, seated=2, hidden_from=2)
    make.finish(make.table(event, 2), 7, 3)
    referee = Client()
    referee.force_login(make.make_staff(event, "referee").user)
    assert "These results are hidden" in fetch(referee, "cross-table", session=1).text


def test_a_game_has_only_its_own_documents(organiser, tournament, no_pango):
    assert "This game has no such printout." in fetch(organiser, "bracket").text
    assert "This game has no such printout." in fetch(Client(), "bracket", "download").text
    assert fetch(organiser, "nothing").status_code == 404


def test_a_referee_cannot_open_the_organisers_file_of_hidden_results(
    organiser, tournament, no_pango
):
    make.finish(make.table(tournament), 777, 0, 0, -777)
    make.edit(tournament, hidden_from=1)
    address = fetch(organiser, "standings").redirect_chain[-1][0]
    referee = Client()
    referee.force_login(make.make_staff(tournament, "referee").user)
    assert "These results are hidden" in referee.get(address).text
    make.edit(tournament, hidden_from=None)
    assert ">777<" in referee.get(address).text
