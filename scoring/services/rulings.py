"""Rulings that need to know a table's sheet: a penalty on a hand that is entered, and protests."""

from dataclasses import replace

from django.utils.translation import gettext as _

from games import void_wins
from games.fouls import Foul
from games.integrity.facts import figures_after
from penalties.models import Penalty, Protest
from penalties.queries import table_of
from penalties.services.protests import decide_protest
from penalties.services.rulings import record_penalty
from scoring.queries import last_started, names_in, table_now
from scoring.read_model.tables import stored_figures
from scoring.services.settling import findings_now, let_stand
from tournament import history
from tournament.errors import Refused
from tournament.formatting import say
from tournament.models import Table, Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import check_line


def give_penalty(
    tournament: Tournament, foul: Foul, *, by: Actor, win_stands: bool | None = None
) -> Penalty:
    """Where it kills a hand that its player has won, `win_stands` must answer the question.

    A win that does not stand stays stored. If it is the last hand of a table in play, that hand
    goes on, and else it counts as a draw.
    """
    with history.change(tournament, by=by, needs=Right.RULE):
        if foul.session is None:
            foul = replace(foul, after_session=last_started(tournament))
        penalty = record_penalty(tournament, foul, by=by)
        if penalty.hand and (table := table_of(penalty.session_id, penalty.player_id)):
            table.tournament = tournament
            _rule_on_win(table, penalty, penalty.hand, win_stands)
    return penalty


def _rule_on_win(table: Table, penalty: Penalty, number: int, stands: bool | None) -> None:
    game, now = table.tournament.game, table_now(table)
    check_line(number, game.most_results_at(now.play), "hand", "bad-hand")
    if number > len(now.entered):
        return
    hand = now.entered[number - 1]
    dead = void_wins.dead_rulings(game, now.play, number, hand.content)
    if all(ruling.foul.id != penalty.pk for ruling in dead):
        return
    # A win that is void already stays so for as long as any of these rulings stands.
    penalty.voids = void_wins.voided(game, now.play, number, hand.content)
    if not penalty.voids and stands is None:
        message = _("%(name)s won hand %(hand)s, which this makes dead. Does the win stand?")
        names = names_in(now, len(game.seats_at(now.play)), number)
        win = say(game.describe(hand.content, names))
        going = _("If it is void, this is not paid: %(what)s.") % {"what": win}
        facts = {"name": penalty.player, "hand": number}
        raise Refused("win-stands", f"{message % facts} {going}", "win_stands")
    if not penalty.voids and stands:
        let_stand(table.tournament, (f for f in findings_now(table) if f.case.row == penalty.pk))
        return
    in_play = number == len(now.entered) and not (now.play.ended or now.play.signed)
    penalty.voids = penalty.voids or (void_wins.PLAYED_ON if in_play else void_wins.DRAWN)
    penalty.save()


def rule_on_protest(protest: Protest, *, upheld: bool, outcome: str, by: Actor) -> None:
    """An upheld one is a query until the figures that it was against have changed."""
    with history.change(protest, by=by, needs=Right.OVERSEE) as change:
        undecided = protest.decided_at is None
        decide_protest(protest, upheld=upheld, outcome=outcome, by=by)
        if upheld and undecided:
            game, rules = change.tournament.game, change.tournament.rules
            play = table_now(protest.table).play
            figures = figures_after(game, rules, play, len(play.results))
            protest.contested = [len(play.results), stored_figures(figures)]
            protest.save()
