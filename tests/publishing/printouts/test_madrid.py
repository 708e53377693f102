import csv

from django.core.management import call_command

from publishing.printouts.orders import Edition, PrintRequest
from tournament.models import Tournament


def test_every_result_sheet_of_madrid_2017_has_the_published_figures(db, shared):
    folder = shared / "data" / "events" / "madrid-2017"
    call_command("create", "madrid", "--sessions", "6")
    for kind in ("players", "seating", "hands", "totals", "penalties"):
        finish = ["--finish"] if kind == "hands" else []
        call_command("import", "madrid", kind, str(folder / f"{kind}.csv"), *finish)
    (results,) = Edition(Tournament.objects.get(), PrintRequest("results")).parts
    shown = {
        (sheet.session, sheet.table, sitter.number): (float(table_points), hands + penalties)
        for sheet in results.sheets
        for sitter, table_points, hands, penalties in zip(
            sheet.sitters,
            sheet.result.table_points,
            sheet.result.sums,
            sheet.result.penalties,
            strict=True,
        )
    }
    with (folder / "expected-tables.csv").open(encoding="utf-8") as file:
        assert shown == {
            (int(row["session"]), int(row["table"]), row["player"]): (
                float(row["table_points"]),
                int(row["points"]),
            )
            for row in csv.DictReader(file)
        }
