"""Every write of the seating pages and of the `schedule` command."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.table import Stint
from organising import backups
from organising.models import SeatedByRank, SeatingChoices
from organising.seating.misfits import has_left, misfit
from organising.seating.planning import Plan, spans, with_method
from organising.seating.state import State, digest, seating_of
from organising.services.seats import publish_session, seat_session
from scoring.read_model import SessionRecord
from seating.field import Seating
from seating.swaps import rename
from tournament import history
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Entry, Player, Session, Tournament
from tournament.rights import Actor, Right
from tournament.services.players import add_players

# For one session, and for several.
SEATED = gettext_noop("Seated session %(session)s."), gettext_noop("Seated sessions %(session)s.")
REPAIRED = (
    gettext_noop("Repaired the seating of session %(session)s."),
    gettext_noop("Repaired the seating of sessions %(session)s."),
)
PUBLISHED = (
    gettext_noop("Published session %(session)s."),
    gettext_noop("Published sessions %(session)s."),
)


def carry_out(
    tournament: Tournament, plan: Plan, *, by: Actor, text: tuple[str, str] = SEATED
) -> Entry | None:
    """Write a plan whole, unless what it was made from has changed since."""
    if not plan.sessions:
        return None
    if any(session.tables for session, _new in plan.sessions):
        backups.automatic(tournament, "reseat")
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        state = State.of(tournament).choosing(plan.state.remainder, plan.state.spread)
        if _grounds(state, plan) != _grounds(plan.state, plan):
            message = _(
                "The players or the seating changed meanwhile. Nothing was saved: try again."
            )
            raise Refused("changed", message)
        _remember(tournament, plan)
        hired = _hire(tournament, plan, by)
        for session, seating in plan.sessions:
            row = _store_method(tournament, session)
            publish = not row.draft if plan.publish is None else plan.publish
            write(state, row, rename(seating, hired), by=by, publish=publish)
            if session.number in plan.ranked:
                _store_ranking(state, row)
            elif not state.method(session).by_rank:
                SeatedByRank.objects.filter(session=row).delete()
            elif session.id in state.seated_by:
                _store_ranking(state, row, kept=state.seated_by[session.id])
        listed = spans(session.number for session, _new in plan.sessions)
        action = "repair" if text == REPAIRED else "seat-session"
        change.say(action, text[len(plan.sessions) > 1], session=listed)
    return change.entry


def _grounds(state: State, plan: Plan) -> str:
    seatings = [(s.number, seating_of(s)) for s in state.record.sessions]
    rankings = [state.ranking(s) for s, _new in plan.sessions if state.method(s).by_rank]
    return digest(state.field.entrants, sorted(state.apart), seatings, rankings)


def _remember(tournament: Tournament, plan: Plan) -> None:
    choices = SeatingChoices.objects.filter(tournament=tournament).first() or SeatingChoices()
    choices.remainder, choices.spread = plan.state.remainder, plan.state.spread
    if plan.seed is not None:
        choices.seed = plan.seed
    choices.save()


def _hire(tournament: Tournament, plan: Plan, by: Actor) -> dict[int, int]:
    """Register the substitutes that the plan needs, for the organiser to name later."""
    seated = {player for _session, seating in plan.sessions for player in seating.places()}
    unknown = sorted((player for player in seated if player < 0), reverse=True)
    if not unknown:
        return {}
    rows = [{"name": plan.state.names[p], "status": Player.Status.SUBSTITUTE} for p in unknown]
    made = add_players(tournament, rows, by=by)
    return {stand_in: player.pk for stand_in, player in zip(unknown, made, strict=True)}


def _store_method(tournament: Tournament, session: SessionRecord) -> Session:
    row = tournament.session_set.get(number=session.number)
    was, new = (tournament.game.method(slug) for slug in (row.method, session.method))
    if was != new and any(method and method.goes_on for method in (was, new)):
        later = tournament.session_set.filter(number__gt=row.number, method=row.method)
        for unseated in later.filter(tables=None):
            unseated.method, unseated.finalists = session.method, 0
            unseated.save()
    row.method, row.finalists, row.carry = session.method, session.finalists, session.carry
    row.draw = dict(session.draw)
    row.save()
    return row


def _store_ranking(state: State, row: Session, kept: Sequence[int] = ()) -> None:
    """Those in `kept` stay in that order, so that a repair hides no change in the standings."""
    stored = SeatedByRank.objects.filter(session=row).first() or SeatedByRank(session=row)
    ranking = state.ranking(state.session(row.number))
    numbers = [state.record.players[player].number for player in ranking]
    both = set(kept) & set(numbers)
    old_order = (number for number in kept if number in both)
    stored.numbers = [next(old_order) if number in both else number for number in numbers]
    stored.save()


def write(state: State, row: Session, seating: Seating, *, by: Actor, publish: bool) -> None:
    """Stand-ins go with the player whose seat they take."""
    session, present = state.session(row.number), {*seating.places(), *seating.byes}
    kept: dict[int | None, Stint] = {
        stint.player: stint
        for table in session.tables
        for stint in table.play.stints
        if stint.player and stint.for_player and stint.for_player not in present
    }
    for owner, stint in state.stand_ins(session).items():
        if stint.player is None or not (stint.player in present or has_left(state, stint.player)):
            kept[owner] = stint
    tables = {
        number: [kept.get(player, player) for player in seats]
        for number, seats in seating.tables.items()
    }
    seat_session(row, tables, byes=seating.byes, publish=publish, by=by)


def set_method(
    tournament: Tournament, number: int, slug: str, finalists: int | None, carry: str, *, by: Actor
) -> Entry | None:
    """For a session that has no seating. One that has changes its method by being reseated."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        state = State.of(tournament)
        session = state.session(number)
        if session.tables:
            message = _("Session %(session)s is seated already.") % {"session": number}
            raise Refused("seated", message)
        _store_method(tournament, with_method(state, session, slug, finalists, carry))
        text = gettext_noop("Chose how session %(session)s is seated.")
        change.say("seating-method", text, session=number)
    return change.entry


def publish(tournament: Tournament, numbers: Sequence[int], *, by: Actor) -> Entry | None:
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        state = State.of(tournament)
        for number in numbers:
            if gone := misfit(state, state.session(number)).gone:
                message = _("Session %(session)s still seats players who have left: %(names)s.")
                raise Refused("needs-repair", message % {"session": number, "names": some(gone)})
            publish_session(tournament.session_set.get(number=number), by=by)
        change.say("publish", PUBLISHED[len(numbers) > 1], session=spans(numbers))
    return change.entry


def keep(tournament: Tournament, number: int, *, by: Actor) -> Entry | None:
    """Let a seating stand although the ranking has changed, and stop pointing that out."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        _store_ranking(State.of(tournament), tournament.session_set.get(number=number))
        text = gettext_noop("Kept the seating of session %(session)s after the standings changed.")
        change.say("seating-kept", text, session=number)
    return change.entry


def clear(tournament: Tournament, number: int, *, by: Actor) -> Entry | None:
    backups.automatic(tournament, "reseat")
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        row = tournament.session_set.get(pk=State.of(tournament).session(number).id)
        seat_session(row, [], by=by, publish=False)
        SeatedByRank.objects.filter(session=row).delete()
        text = gettext_noop("Removed the seating of session %(session)s.")
        change.say("seat-session", text, session=number)
    return change.entry
