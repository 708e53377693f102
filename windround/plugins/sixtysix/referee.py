"""The words and figures that Sixty-Six's pad needs on a phone."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.sixtysix import final_score, results
from games.sixtysix.deals import ENDING_NAMES, REASONS, Ending
from games.sixtysix.rulebook import Rulebook
from scoring.referee.screen import Pad


def pad_setup(rules: Rulebook) -> dict[str, Any]:
    sentences = {f"went_out_{points}": _(text) for points, text in results.WENT_OUT.items()}
    sentences |= {f"lost_{ending}": _(text) for ending, text in results.LOST.items()}
    sentences |= {f"ending_{ending}": _(name) for ending, name in ENDING_NAMES.items()}
    remarks = final_score.FAULTS | final_score.DOUBTS
    sentences |= {f"score_{name}": _(text) for name, text in remarks.items()}
    return {
        "endings": {
            ending: sorted(points for way, points in REASONS if way is ending)
            for ending in Ending
            if ending is not Ending.DRAW
        },
        "draws": not rules.deck.last_trick_wins,
        "most_carried": final_score.most_carried(rules),
        "links": [{"route": "table-deal-judge", "name": _("Deal judge")}],
        "words": sentences | _pad(rules) | _rulings(),
    }


def _pad(rules: Rulebook) -> dict[str, str]:
    if rules.draws_carry:
        draw = _("A draw: nobody scores, and the next deal that is won pays 1 more.")
    else:
        draw = _("A draw: nobody scores.")
    if rules.count_after_close == "closing":
        opponent = _("What has %(name)s got? After a close, as it was at the close.")
    else:
        opponent = _("What has %(name)s got?")
    return {
        "draw_seats": _("Choose who deals first"),
        "who_drew": _("Who deals first?"),
        "end_ask": _("End this match now? Whoever is ahead wins. Deals played: %(n)s."),
        "dealer": pgettext("cards", "Dealer"),
        "amount": _("Game points (%(low)s to %(high)s)"),
        "first_to": _("First to %(points)s"),
        "carried": _("Game points carried forward: %(points)s."),
        "tap_ending": _("Tap what happened, under the player who did it"),
        "tap_opponent": opponent,
        "has_1": _("33 or more"),
        "has_2": _("Under 33"),
        "has_trick": _("A trick"),
        "has_3": _("No trick"),
        "pays_1": _("1 game point"),
        "pays_2": _("2 game points"),
        "pays_3": _("3 game points"),
        "a_draw": _("a draw"),
        "draw_help": draw,
        "with_carried": _("With %(carried)s carried forward, that makes %(points)s."),
        "wins": _("%(name)s wins the match."),
        "tap_score": _("Give each player’s game points, without penalties."),
        "by_score": _("This match goes by its final score."),
        "level": _("Level: nobody wins the match."),
        "forfeit": _("The match was declared forfeit, whatever its deals say."),
        "void_one": _("The match ends with deal %(end)s. Deal %(last)s no longer counts."),
        "void_many": _(
            "The match ends with deal %(end)s. Deals %(first)s to %(last)s no longer count."
        ),
        "void_line": _("No longer counts: the match was over."),
        "already_won": _("The match was won with deal %(end)s, so no deal can follow."),
    }


def _rulings() -> dict[str, str]:
    """The sentences of games.sixtysix.offences."""
    return {
        "rule_forfeit": _("The match is forfeit, and counts %(points)s to 0."),
        "rule_disqualified": _("Disqualified: no matches won, and last place."),
        "rule_deducted": _("Game points deducted: %(n)s."),
        "rule_warning": _("A warning."),
        "rule_noted": _("Noted, at no cost."),
    }


PAD = Pad("js/sixtysix/pad.js", pad_setup)
