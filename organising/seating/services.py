"""Every write of the seating pages and of the `schedule` command."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.game import SETTINGS
from games.table import Stint
from organising import backups
from organising.models import SeatedByRank, SeatingChoices
from organising.seating import formats
from organising.seating.groups import drawn_already
from organising.seating.misfits import has_left, misfit
from organising.seating.planning import Plan, spans, with_method
from organising.seating.state import State, digest, seating_of
from organising.services.programme import add_session
from organising.services.seats import publish_session, seat_session
from scoring.read_model import SessionRecord, record_of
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
        firsts = {session.method: session for session, _new in reversed(plan.sessions)}
        for session, seating in plan.sessions:
            leads = session is firsts[session.method]
            later = formats.following(state.record, session) if leads else []
            row = _store_method(tournament, session, later)
            publish = not row.draft if plan.publish is None else plan.publish
            write(state, row, rename(seating, hired), by=by, publish=publish)
            if session.number in plan.ranked:
                _store_ranking(state, row)
            elif not state.method(session).by_rank:
                SeatedByRank.objects.filter(session=row).delete()
            elif session.id in state.seated_by:
                _store_ranking(state, row, kept=state.seated_by[session.id])
        if idle := [session.number for session, new in plan.sessions if not new.tables]:
            _store_formats(tournament, formats.moved_up(record_of(tournament), idle))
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


def _store_method(
    tournament: Tournament, session: SessionRecord, later: Sequence[SessionRecord]
) -> Session:
    """`later` sessions follow from it. All those of one method share its settings."""
    row = tournament.session_set.get(number=session.number)
    if formats.format_of(row) != formats.format_of(session):
        _store_formats(tournament, [session, *later])
        settings = {name: getattr(session, name) for name in SETTINGS}
        for other in tournament.session_set.filter(method=session.method).exclude(**settings):
            for name, value in settings.items():
                setattr(other, name, value)
            other.save()
        row.refresh_from_db()
    row.draw = dict(session.draw)
    row.save()
    return row


def _store_formats(tournament: Tournament, sessions: Sequence[SessionRecord]) -> None:
    rows = {row.number: row for row in tournament.session_set.all()}
    for session in sessions:
        row, wanted = rows[session.number], formats.format_of(session)
        if formats.format_of(row) != wanted:
            for name, value in wanted.items():
                setattr(row, name, value)
            row.save()


def add_missing_sessions(tournament: Tournament, *, by: Actor) -> Entry | None:
    """Add what the format lacks. The methods of sessions that have no seating move up for it."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        if short := formats.shortfall(record_of(tournament)):
            for _added in range(short.count):
                add_session(tournament, by=by)
            _store_formats(tournament, short.sessions)
            text = gettext_noop("Added the sessions that the format needs: %(count)s.")
            change.say("add-session", text, count=short.count)
    return change.entry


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
    tournament: Tournament,
    number: int,
    slug: str,
    finalists: int | None,
    carry: str,
    settings: formats.Settings | None = None,
    *,
    by: Actor,
) -> Entry | None:
    """For a session that has no seating. One that has changes its method by being reseated."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        state = State.of(tournament)
        session = state.session(number)
        if session.tables:
            message = _("Session %(session)s is seated already.") % {"session": number}
            raise Refused("seated", message)
        chosen = with_method(state, session, slug, finalists, carry, settings)
        if chosen.groups and state.groups and chosen.groups != len(state.groups):
            raise drawn_already(len(state.groups))
        _store_method(tournament, chosen, formats.following(state.record, chosen))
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
