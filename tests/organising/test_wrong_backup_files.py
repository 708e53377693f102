"""A file that is no backup is named for what it seems to be."""

import io
import zipfile

import pytest
from django.contrib.auth.models import User
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command

from organising.backups import format
from tests import factories as f
from tournament.errors import Refused


def zipped(*names):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        for name in names:
            archive.writestr(name, "{}")
    return file.getvalue()


WORKBOOK = zipped("[Content_Types].xml", "xl/workbook.xml")
FILES = {
    "is empty": b"",
    "a spreadsheet": WORKBOOK,
    "a spreadsheet or": zipped("mimetype", "META-INF/manifest.xml"),
    "text or CSV": "name,country\r\nZoë,NL".encode(),
    "text or": "name".encode("utf-16"),
    "a PDF": b"%PDF-1.7",
    "a picture": b"\x89PNG\r\n",
    "a database": b"SQLite format 3\0",
    "a web page": zipped("index.html", "standings/index.html"),
    "a backup inside": zipped("backups/cup.windround"),
    "was unpacked": zipped("cup/manifest.json", "cup/data.jsonl"),
    "cut short": zipped("data.jsonl", "manifest.json")[:90],
    "a zip file, but": zipped("manifest.json"),
    "no Windround backup": b"\0\1\2",
}


@pytest.mark.parametrize("said", FILES)
def test_what_it_seems_to_be(said):
    with pytest.raises(Refused, match=said) as refused, format.read(io.BytesIO(FILES[said])):
        pass
    assert refused.value.code == "damaged-backup" and "manifest" not in refused.value.message


def test_both_pages_and_the_command_say_so(db, client, tmp_path):
    f.make_tournament(players=0, seated=0)
    client.force_login(User.objects.create_superuser("ann"))
    for path in ("/manage/restore/", "/t/open/manage/backups/"):
        sent = {"file": SimpleUploadedFile("list.xlsx", WORKBOOK), "do": "upload"}
        assert "seems to be a spreadsheet" in client.post(path, sent, follow=True).text
    (tmp_path / "list.xlsx").write_bytes(WORKBOOK)
    with pytest.raises(CommandError, match=r"list\.xlsx: This seems to be a spreadsheet"):
        call_command("restore", tmp_path / "list.xlsx")
