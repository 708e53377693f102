"""The slips that would explain a query, in words, and mending one."""

from dataclasses import replace
from hashlib import sha256

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.mcr.hands import DRAW
from games.mcr.rulebook import Rulebook
from games.mcr.slips import Slip, find_slips
from games.table import Result
from scoring.desk.desk_tables import DeskTable
from scoring.desk.sheet_format import Offer
from scoring.models.results import version
from scoring.queries import play_at
from scoring.read_model import Record, TableRecord
from scoring.services.hands import insert_hand, remove_hand, save_hand
from scoring.services.rulings import give_penalty
from scoring.services.totals import save_totals
from tournament import history
from tournament.errors import Refused
from tournament.formatting import say
from tournament.models import Table
from tournament.rights import Actor, Right

TITLES = {
    "winner": gettext_noop("Hand %(hand)s: the wrong winner"),
    "discarder": gettext_noop("Hand %(hand)s: the wrong discarder"),
    "swapped": gettext_noop("Hand %(hand)s: winner and discarder changed round"),
    "self-drawn": gettext_noop("Hand %(hand)s: self-drawn and discard mixed up"),
    "digit": gettext_noop("Hand %(hand)s: a misread digit"),
    "value": gettext_noop("Hand %(hand)s: another value"),
    "value-by-base": gettext_noop("Hand %(hand)s: the value is out by %(base)s"),
    "not-a-win": gettext_noop("Hand %(hand)s was a draw"),
    "not-a-draw": gettext_noop("Hand %(hand)s was no draw"),
    "base-forgotten": gettext_noop("Hand %(hand)s: the table forgot the %(base)s"),
    "not-added": gettext_noop("Hand %(hand)s is missing from the totals"),
    "added-twice": gettext_noop("Hand %(hand)s is in the totals twice"),
    "typed-twice": gettext_noop("Hand %(hand)s was entered twice"),
    "not-typed": gettext_noop("A hand was never entered"),
    "penalty-included": gettext_noop("The totals include a penalty that is already recorded"),
    "penalty-missed": gettext_noop("The totals include a penalty for %(name)s: %(offence)s"),
    "total": gettext_noop("The total of %(name)s is miscopied"),
    "totals-swapped": gettext_noop("Two totals are changed round"),
}


def amended(was: Result | None, new: Result, rules: Rulebook) -> Result:
    """Flowers stay with their winner while they fit. Tiles and fans told of the old figures."""
    if was is None or was["winner"] != new["winner"]:
        return new
    if all(was[name] == new[name] for name in DRAW):
        return was
    kept = {"chicken": was.get("chicken")} if was["value"] == new["value"] else {}
    if (new["value"] or 0) - was.get("flowers", 0) >= rules.minimum:
        kept["flowers"] = was.get("flowers")
    return {**new, **kept}


def _key(slip: Slip) -> str:
    return sha256(repr(slip).encode()).hexdigest()[:16]


def offers(record: Record, table: TableRecord) -> list[Offer]:
    return [_offer(DeskTable(record, table), slip) for slip in find_slips(table.play, record.rules)]


def _offer(place: DeskTable, slip: Slip) -> Offer:
    game, rules, results = place.record.game, place.record.rules, place.table.play.results
    names = place.names(slip.hand or len(results) + 1)
    facts = {
        "hand": slip.hand,
        "base": rules.base,
        "name": place.names()[slip.seat or 0],
        "offence": slip.foul and _(game.offences(rules)[slip.foul.offence].name),
        "was": slip.hand and say(game.describe(results[slip.hand - 1], names)),
        "new": slip.result and say(game.describe(slip.result, names)),
        "totals": " / ".join(map(str, slip.totals or ())).replace("-", "−"),
    }
    if slip.totals:
        text = _("The totals become %(totals)s.")
        button = _("Record it, and mend the totals") if slip.foul else _("Mend the totals")
    elif slip.result is None:
        text, button = (
            _("“%(was)s” goes, and the later hands are renumbered."),
            _("Remove the hand"),
        )
    elif slip.hand:
        text, button = _("“%(was)s” becomes “%(new)s”."), _("Mend the hand")
    else:
        text, button = _("The totals hold one more: “%(new)s”."), _("Put it in")
    title = _(TITLES[slip.kind]) % facts
    # Where players sit out, it pays just this only as the last hand.
    asks_line = slip.kind == "not-typed" and place.seats == game.seats
    return Offer(_key(slip), title, text % facts, button, slip.hand, asks_line)


def apply(table: Table, key: str, line: int | None, *, by: Actor) -> None:
    """`line` is where a hand that was never entered belongs."""
    with history.change(table, by=by, needs=Right.RULE) as change:
        tournament, play = change.tournament, play_at(table)
        slip = next((s for s in find_slips(play, tournament.rules) if _key(s) == key), None)
        if slip is None or play.signed is None:
            raise Refused("no-offer", _("That offer no longer fits the sheet."))
        if slip.foul:
            give_penalty(tournament, replace(slip.foul, session=table.session.number), by=by)
        if slip.totals:
            save_totals(table, slip.totals, shares=play.signed.shares, by=by)
        else:
            _mend_hand(table, slip, slip.hand or line or len(play.results) + 1, by)


def _mend_hand(table: Table, slip: Slip, number: int, by: Actor) -> None:
    hand = table.hands.filter(number=number).first()
    seen = version(table.tournament.mark, hand.revision) if hand else ""
    if slip.result is None:
        remove_hand(table, number, by=by, seen=seen)
    elif hand is None:
        save_hand(table, number, slip.result, by=by)
    elif slip.hand is None:
        insert_hand(table, number, slip.result, by=by, seen=seen)
    else:
        result = amended(hand.content, slip.result, table.tournament.rules)
        save_hand(table, number, result, by=by, seen=seen)
