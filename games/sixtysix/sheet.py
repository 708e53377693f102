"""A table's sheet: the match, the referee's rulings on it, and what each player takes away."""

from collections import Counter

from games.sixtysix.deals import SEATS, other
from games.sixtysix.match import Match
from games.sixtysix.results import match_of
from games.sixtysix.rulebook import Rulebook
from games.table import Outcome, Play, PlayerResult, SignedTotals, one_line_each, seat_of, sitting
from games.totals import weigh


def forfeits(play: Play) -> dict[int, int]:
    """The seats that lose by a ruling, each with its foul."""
    return {
        seat: ruling.foul.id
        for ruling in play.rulings
        if (ruling.forfeit or ruling.disqualified)
        and (seat := seat_of(play.stints, ruling.foul.player)) is not None
    }


def reckon(play: Play, rules: Rulebook) -> Outcome:
    """Sums and totals are game points, as in 7 to 3. A line's points are the difference."""
    match = match_of(play.results, rules)
    weighed = weigh(play, match.totals, played_out=match.winner is not None)
    sums = weighed.counting.points if weighed.counting else match.totals
    lost = forfeits(play)
    charges = {ruling.foul.id: [0, 0] for ruling in play.rulings}
    if lost:
        score = [0 if seat in lost else rules.match_points for seat in SEATS]
        margins = [score[seat] or -rules.match_points for seat in SEATS]
        charges[min(lost.values())] = [score[seat] - sums[seat] for seat in SEATS]
    else:
        margins = [sums[seat] - sums[other(seat)] for seat in SEATS]
    for ruling in play.rulings:
        if (seat := seat_of(play.stints, ruling.foul.player)) is not None:
            charges[ruling.foul.id][seat] -= ruling.deducted
    return Outcome(
        finished=match.winner is not None or weighed.sound or bool(lost) or play.ended,
        payments=tuple(
            tuple(line.points if line.winner == seat else 0 for seat in SEATS)
            for line in match.lines
        ),
        sums=sums,
        totals=tuple(map(sum, zip(sums, *charges.values(), strict=True))),
        lines=_lines(play, match, margins, weighed.counting),
        charges={foul: tuple(charge) for foul, charge in charges.items()},
        by_totals=weighed.counting is not None,
        difference=weighed.difference,
    )


def _lines(
    play: Play, match: Match, margins: list[int], final: SignedTotals | None
) -> tuple[PlayerResult, ...]:
    """Whoever is ahead wins, also at the gong. A seat that changed hands wins for nobody."""
    # A seat's starter holds all of its margin but for the deals of those who took it over.
    earned = {stint: margins[stint.seat] if stint.from_hand == 1 else 0 for stint in play.stints}
    changed = {stint.seat for stint in play.stints if stint.from_hand > 1}
    for seat in changed:
        starter = sitting(play.stints, seat)
        for deal in match.lines:
            if starter and (stint := sitting(play.stints, seat, deal.number)):
                points = deal.points if deal.winner == seat else -deal.points
                earned[starter] -= points
                earned[stint] += points
    # A final score tells what a newcomer won, but not what they lost: that stays with the starter.
    for seat, from_deal, points in final.shares if final else ():
        starter, stint = sitting(play.stints, seat), sitting(play.stints, seat, from_deal)
        if starter and stint and stint.from_hand == from_deal:
            earned[starter] += earned[stint] - points
            earned[stint] = points
    deducted: Counter[int | None] = Counter()
    for ruling in play.rulings:
        deducted[ruling.foul.player] += ruling.deducted
    lines = []
    for stint in sorted(earned, key=lambda stint: (stint.seat, stint.from_hand)):
        if stint.player is None:
            continue
        margin, placed = margins[stint.seat], stint.seat not in changed
        lines.append(
            PlayerResult(
                stint.player,
                stint.seat,
                points=earned[stint] - deducted.pop(stint.player, 0),
                table_points=int(placed and margin > 0),
                place=(2 if margin < 0 else 1) if placed else None,
                substitute=stint.substitute,
                for_player=stint.for_player,
            )
        )
    return one_line_each(lines)
