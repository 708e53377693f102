"""Recording and cancelling penalties."""

from dataclasses import replace
from decimal import Decimal
from fractions import Fraction

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.fouls import Foul, Ruling
from games.messages import Phrase
from penalties.models import Penalty
from penalties.queries import disqualified, ruling_on, table_of
from tournament import history
from tournament.errors import Forbidden, Refused
from tournament.models import Player, Session, Table, Team, Tournament
from tournament.rights import Actor, Right
from tournament.services.checks import check_impartial, check_open, validate


def record_penalty(tournament: Tournament, foul: Foul, *, by: Actor) -> Penalty:
    """The foul's `id` is passed over. Screens use `scoring.services.rulings.give_penalty`."""
    with history.change(tournament, by=by, needs=Right.RULE) as change:
        game, rules = tournament.game, tournament.rules
        foul = game.check_foul(foul, rules)
        penalty = penalty_from(foul, _session(tournament, foul.session), by)
        validate(penalty)
        _check_people(tournament, foul)
        ruling = ruling_on(tournament, replace(foul, id=0))
        table = _check_may_rule(penalty, ruling, change)
        if table is None and tournament.is_club:
            message = _("In a club a penalty counts in one game. Name one of this player’s.")
            raise Refused("not-seated", message, "session")
        if table is None and ruling.at_a_table:
            message = _("%(name)s has no seat in session %(session)s.")
            raise Refused("not-seated", message % {"name": penalty.player, "session": foul.session})
        if foul.victim and table_of(penalty.session_id, foul.victim) != table:
            raise Refused("victim-elsewhere", _("The victim plays at another table."), "victim")
        penalty.save()
        _say(change, "penalty", gettext_noop("Penalised %(name)s: %(offence)s."), penalty, ruling)
    return penalty


def cancel_penalty(penalty: Penalty, *, by: Actor, reason: str = "") -> None:
    with history.change(penalty, by=by, needs=Right.RULE, reason=reason) as change:
        ruling = ruling_on(change.tournament, penalty.foul)
        _check_may_rule(penalty, ruling, change)
        # Missing one session can be what makes the next one a disqualification.
        barred = disqualified(change.tournament) if ruling.out else set()
        penalty.cancelled = True
        penalty.save(update_fields=["cancelled"])
        if barred and barred != disqualified(change.tournament):
            _check_head_referee(by)
        text = gettext_noop("Cancelled the penalty of %(name)s: %(offence)s.")
        _say(change, "cancel-penalty", text, penalty, ruling)


def penalty_from(foul: Foul, session: Session | None, by: Actor) -> Penalty:
    """The unsaved row for a checked foul."""
    table_points = Fraction(foul.table_points or 0)
    return Penalty(
        offence=foul.offence,
        player_id=foul.player,
        team_id=foul.team,
        session=session,
        hand=foul.hand,
        points=foul.points,
        table_points=Decimal(table_points.numerator) / table_points.denominator or None,
        victim_id=foul.victim,
        minutes=foul.minutes,
        dead=foul.dead,
        note=foul.note,
        after_session=0 if session else foul.after_session,
        given_by=by.name[:120],
    )


def _session(tournament: Tournament, number: int | None) -> Session | None:
    session = None if number is None else tournament.session_set.filter(number=number).first()
    if number is not None and session is None:
        message = _("There is no session %(session)s.") % {"session": number}
        raise Refused("unknown-session", message, "session")
    return session


def _check_people(tournament: Tournament, foul: Foul) -> None:
    players = {pk for pk in (foul.player, foul.victim) if pk is not None}
    if Player.objects.filter(tournament=tournament, pk__in=players).count() < len(players):
        raise Refused("unknown-player", _("That player is not in this tournament."), "player")
    if foul.team and not Team.objects.filter(tournament=tournament, pk=foul.team).exists():
        raise Refused("unknown-team", _("That team is not in this tournament."), "team")


def _check_head_referee(by: Actor) -> None:
    if not by.may(Right.OVERSEE):
        raise Forbidden("forbidden", _("This ruling is for a head referee."))


def _check_may_rule(penalty: Penalty, ruling: Ruling, change: history.Change) -> Table | None:
    by = change.by
    if ruling.disqualified or penalty.session_id is None or penalty.team_id is not None:
        _check_head_referee(by)
    if by.player_id is not None and by.player_id == penalty.player_id:
        raise Forbidden("own-table", _("Another referee must rule on your own penalty."))
    table = table_of(penalty.session_id, penalty.player_id)
    if table:
        check_impartial(table, by)
        if table.confirmed:
            check_open(table, by)
        change.marks.append(f"t{table.session.number}.{table.number}")
    return table


def _say(change: history.Change, action: str, text: str, penalty: Penalty, ruling: Ruling) -> None:
    game, rules = change.tournament.game, change.tournament.rules
    offence = Phrase(game.offences(rules)[penalty.offence].name)
    said = Phrase(text, {"name": penalty.player or penalty.team, "offence": offence})
    # The offence does not tell an amount that the referee chose. A ladder's step may yet change.
    if (penalty.points or penalty.table_points) and not ruling.step:
        for cost in ruling.verdict:
            said = Phrase("%(said)s %(cost)s", {"said": said, "cost": cost})
    change.say(action, said.text, **said.values)
