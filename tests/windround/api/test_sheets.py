"""A whole sheet in one request."""

from tests import factories as make

TABLE = "sessions/1/tables/1/"
SHEET = TABLE + "sheet/"
WIN, DRAW = {"value": 12, "winner": 2, "discarder": 3}, {"value": None, "winner": None}
SUMS = {"points": [-8, 36, -20, -8]}


def test_a_sheet_is_one_change_however_often_it_is_sent(api):
    api("PUT", TABLE + "hands/1/", **DRAW)
    before = api("GET", "history/")["count"]
    for _twice in range(2):
        table = api("PUT", SHEET, results=[DRAW, DRAW, WIN], totals=SUMS, end=True)
    assert [line["points"] for line in table["lines"]] == SUMS["points"]
    assert table["state"] == "finished"
    assert api("PUT", SHEET, results=[DRAW, DRAW, WIN]) == table
    assert api("GET", TABLE + "totals/")["points"] == SUMS["points"]
    assert api("GET", "history/")["count"] == before + 1


def test_a_sheet_overwrites_nothing(api):
    api("PUT", SHEET, results=[WIN], totals=SUMS)
    for results, totals in [([], SUMS), ([DRAW, WIN], SUMS), ([WIN], {"points": [0] * 4})]:
        assert api.refusal("PUT", SHEET, results=results, totals=totals) == (409, "conflict")


def test_a_bad_line_is_named_and_nothing_is_entered(api):
    for lines, code in [
        ([WIN, WIN | {"value": 7}], "under-minimum"),
        ([WIN, WIN | {"winner": 5}], "not-at-table"),
        ([WIN, {"value": 12, "winner": 2, "discarded": 3}], "unknown-field"),
        ([DRAW] * 17, "bad-number"),
    ]:
        told = api.send("PUT", SHEET, {"results": lines}).json()
        assert (told["code"], told["field"]) == (code, f"results.{len(lines) - 1}")
        assert told["detail"].startswith(f"Hand {len(lines)}: ")
    assert api.refusal("PUT", SHEET, results=[WIN], totals={"points": [0]}) == (400, "bad-totals")
    assert api.all(TABLE + "hands/") == []


def test_a_match_of_sixty_six_is_a_sheet_too(as_role):
    referee = as_role("referee", make.make_tournament("cards", players=4, game="sixty-six"))
    deals = [{"ending": "out", "player": 2, "game_points": 3}] * 3
    assert referee("PUT", f"/tournaments/cards/{SHEET}", results=deals)["state"] == "finished"
