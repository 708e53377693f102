"""From an offence to its ruling: the ladder, who pays whom, dead hands, and what happens next."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

from games.fouls import Foul, Offence, Ruling
from games.mcr.offences import OFFENCES
from games.mcr.rulebook import SEQUELS, UNNAMED, Rulebook, Sanction
from games.messages import Phrase, gettext_noop

# Seeing the tile is worse, but it is the same foul.
_CLIMBS_WITH = {"early-touch-seen": "early-touch"}


class _Offered(dict[str, Offence]):
    """Lists what a referee can choose, and still finds one recorded under an earlier rulebook."""

    def __missing__(self, slug: str) -> Offence:
        return Offence(slug, *OFFENCES[slug])


def offences(rules: Rulebook) -> dict[str, Offence]:
    offered = (slug for slug in OFFENCES if rules.sanctions.get(slug, Sanction()).offered)
    return _Offered({slug: _offence(slug, rules) for slug in offered})


def tells_wrong_tile_apart(rules: Rulebook) -> bool:
    """Some rulebooks are milder on a hand that was waiting, though for another tile."""
    return rules.sanctions.get("false-hu-waiting", UNNAMED).offered


def _offence(slug: str, rules: Rulebook) -> Offence:
    needs: set[str] = set()
    allows: set[str] = set()
    limits = None
    if sanction := rules.sanctions.get(slug):
        if sanction.each or sanction.ladder or sanction.amount == "victim":
            needs.add("session")
        if sanction.amount != "none":
            needs.add("points")
            limits = (sanction.least, sanction.most)
        if sanction.amount == "victim":
            needs.add("victim")
    elif slug == "late-arrival":
        needs.add("minutes")
    elif slug == "other":
        allows = {"points", "table_points", "dead", "team"}
    name, description = OFFENCES[slug]
    if slug == "false-hu-invalid" and tells_wrong_tile_apart(rules):
        description = gettext_noop("The hand is not waiting, or has a wrong tile count.")
    return Offence(slug, name, description, frozenset(needs), frozenset(allows), limits)


def rule(fouls: Sequence[Foul], rules: Rulebook) -> list[Ruling]:
    """A table's figures never depend on another session's fouls. Only the standings do."""
    steps: Counter[tuple[object, ...]] = Counter()
    missed: dict[int | None, set[int | None]] = defaultdict(set)
    rulings = []
    for foul in fouls:
        sanction = rules.sanctions.get(foul.offence)
        if sanction is None:
            ruling = _special(foul, rules)
            if ruling.out:
                missed[foul.player].add(foul.session)
                last = 0 < rules.late_out_times <= len(missed[foul.player])
                ruling = replace(ruling, disqualified=last)
            rulings.append(_worded(ruling, Sanction()))
            continue
        step = None
        if sanction.ladder:
            kind = "" if rules.ladder_together else _CLIMBS_WITH.get(foul.offence, foul.offence)
            within = None if sanction.climbs == "table-points" else foul.session
            ladder = sanction.climbs, within, foul.player, kind
            step = steps[ladder] = steps[ladder] + 1
        rulings.append(_worded(_sanctioned(foul, sanction, step, rules), sanction))
    return rulings


def _sanctioned(foul: Foul, sanction: Sanction, step: int | None, rules: Rulebook) -> Ruling:
    worth = rules.step_on(sanction.climbs, step) if step else 0
    cost, table_points = (0, worth) if sanction.climbs == "table-points" else (int(worth), 0)
    amount = foul.points or 0
    return Ruling(
        foul,
        step=step,
        each=sanction.each + (cost if rules.ladder_paid else 0),
        to_victim=amount if sanction.amount == "victim" else 0,
        deducted=sanction.deducted
        + (0 if rules.ladder_paid else cost)
        + (amount if sanction.amount == "deducted" else 0),
        table_points=table_points,
        dead=sanction.dead,
    )


def _special(foul: Foul, rules: Rulebook) -> Ruling:
    if foul.offence == "disqualified":
        return Ruling(foul, disqualified=True)
    if foul.offence == "late-arrival":
        for limit, points in zip(rules.late_minutes, rules.late_points, strict=True):
            if (foul.minutes or 0) <= limit:
                return Ruling(foul, deducted=points, needs_seat=foul.session is not None)
        return Ruling(foul, deducted=rules.late_out_points, out=True)
    return Ruling(
        foul, deducted=foul.points or 0, table_points=foul.table_points or 0, dead=foul.dead
    )


def _worded(ruling: Ruling, sanction: Sanction) -> Ruling:
    free = not (ruling.each or ruling.deducted or ruling.to_victim or ruling.table_points)
    costs = [
        (ruling.step, gettext_noop("Step %(n)s of the ladder.")),
        (sanction.warning or (ruling.step and free), gettext_noop("A warning.")),
        (ruling.each, gettext_noop("Pays %(n)s to each opponent.")),
        (ruling.to_victim, gettext_noop("Pays %(n)s to the player who was harmed.")),
        (ruling.deducted, gettext_noop("Points deducted: %(n)s.")),
        (ruling.table_points, gettext_noop("Table points deducted: %(n)s.")),
        (ruling.dead, gettext_noop("The hand is dead.")),
        (ruling.out, gettext_noop("Out of this session.")),
        (ruling.disqualified, gettext_noop("Disqualified: no table points, and last place.")),
    ]
    orders = [
        (ruling.dead, gettext_noop("The player plays on and may claim, but cannot win this hand.")),
        (sanction.discard, gettext_noop("The tiles that were shown are discarded, in turn.")),
        *((sanction.then == name, text) for name, text in SEQUELS.items()),
        (
            ruling.foul.offence == "winning-tile-left" and not ruling.dead,
            gettext_noop("The win stands."),
        ),
        (
            ruling.out or (ruling.disqualified and ruling.foul.session),
            gettext_noop("Seat a substitute, or play with an empty chair."),
        ),
    ]
    verdict = tuple(Phrase(text, {"n": n} if "%(n)s" in text else {}) for n, text in costs if n)
    return replace(
        ruling,
        verdict=verdict or (Phrase(gettext_noop("Noted, at no cost.")),),
        orders=tuple(Phrase(text) for due, text in orders if due),
    )
