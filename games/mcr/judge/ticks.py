"""A quick count: fans ticked from the list, with no tiles to check them against."""

from collections.abc import Mapping
from typing import NamedTuple

from games.mcr.judge.choices import GREEN_BOOK, FanChoices
from games.mcr.judge.counting import Counted, tariff
from games.mcr.judge.fans import FANS
from games.mcr.judge.links import LINKED_SETS, Found
from games.mcr.judge.reasons import CHICKEN, Reason, because, exclusion
from games.mcr.judge.verdict import MINIMUM, Verdict, settle
from games.messages import Breach, Phrase
from games.messages import gettext_noop as _

ON_OWN_DRAW = ("self-drawn", "fully-concealed-hand", "last-tile-draw", "out-with-replacement-tile")
ON_ANOTHERS_TILE = ("concealed-hand", "melded-hand", "last-tile-claim", "robbing-the-kong")
WAITS = ("edge-wait", "closed-wait", "single-wait")
MOST_JOINS = 3  # Four sets can be joined three times without a loop.

ONE_WAIT = _("%(fan)s is not counted: a hand earns one wait at most.")
NO_ROOM = _("%(fan)s would link sets that are linked already: a set joins only once.")
OTHER_SETS = _("%(fan)s counts beside %(by)s only if it uses a set that is not part of it.")


class Tally(NamedTuple):
    verdict: Verdict
    not_counted: list[Reason]
    cautions: list[Phrase]  # What only the tiles can tell.


def tally(
    ticked: Mapping[str, int], choices: FanChoices = GREEN_BOOK, minimum: int = MINIMUM
) -> Tally:
    """Add up fans given as slug and count, leaving out those that others exclude."""
    _check(ticked)
    counts = {slug: count for slug, count in ticked.items() if count}
    flowers = counts.pop("flower-tiles", 0)
    chicken = counts.pop("chicken-hand", 0)
    if not counts and not chicken:
        raise Breach("no-fans", _("Tick at least one fan besides the flowers."))
    _write_mixed_kongs(counts, choices)
    if "fully-concealed-hand" in counts:
        # Self-Drawn stands in where the rulebook withholds the larger fan.
        counts["self-drawn"] = 1
    present = [Found(slug) for slug, count in counts.items() for _copy in range(count)]
    counted, dropped = tariff(choices).count(present)
    counted, reasons = _fit_together(counted)
    reasons += [exclusion(one, choices) for one in dropped if ticked.get(one.found.fan)]
    if chicken and counted:
        reasons.append(because("chicken-hand", CHICKEN))
    slugs = dict.fromkeys(fan.fan for fan in counted)
    cautions = [
        because(other, OTHER_SETS, by=FANS[slug].phrase).why
        for slug in slugs
        for other in FANS[slug].excludes_in_its_sets
        if other in slugs
    ]
    once = {reason.fan: reason for reason in reasons}
    return Tally(settle(counted, flowers, minimum), list(once.values()), cautions)


def implies_self_drawn(ticked: Mapping[str, int]) -> bool | None:
    """Whether these fans say that the winner drew the tile; None if they leave it open."""
    if any(map(ticked.get, ON_OWN_DRAW)):
        return True
    return False if any(map(ticked.get, ON_ANOTHERS_TILE)) else None


def _check(ticked: Mapping[str, int]) -> None:
    for slug, count in ticked.items():
        if slug not in FANS:
            raise Breach("no-such-fan", _("There is no fan called “%(slug)s”."), slug=slug[:40])
        if not 0 <= count <= FANS[slug].most:
            raise Breach(
                "fan-count",
                _("The count for %(fan)s runs from 0 to %(most)s."),
                fan=FANS[slug].phrase,
                most=FANS[slug].most,
            )
    drawn = next(filter(ticked.get, ON_OWN_DRAW), None)
    claimed = next(filter(ticked.get, ON_ANOTHERS_TILE), None)
    if drawn and claimed:
        raise Breach(
            "fans-contradict",
            _("%(drawn)s needs the winner's own draw, and %(claimed)s another player's tile."),
            drawn=FANS[drawn].phrase,
            claimed=FANS[claimed].phrase,
        )


def _write_mixed_kongs(counts: dict[str, int], choices: FanChoices) -> None:
    """One kong of each kind may be ticked in two ways. Write it as the rulebook prices it."""
    melded = counts.keys() & {"melded-kong", "two-melded-kongs"}
    if melded and "concealed-kong" in counts and not counts.keys() & {"three-kongs", "four-kongs"}:
        for slug in melded:
            del counts[slug]
        counts["two-melded-kongs" if choices.melded_and_concealed_kong > 3 else "melded-kong"] = 1


def _fit_together(counted: list[Counted]) -> tuple[list[Counted], list[Reason]]:
    kept, reasons = [], []
    joins = 0
    waited = False
    for one in counted:
        needs = LINKED_SETS.get(one.fan, 1) - 1
        if one.fan in WAITS and waited:
            reasons.append(because(one.fan, ONE_WAIT))
        elif joins + needs > MOST_JOINS:
            reasons.append(because(one.fan, NO_ROOM))
        else:
            kept.append(one)
            joins += needs
            waited = waited or one.fan in WAITS
    return kept, reasons
