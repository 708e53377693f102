"""What a person settles by hand, on the page, on the command line and through the API."""

import io
import re
from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from organising.importing import services
from organising.importing.forms import ImportForm
from organising.importing.parsers import limits
from organising.importing.report import BadFile, ChangedSincePreview
from organising.importing.services import Upload
from scoring.read_model import record_of
from tests import factories as make
from tests.organising.importing.helpers import load, problems
from tests.organising.importing.outcomes import BEFORE
from tests.organising.workbooks import xlsx
from tournament.rights import CONSOLE, Role

pytestmark = pytest.mark.django_db
LIST = "Name,Land\nAlba Finch,Holand\nBruno Heron,FR\nBruno Heron,FR\nWaiting list\nCarla Ibis,DE"


@pytest.fixture
def event(client):
    tournament = make.make_tournament(players=0, seated=0)
    client.force_login(make.make_staff(tournament, Role.ORGANISER).user)
    return tournament


def listed(event, *fields):
    return [tuple(getattr(p, name) for name in fields) for p in record_of(event).players.values()]


class Preview:
    """Sends the form back as a browser would."""

    def __init__(self, client, text, kind="players"):
        self.client, self.url = client, f"/t/open/manage/import/?kind={kind}"
        self.fields = {"text": text}
        self.send()

    def send(self, changes=()):
        sent = {
            name: value
            for name, value in (self.fields | dict(changes)).items()
            if value is not None
        }
        self.text = unescape(self.client.post(self.url, sent).text)
        self.fields = {"text": sent["text"]}
        self.fields |= re.findall(
            r'type="(?:hidden|text)"[^>]* name="([^"]+)" value="([^"]*)"', self.text
        )
        self.fields |= dict.fromkeys(re.findall(r'name="(row-\d+)" checked', self.text), "on")
        for name, options in re.findall(
            r'(?s)<select[^>]* name="([^"]+)"(.*?)</select>', self.text
        ):
            self.fields[name] = "".join(re.findall(r'value="([^"]*)" selected', options))

    def choose(self, label, value):
        self.send({re.search(f'for="([^"]+)">{label}', self.text)[1]: value})

    def confirm(self):
        self.send({"confirm": re.search(r'name="confirm" value="(\w+)"', self.text)[1]})


def test_rows_are_ticked_off_and_on_and_a_country_is_chosen(event, client):
    preview = Preview(client, LIST)
    assert "Left out: exact duplicate" in preview.text and "row-4" not in preview.fields
    preview.send({"row-3": None})
    assert "Left out: exact duplicate" not in preview.text
    preview.send({"row-3": "on", "row-6": "on"})
    preview.choose("Which country is “Holand”", "NL")
    preview.confirm()
    assert listed(event, "name", "country") == [
        ("Alba Finch", "NL"), ("Bruno Heron", "FR"), ("Carla Ibis", "DE"),
    ]  # fmt: skip


def test_doubts_come_first_and_a_tick_outlasts_its_page(event, client):
    names = [f"{n},Player {n}" for n in range(1, 121)]
    preview = Preview(client, "\n".join(["No,Name", *names, "7,Ola Berg"]))
    assert re.findall(r'name="row-(\d+)"', preview.text)[:2] == ["122", "2"]
    preview.send({"row-122": None})
    assert re.findall(r'name="row-(\d+)"', preview.text)[0] == "122"
    preview.send({"page": 3})
    preview.send({"row-121": None})
    preview.confirm()
    assert len(listed(event, "name")) == 119


def test_a_player_and_the_session_are_chosen(event, client):
    load(event, "players", BEFORE["players"])
    preview = Preview(client, "Table,E,S,W,N\n1,A. Finch,2,3,4", "seating")
    assert "does not say which session" in preview.text
    preview.send({"session": 2})
    preview.choose("Who is “A. Finch”", "Alba Finch (1)")
    preview.confirm()
    assert record_of(event).by_number[1].id in record_of(event).session(2).table_of


def test_a_column_matched_by_hand_is_remembered_for_that_layout_and_that_person(event, client):
    preview = Preview(client, "Name,Seura\nAlba Finch,Owls")
    preview.choose("Seura", "club")
    preview.confirm()
    again = Preview(client, "Name,Seura\nBruno Heron,Kites")
    assert "as you matched them" in again.text
    again.confirm()
    assert listed(event, "club") == [("Owls",), ("Kites",)]
    assert Preview(client, "Name,Seura,Age\nCarla Ibis,Owls,3").fields["column-2"] == ""
    client.force_login(make.make_staff(event, Role.ORGANISER, name="Other").user)
    assert Preview(client, "Name,Seura\nCarla Ibis,Owls").fields["column-2"] == ""


