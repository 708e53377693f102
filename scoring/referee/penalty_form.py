"""A penalty given away from a table: at lunch, to a team, or before the session."""

from fractions import Fraction
from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.fouls import Foul
from scoring.read_model import Record
from tournament.references import PlayerChoiceField, find_player, offer_players, reference


def _figure(label: Any) -> forms.IntegerField:
    return forms.IntegerField(label=label, required=False, min_value=1, max_value=9999)


class PenaltyForm(forms.Form):
    who = PlayerChoiceField(label=gettext_lazy("Who"))
    offence = forms.ChoiceField(label=gettext_lazy("What happened"))
    session = forms.TypedChoiceField(
        label=gettext_lazy("Session"), required=False, coerce=int, empty_value=None
    )
    hand = _figure("")
    points = _figure(gettext_lazy("Points"))
    table_points = forms.DecimalField(
        required=False, min_value=0, max_digits=5, decimal_places=2, localize=True
    )
    minutes = _figure(gettext_lazy("Minutes late"))
    victim = PlayerChoiceField(label=gettext_lazy("Who is paid"), required=False)
    dead = forms.BooleanField(label=gettext_lazy("The hand is dead"), required=False)
    note = forms.CharField(label=gettext_lazy("Note"), required=False, max_length=500)

    def __init__(self, data: Any, record: Record, session: int | None = None) -> None:
        super().__init__(data, initial={"session": session})
        self.record, game = record, record.game
        offences = game.offences(record.rules).values()
        players = [(reference(p), f"{p.number} {p.name}") for p in record.players.values()]
        teams = [(f"team {team.name}", team.name) for team in record.teams.values()]
        sessions = [
            (s.number, _("Session %(session)s") % {"session": s.number}) for s in record.sessions
        ]
        choices: dict[str, list[Any]] = {
            "offence": [("", "–"), *((o.slug, _(o.name)) for o in offences)],
            "session": [("", _("None (standings only)")), *sessions],
        }
        for name, options in choices.items():
            self.fields[name].choices = options  # type: ignore[attr-defined]
        groups = [(_("Teams"), teams)] if teams else []
        offer_players(self.fields["who"], record.players.values(), [("", "–"), *players, *groups])
        offer_players(self.fields["victim"], record.players.values(), [("", "–"), *players])
        self.fields["hand"].label = _(game.words.result)
        self.fields["table_points"].label = _(game.words.table_points)
        for name in ("points", "table_points", "minutes", "victim", "dead"):
            if users := [o.slug for o in offences if name in o.needs | o.allows]:
                # static/js/referee/offence-fields.js shows it for these alone.
                self.fields[name].widget.attrs["data-offences"] = " ".join(users)
            else:
                del self.fields[name]

    @property
    def foul(self) -> Foul:
        given, record = dict(self.cleaned_data), self.record
        who = given.pop("who")
        player = find_player(record.players.values(), who)
        victim = find_player(record.players.values(), given.pop("victim", ""))
        amount = given.pop("table_points", None)
        teams = {f"team {team.name}": team.id for team in record.teams.values()}
        return Foul(
            0,
            player=player.id if player else None,
            team=teams.get(who),
            victim=victim.id if victim else None,
            table_points=Fraction(amount) if amount else None,
            **given,
        )
