"""What one tap would record, worked out before it is offered and again when it comes."""

from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from games.fouls import Foul
from games.mcr.judge.verdict import Outcome
from scoring.services.hands import hand_at
from tournament.formatting import say
from tournament.models import Table
from windround.plugins.mcr.judge import services
from windround.plugins.mcr.judge.evaluation import HandEvaluation
from windround.plugins.mcr.judge.table_form import WALL, TableForm


@dataclass
class Offer:
    missing: str = ""  # What must be answered first. With this, nothing is offered.
    button: str = ""
    summary: str = ""
    warnings: list[str] = field(default_factory=list)
    win: dict[str, Any] | None = None
    foul: Foul | None = None
    seen: str = ""  # The version of the hand that stands under this number.
    earlier: int = 0  # False Hu that stand against the player in this hand.

    @property
    def gist(self) -> str:
        """Sent back with the tap, so that nothing is recorded but what the referee read."""
        if self.foul:
            return f"{self.foul.offence} {self.foul.player}"
        return str(self.win["value"]) if self.win else ""


def make_offer(form: TableForm, hearing: HandEvaluation, table: Table) -> Offer | None:
    if hearing.report is None:
        return None
    outcome, seat = hearing.report.verdict.outcome, form.caller
    if seat is None:
        return Offer(_("To record this, choose who called Hu. Until then East is assumed."))
    if not form.came_from and outcome in (Outcome.HU, Outcome.UNDER_MINIMUM):
        return Offer(_("To record this, choose where the winning tile came from."))
    game, rules = form.record.game, form.record.rules
    names = [form.name(seat) for seat in range(len(game.seats_at(form.table.play)))]
    facts: dict[str, object] = {"hand": form.number, "name": names[seat]}
    offer = Offer()
    if standing := hand_at(table, form.number):
        offer.seen = standing.version
        facts["what"] = say(game.describe(standing.content, names))
        offer.warnings.append(_("Hand %(hand)s is on the sheet already: %(what)s.") % facts)
    if outcome is Outcome.HU:
        discarder = None if form.came_from == WALL else int(form.came_from)
        offer.win = services.as_content(hearing.report, seat, discarder)
        facts["what"] = say(game.describe(offer.win, names))
        offer.summary = _("Hand %(hand)s: %(what)s.") % facts
        offer.button = _("Replace it with this win") if standing else _("Record the win")
        return offer
    player = form.table.player_at(seat, form.number)
    offence = services.false_hu_offence(hearing.report, rules)
    foul = Foul(0, offence, player, session=form.table.session, hand=form.number)
    [ruling] = game.rule([foul], rules)
    offer.foul, offer.earlier = foul, services.false_hus(table, foul)
    opening = _("Hand %(hand)s: a false Hu by %(name)s.") % facts
    offer.summary = " ".join([opening, *map(say, ruling.verdict + ruling.orders)])
    offer.button = _("Record the false Hu")
    if offer.earlier:
        offer.warnings.append(_("%(name)s has been penalised for a false Hu in this hand.") % facts)
        offer.button = _("Record another false Hu")
    if standing and ruling.dead and game.winner(standing.content) == seat:
        offer.button = _("Strike the win and record the false Hu")
        if form.number < len(form.table.hands):
            offer.warnings.append(_("Later hands have been played, so this one becomes a draw."))
    return offer