def test_a_remembered_pass_over_does_not_hide_a_later_penalty(event, client):
    for kind in ("players", "seating"):
        load(event, kind, BEFORE[kind])
    sheet = "Round,Player,Score,Penalty\n1,1,30,{}\n1,2,10,\n1,3,-10,\n1,4,-30,"
    preview = Preview(client, sheet.format(""), "totals")
    preview.send({"column-4": ""})
    preview.confirm()
    assert "“Penalty” was passed over" in Preview(client, sheet.format(30), "totals").text


def test_a_column_s_session_is_not_remembered(event, client):
    load(event, "players", BEFORE["players"])
    preview = Preview(client, "Round 1\nName,Tbl\n1,1\n2,1\n3,1\n4,1", "seating")
    preview.send({"column-2": "table.s1"})
    preview.confirm()
    Preview(client, "Round 2\nName,Tbl\n5,1\n6,1\n7,1\n8,1", "seating").confirm()
    assert [len(session.tables) for session in record_of(event).published] == [1, 1]


def test_scores_by_seat_are_not_imported_once_other_people_sit_there(event, client):
    for kind in ("players", "seating"):
        load(event, kind, BEFORE[kind])
    sheet = "Round,Table,East,South,West,North\n1,1,120,15,-45,-90"
    preview, upload = Preview(client, sheet, "totals"), Upload("totals", "a", sheet.encode())
    agreed = services.preview(event, upload, by=CONSOLE)
    load(event, "seating", "session,table,E,S,W,N\n1,1,5,6,7,8\n1,2,1,2,3,4")
    preview.confirm()
    assert "changed since the last preview" in preview.text
    with pytest.raises(ChangedSincePreview):
        services.import_file(event, upload, by=CONSOLE, agreed=agreed)
    assert not record_of(event).session(1).tables[0].play.signed


def test_a_chosen_session_lapses_with_its_sheet():
    def send(**fields):
        form = ImportForm({"text": "a", "session": 1, **fields})
        assert form.is_valid()
        return form.upload("seating")

    marks = send(sheet="Draw", **send()[1])[1]
    assert send(sheet="Draw", **marks)[0].choices.session == 1
    assert send(sheet="Round 2", **marks)[0].choices.session is None


def test_sheets_with_no_header_are_not_guessed_at(event, monkeypatch):
    monkeypatch.setattr("organising.importing.parsers.grid.by_cells", None)
    book = xlsx({name: [["some words"] * 3] * 3 for name in "AB"})
    assert "several sheets" in problems(event, "totals", book)[None]


def test_messages_have_labels_for_our_codes(event):
    found = problems(event, "players", "Name,X\nAlba Finch,c", columns={"X": "ema"})
    assert "EMA number (ema_id)" in found[None]
    load(event, "players", "Name\nAlba Finch")
    [change] = load(event, "players", "Name,Status\nAlba Finch,withdrawn").changes
    assert "becomes “Withdrawn”" in change.text


def test_the_command_has_the_same_choices_and_says_the_same(event, tmp_path):
    (file := tmp_path / "list.csv").write_text(LIST)
    said = io.StringIO()
    call_command("import", "open", "players", str(file), "--dry-run", stdout=said, stderr=said)
    assert "row 4: left out (exact duplicate): “Bruno Heron FR”. (--keep-row N)" in said.getvalue()
    options = "--read=Holand=NL", "--keep-row=6", "--skip-row=3", "--skip-row=4"
    call_command("import", "open", "players", str(file), *options, stdout=said, stderr=said)
    assert listed(event, "name", "country") == [("Alba Finch", "NL"), ("Carla Ibis", "DE")]


def test_the_api_has_the_same_choices_and_says_the_same(event, client):
    token = io.StringIO()
    call_command("token", "open", "--role=organiser", stdout=token, stderr=io.StringIO())
    body = {"file": SimpleUploadedFile("a.csv", LIST.encode()), "keep_rows": [6]}
    answer = client.post(
        "/api/v1/tournaments/open/imports/players/",
        body | {"read": ["Holand=NL"], "skip_rows": [2]},
        headers={"Authorization": f"Token {token.getvalue().strip()}"},
    ).json()
    assert [(w["row"], "duplicate" in w["text"]) for w in answer["warnings"]] == [(4, True)]
    assert [note["row"] for note in answer["notes"]] == [2, 5]
    assert listed(event, "name") == [("Bruno Heron",), ("Carla Ibis",)]


