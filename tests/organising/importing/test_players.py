import pytest

from organising.importing.services import Upload, preview
from scoring.read_model import record_of
from tests import factories as make
from tests.organising.importing.helpers import exported, load, problems
from tests.organising.workbooks import xls
from tournament.errors import Refused
from tournament.rights import CONSOLE

pytestmark = pytest.mark.django_db


@pytest.fixture
def empty():
    return make.make_tournament(players=0, seated=0)


def listed(tournament, *fields):
    players = record_of(tournament).players.values()
    return [tuple(getattr(player, field) for field in fields) for player in players]


def test_a_registration_workbook_gives_numbered_players_and_nothing_else(empty):
    workbook = xls(
        {
            "Budget": [["Salle", 300]],
            "Feuil2": [
                ["Open de Lyon"],
                [],
                ["Prénom", "NOM", "Pays", "EMA n°", "Équipe", "Repas", "Payé", "E-mail"],
                ["Zoé", "Dupré", "Pays-Bas", 4090055, "Grues", "végétarien", 40, "zoe@example.org"],
                ["Jan", "de Wit", "GER", None, "Grues", "poisson", 40, "jan@example.org"],
            ],
            "Hôtels": [["Hôtel", "Prix"], ["Du Parc", 80]],
        }
    )
    before = empty.entries.count()
    report = load(empty, "players", workbook)
    assert listed(empty, "number", "name", "last_name", "country", "ema_id") == [
        (1, "Zoé Dupré", "Dupré", "NL", "04090055"),
        (2, "Jan de Wit", "de Wit", "DE", ""),
    ]
    assert "the sheet “Feuil2” was read" in report.warnings[0].text
    assert empty.entries.count() == before + 1
    assert "Grues" in str(report.entry.rows)
    assert "example.org" not in str(report.entry.rows)
    assert load(empty, "players", workbook).entry is None


def test_every_bad_row_is_listed_at_once_and_nothing_is_imported(empty):
    found = problems(
        empty,
        "players",
        "number,name,country,ema_id,status\n7,Mei Lin,CN\n7,Jan Novák\n8,,NL\n9,Ola,Atlantis,12\n"
        "x,Pia,,,gone\n11,Lin, Mei,CN,,substitute\n12,#REF!\n",
    )
    assert found[3] == "number 7 is already Mei Lin’s (row 2). Give each player their own number."
    assert "no name" in found[4]
    assert "“x” is not a number" in found[6]
    assert "more cells than the header" in found[7]
    assert "spreadsheet’s error" in found[8]
    assert 2 not in found and 5 not in found


def test_a_later_list_changes_only_the_columns_that_it_has(empty):
    load(empty, "players", "name,country,club\nMei Lin,CN,Cranes\nJan Novák,CZ,Owls")
    report = load(empty, "players", "Naam;Land\nJan Novák;Slowakije\nOla Berg;NOR")
    assert listed(empty, "number", "country", "club") == [
        (1, "CN", "Cranes"),
        (2, "SK", "Owls"),
        (3, "NO", ""),
    ]
    assert [c.text for c in report.changes] == ["Jan Novák (2). Country: “CZ” becomes “SK”."]


def test_an_old_list_does_not_hand_people_each_other_s_numbers(empty):
    load(empty, "players", "number,name\n1,Mei Lin\n2,Jan Novák")
    found = problems(empty, "players", "number,name\n2,Mei Lin\n1,Jan Novák")
    assert found[2].startswith("number 2 belongs to Jan Novák, and Mei Lin has number 1.")


def test_namesakes_are_two_players_and_stay_two(empty):
    both = "name,country\nWei Wang,CN\nWei Wang,FR"
    assert "may be the same person" in load(empty, "players", both).doubles[0].text
    assert load(empty, "players", both).entry is None
    assert "Give this one’s number" in problems(empty, "players", "name,club\nWei Wang,Owls")[2]


def test_likely_doubles_are_pointed_out(empty):
    load(empty, "players", "name,ema_id,team\nJan Novák,04090055,Cranes\nMarguerite Blanc,,")
    report = load(
        empty,
        "players",
        "number,name,ema_id,team\n3,NOVAK Jan,,\n4,Margerite Blanc,,\n5,Ola,04090055,\n"
        "6,Pia,,cranes\n7,Player 71,,\n8,Player 72,,",
    )
    assert [double.row for double in report.doubles] == [2, 3, 4, 5]


def test_a_guessed_encoding_is_named_with_the_names_that_it_gave(empty):
    [warning] = load(empty, "players", "name\nZoë Müller\nJan".encode("cp1252")).warnings
    assert warning.text.endswith("read as windows-1252. Check these: Zoë Müller.")


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_standings_can_be_imported_as_a_list_of_players(empty, form):
    people = [{"name": "Šťastný", "number": 4}, {"name": "李梅", "number": 9}]
    load(
        empty,
        "players",
        exported(make.make_tournament("old", players=people, seated=0), "standings", form),
    )
    assert listed(empty, "number", "name") == [(4, "Šťastný"), (9, "李梅")]


@pytest.mark.slow
def test_more_players_than_the_limit_are_refused(empty):
    assert problems(empty, "players", "name\n" + "".join(f"Mei {n}x\n" for n in range(5001))) == {
        None: "a tournament holds 5,000 players at most."
    }


def test_a_preview_writes_nothing_and_is_for_organisers(empty):
    upload = Upload("players", "list", b"Mei Lin\nJan Berg")
    assert preview(empty, upload, by=CONSOLE).counts["new"] == 2
    assert listed(empty, "name") == []
    with pytest.raises(Refused, match="role"):
        preview(empty, upload, by=make.make_staff(empty).actor)


@pytest.mark.parametrize("last", ["Totaal: 2;;", "Total;;2", ";GESAMT 2;"])
def test_a_sum_under_the_list_is_no_player(empty, last):
    report = load(empty, "players", f"No;Name;Club\n1;Ann Total;\n2;Sum;\n{last}\n")
    assert listed(empty, "name") == [("Ann Total",), ("Sum",)]
    assert [(remark.row, "sum row" in remark.text) for remark in report.warnings] == [(4, True)]


def test_tags_come_in_and_go_out(empty):
    load(empty, "players", b'name,Tags\nAnn Ek,"junior;Junior, newcomer"\nBo Li,-\n')
    assert listed(empty, "tags") == [(("junior", "newcomer"),), ((),)]
    load(empty, "players", b"name,club\nAnn Ek,Cranes\n")
    other = make.make_tournament("other", players=0, seated=0)
    load(other, "players", file := exported(empty, "players"))
    assert listed(other, "tags") == [(("junior", "newcomer"),), ((),)]
    revision = record_of(other).revision
    load(other, "players", file)
    assert record_of(other).revision == revision
