"""How each rule about one table is tested."""

from collections.abc import Iterator

from games import void_wins
from games.fouls import Ruling
from games.integrity.facts import TableFacts, figures_after
from games.integrity.findings import Case
from games.messages import Breach, Phrase, gettext_noop
from games.table import out_seats, seat_of, sitting, takers

Cases = Iterator[Case]


def _has_results(table: TableFacts) -> bool:
    return table.play.has_results or table.confirmed


def _player(table: TableFacts, seat: int, hand: int) -> int | None:
    stint = sitting(table.play.stints, seat, hand)
    return stint.player if stint else None


def seats_unfilled(table: TableFacts) -> Cases:
    stints, game = table.play.stints, table.game
    seats = range(len(game.seats_at(table.play)))
    if sorted(stint.seat for stint in stints if stint.from_hand == 1) != list(seats):
        yield Case()
        return
    for hand in sorted({stint.from_hand for stint in stints if stint.player is None}):
        if sum(_player(table, seat, hand) is None for seat in seats) > game.allows_empty_chair:
            yield Case()
            return


def gap(table: TableFacts) -> Cases:
    for place, number in enumerate(table.numbers, 1):
        if number != place:
            yield Case(hand=place)
            return


def runs_over(table: TableFacts) -> Cases:
    play, most = table.play, table.game.most_results_at(table.play)
    fouls = [ruling.foul.hand or 0 for ruling in play.rulings]
    last = max([len(table.numbers), *fouls, *[stint.from_hand for stint in play.stints]])
    if last > most:
        yield Case(figures=most, hand=last, values={"most": most})


def names_sitter_out(table: TableFacts) -> Cases:
    game, play = table.game, table.play
    if play.size <= len(game.seats):
        return
    # A void win too, since it counts again once its ruling is cancelled.
    for number, result in enumerate(table.entered or play.results, 1):
        for name in game.seat_fields:
            if result.get(name) in game.sitting_out(play, number):
                yield Case(_player(table, result[name], number), figures=number, hand=number)


def _paid_rulings(table: TableFacts) -> list[Ruling]:
    """Those whose payment depends on who sits out."""
    if table.play.size <= len(table.game.seats):
        return []
    return [ruling for ruling in table.play.rulings if ruling.each or ruling.to_victim]


def penalty_without_hand(table: TableFacts) -> Cases:
    for ruling in _paid_rulings(table):
        if ruling.each and not ruling.foul.hand:
            yield Case(ruling.foul.player, ruling.foul.id)


def penalty_of_sitter_out(table: TableFacts) -> Cases:
    for foul in (ruling.foul for ruling in _paid_rulings(table)):
        out = table.game.sitting_out(table.play, foul.hand) if foul.hand else ()
        for player in (foul.player, foul.victim):
            if seat_of(table.play.stints, player) in out:
                yield Case(player, foul.id, hand=foul.hand)


def names_empty_chair(table: TableFacts) -> Cases:
    if all(stint.player for stint in table.play.stints):
        return
    for number, result in enumerate(table.play.results, 1):
        for name in table.game.seat_fields:
            if (seat := result.get(name)) is not None and not _player(table, seat, number):
                yield Case(figures=(seat, name, str(sorted(result.items()))), hand=number)


def played_in_draft(table: TableFacts) -> Cases:
    if table.in_draft and _has_results(table):
        yield Case()


def confirmed_unfinished(table: TableFacts) -> Cases:
    if table.confirmed and not table.outcome.finished:
        yield Case()


def confirmed_otherwise(table: TableFacts) -> Cases:
    if table.confirmed and table.confirmed_figures not in (None, table.outcome.figures):
        yield Case(figures=tuple(row[1:] for row in table.outcome.figures))


def unbalanced(table: TableFacts) -> Cases:
    signed = table.play.signed
    if signed and table.outcome.imbalance and not signed.accepted:
        total = f"{table.outcome.imbalance:+}".replace("-", "−")
        yield Case(figures=signed.points, values={"sum": total})


def totals_impossible(table: TableFacts) -> Cases:
    """They are refused when they are entered, but the rulebook may change afterwards."""
    if signed := table.play.signed:
        try:
            table.game.check_totals(signed, table.rules)
        except Breach as breach:
            yield Case(figures=tuple(sorted(signed.points)), values={"why": breach.phrase})


