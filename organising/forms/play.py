"""Forms for what happens while sessions are played."""

from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import fouls
from games.fouls import Foul, Offence
from organising.forms import fields
from scoring.read_model import Record
from scoring.read_model.records import PlayerRecord, SessionRecord, TableRecord
from tournament.references import (
    PlayerChoiceField,
    find_player,
    offer_players,
    players_in,
    reference,
)

EMPTY_CHAIR = "empty"


def offence_with(record: Record, field: str) -> Offence | None:
    """The game's offence that takes this: `minutes` is lateness, and `team` a free deduction."""
    offences = record.game.offences(record.rules).values()
    return next((one for one in offences if field in one.needs | one.allows), None)


def _choice(player: PlayerRecord) -> tuple[str, str]:
    return reference(player), f"{player.number} · {player.name}"


class MinutesForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes"), min_value=-999, max_value=999)


class LateForm(forms.Form):
    minutes = forms.IntegerField(label=_("Minutes late"), min_value=1, max_value=fouls.MOST_MINUTES)


class SeatForm(forms.Form):
    player = PlayerChoiceField(label=_("Who takes the seat?"))
    from_hand = forms.IntegerField(
        min_value=1,
        help_text=_("1 is from the start. What came before stays with whoever played it."),
    )

    def __init__(
        self, data: Any, record: Record, session: SessionRecord, table: TableRecord, seat: int = -1
    ) -> None:
        super().__init__(data, initial={"from_hand": _next_hand(record, session, table)})
        result = gettext(record.game.words.result_in_a_sentence)
        self.fields["from_hand"].label = gettext("From which %(result)s?") % {"result": result}
        free = [
            player
            for player in record.players.values()
            if player.id not in session.table_of
            and player.id not in record.disqualified
            and player.status != "withdrawn"
        ]
        stints = [stint for stint in table.play.stints if stint.seat == seat]
        # Naming one of them moves their hand-over, takes it back, or lets them return.
        known = {who for s in stints for who in (s.player, s.for_player) if who}
        again = known if len(stints) > 1 or any(s.for_player for s in stints) else set()
        choices: list[tuple[Any, Any]] = [("", "–")]
        for title, group in (
            (_("In this seat before"), [p for p in record.players.values() if p.id in again]),
            (_("Substitutes"), [p for p in free if p.status and p.id not in again]),
            (_("Players with no seat"), [p for p in free if not p.status and p.id not in again]),
        ):
            if group:
                choices.append((title, [_choice(player) for player in group]))
        if record.game.allows_empty_chair:
            choices.append((EMPTY_CHAIR, _("Nobody: an empty chair")))
        offer_players(self.fields["player"], record.players.values(), choices)


def _next_hand(record: Record, session: SessionRecord, table: TableRecord) -> int | None:
    """Nothing is offered where the site cannot know, as when the table scores on paper."""
    if not session.started:
        return 1
    live = table.hands and not (table.finished or table.play.signed)
    return min(len(table.hands) + 1, record.game.most_results_at(table.play)) if live else None


class DeductionForm(forms.Form):
    who = PlayerChoiceField(label=_("From whom?"))
    points = forms.IntegerField(min_value=0, max_value=fouls.MOST_POINTS, required=False)
    table_points = forms.DecimalField(min_value=0, max_digits=5, decimal_places=2, required=False)
    note = forms.CharField(label=_("Reason"), max_length=500)

    def __init__(self, data: Any, record: Record, offence: Offence, player: str) -> None:
        super().__init__(data, prefix="deduction", initial={"who": player})
        self.record, self.offence = record, offence
        self.teams = {f"team:{team.name}": team for team in record.teams.values()}
        choices: list[tuple[Any, Any]] = [("", "–")]
        choices.append((_("Players"), list(map(_choice, record.players.values()))))
        if self.teams:
            choices.append((_("Teams"), [(key, team.name) for key, team in self.teams.items()]))
        offer_players(self.fields["who"], record.players.values(), choices)
        self.fields["points"].label = gettext(record.game.words.points)
        self.fields["table_points"].label = gettext(record.game.words.table_points)
        if "table_points" not in offence.allows:
            del self.fields["table_points"]

    def clean(self) -> None:
        typed = self.cleaned_data
        if not (self.errors or typed["points"] or typed.get("table_points")):
            self.add_error("points", _("Say how much is deducted."))

    def foul(self) -> Foul:
        typed = self.cleaned_data
        team = self.teams.get(typed["who"])
        player = find_player(self.record.players.values(), typed["who"])
        return Foul(
            0,
            self.offence.slug,
            player=player.id if player else None,
            team=team.id if team else None,
            points=typed["points"],
            table_points=Fraction(typed.get("table_points") or 0) or None,
            note=typed["note"],
        )


class DisqualifyForm(forms.Form):
    who = PlayerChoiceField(label=_("Player"))
    session = forms.TypedChoiceField(
        label=_("When?"),
        required=False,
        coerce=int,
        empty_value=None,
        help_text=_("In that session, the others at the table are placed without them."),
    )
    note = forms.CharField(label=_("Reason"), max_length=500)

    def __init__(self, data: Any, record: Record, player: str) -> None:
        named = find_player(record.players.values(), player)
        running = record.under_way(named)
        super().__init__(data, prefix="out", initial={"who": player, "session": running})
        self.record = record
        left = [p for p in record.players.values() if p.id not in record.disqualified]
        offer_players(self.fields["who"], left, [("", "–"), *map(_choice, left)])
        during = [
            (session.number, _("During session %(session)s") % {"session": session.number})
            for session in record.sessions
            if session.started
        ]
        fields.offer(self, "session", [("", _("Between sessions")), *during])

    def foul(self) -> Foul:
        typed = self.cleaned_data
        [player] = players_in(self.record.players.values(), [typed["who"]])
        return Foul(0, "disqualified", player.id, session=typed["session"], note=typed["note"])
