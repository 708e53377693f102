"""A finding in words."""

from collections.abc import Mapping
from typing import Any

from games.integrity import Finding
from games.messages import Phrase, gettext_noop
from scoring.read_model import Record
from tournament.formatting import say


def cause(record: Record, finding: Finding) -> str:
    """What is wrong, for a page that already says where."""
    return say(_cause(finding, _facts(record, finding)))


def sentence(record: Record, finding: Finding) -> str:
    """Where, and what is wrong."""
    return say(phrase(record, finding))


def phrase(record: Record, finding: Finding) -> Phrase:
    return placed(finding, _facts(record, finding))


def placed(finding: Finding, facts: Mapping[str, object]) -> Phrase:
    """`facts` has the `name` of the finding's player."""
    what = _cause(finding, facts)
    if finding.table:
        text = gettext_noop("Session %(session)s, table %(table)s: %(cause)s")
        return Phrase(text, {"session": finding.session, "table": finding.table, "cause": what})
    text = gettext_noop("Session %(session)s: %(cause)s")
    return Phrase(text, {"session": finding.session, "cause": what}) if finding.session else what


def _cause(finding: Finding, facts: Mapping[str, object]) -> Phrase:
    case = finding.case
    return Phrase(case.text or finding.rule.text, {"line": case.hand or 0, **case.values, **facts})


def _facts(record: Record, finding: Finding) -> dict[str, object]:
    def name(player: int | None) -> str:
        if not player:
            return "–"
        found = record.players[player]
        return str(found) if record.tournament.is_club else f"{found} ({found.number})"

    case = finding.case
    facts: dict[str, object] = {"name": name(case.player)}
    if (table := record.table(finding.session or 0, finding.table or 0)) is None:
        return facts
    seats = range(len(record.game.seats_at(table.play)))
    names = [name(table.player_at(seat, case.hand or 1)) for seat in seats]
    values: Mapping[str, Any] = case.values
    if "result" in values:
        facts["result"] = record.game.describe(values["result"], names)
    if "gaps" in values:
        gaps = zip(names, values["gaps"], strict=True)
        facts["gaps"] = ", ".join(who + f" {gap:+}".replace("-", "−") for who, gap in gaps if gap)
    return facts
