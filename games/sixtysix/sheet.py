"""A table's sheet: the match, the referee's rulings on it, and what each player takes away."""

from collections import Counter

from games.sixtysix.deals import SEATS, other
from games.sixtysix.match import Match
from games.sixtysix.results import match_of
from games.sixtysix.rulebook import Rulebook
from games.table import Outcome, Play, PlayerResult, one_line_each, seat_of, sitting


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
    lost = forfeits(play)
    charges = {ruling.foul.id: [0, 0] for ruling in play.rulings}
    if lost:
        score = [0 if seat in lost else rules.match_points for seat in SEATS]
        margins = [score[seat] or -rules.match_points for seat in SEATS]
        charges[min(lost.values())] = [score[seat] - match.totals[seat] for seat in SEATS]
    else:
        margins = [match.totals[seat] - match.totals[other(seat)] for seat in SEATS]
    for ruling in play.rulings:
        if (seat := seat_of(play.stints, ruling.foul.player)) is not None:
            charges[ruling.foul.id][seat] -= ruling.deducted
    return Outcome(
        finished=match.winner is not None or bool(lost) or play.ended,
        payments=tuple(
            tuple(line.points if line.winner == seat else 0 for seat in SEATS)
            for line in match.lines
        ),
        sums=match.totals,
        totals=tuple(map(sum, zip(match.totals, *charges.values(), strict=True))),
        lines=_lines(play, match, margins),
        charges={foul: tuple(charge) for foul, charge in charges.items()},
    )


def _lines(play: Play, match: Match, margins: list[int]) -> tuple[PlayerResult, ...]:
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
