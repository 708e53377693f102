"""A list gives the same rows however it was saved, or a message that names the cause."""

import io
import json
import random
import zipfile

import pytest

from organising.importing.parsers import cells, layouts, limits, workbooks
from organising.importing.parsers.document import Unreadable
from organising.importing.parsers.formats import open_book
from organising.importing.parsers.grid import Choices, arrange
from tests.organising.workbooks import ods, xls, xlsx

CLEAN = "number,name,country\n1,Zoë Müller,DE\n2,Seán O'Neil,IE\n"
CELLS = [["number", "name", "country"], [1, "Zoë Müller", "DE"], [2, "Seán O'Neil", "IE"]]
ROWS = [dict(zip(CELLS[0], map(str, row), strict=True)) for row in CELLS[1:]]


def grid(data, layout=layouts.PLAYERS, **choices):
    data = data.encode() if isinstance(data, str) else data
    return arrange(open_book(data, choices.get("encoding", "")), layout, Choices(**choices))


def rows(data, layout=layouts.PLAYERS, **choices):
    found = grid(data, layout, **choices)
    if found.doubt:
        raise found.doubt
    return [row for _number, row in found.rows()]


SAVED = {
    "semicolons": lambda: CLEAN.replace(",", ";"),
    "tabs": lambda: CLEAN.replace(",", "\t"),
    "sep line": lambda: "sep=:\r\n" + CLEAN.replace(",", ":"),
    "title": lambda: "Players\nSpring Open, Lyon, 2026\n\n" + CLEAN,
    "empty rows": lambda: CLEAN.replace("\n", "\n,,\n  \n"),
    "old Mac line ends": lambda: CLEAN.replace("\n", "\r"),
    "spaces and quotes": lambda: CLEAN.replace("Zoë Müller", ' "Zoë\xa0 Müller" '),
    "decomposed accents": lambda: CLEAN.replace("ë", "e\u0308"),
    "header repeated": lambda: CLEAN.replace("\n2", "\nnumber,name,country\n2"),
    "dashes below the header": lambda: CLEAN.replace("\n1", "\n---,---,-\n1"),
    "from a chat": lambda: f"```csv\n{CLEAN}```\n",
    "sum row": lambda: CLEAN + "Total,2,\n",
    **{
        encoding: lambda encoding=encoding: CLEAN.replace("\n", "\r\n").encode(encoding)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "json": lambda: json.dumps([dict(zip(CELLS[0], row, strict=True)) for row in CELLS[1:]]),
    "xlsx": lambda: xlsx({"Read me": [["Made in May"]], "A": [[], *([None, *r] for r in CELLS)]}),
    "xls": lambda: xls({"Feuil1": CELLS}),
    "ods padded to a million rows": lambda: ods(
        {"Blad1": CELLS},
        '<table:table-row table:number-rows-repeated="1048573">'
        '<table:table-cell table:number-columns-repeated="16384"/></table:table-row>',
    ),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_list_reads_the_same_however_it_was_saved(way):
    assert rows(SAVED[way]()) == ROWS


@pytest.mark.parametrize(
    "header",
    [
        "No.;First name;SURNAME (in capitals);Country;Team;EMA number",
        "N°;Prénom;Nom;Pays;Équipe;EMA n°",
        "Número;Nombre;Apellidos;País;Equipo;Nº EMA",
        "Nr.;Vorname;Name;Land;Mannschaft;EMA-Nummer [8 Ziffern]",
        "Nummer;Voornaam;Achternaam;Land;Ploeg;EMA nr",
        "#;Nome;Cognome;Paese;Squadra;Tessera EMA",
        "编号;名;姓;国家（地区）;队伍;EMA编号",
        "Numéro / Number;Prénom / First name;Nom / Name;Pays / Country;Équipe / Team;EMA",
    ],
)
def test_headers_in_seven_languages(header):
    found = grid(f"{header};E-mail\n1;Mei;Lin;CN;Cranes;4090055;mei@example.org")
    assert found.columns == ["number", "first_name", "last_name", "country", "team", "ema_id", ""]


def test_a_whole_name_beside_a_first_name_stays_whole():
    assert rows("Name,First name\nMei Lin,Mei") == [{"name": "Mei Lin", "first_name": "Mei"}]


def test_player_is_a_number_or_a_name_by_what_it_holds():
    assert rows("rank,player,name\n1,7,Mei Lin") == [{"number": "7", "name": "Mei Lin"}]
    assert rows("ID,Player\nA-17,Mei Lin") == [{"name": "Mei Lin"}]


def test_score_is_our_points_and_a_lone_points_column_is_too():
    both = grid("Round;Table;Player;Points;Score\n1;1;7;0,5;+46", layouts.TOTALS)
    assert both.columns == ["session", "table", "player", "table_points", "points"]
    assert grid("Round;Table;Player;Points\n1;1;7;46", layouts.TOTALS).columns[-1] == "points"


def test_a_pasted_list_needs_no_header_and_keeps_its_commas():
    assert rows("Lin, Mei\nJan Novák\n") == [{"name": "Lin, Mei"}, {"name": "Jan Novák"}]
    assert rows("Name\nLin, Mei\nNovák, Jan") == [{"name": "Lin, Mei"}, {"name": "Novák, Jan"}]


def test_unknown_headers_are_matched_by_hand():
    finnish = "Sija;Pelaaja\n4;Aino"
    with pytest.raises(Unreadable, match="no column was found for “name” among “Sija”"):
        rows(finnish)
    matched = rows(finnish, columns={"pelaaja": "name", "1": "number"})
    assert matched == [{"number": "4", "name": "Aino"}]


def test_two_columns_with_one_meaning_are_asked_about():
    with pytest.raises(Unreadable, match="columns 2 and 3 could both be “team”"):
        rows("name,team,team\nMei,Cranes,Owls")
    assert rows("name,team,team\nMei,Cranes,Owls", columns={"3": "team"})[0]["team"] == "Owls"


def test_a_guessed_encoding_is_marked_and_an_unclear_one_is_asked_for():
    assert grid(CLEAN.encode("cp1252")).book.guessed
    assert not grid(CLEAN).book.guessed
    assert rows("选手姓名\n李梅".encode("gbk")) == [{"name": "李梅"}]
    russian = "name\nОльга".encode("cp1251")
    with pytest.raises(Unreadable, match=r"Ольга \(windows-1251\)"):
        rows(russian)
    assert rows(russian, encoding="windows-1251") == [{"name": "Ольга"}]


def test_the_sheet_is_chosen_by_its_columns_or_its_name_or_else_asked_for():
    meals = [["Nom", "Repas"], ["Mei Lin", "végétarien"]]
    assert rows(xls({"Repas": meals, "Inscriptions": CELLS, "Budget": [["Salle", 300]]})) == ROWS
    years = xls({"2025": meals, "2026": CELLS})
    with pytest.raises(Unreadable, match="Choose one: “2025”, “2026”"):
        rows(years)
    assert rows(years, sheet="2026") == ROWS


def test_matching_a_column_by_hand_does_not_unsettle_the_choice_of_sheet():
    workbook = xls({"A": [["Item", "Shop", "Cost"], ["Tea", "Chen", 30]], "B": CELLS})
    assert rows(workbook, columns={"1": "number", "2": "name", "3": "country"}) == ROWS


def test_a_team_merged_down_its_players_is_each_player_s():
    book = xlsx(
        {"A": [["name", "team"], ["Mei"], ["Jan"]]},
        lambda sheet: sheet.merge_range("B2:B3", "Cranes"),
    )
    old = xls(
        {"A": [["name", "team"], ["Mei"], ["Jan"]]},
        lambda sheet: sheet.write_merge(1, 2, 1, 1, "Cranes"),
    )
    text = '<table:table-cell office:value-type="string" {}><text:p>{}</text:p></table:table-cell>'
    spanned = text.format('table:number-rows-spanned="2"', "Cranes")
    beneath = text.format("", "Not shown").replace("table-cell", "covered-table-cell")
    opened = ods(
        {"A": [["name", "team"]]},
        f"<table:table-row>{text.format('', 'Mei')}{spanned}</table:table-row>"
        f"<table:table-row>{text.format('', 'Jan')}{beneath}</table:table-row>",
    )
    assert [row["team"] for row in rows(book) + rows(old) + rows(opened)] == ["Cranes"] * 6


ERRORS = {
    "xlsx": lambda top: xlsx(top, lambda sheet: sheet.write_formula("A2", "=NA()", None, "#N/A")),
    "xls": lambda top: xls(top, lambda sheet: sheet.row(1).set_cell_error(0, "#N/A!")),
    "ods": lambda top: ods(
        top,
        '<table:table-row><table:table-cell office:value-type="string" office:string-value="" '
        'calcext:value-type="error"><text:p>#N/A</text:p></table:table-cell></table:table-row>',
    ),
}


@pytest.mark.parametrize("form", ERRORS)
def test_a_failed_formula_is_not_taken_for_an_empty_cell(form):
    assert rows(ERRORS[form]({"A": [["name"]]})) == [{"name": "#N/A"}]


@pytest.mark.parametrize("save", [xlsx, xls, ods, lambda _sheets: '[{"name": 12.345}]'])
def test_a_saved_number_s_decimals_are_not_thousands(save):
    [row] = rows(save({"A": [["name"], [12.345]]}))
    with pytest.raises(cells.BadCell, match="not a whole number"):
        cells.whole(row["name"])


HIDDEN = {
    "xls": lambda top: xls(
        top | {"A": [["name"], ["Mei"]]}, lambda s: setattr(s.row(1), "hidden", 1)
    ),
    "ods": lambda top: ods(
        top,
        '<table:table-row table:visibility="filter"><table:table-cell office:value-type="string">'
        "<text:p>Mei</text:p></table:table-cell></table:table-row>",
    ),
}


@pytest.mark.parametrize("form", HIDDEN)
def test_hidden_rows_are_known(form):
    assert grid(HIDDEN[form]({"A": [["name"]]})).sheet.hidden_rows == {2}


def test_a_failure_of_our_opener_is_not_called_a_damaged_file(monkeypatch, tmp_path, caplog):
    (script := tmp_path / "opener.py").write_text("import a_library_that_is_missing")
    monkeypatch.setattr(workbooks, "OPENER", script)
    with pytest.raises(Unreadable, match="Your file is probably fine"):
        rows(xlsx({"A": CELLS}))
    assert "a_library_that_is_missing" in caplog.text


def packed(size):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", b" " * size)
    return out.getvalue()


REFUSED = {
    "empty": (lambda: b"\n \n", "empty"),
    "PDF": (lambda: b"%PDF-1.7", "not a CSV"),
    "web page": (lambda: b"<html><table>", "not a CSV"),
    "cut short": (lambda: xlsx({"A": CELLS})[:900], "damaged"),
    "open quote": (lambda: b'number,name\n1,"Mei\n2,"Jan\n', "quotation mark"),
    "nested JSON": (lambda: b"[" * 50_000, "flat object"),
    "bytes": (lambda: b"x" * (limits.MAX_BYTES + 1), "larger than 20 MB"),
    "rows": (lambda: b"x\n" * (limits.MAX_ROWS + 1), "500,000 rows"),
    "columns": (lambda: b"name" + b",x" * limits.MAX_COLUMNS, "256 columns"),
    "far XLSX cell": (lambda: xlsx({"A": CELLS}, lambda s: s.write("XFD1048576", 1)), "stray"),
    "far XLS cell": (lambda: xls({"A": CELLS}, lambda s: s.write(20_000, 255, 1)), "stray"),
    "repeated ODS cell": (
        lambda: ods(
            {"A": CELLS},
            '<table:table-row table:number-rows-repeated="1000000"><table:table-cell '
            'table:number-columns-repeated="99" office:value-type="float" office:value="1"/>'
            "</table:table-row>",
        ),
        "stray",
    ),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_cannot_be_read_is_refused_with_its_cause(case):
    make, cause = REFUSED[case]
    with pytest.raises(Unreadable, match=cause):
        rows(make())


def test_a_workbook_that_unpacks_too_far_is_not_unpacked(monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", limits.MEGABYTE)
    with pytest.raises(Unreadable, match="unpacks to more than 1 MB"):
        rows(packed(limits.MEGABYTE + 1))


@pytest.mark.parametrize(
    ("way", "tries"),
    [("title", 400), ("sep line", 200), ("utf-16", 200), ("json", 200), ("xlsx", 30), ("xls", 8)],
)
def test_damaged_files_give_rows_or_a_message_and_never_a_traceback(way, tries):
    dice, whole = random.Random(way), SAVED[way]()
    outcomes = set()
    for _ in range(tries):
        data = bytearray(whole.encode() if isinstance(whole, str) else whole)
        for _ in range(dice.randint(1, 4)):
            at = dice.randrange(len(data))
            data[at : at + dice.randint(0, 2)] = dice.choice([dice.randbytes(1), b'"', b"\r", b";"])
        try:
            rows(bytes(data))
            outcomes.add("read")
        except Unreadable as refusal:
            outcomes.add(refusal.message)
    assert outcomes - {"read"}, "the damage never reached the reader"
