"""The words and figures that MCR's pad needs on a phone."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.mcr import hands, rotation
from games.mcr.rulebook import Rulebook
from scoring.referee.screen import Pad


def pad_setup(rules: Rulebook) -> dict[str, Any]:
    gong = {
        "finish": _("The gong has gone. The hand in play is played out."),
        "void": _("The gong has gone. The hand in play is void."),
    }
    return {
        "flowers": hands.FLOWERS,
        "highest": hands.HIGHEST_VALUE,
        "doubtful": hands.DOUBTFUL_VALUE,
        "orders": rotation.ORDERS,
        "links": [{"route": "table-judge", "name": _("Hand judge")}],
        "words": {"gong": gong[rules.gong], **_pad(), **_rulings()},
    }


def _pad() -> dict[str, str]:
    return {
        "draw_seats": _("Draw the winds"),
        "end_ask": _("End this table now? Hands played: %(n)s."),
        "correcting": _("Correcting hand %(number)s. To change the winner, tap the winner first."),
        "round_0": _("East round"),
        "round_1": _("South round"),
        "round_2": _("West round"),
        "round_3": _("North round"),
        "dealer": _("Dealer"),
        "dead_mark": _("Dead hand"),
        "out_mark": _("Out of the session"),
        "winner": _("Winner"),
        "discarder": _("Discarder"),
        "self_drawn": _("Self-drawn"),
        "draw": pgettext("mahjong: a hand that nobody won", "Draw"),
        "tap_winner": _("Tap the winner"),
        "tap_discarder": _("Tap the discarder, or Self-drawn"),
        "tap_value": _("Value, with flowers"),
        "draw_help": _("A draw: nobody pays."),
        "other_value": _("Other"),
        "flowers": _("Flowers"),
        "with_flowers": _("flowers: %(n)s"),
        "chicken": _("Chicken hand"),
        "change_chairs": _("Change chairs"),
        "to_chair": _("to the %(wind)s chair"),
        "takes_chair": _("takes the chair of %(name)s"),
        "sits_out": _("sits out"),
        "sitting_out": _("Sitting out"),
        "out_next": _("Out in the next hand: %(names)s"),
        "needs_hand": _("This is paid to those who play, so choose its hand."),
        "not_in_hand": _(
            "%(name)s sits out hand %(line)s, and neither pays nor is paid a penalty."
        ),
        "paid_by_others": _(
            "Later hands get new numbers, and are then paid by whoever plays under those."
        ),
        "cannot_move": _("Hand %(number)s would become hand %(line)s, which %(name)s sits out."),
        "draw_first": _(
            "If that hand was entered wrongly, correct it to a draw for now, and try again."
        ),
        "sat_as_shown": _(
            "If the players sat as this screen showed, leave the sheet as it is. When play is "
            "over, enter the right totals."
        ),
        "a_draw": _("a draw"),
        "self_drawn_win": _("%(winner)s wins %(value)s, self-drawn"),
        "discard_win": _("%(winner)s wins %(value)s from %(discarder)s"),
        "too_low": _("A win needs %(minimum)s points, and this one has %(value)s."),
        "too_low_flowers": _(
            "A win needs %(minimum)s points without flowers, and this one has %(value)s."
        ),
        "bad_value": _("A hand’s value is a whole number, %(most)s at most."),
        "doubtful": _("%(value)s is very high. Is it right?"),
        "sure": _("Yes, save %(value)s"),
    }


def _rulings() -> dict[str, str]:
    """The sentences of games.mcr.rulings."""
    return {
        "rule_step": _("Step %(n)s of the ladder."),
        "rule_warning": _("A warning."),
        "rule_each": _("Pays %(n)s to each opponent."),
        "rule_victim": _("Pays %(n)s to the player who was harmed."),
        "rule_deducted": _("Points deducted: %(n)s."),
        "rule_table_points": _("Table points deducted: %(n)s."),
        "rule_dead": _("The hand is dead."),
        "rule_out": _("Out of this session."),
        "rule_disqualified": _("Disqualified: no table points, and last place."),
        "rule_noted": _("Noted, at no cost."),
        "order_dead": _("The player plays on and may claim, but cannot win this hand."),
        "order_discard": _("The tiles that were shown are discarded, in turn."),
        "order_claim_void": _("The claim is void."),
        "order_replay": _("The hand is played again."),
        "order_win_stands": _("The win stands."),
        "order_substitute": _("Seat a substitute, or play with an empty chair."),
    }


PAD = Pad("js/mcr/pad.js", pad_setup)
