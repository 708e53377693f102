import io
import json
import zipfile
from fractions import Fraction

import pytest

from organising.importing.parsers.formats import open_book
from organising.importing.parsers.grid import Choices, arrange
from organising.importing.parsers.layouts import PLAYERS
from publishing.exports.writers import FORMATS, Listing, as_csv, as_json, as_xlsx

NAMES = [
    "Šťastný", "李梅", "=1+1", "+Mei", "-Mei", "@Mei", "'=Mei", "'t Hart", 'Jo "Doc", Jr;',
    "{=A1}", "http://example.org", "<r>a&b</r>", "007",
]  # fmt: skip


@pytest.mark.parametrize("form", FORMATS)
def test_names_and_leading_zeros_come_back_as_they_went(form):
    data = FORMATS[form].write(Listing("p", ["name", "ema_id"], [[n, "04090055"] for n in NAMES]))
    read = [row for _number, row in arrange(open_book(data), PLAYERS, Choices()).rows()]
    assert read == [{"name": name, "ema_id": "04090055"} for name in NAMES]


def test_csv_guards_text_and_leaves_numbers_plain():
    listing = Listing("t", "abcde", [["=Mei", -46, Fraction(7, 3), Fraction(4), "04090055"]])
    assert as_csv(listing) == b"a,b,c,d,e\r\n'=Mei,-46,2.33,4,04090055\r\n"


def test_json_has_numbers_as_numbers():
    listing = Listing("t", "abcd", [["=Mei", Fraction(3, 2), None, True]])
    assert json.loads(as_json(listing)) == [{"a": "=Mei", "b": 1.5, "c": None, "d": True}]


def test_a_workbook_holds_no_formula_and_no_link():
    book = zipfile.ZipFile(io.BytesIO(as_xlsx(Listing("p", ["name"], [[n] for n in NAMES]))))
    sheet = book.read("xl/worksheets/sheet1.xml")
    assert sheet.count(b't="s"') == len(NAMES) + 1
    assert b"<f" not in sheet
    assert b"hyperlink" not in sheet
