"""From a table's record to what its sheet says."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from games.mcr.rotation import PLAYING
from games.mcr.sheet import players_at
from games.table import WIND_ROUNDS
from publishing.pages.figures import decimal, signed
from publishing.pages.stages import stage_at
from publishing.printouts.contents.rulings import verdict
from publishing.printouts.layouts.listing import Listing
from publishing.printouts.source import Source
from scoring.read_model import TableRecord
from windround.plugins.mcr.printouts import rules
from windround.plugins.mcr.printouts.sheets import (
    HandLine,
    PrintedScoreSheet,
    Result,
    Sheets,
    Sitter,
)


def bind(source: Source, sheets: Sequence[PrintedScoreSheet]) -> Sheets:
    return Sheets(tuple(sheets), source.record.rules.appeal_minutes)


def crib(source: Source) -> Listing:
    return rules.crib(source.record.rules, source.rulebook_note)


def blank(source: Source, session: int | None, players: int = PLAYING) -> PrintedScoreSheet:
    found = source.record.session(session or 0)
    length = found.wind_rounds if found else WIND_ROUNDS
    return PrintedScoreSheet(session, players=players, wind_rounds=length)


def sheet(source: Source, table: TableRecord) -> PrintedScoreSheet:
    return PrintedScoreSheet(
        table.session,
        table.number,
        _sitters(source, table),
        source.table_address(table),
        stage=stage_at(source.record, table),
        players=players_at(table.play),
        wind_rounds=table.play.wind_rounds,
    )


def result(source: Source, table: TableRecord) -> PrintedScoreSheet:
    outcome = table.outcome
    hands = []
    for hand, payments in zip(table.hands, outcome.payments, strict=False):
        winner, discarder = (
            None if seat is None else source.number(table.player_at(seat, hand.number)) or "–"
            for seat in (hand.content["winner"], hand.content["discarder"])
        )
        if winner is None:
            hands.append(HandLine(_("draw"), "", "", payments))
        else:
            value = str(hand.content["value"])
            hands.append(HandLine(value, winner, discarder or _("self-drawn"), payments))
    table_points = tuple(
        " / ".join(decimal(line.table_points) for line in outcome.lines if line.seat == seat)
        for seat in range(players_at(table.play))
    )
    filled = Result(
        tuple(hands),
        outcome.sums,
        outcome.penalties,
        table_points if table.finished else ("",) * len(table_points),
        (*_state(table), *_changes(source, table), *_rulings(source, table)),
    )
    return replace(sheet(source, table), address="", result=filled)


def _sitters(source: Source, table: TableRecord) -> tuple[Sitter, ...]:
    return tuple(
        Sitter(
            " / ".join(source.number(stint.player) for stint in stints).strip(" /"),
            " / ".join(source.name(stint.player) for stint in stints),
        )
        for stints in (source.stints(table, seat) for seat in range(players_at(table.play)))
    )


def _state(table: TableRecord) -> list[str]:
    outcome = table.outcome
    remarks = [
        (not table.finished, _("This table has not finished.")),
        (table.under_protest, _("This table is under protest.")),
        (outcome.by_totals, _("The sums are the signed totals.")),
        (outcome.by_totals and table.hands, _("They overrule the hands.")),
        (
            outcome.imbalance,
            _("The signed totals add up to %(sum)s.") % {"sum": signed(outcome.imbalance)},
        ),
    ]
    if outcome.difference and not outcome.by_totals:
        text = _("The hands count. The signed totals differ from them by %(differences)s.")
        remarks.append((True, text % {"differences": ", ".join(map(signed, outcome.difference))}))
    said = " ".join(text for due, text in remarks if due)
    return [said] if said else []


def _changes(source: Source, table: TableRecord) -> list[str]:
    """Who stood in, and what each person keeps of a seat that changed hands."""
    points = {line.player: line.points for line in table.outcome.lines}
    remarks = []
    for seat in range(players_at(table.play)):
        stints = source.stints(table, seat)
        for stint in stints:
            values = {"name": source.name(stint.player), "hand": stint.from_hand}
            if stint.player and len(stints) > 1:
                text = _("%(name)s played from hand %(hand)s, for %(points)s points.")
                remarks.append(text % (values | {"points": decimal(points[stint.player])}))
            elif stint.substitute:
                remarks.append(_("%(name)s played as a substitute.") % values)
    return [" ".join(remarks)] if remarks else []


def _rulings(source: Source, table: TableRecord) -> list[str]:
    if not table.play.rulings:
        return []
    given = {ruling.foul.id for ruling in table.play.rulings}
    remarks = []
    for penalty in source.record.penalties:
        if penalty.foul.id in given:
            values = {
                "hand": penalty.foul.hand,
                "name": source.name(penalty.foul.player),
                "offence": _(penalty.offence.name),
                "ruling": verdict(source, penalty),
            }
            if penalty.foul.hand:
                remarks.append(_("Hand %(hand)s, %(name)s: %(offence)s. %(ruling)s") % values)
            else:
                remarks.append(_("%(name)s: %(offence)s. %(ruling)s") % values)
    return remarks
