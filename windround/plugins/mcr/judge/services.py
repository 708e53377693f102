"""Putting the judge's ruling on the sheet: the win, or the penalty for a false Hu."""

from collections.abc import Mapping
from typing import Any

from games.fouls import Foul
from games.mcr.judge.notation import write_hand
from games.mcr.judge.report import Report
from games.mcr.judge.shapes import winning_tiles
from games.mcr.judge.verdict import Outcome
from games.mcr.rulebook import Rulebook
from games.mcr.rulings import tells_wrong_tile_apart
from penalties.models import Penalty
from scoring.services.hands import hand_at, save_hand
from scoring.services.rulings import give_penalty
from tournament import history
from tournament.models import Entry, Table
from tournament.rights import Actor, Right

FALSE_HU = {
    Outcome.UNDER_MINIMUM: "false-hu-under-8",
    Outcome.NO_SHAPE: "false-hu-invalid",
    Outcome.WRONG_COUNT: "false-hu-invalid",
}
WRONG_TILE = "false-hu-waiting"


def false_hu_offence(report: Report, rules: Rulebook) -> str:
    outcome, hand = report.verdict.outcome, report.hand
    told_apart = outcome is Outcome.NO_SHAPE and tells_wrong_tile_apart(rules)
    if told_apart and hand and winning_tiles(tuple(sorted(hand.concealed))):
        return WRONG_TILE
    return FALSE_HU[outcome]


def as_content(report: Report, winner: int, discarder: int | None) -> dict[str, Any]:
    fans = report.verdict.fans
    return {
        "value": report.verdict.total,
        "winner": winner,
        "discarder": discarder,
        "flowers": fans.get("flower-tiles", 0),
        "chicken": "chicken-hand" in fans,
        "tiles": write_hand(report.hand) if report.hand else "",
        "fans": fans,
    }


def false_hus(table: Table, foul: Foul) -> int:
    """How many false Hu stand against this foul's player in its hand."""
    return Penalty.objects.filter(
        session=table.session_id,
        player=foul.player,
        hand=foul.hand,
        offence__in=[*FALSE_HU.values(), WRONG_TILE],
        cancelled=False,
    ).count()


def record_win(
    table: Table, number: int, content: Mapping[str, Any], *, by: Actor, seen: str | None
) -> Entry | None:
    """None if this very win stands already."""
    with history.change(table, by=by, needs=Right.ENTER) as change:
        standing = hand_at(table, number)
        result = change.tournament.game.check_result(content, change.tournament.rules)
        if standing is None or standing.content != result:
            save_hand(table, number, content, by=by, seen=seen)
    return change.entry


def record_false_hu(
    table: Table, foul: Foul, *, by: Actor, earlier: int, seen: str | None
) -> Entry | None:
    """`earlier` is how many the referee knew of: if there are more now, this one is among them.

    The player's own win in that hand falls only if `seen` is its version.
    """
    with history.change(table, by=by, needs=Right.RULE) as change:
        if false_hus(table, foul) <= earlier:
            standing = hand_at(table, foul.hand or 0)
            knows = standing is not None and standing.version == seen
            give_penalty(change.tournament, foul, by=by, win_stands=False if knows else None)
    return change.entry