def test_an_optional_cell_that_cannot_be_read_warns_and_changes_nothing(event):
    load(event, "players", "Name,Land,EMA nr\nAlba Finch,NL,08990001")
    report = load(event, "players", "Name,Land,EMA nr\nAlba Finch,Atlantis,12")
    assert [warning.text.split(":")[0] for warning in report.warnings] == ["Land", "EMA nr"]
    assert listed(event, "country", "ema_id") == [("NL", "08990001")]


def test_an_old_list_undoes_no_correction_unless_it_is_taken_as_written(event):
    old = "Name,Country,Team\nAlba Finc,NL,Owls\nBruno Heron,FR,Kites"
    load(event, "players", old)
    kites = make.player(event, 2).team
    make.edit(make.player(event, 1), name="Alba Finch", country="BE", team=kites)
    report = load(event, "players", old)
    assert report.entry is None and len(report.warnings) == 3
    load(event, "players", "No,Name,Country\n1,Alba Finch,NL", as_written=True)
    assert listed(event, "country") == [("NL",), ("FR",)]


def test_only_the_word_active_brings_back_a_player_who_withdrew(event):
    load(event, "players", "Name,Status\nAlba Finch,withdrawn")
    assert load(event, "players", "Name,Status\nAlba Finch,").entry is None
    load(event, "players", "Name,Status\nAlba Finch,active")
    assert listed(event, "status") == [("",)]


def test_a_struck_player_who_is_brought_back_is_seated_and_ranked_again(event):
    load(event, "players", "Name,Status,Struck\nAlba Finch,withdrawn,yes")
    assert load(event, "players", "Name,Status\nAlba Finch,").entry is None
    load(event, "players", "Name,Status\nAlba Finch,active")
    assert listed(event, "status", "struck") == [("", False)]


def test_a_sheet_s_penalty_is_added_once():
    event = make.make_tournament()
    sheet = "Round,Table,Player,Score,Penalty\n1,1,1,30,10\n1,1,2,10,\n1,1,3,-10,\n1,1,4,-30,"
    load(event, "totals", sheet)
    assert load(event, "totals", sheet).entry is None
    assert [penalty.foul.points for penalty in record_of(event).penalties] == [10]


def test_checking_stops_after_a_hundred_faults(event):
    found = problems(event, "players", "number,name\n" + "".join(f"x{n},A\n" for n in range(300)))
    assert len(found) == limits.MAX_FAULTS + 1 and "stopped after 100 faults" in found[None]


def test_a_fault_in_one_of_several_sheets_names_its_sheet(event):
    load(event, "players", BEFORE["players"])
    top = ["Table", "E", "S", "W", "N"]
    book = xlsx({"Round 1": [top, [1, 1, 2, 3, 4]], "Round 2": [top, [1, 1, 2, 3, 99]]})
    with pytest.raises(BadFile, match=r"seating.csv \(Round 2\), row 2: N: no player has"):
        load(event, "seating", book)


def test_hidden_rows_are_read_and_pointed_out(event):
    rows = {"A": [["Name"], ["Alba Finch"], ["Bruno Heron"]]}
    book = xlsx(rows, lambda sheet: sheet.set_row(2, None, None, {"hidden": True}))
    [warning] = load(event, "players", book).warnings
    assert warning.row == 3 and "hidden" in warning.text and len(listed(event, "name")) == 2


def test_sixty_six_speaks_of_deals(client):
    duel = make.make_tournament(game="sixty-six", players=2)
    client.force_login(make.make_staff(duel, Role.ORGANISER).user)
    load(duel, "penalties", "session,deal,player,offence,game_points\n1,2,1,deduction,1")
    assert (
        load(duel, "penalties", "session,hand,player,offence,points\n1,2,1,deduction,1").entry
        is None
    )
    both = load(duel, "penalties", "player,offence,points,game_points\n1,deduction,3,1")
    assert "“points” was passed over" in both.warnings[0].text
    for kind, text in (("players", "Mei Lin"), ("seating", "a,b\n1,2"), ("penalties", "a,b\n1,2")):
        options = " ".join(re.findall("<option[^>]*>([^<]*)", Preview(client, text, kind).text))
        assert "Pass over" in options and not re.search("(?i)hand|EMA|table points", options)
