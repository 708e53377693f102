import io
import json
import sys
import zipfile

import pytest
from django.core.management import CommandError, call_command

from organising.backups import retention
from tests import factories as make

pytestmark = pytest.mark.django_db


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


@pytest.fixture
def empty():
    return make.make_tournament(players=0, seated=0)


def test_a_dry_run_then_an_import_after_a_backup_then_nothing(empty, tmp_path):
    file = tmp_path / "liste.csv"
    file.write_bytes("Løbenr;Deltager;Status\n4;Šťastný;venter".encode("cp1250", "replace"))
    command = ["import", "open", "players", file, "--encoding=cp1250", "--column=name=Deltager"]
    command += ["--column=number=1", "--ignore=Status"]
    assert run(*command, "--dry-run")[0] == "Would import players: 1 new. Nothing was changed.\n"
    assert not empty.player_set.exists()
    assert run(*command)[0] == "Imported players: 1 new.\n"
    assert "_import_" in retention.kept_in(retention.folder_of(empty))[0].path.name
    assert run(*command)[0] == "Nothing changed: 1 already there.\n"
    assert run("export", "open", "players")[0].splitlines()[1] == "4,Šťastný,,,,,,,,"


def test_bad_rows_are_named_by_file_row_and_cause(empty, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"number,name\n1,\nx,Mei")))
    with pytest.raises(CommandError) as refusal:
        run("import", "open", "players", "-")
    assert str(refusal.value).splitlines() == [
        "Nothing was imported.",
        "standard input, row 2: the player has no name. Fill it in, or delete the row.",
        "standard input, row 3: number: “x” is not a number.",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["import", "open", "players", "no-such-file.csv"], "Cannot read no-such-file.csv"),
        (["import", "open", "deals", __file__], "players, seating, hands, totals, penalties"),
        (["export", "open", "deals"], "exports no “deals”"),
        (["export", "open", "players", "-o", "no-such-folder/x.csv"], "Cannot write"),
    ],
)
def test_a_wrong_argument_is_explained(empty, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        run(*arguments)


def test_export_takes_its_format_from_the_option_or_the_file(tmp_path):
    make.finish(make.table(make.make_tournament()))
    first = json.loads(run("export", "open", "standings", "--format=json")[0])[0]
    assert first == {
        "rank": 1, "player": 1, "name": "Player 1", "country": "", "team": "", "table_points": 4,
        "points": 30, "played": 1,
    }  # fmt: skip
    _out, warnings = run("export", "open", "ema", "-o", tmp_path / "report.xlsx")
    assert b'name="MCR template"' in zipfile.ZipFile(tmp_path / "report.xlsx").read(
        "xl/workbook.xml"
    )
    assert "The dates are missing" in warnings
