"""Every exported workbook, as a real spreadsheet shows it."""

import csv
import io
import shutil
import subprocess
from datetime import date

import pytest

from organising.demo import make_demo
from publishing.exports.kinds import exports_of
from publishing.exports.writers import Listing, as_csv, as_xlsx
from scoring.read_model import record_of
from tests import factories as make
from tests.support.needs import need
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db
AWKWARD = ["=1+1", "+46", "007", "1/2", "TRUE", "<r>x</r>", "_x0041_", "李梅", 'A "B", C']
# Commas, quotes, UTF-8, American figures, and each cell as it is shown.
AS_SHOWN = "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,false,true,true"


def rows_of(text):
    return list(csv.reader(io.StringIO(text)))


def to_be_shown(listing):
    """Text as it is, a day in the EMA's order, and figures as in the CSV."""
    written = rows_of(as_csv(listing).decode())
    for row, cells in zip(written[1:], listing.rows, strict=True):
        for at, cell in enumerate(cells):
            if isinstance(cell, str | date):
                row[at] = cell if isinstance(cell, str) else f"{cell:%d/%m/%Y}"
    return written


def test_libreoffice_shows_what_each_workbook_was_given(tmp_path):
    need(shutil.which("soffice"), "needs LibreOffice: apt install libreoffice-calc-nogui")
    listings: dict[str, Listing] = {}
    for game in ("mcr", "sixty-six"):
        event = make_demo(game, game=game, players=12, sessions=2, played=2, by=CONSOLE)
        for number, name in enumerate(AWKWARD, 1):
            make.edit(make.player(event, number), name=name, ema_id=f"0099000{number}")
        for kind, export in exports_of(event.game).items():
            listings[f"{game}-{kind}"] = export.listing(record_of(event))
    for name, listing in listings.items():
        (tmp_path / f"{name}.xlsx").write_bytes(as_xlsx(listing))
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", AS_SHOWN, *tmp_path.glob("*.xlsx")]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True, timeout=300)
    shown = {name: rows_of((tmp_path / f"{name}.csv").read_text("utf-8")) for name in listings}
    assert shown == {name: to_be_shown(listing) for name, listing in listings.items()}
    assert [row[1] for row in shown["mcr-players"][1:10]] == AWKWARD

    header, *rows = shown["sixty-six-standings"]
    assert header[5:] == [
        "table_points", "points", "played", "opponents_matches_won", "matches_won", "difference",
    ]  # fmt: skip
    assert [row[9:] for row in rows] == [row[5:7] for row in rows]
    assert [int(row[8]) for row in rows] == [row.tie_break for row in record_of(event).standings]
