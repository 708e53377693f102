"""A whole paper sheet, entered as one change, then checked and confirmed."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.alignment import Pair, line_up
from games.integrity.rules import ABOUT_TOTALS
from games.table import Play, Result
from scoring.models import Totals
from scoring.models.results import version
from scoring.queries import outcome_at, play_at, table_now
from scoring.services.hands import insert_hand, remove_hand, save_hand, version_of
from scoring.services.settling import findings_now, let_stand
from scoring.services.tables import check_not_typist, confirm_table, end_table
from scoring.services.totals import remove_totals, rule_on_totals, save_totals
from tournament import history
from tournament.errors import Refused
from tournament.models import Table
from tournament.rights import Actor, Right
from tournament.services.checks import check_open, place


@dataclass(frozen=True)
class TypedSheet:
    """All that is to stand at a table."""

    results: tuple[Result, ...] = ()
    totals: tuple[int, ...] | None = None
    shares: tuple[tuple[int, int, int], ...] = ()
    ends: bool = False  # it is short, because the gong went
    # Which of the results is which stored hand. By default, the pairing with the fewest changes.
    pairs: tuple[Pair, ...] | None = None

    def stands_in(self, play: Play) -> bool:
        signed = (play.signed.points, play.signed.shares) if play.signed else (None, ())
        same = (self.results, (self.totals, self.shares)) == (play.results, signed)
        return same and (play.ended or not self.ends)


class Changed(Refused):
    status = 409

    def __init__(self) -> None:
        super().__init__("changed", _("Someone has changed this sheet since you saw it."))


class LineRefused(Refused):
    def __init__(self, number: int, refusal: Refused) -> None:
        super().__init__(refusal.code, refusal.message, refusal.field)
        self.number = number


def check_seen(table: Table, seen: str) -> None:
    """Call it under the lock, with the version of the table that the writer saw."""
    if seen != version(table.tournament.mark, table.revision):
        raise Changed


def save_sheet(table: Table, sheet: TypedSheet, *, by: Actor, seen: str) -> None:
    with history.change(table, by=by, needs=Right.RULE) as change:
        before = play_at(table)
        # First, so that a sheet sent again after a lost answer is told "saved".
        if sheet.stands_in(before):
            return
        check_seen(table, seen)
        check_open(table, by)
        _save_results(table, sheet, by)
        if sheet.totals is not None:
            save_totals(table, sheet.totals, shares=sheet.shares, by=by)
        elif before.signed:
            remove_totals(Totals.objects.get(table=table), by=by)
        if sheet.ends:
            end_table(table, by=by)
        if before.results or before.signed:
            text = gettext_noop(
                "Session %(session)s, table %(table)s: changed the sheet (%(sums)s)."
            )
        else:
            text = gettext_noop("Session %(session)s, table %(table)s: typed the sheet (%(sums)s).")
        sums = " / ".join(map(str, sheet.totals or outcome_at(table).sums))
        change.say("sheet", text, sums=sums, **place(table))


def _save_results(table: Table, sheet: TypedSheet, by: Actor) -> None:
    """Hands keep their identity, so penalties and hand-overs move with them."""
    stored = table_now(table).hands
    pairs = sheet.pairs or line_up([hand.content for hand in stored], sheet.results)
    for index in sorted(
        (old for old, new in pairs if old is not None and new is None), reverse=True
    ):
        with _on_line(min(index + 1, len(sheet.results))):
            remove_hand(table, index + 1, by=by, seen=_version(table, index + 1))
    last_kept = max((new for old, new in pairs if old is not None and new is not None), default=-1)
    for old, new in pairs:
        if new is None or (old is not None and stored[old].content == sheet.results[new]):
            continue
        number, result = new + 1, sheet.results[new]
        with _on_line(number):
            if old is not None:
                save_hand(table, number, result, by=by, seen=_version(table, number))
            elif new < last_kept:
                insert_hand(table, number, result, by=by, seen=_version(table, number))
            else:
                save_hand(table, number, result, by=by)


def _version(table: Table, number: int) -> str:
    return version_of(table, table_now(table).hands[number - 1])


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        raise LineRefused(number, refusal) from refusal


def check_sheet(table: Table, sums: tuple[int, ...], *, by: Actor) -> None:
    """A second person types the sums from the paper. If they agree, the table is confirmed."""
    with history.change(table, by=by, needs=Right.RULE) as change:
        outcome = outcome_at(table)
        if not table.confirmed:
            check_not_typist(table, by)
        if sums != outcome.sums:
            raise Refused("differs", _("What you typed differs from what was entered."))
        confirm_table(table, by=by)
        text = gettext_noop(
            "Session %(session)s, table %(table)s: checked and confirmed the sheet."
        )
        change.say("check-sheet", text, **place(table))


def rule_on_query(table: Table, *, by: Actor, accepted: bool = False, stands: bool = False) -> None:
    with history.change(table, by=by, needs=Right.RULE):
        totals = Totals.objects.filter(table=table).first()
        if totals is None:
            raise Changed
        rule_on_totals(totals, accepted=accepted, stands=stands, by=by)


def let_lines_count(table: Table, *, by: Actor) -> None:
    """Confirm the table on its lines, although the signed totals differ."""
    with history.change(table, by=by, needs=Right.OVERSEE) as change:
        outcome = outcome_at(table)
        if outcome.difference is None:
            raise Changed
        # The lines count only where they reach the end of play.
        if outcome.by_totals or not outcome.finished:
            end_table(table, by=by)
        rule_on_query(table, by=by)
        let_stand(change.tournament, (f for f in findings_now(table) if f.code in ABOUT_TOTALS))
        confirm_table(table, by=by)
        text = gettext_noop(
            "Session %(session)s, table %(table)s: confirmed the lines against the signed totals."
        )
        change.say("confirm-table", text, **place(table))
