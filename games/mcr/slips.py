"""Find the slip: the ordinary mistakes that explain exactly why hands and signed totals differ.

Each kind of slip has odds, which are a judgement and only set the order of the offers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from games.fouls import Foul
from games.mcr import rulings, sheet
from games.mcr.hands import DRAW, HIGHEST_VALUE, payments
from games.mcr.rotation import PLAYING, by_wind
from games.mcr.rulebook import Rulebook
from games.table import Play, Result, sitting

Points = tuple[int, ...]


@dataclass(frozen=True)
class Slip:
    """A mistake, and what mends it: another reading of a hand, other totals, or a penalty."""

    kind: str
    odds: float
    hand: int | None = None  # where it lies
    result: Result | None = None  # what that hand should be; with no `hand`, one to put in
    totals: Points | None = None  # what the sum row should be
    seat: int | None = None  # whose total or penalty
    foul: Foul | None = None


def find_slips(play: Play, rules: Rulebook) -> list[Slip]:
    """The likeliest first. Each, once mended, leaves hands and totals in agreement."""
    outcome = sheet.reckon(play, rules)
    if play.signed is None or not (outcome.difference or outcome.imbalance):
        return []
    signed, gap = play.signed.points, outcome.difference
    found = list(_in_penalties(play, signed, gap, rules))
    if gap is None:
        found += _lost_signs(signed)
    else:
        found += _in_one_total(signed, gap)
        found += _not_typed(play, gap, rules)
        for number in range(1, len(play.results) + 1):
            found += _misread(play, number, gap, rules)
            found += _miscounted(play, number, signed, gap, rules)
    return sorted(found, key=lambda slip: -slip.odds)


def _less(points: Sequence[int], others: Sequence[int]) -> Points:
    return tuple(one - other for one, other in zip(points, others, strict=True))


def _paid(hand: Result, base: int, play: Play, number: int) -> Points:
    return payments(hand, base, number, sheet.players_at(play))


def _paying(points: Points, play: Play, number: int, rules: Rulebook) -> Result | None:
    """The one hand that pays just this, if it could have been played."""
    if not any(points):
        return DRAW
    winner, liable = points.index(max(points)), points.index(min(points))
    value = -points[liable] - rules.base
    if not rules.minimum <= value <= HIGHEST_VALUE or winner in sheet.dead_seats(play, number):
        return None
    if not {winner, liable} <= set(by_wind(number, len(points))):
        return None
    for discarder in (None, liable):
        hand = {"value": value, "winner": winner, "discarder": discarder}
        named = (sitting(play.stints, s, number) for s in (winner, discarder) if s is not None)
        if _paid(hand, rules.base, play, number) == points and all(s and s.player for s in named):
            return hand
    return None


def _misread(play: Play, number: int, gap: Points, rules: Rulebook) -> Iterator[Slip]:
    """Only one hand can close the gap from this line. Is it one ordinary mistake away?"""
    hand = play.results[number - 1]
    owed = tuple(map(sum, zip(_paid(hand, rules.base, play, number), gap, strict=True)))
    true = _paying(owed, play, number, rules)
    if true is not None and (mistake := _mistake(hand, true, rules.base)):
        yield Slip(mistake[0], mistake[1], number, true)


def _mistake(typed: Result, true: Result, base: int) -> tuple[str, float] | None:
    if true["winner"] is None:
        return "not-a-win", 0.2
    if typed["winner"] is None:
        return "not-a-draw", 0.5
    wrong = {name for name in DRAW if typed[name] != true[name]}
    if wrong == {"winner"}:
        return "winner", 1
    if (typed["discarder"], typed["winner"]) == (true["winner"], true["discarder"]):
        return None if "value" in wrong else ("swapped", 1)
    if wrong == {"discarder"}:
        return "self-drawn" if None in (typed["discarder"], true["discarder"]) else "discarder", 1
    if wrong != {"value"}:
        return None
    # Small hands are far commoner than large ones, so a true value that is smaller is likelier.
    smaller = min(4, typed["value"] / true["value"]) ** 0.5
    if abs(typed["value"] - true["value"]) == base:
        return "value-by-base", 0.3 * smaller
    if _one_digit_apart(str(typed["value"]), str(true["value"])):
        return "digit", 0.3 * smaller
    return "value", 0.02 * smaller


def _one_digit_apart(one: str, other: str) -> bool:
    """Misread, dropped, added, or changed round with its neighbour."""
    short, long = sorted((one, other), key=len)
    if len(short) < len(long):
        return any(long[:i] + long[i + 1 :] == short for i in range(len(long)))
    return sum(a != b for a, b in zip(one, other, strict=True)) == 1 or sorted(one) == sorted(other)


def _miscounted(
    play: Play, number: int, signed: Points, gap: Points, rules: Rulebook
) -> Iterator[Slip]:
    """The line is right, and the table paid or added it wrongly."""
    hand = play.results[number - 1]
    if hand["winner"] is None:
        return
    due, bare = _paid(hand, rules.base, play, number), _paid(hand, 0, play, number)
    value_alone = _paid({**hand, "value": hand["value"] - rules.base}, rules.base, play, number)
    others_nothing = [0 if points == -rules.base else points for points in due]
    others_nothing[hand["winner"]] -= sum(others_nothing)
    made = _less(due, [-points for points in gap])
    if made in (bare, tuple(others_nothing), value_alone):
        yield Slip("base-forgotten", 0.4, number, totals=_less(signed, gap))
    elif sorted(filter(None, gap)) == [-rules.base, rules.base] and gap[hand["winner"]] < 0:
        # By one payer alone. It fits every hand of that winner, so it comes last.
        yield Slip("base-forgotten", 0.005, number, totals=_less(signed, gap))
    elif not any(made):
        yield Slip("not-added", 0.6, number, totals=_less(signed, gap))
        # Where players sit out, a hand that moves up is paid by others.
        removable = len(gap) == PLAYING or number == len(play.results)
        before = play.results[number - 2]
        if number > 1 and removable and _paid(before, rules.base, play, number) == due:
            yield Slip("typed-twice", 0.9, number)
    elif gap == due:
        yield Slip("added-twice", 0.2, number, totals=_less(signed, gap))


def _not_typed(play: Play, gap: Points, rules: Rulebook) -> Iterator[Slip]:
    number = len(play.results) + 1
    if number <= sheet.hands_at(play) and (hand := _paying(gap, play, number, rules)):
        yield Slip("not-typed", 0.7, result=hand)


def _in_penalties(
    play: Play, signed: Points, gap: Points | None, rules: Rulebook
) -> Iterator[Slip]:
    """The sum row should hold hands alone. With no hands, only its balance can show more."""

    def explains(charge: Points) -> bool:
        return charge == gap if gap else sum(charge) == sum(signed)

    outcome = sheet.reckon(play, rules)
    for charge in dict.fromkeys([outcome.penalties, *outcome.charges.values()]):
        if explains(charge):
            yield Slip("penalty-included", 3, totals=_less(signed, charge))
    # Any penalty that needs no victim treats the three opponents alike.
    if gap is None or max(map(gap.count, gap)) < 3:
        return
    seen = set(outcome.charges.values())
    for offence in rulings.offences(rules).values():
        for seat in range(len(gap)) if offence.needs <= {"session"} else ():
            stint = sitting(play.stints, seat)
            foul = Foul(0, offence.slug, stint.player if stint else None, session=1)
            [ruling] = rulings.rule([foul], rules)
            if ruling.each and len(gap) > PLAYING:
                continue  # it would need its hand, which the totals do not tell
            charge = sheet.reckon(Play(play.stints, rulings=(ruling,)), rules).penalties
            if charge == gap and charge not in seen:
                seen.add(charge)
                odds, foul = 2 if ruling.each else 0.1, replace(foul, session=None)
                yield Slip("penalty-missed", odds, totals=_less(signed, gap), seat=seat, foul=foul)


def _in_one_total(signed: Points, gap: Points) -> Iterator[Slip]:
    off = [seat for seat, points in enumerate(gap) if points]
    if len(off) == 1:
        yield Slip("total", 1, totals=_less(signed, gap), seat=off[0])
    elif len(off) == 2 and signed[off[0]] == signed[off[1]] - gap[off[1]] and not sum(gap):
        yield Slip("totals-swapped", 0.8, totals=_less(signed, gap))


def _lost_signs(signed: Points) -> Iterator[Slip]:
    for seat, points in enumerate(signed):
        if 2 * points == sum(signed):
            yield Slip("total", 1, totals=(*signed[:seat], -points, *signed[seat + 1 :]), seat=seat)
