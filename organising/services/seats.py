"""Writing a session's seating, and publishing it."""

from collections import Counter
from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.table import Stint
from organising.services.hand_overs import hand_over as hand_over  # its home in 0.1.0
from organising.services.hand_overs import seat_row
from penalties.queries import disqualified
from scoring.queries import has_started
from tournament import history
from tournament.errors import Refused
from tournament.formatting import some
from tournament.models import Bye, Player, Seat, Session, Table, Tournament
from tournament.rights import Actor, Right

# A table's players by seat: an id, None for an empty chair, or a Stint to say for whom.
Chairs = Sequence[int | Stint | None]


def seat_session(
    session: Session,
    tables: Sequence[Chairs] | Mapping[int, Chairs],
    *,
    by: Actor,
    byes: Sequence[int] = (),
    publish: bool = True,
) -> None:
    """Replace the seating. Only the seats that differ are written, and tables keep their ids.

    Tables are numbered from 1, unless they are given by number.
    """
    if not isinstance(tables, Mapping):
        tables = dict(enumerate(tables, 1))
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        if has_started(session):
            message = _("Session %(session)s has started, so it cannot be seated again.")
            raise Refused("started", message % {"session": session.number})
        text = gettext_noop("Seated session %(session)s.")
        change.say("seat-session", text, session=session.number)
        stints = _checked(change.tournament, tables, byes)

        session.tables.exclude(number__in=list(tables)).delete()
        rows = {table.number: table for table in session.tables.all()}
        new = (Table(session=session, number=n) for n in tables if n not in rows)
        rows |= {table.number: table for table in Table.objects.bulk_create(new)}
        wanted = [(rows[n].pk, stint) for n, table in stints.items() for stint in table]
        there = {(seat.table_id, seat.stint): seat.pk for seat in session.seats.all()}
        Seat.objects.filter(pk__in=[there[key] for key in there.keys() - set(wanted)]).delete()
        Seat.objects.bulk_create(
            seat_row(session, table, stint)
            for table, stint in wanted
            if (table, stint) not in there
        )
        session.byes.exclude(player__in=byes).delete()
        given = set(session.byes.values_list("player", flat=True))
        Bye.objects.bulk_create(Bye(session=session, player_id=p) for p in byes if p not in given)

        if publish and tables:
            publish_session(session, by=by)
        else:
            session.state = Session.State.DRAFT
            session.save()


def publish_session(session: Session, *, by: Actor) -> None:
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        if not session.tables.exists():
            message = _("Session %(session)s has no seating yet.") % {"session": session.number}
            raise Refused("not-seated", message)
        if gone := seated_but_gone(session):
            message = _("Session %(session)s still seats players who have left: %(names)s.")
            raise Refused(
                "needs-repair", message % {"session": session.number, "names": some(gone)}
            )
        if session.draft:
            session.state = Session.State.PUBLISHED
            session.save()
        change.say(
            "publish", gettext_noop("Published session %(session)s."), session=session.number
        )


def seated_but_gone(session: Session) -> list[Player]:
    """Withdrawn and disqualified players who have a seat or a bye."""
    tournament = session.tournament
    players, out = tournament.player_set, disqualified(tournament)
    gone = players.filter(status=Player.Status.WITHDRAWN) | players.filter(pk__in=out)
    seated = {*session.seats.values_list("player"), *session.byes.values_list("player")}
    return [player for player in gone if (player.pk,) in seated]


def _checked(
    tournament: Tournament, tables: Mapping[int, Chairs], byes: Sequence[int]
) -> dict[int, list[Stint]]:
    game = tournament.game
    players = {row[0]: row for row in tournament.player_set.values_list("id", "name", "status")}
    substitutes = {pk for pk, _name, status in players.values() if status == "substitute"}
    checked = {}
    for number, chairs in tables.items():
        stints = [
            Stint(seat, who.player, 1, who.for_player, who.substitute)
            if isinstance(who, Stint)
            else Stint(seat, who, substitute=who in substitutes)
            for seat, who in enumerate(chairs)
        ]
        empty = sum(stint.player is None for stint in stints)
        fits = len(game.seats) <= len(stints) <= len(game.all_seats)
        if not fits or empty > game.allows_empty_chair:
            message = _("Table %(table)s has too few or too many players.") % {"table": number}
            raise Refused("bad-table", message)
        checked[number] = stints
    seated = Counter([*byes, *(s.player for table in checked.values() for s in table if s.player)])
    if seated.keys() - players.keys():
        raise Refused("unknown-player", _("That player is not in this tournament."))
    if twice := [players[pk][1] for pk, times in seated.items() if times > 1]:
        raise Refused("seated-twice", _("Seated twice: %(names)s.") % {"names": some(twice)})
    return checked
