"""The kinds of file in ../shared/data/files, each against the outcome that its README gives."""

from dataclasses import replace

import pytest

from tests.organising.importing.outcomes import BOTH, FIRST, NAMES, case, check

pytestmark = [pytest.mark.django_db, pytest.mark.no_database]
TWO, TABLE_1 = "Alba Finch|Bruno Heron", (120, 15, -45, -90)


def players(file, **right):
    return case("players", file, **right)


CASES = [
    players("notes-as-players.csv", name=TWO, says="Carla Ibis"),
    players("footer-rows.csv", name="Finch Alba|Heron Bruno", says="pairing program"),
    players(
        "half-name.csv",
        name="Ana Mirlo Garza|Luis Tordo Cuervo",
        last_name="Mirlo Garza|Tordo Cuervo",
    ),
    players("start-number-lost.txt", number="3|1|4|2"),
    players("country-lost.csv", country="NL|FR"),
    players("form-headers.csv", name="Anne MERLE|Luc PINSON"),
    players("form-respondent.csv", name=TWO, says="Sam Clerk"),
    players("team-called-none.csv", team="|Red Kites||"),
    players("yes-no-status.csv", status="|substitute|withdrawn"),
    players(
        "everyday-cells.csv",
        name="Alba Finch|Carla Ibis",
        country="NL|DE",
        status="|withdrawn",
        says="Bruno Heron",
    ),
    players("team-entry-row.csv", name="|".join(NAMES[:4]), team="|".join(["Red Kites"] * 4)),
    players("written-once.csv", team="|".join(["Red Kites"] * 4 + ["Blue Owls"] * 4)),
    players("pasted-list.txt", name="|".join(NAMES[:4])),
    players("markup-tables.html", number="1|2", name=TWO, country="NL|FR"),
    players(
        "other-languages.csv",
        name="Анна Соколова|Пётр Грачёв",
        country="RU|RU",
        team="Восток|Восток",
    ),
    players("central-european.csv", name="Łucja Żuraw|Jiří Čáp"),
    players(
        "stale-list-reinstates.csv",
        after=("players", "withdrawn"),
        name="|".join([*NAMES, "Ivo Newt"]),
        status="||withdrawn||||||",
    ),
    case("seating", "seating-by-player.csv", seats=BOTH),
    case("seating", "seating-grid.xlsx", seats=BOTH),
    case("seating", "session-in-title.csv", seats=BOTH),
    case("seating", "no-seat-column.csv", seats=FIRST),
    case("seating", "wind-letter-o.csv", seats=FIRST),
    case("seating", "name-forms.csv", seats=FIRST),
    case("seating", "place-as-wind.csv", seats="2413 8576", says="does not say who sits where"),
    case("totals", "number-name-clash.csv", refused=[2, 3]),
    case("totals", "penalty-column.csv", player_2=(4, 100), player_1=(2, 90), stored=1),
    case("totals", "unplayed-tables.csv", totals=[TABLE_1], says="session 2, table 1"),
    case("totals", "check-rows.csv", totals=[TABLE_1, (10, -10, 30, -30)]),
    case("totals", "totals-by-table.csv", totals=[TABLE_1]),
    case("totals", "totals-by-player.csv", player_1=(8, 150), player_7=(1, -122), stored=4),
    case("hands", "absurd-value.csv", hands=2, warned=[2, 3]),
    case("penalties", "penalty-session-lost.csv", player_2=(4, 50), player_1=(2, 40), stored=1),
    case("penalties", "plain-penalty-list.csv", fouls=[("1", 1, "other", 10, "Phone rang")]),
]


@pytest.mark.parametrize("one", CASES, ids=lambda one: one.file)
def test_it_has_its_right_outcome(shared, one):
    check(replace(one, file=(shared / "data" / "files" / one.file).read_bytes()))
