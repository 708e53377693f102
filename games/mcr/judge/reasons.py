"""What a referee says at the table: the ruling, and why a fan that is claimed does not count."""

from collections.abc import Iterator
from typing import NamedTuple

from games.mcr.judge.choices import GREEN_BOOK, LABELS, FanChoices
from games.mcr.judge.counting import Dropped, tariff
from games.mcr.judge.fans import FANS
from games.mcr.judge.hand import WINNING_SIZE, Hand
from games.mcr.judge.links import link
from games.mcr.judge.reading_fans import (
    CONCEALED_PUNGS,
    sort_groups,
    wait_fan,
    waits_that_count,
)
from games.mcr.judge.shapes import Shape
from games.mcr.judge.tiles import Tile, write_tiles
from games.mcr.judge.verdict import MINIMUM, OpenPoint, Outcome, Reading, Verdict
from games.messages import Phrase
from games.messages import gettext_noop as _

HOLDS = _("%(by)s already holds %(fan)s.")
HOLDS_SET = _("%(by)s already holds %(fan)s for its own sets.")
WITHHELD = _("Under this rulebook, %(by)s does not add %(fan)s.")
LOOPS = _("%(fan)s of %(tiles)s would link sets that are linked already: a set joins only once.")
OTHER_READING = _(
    "%(fan)s needs the tiles read another way, which makes %(points)s points and not more."
)
MANY_WAITS = _("%(fan)s needs a single winning tile, but any of %(tiles)s completes this hand.")
KNITTED_WAIT = _("Under this rulebook, a tile of the knitted straight earns no %(fan)s.")
CLAIMED_PUNG = _("%(fan)s is not earned: another player's tile completed the pung %(tiles)s.")
FLOWERS = _("Flowers do not count towards the minimum.")
CHICKEN = _("%(fan)s counts only when the hand earns no other fan.")


class Reason(NamedTuple):
    fan: str
    why: Phrase


def ruling(verdict: Verdict, size: int, minimum: int = MINIMUM) -> Phrase:
    if verdict.outcome is Outcome.WRONG_COUNT:
        return Phrase(
            _("Wrong tile count: %(count)s, where a win has %(needed)s. A kong counts as three."),
            {"count": size, "needed": WINNING_SIZE},
        )
    if verdict.total is None:
        return Phrase(_("False Hu: the tiles form no winning shape."))
    if verdict.outcome is Outcome.HU:
        return Phrase(_("A good Hu, worth %(total)s points."), {"total": verdict.total})
    return Phrase(
        _("False Hu: %(points)s of the %(minimum)s points that a win needs without flowers."),
        {"points": verdict.total - verdict.fans.get("flower-tiles", 0), "minimum": minimum},
    )


def open_point_note(point: OpenPoint, verdict: Verdict) -> Phrase:
    yes, no = (verdict, point.otherwise) if point.chosen else (point.otherwise, verdict)
    return Phrase(
        _("Rulebooks differ here: “%(point)s”. If so, the total is %(yes)s; if not, %(no)s."),
        {"point": Phrase(LABELS[point.choice]), "yes": yes.total, "no": no.total},
    )


def not_counted(hand: Hand, verdict: Verdict, choices: FanChoices = GREEN_BOOK) -> list[Reason]:
    """The fans that a player might see in this hand but does not get, each with the reason."""
    if hand.win is None or not verdict.readings:
        return []
    best = verdict.readings[0]
    reasons = [exclusion(dropped, choices) for dropped in best.dropped]
    reasons += _loops(hand, best)
    # A fan that is counted, or has its reason already, needs no further one.
    answered = {*verdict.fans, *(reason.fan for reason in reasons)}
    for reason in _near_misses(hand, hand.win, verdict, choices):
        if reason.fan not in answered:
            answered.add(reason.fan)
            reasons.append(reason)
    if hand.flowers and verdict.outcome is Outcome.UNDER_MINIMUM:
        reasons.append(Reason("flower-tiles", Phrase(FLOWERS)))
    once = {str(reason.why): reason for reason in reasons}
    return sorted(once.values(), key=lambda reason: FANS[reason.fan].number)


def exclusion(dropped: Dropped, choices: FanChoices) -> Reason:
    fan, table = dropped.found.fan, tariff(choices)
    if fan in table.withholds.get(dropped.by, ()):
        text = WITHHELD
    else:
        text = HOLDS if fan in table.excludes[dropped.by] else HOLDS_SET
    return because(fan, text, by=FANS[dropped.by].phrase)


def because(fan: str, text: str, **values: object) -> Reason:
    return Reason(fan, Phrase(text, {"fan": FANS[fan].phrase, **values}))


def _loops(hand: Hand, reading: Reading) -> Iterator[Reason]:
    chows, pungs, _pair = sort_groups(hand, reading.layout)
    holders = {
        held: FANS[counted.fan].phrase
        for counted in reversed(reading.counted)
        for held in FANS[counted.fan].excludes
    }
    for sets in filter(None, (chows, pungs)):
        for fan, groups in link(sets).looping:
            if fan in holders:
                yield because(fan, HOLDS, by=holders[fan])
            else:
                yield because(fan, LOOPS, tiles=" ".join(map(write_tiles, groups)))


def _near_misses(hand: Hand, win: Tile, verdict: Verdict, choices: FanChoices) -> Iterator[Reason]:
    best, *others = verdict.readings
    for other in others:
        for counted in other.counted:
            yield because(counted.fan, OTHER_READING, points=other.points)
    if any(not other.counted for other in others):
        yield because("chicken-hand", CHICKEN)
    for layout, completed, *_rest in verdict.readings:
        if completed in layout.groups and (wait := wait_fan(win, completed)):
            waits = sorted(waits_that_count(hand, choices))
            if len(waits) > 1:
                yield because(wait, MANY_WAITS, tiles=", ".join(write_tiles([t]) for t in waits))
            elif layout.shape is Shape.KNITTED_STRAIGHT:
                yield because(wait, KNITTED_WAIT)
    if best.completed == (win,) * 3 and not hand.self_drawn:
        in_hand = sum(len(group) == 3 and group[0] == group[1] for group in best.layout.groups)
        if fan := CONCEALED_PUNGS.get(in_hand + len(hand.concealed_kongs)):
            yield because(fan, CLAIMED_PUNG, tiles=write_tiles(best.completed))
