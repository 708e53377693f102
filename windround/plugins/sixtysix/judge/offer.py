"""What recording the judge's verdict would do to a table's sheet."""

import json
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.messages import Breach
from games.sixtysix.results import describe, match_of, to_result
from games.sixtysix.verdict import Verdict
from games.table import Result
from scoring.models.results import version
from scoring.read_model import Record, TableRecord
from tournament.formatting import say


@dataclass(frozen=True)
class Offer:
    number: int
    result: Result
    gist: str  # what the referee saw, so that nothing else is recorded
    seen: str  # the version of the deal that it replaces
    warnings: list[str]
    refusal: str = ""


def make_offer(
    record: Record, table: TableRecord, number: int, names: list[str], verdict: Verdict
) -> Offer:
    result, deals = to_result(verdict.deal), table.play.results
    gist = json.dumps([number, names, result], sort_keys=True)
    try:
        record.game.check_entry(table.play, number, result, record.rules)
    except Breach as breach:
        return Offer(number, result, gist, "", [], say(breach.phrase))
    seen, warnings = "", []
    if number <= len(table.hands):
        hand = table.hands[number - 1]
        seen = version(record.tournament.mark, hand.revision)
        warnings.append(
            _("This replaces: %(what)s.") % {"what": say(describe(hand.content, names))}
        )
    match = match_of([*deals[: number - 1], result, *deals[number:]], record.rules)
    if match.void_notice:
        warnings.append(say(match.void_notice))
    return Offer(number, result, gist, seen, warnings)
