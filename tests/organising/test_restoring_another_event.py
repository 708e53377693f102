"""Another event's backup takes a tournament's place only after a question."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from organising.backups import retention, saving
from tests import factories as make
from tournament.models import Tournament
from tournament.rights import Role

PAGE = "/t/open/manage/backups/"


@pytest.fixture
def event(db, settings, tmp_path, client):
    settings.DATA_DIR = tmp_path
    event = make.make_tournament(name="Spring Open")
    client.force_login(make.make_staff(event, Role.ORGANISER).user)
    return event


@pytest.fixture
def other(event, tmp_path):
    saving.save_as(make.make_tournament("cup", name="Autumn Cup", players=4), tmp_path / "cup")
    return tmp_path / "cup"


def upload(client, path):
    file = SimpleUploadedFile("backup.windround", path.read_bytes())
    return client.post(PAGE, {"do": "upload", "file": file}, follow=True)


def name_of(slug="open"):
    return Tournament.objects.get(slug=slug).name


@pytest.mark.parametrize(("answer", "name"), [("replace", "Autumn Cup"), ("cancel", "Spring Open")])
def test_the_page_asks_and_needs_the_file_only_once(client, other, answer, name):
    asked = upload(client, other)
    assert all(text in asked.text for text in ("another tournament", "Autumn Cup", "Spring Open"))
    assert name_of() == "Spring Open"
    question = asked.redirect_chain[0][0]
    assert client.post(question, {"do": answer})["Location"] == PAGE
    assert name_of() == name
    assert not list(retention.root().rglob("*.upload"))
    assert "no longer here" in client.post(question, {"do": "replace"}, follow=True).text


def test_its_own_backup_is_restored_unasked_though_it_was_renamed_since(client, event, tmp_path):
    saving.save_as(event, tmp_path / "own")
    make.edit(event, name="Renamed")
    assert "Restored Spring Open" in upload(client, tmp_path / "own").text
    call_command("restore", tmp_path / "own")
    for _ in range(2):
        call_command("restore", tmp_path / "own", "--as", "copy")
    assert name_of("copy") == "Spring Open"


def test_last_year_s_event_of_the_same_name_is_another_event(event, tmp_path):
    saving.save_as(event, tmp_path / "last-year")
    call_command("restore", tmp_path / "last-year", "--as", "cup")
    Tournament.objects.get(slug="cup").entries.update(at="2020-01-01T10:00Z")
    with pytest.raises(CommandError, match="another tournament"):
        call_command("restore", tmp_path / "last-year", "--as", "cup")


def test_a_script_must_say_replace(other):
    with pytest.raises(CommandError, match=r"Autumn Cup.*Spring Open.*--replace"):
        call_command("restore", other, "--as", "open")
    assert name_of() == "Spring Open"
    call_command("restore", other, "--as", "open", "--replace")
    assert name_of() == "Autumn Cup"


def test_a_terminal_is_asked(other, monkeypatch):
    keyboard = io.StringIO("\ny\n")
    keyboard.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keyboard)
    with pytest.raises(CommandError, match="Nothing was changed"):
        call_command("restore", other, "--as", "open")
    assert name_of() == "Spring Open"
    call_command("restore", other, "--as", "open")
    assert name_of() == "Autumn Cup"
