"""From a table's record to what its match sheet says."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.sixtysix.deals import ENDING_NAMES, ENDINGS, SEATS, Ending
from games.sixtysix.results import match_of
from publishing.pages import stages
from publishing.printouts.contents.rulings import verdict
from publishing.printouts.source import Source
from scoring.read_model import TableRecord
from tournament.formatting import say
from windround.plugins.sixtysix import bracket
from windround.plugins.sixtysix.matches import score
from windround.plugins.sixtysix.printouts.sheets import DealLine, PrintedMatchSheet, Result, Sheets


def bind(source: Source, sheets: Sequence[PrintedMatchSheet]) -> Sheets:
    rules = source.record.rules
    draws = not rules.deck.last_trick_wins
    return Sheets(tuple(sheets), rules.match_points, carry=draws and rules.draws_carry)


def blank(source: Source, session: int | None) -> PrintedMatchSheet:
    return PrintedMatchSheet(session)


def sheet(source: Source, table: TableRecord) -> PrintedMatchSheet:
    def names(seat: int) -> str:
        players = (stint.player for stint in source.stints(table, seat))
        return " / ".join(f"{source.name(p)} ({source.number(p)})" for p in players if p)

    return PrintedMatchSheet(
        table.session,
        table.number,
        tuple(map(names, SEATS)),
        source.table_address(table),
        stage=bracket.stage_at(source.record, table) or stages.stage_at(source.record, table),
    )


def result(source: Source, table: TableRecord) -> PrintedMatchSheet:
    match = match_of(table.play.results, source.record.rules)
    deals = []
    for line, deal in zip(match.lines, table.play.results, strict=False):
        ending, seat = Ending(deal["ending"]), deal["player"]
        what = (
            f"{ENDINGS.index(ending)} · {_(ENDING_NAMES[ending])}",
            "" if seat is None else source.number(table.player_at(seat, line.number)),
            str(line.points - line.carried or ""),
        )
        deals.append(DealLine(what, line.winner, line.points, line.totals))
    remarks = [
        (not table.finished, _("This table has not finished.")),
        (table.outcome.by_totals, _("This match goes by its final score.")),
        (table.under_protest, _("This table is under protest.")),
        (match.void_notice, say(match.void_notice) if match.void_notice else ""),
    ]
    given = {ruling.foul.id for ruling in table.play.rulings}
    rulings = [
        _("%(name)s: %(offence)s. %(ruling)s")
        % {
            "name": source.name(penalty.foul.player),
            "offence": _(penalty.offence.name),
            "ruling": verdict(source, penalty),
        }
        for penalty in (source.record.penalties if given else ())
        if penalty.foul.id in given
    ]
    said = " ".join([*(text for due, text in remarks if due), *rulings])
    filled = Result(tuple(deals), score(source.record, table), said)
    return replace(sheet(source, table), address="", result=filled)