def totals_differ(table: TableFacts) -> Cases:
    signed, outcome = table.play.signed, table.outcome
    if signed and outcome.difference and not signed.stands:
        words = table.game.words.totals
        counts = words.count if outcome.by_totals else gettext_noop("The lines count.")
        figures = signed.points, outcome.difference, outcome.by_totals
        values = {"counts": Phrase(counts), "gaps": outcome.difference}
        yield Case(figures=figures, values=values, text=words.differ_by)


def share_unknown(table: TableFacts) -> Cases:
    signed = table.play.signed
    if signed and table.outcome.by_totals and (table.outcome.difference or not table.play.results):
        known = {share[:2] for share in signed.shares}
        for stint in takers(table.play.stints):
            if (stint.seat, stint.from_hand) not in known:
                starter = _player(table, stint.seat, 1)
                figures = stint.from_hand, signed.points[stint.seat]
                yield Case(starter or stint.player, figures=figures, hand=stint.from_hand)


def handed_over_after_play(table: TableFacts) -> Cases:
    played = len(table.play.results)
    if table.outcome.finished and played and not table.outcome.by_totals:
        for stint in takers(table.play.stints):
            if stint.from_hand > played:
                yield Case(_player(table, stint.seat, 1) or stint.player, hand=stint.from_hand)


def dead_hand_paid(table: TableFacts) -> Cases:
    results = table.play.results
    for number in sorted({r.foul.hand for r in table.play.rulings if r.dead and r.foul.hand}):
        if number <= len(results):
            for ruling in void_wins.dead_rulings(
                table.game, table.play, number, results[number - 1]
            ):
                yield Case(ruling.foul.player, ruling.foul.id, hand=number)


def two_results(table: TableFacts) -> Cases:
    game, play = table.game, table.play
    for number, identity, win in table.void_wins:
        counts = play.results[number - 1 : number]
        if not void_wins.voided(game, play, number, win) and counts != (win,):
            figures = game.winner(win)
            yield Case(row=identity, figures=figures, hand=number, values={"result": win})


def void_win_paid(table: TableFacts) -> Cases:
    """Seats or the rulebook have changed, and a ruling no longer catches the win that it voided."""
    game, play = table.game, table.play
    for ruling in play.rulings:
        number = ruling.foul.hand or 0
        if not ruling.foul.voids or not 1 <= number <= len(play.results):
            continue
        result, aside = (
            play.results[number - 1],
            (w for n, _id, w in table.void_wins if n == number),
        )
        caught = any(ruling in void_wins.dead_rulings(game, play, number, win) for win in aside)
        if game.winner(result) is not None and not caught:
            yield Case(ruling.foul.player, ruling.foul.id, hand=number, values={"result": result})


def won_while_out(table: TableFacts) -> Cases:
    if not any(ruling.out or ruling.disqualified for ruling in table.play.rulings):
        return
    wins: dict[int | None, list[int]] = {}
    for number, result in enumerate(table.play.results, 1):
        if (seat := table.game.winner(result)) is not None and seat in out_seats(
            table.play, number
        ):
            wins.setdefault(_player(table, seat, number), []).append(number)
    for player, numbers in wins.items():
        yield Case(player, figures=len(numbers), hand=numbers[0])


def gains_while_out(table: TableFacts) -> Cases:
    play, sums = table.play, table.outcome.sums
    for ruling in play.rulings:
        seat = seat_of(play.stints, ruling.foul.player) if ruling.out else None
        alone = sum(stint.seat == seat for stint in play.stints) == 1
        if seat is not None and alone and table.outcome.by_totals and sums[seat] > 0:
            yield Case(ruling.foul.player, figures=sums[seat])


def past_the_end(table: TableFacts) -> Cases:
    if (counted := len(table.outcome.payments)) < len(table.play.results):
        yield Case(figures=(counted, len(table.play.results)), hand=counted + 1)


def ended_without_play(table: TableFacts) -> Cases:
    play = table.play
    forfeit = any(ruling.forfeit for ruling in play.rulings)
    # Whoever confirms it has read out those figures, and that answers this query.
    if play.ended and not (play.results or play.signed or forfeit or table.confirmed):
        yield Case()


def victim_elsewhere(table: TableFacts) -> Cases:
    for ruling in table.play.rulings:
        if ruling.to_victim and seat_of(table.play.stints, ruling.foul.victim) is None:
            yield Case(ruling.foul.victim, ruling.foul.id)


def entries_wait(table: TableFacts) -> Cases:
    if table.waiting:
        yield Case(values={"count": table.waiting})


def upheld_unmended(table: TableFacts) -> Cases:
    for protest in table.upheld:
        now = figures_after(table.game, table.rules, table.play, protest.results)
        if protest.figures in (None, now):
            yield Case(row=protest.id)
