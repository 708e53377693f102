"""What each offence costs under a rulebook, in sentences."""

from typing import Any

from games.fouls import Foul
from games.mcr.rulebook import SEQUELS, Rulebook, Sanction
from games.messages import Phrase, gettext_noop
from scoring.read_model import Record

LADDERS = {
    "first": gettext_noop("A step on the ladder."),
    "second": gettext_noop("A step on the second ladder."),
    "table-points": gettext_noop("A step on the ladder of table points."),
}


def costs_of(sanction: Sanction) -> list[Phrase]:
    limits = {"least": sanction.least, "most": sanction.most}
    parts: list[tuple[object, str, dict[str, int]]] = [
        (sanction.warning, gettext_noop("A warning."), {}),
        (sanction.ladder, LADDERS[sanction.climbs], {}),
        (sanction.each, gettext_noop("Pays %(n)s to each opponent."), {"n": sanction.each}),
        (sanction.deducted, gettext_noop("Points deducted: %(n)s."), {"n": sanction.deducted}),
        (
            sanction.amount == "victim",
            gettext_noop("Pays %(least)s to %(most)s to the player who was harmed."),
            limits,
        ),
        (
            sanction.amount == "deducted",
            gettext_noop("The referee deducts %(least)s to %(most)s points."),
            limits,
        ),
        (sanction.dead, gettext_noop("The hand is dead."), {}),
        (sanction.discard, gettext_noop("The tiles that were shown are discarded, in turn."), {}),
        *((sanction.then == name, text, {}) for name, text in SEQUELS.items()),
    ]
    due = [Phrase(text, values) for applies, text, values in parts if applies]
    return due or [Phrase(gettext_noop("Noted, at no cost."))]


def _lateness(rules: Rulebook) -> list[Phrase]:
    step = gettext_noop("Up to %(minutes)s minutes: %(points)s points deducted.")
    steps = zip(rules.late_minutes, rules.late_points, strict=True)
    return [
        *(Phrase(step, {"minutes": minutes, "points": points}) for minutes, points in steps),
        Phrase(gettext_noop("Later than that: out of this session.")),
        *beyond_lateness(rules),
    ]


def beyond_lateness(rules: Rulebook) -> list[Phrase]:
    parts = [
        (rules.late_out_points, gettext_noop("Points deducted: %(n)s.")),
        (rules.late_out_times, gettext_noop("Sessions missed like that which disqualify: %(n)s.")),
    ]
    return [Phrase(text, {"n": n}) for n, text in parts if n]


def _cost(record: Record, slug: str) -> list[Phrase]:
    if sanction := record.rules.sanctions.get(slug):
        return costs_of(sanction)
    if slug == "late-arrival":
        return _lateness(record.rules)
    if slug == "other":
        return [Phrase(gettext_noop("The referee decides."))]
    return list(record.game.rule([Foul(0, slug)], record.rules)[0].verdict)


def ladders_in_use(rules: Rulebook) -> list[str]:
    used = {one.climbs for one in rules.sanctions.values() if one.ladder and one.offered}
    return [ladder for ladder in LADDERS if ladder in used]


def _idle_ladders(rules: Rulebook) -> list[str]:
    """The beginnings of their settings' paths."""
    paths = {"second": "second_ladder", "table-points": "table_point_ladder"}
    return [path for ladder, path in paths.items() if ladder not in ladders_in_use(rules)]


def rulebook(record: Record) -> dict[str, Any]:
    usual = record.game.rulebooks[record.tournament.rulebook_slug].rules
    return {
        "told": ("sanctions.", *_idle_ladders(record.rules)),
        "offences": [
            (
                offence,
                _cost(record, slug),
                record.rules.sanctions.get(slug) != usual.sanctions.get(slug),
            )
            for slug, offence in record.game.offences(record.rules).items()
        ],
    }
