"""Making the demo: its players, its seating and its play."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from datetime import UTC, datetime, time, timedelta
from random import Random

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.fouls import Foul
from games.table import Play
from organising.demo import people
from organising.demo.plans import DemoPlan
from organising.services.seats import seat_session
from penalties.models import Penalty
from penalties.services.rulings import penalty_from
from scoring.models import Hand
from scoring.read_model.tables import stored_figures
from tournament import history
from tournament.errors import Refused
from tournament.models import Break, Session, Table, Tournament
from tournament.models.tournament import MOST_PLAYERS
from tournament.registry import DEFAULT, GAMES, hook
from tournament.rights import Actor, Right
from tournament.services import tournaments
from tournament.services.players import add_players

SESSIONS_A_DAY = 4
PAUSE = timedelta(minutes=15)
LUNCH_MINUTES = 60


def make_demo(
    slug: str = "demo",
    *,
    by: Actor,
    game: str = DEFAULT,
    players: int | None = None,
    sessions: int | None = None,
    played: int | None = None,
    seed: int = 1,
) -> Tournament:
    """Every session is published, and the first `played` are finished: by default, half."""
    plan = hook(GAMES[game], DemoPlan) or DemoPlan()
    count = plan.players if players is None else players
    sessions = plan.sessions if sessions is None else sessions
    played = (sessions + 1) // 2 if played is None else played
    if not (least := len(GAMES[game].seats)) <= count <= MOST_PLAYERS:
        message = _("A demo has %(least)s to %(most)s players.")
        raise Refused("bad-players", message % {"least": least, "most": MOST_PLAYERS})
    if sessions > 0 and not 0 <= played <= sessions:
        message = _("Between 0 and %(most)s sessions can have been played.") % {"most": sessions}
        raise Refused("bad-played", message)

    random = Random(seed)
    with transaction.atomic():
        tournament = tournaments.create(
            slug, sessions=sessions, by=by, game=game, name="Demo Open", city="Jade Harbour"
        )
        field = add_players(tournament, people.invent(count, random, teams=plan.teams), by=by)
        _timetable(tournament, played, by)
        skills = {player.pk: random.lognormvariate(0, 0.2) for player in field}
        earned: Counter[int] = Counter()
        seatings = plan.seatings(field, sessions, abs(seed), earned)
        for session, (tables, byes) in zip(tournament.session_set.all(), seatings, strict=True):
            seat_session(session, tables, byes=byes, by=by)
            if session.number <= played:
                earned.update([*byes, *_play(session, skills, random, by)])
    tournament.refresh_from_db()
    return tournament


def _timetable(tournament: Tournament, played: int, by: Actor) -> None:
    """The first session that is not played falls on today."""
    with history.change(tournament, by=by, needs=Right.MANAGE) as change:
        sessions = list(tournament.session_set.all())
        days_gone = min(played, len(sessions) - 1) // SESSIONS_A_DAY
        first_day = timezone.localdate() - timedelta(days=days_gone)
        for index, session in enumerate(sessions):
            day, slot = divmod(index, SESSIONS_A_DAY)
            if slot == 0:
                at = datetime.combine(first_day + timedelta(days=day), time(9), UTC)
            elif slot == SESSIONS_A_DAY // 2:
                Break.objects.create(title=_("Lunch"), starts_at=at, minutes=LUNCH_MINUTES)
                at += timedelta(minutes=LUNCH_MINUTES)
            session.planned_at = at
            session.save()
            at += timedelta(minutes=session.minutes) + PAUSE
        tournament.first_day, tournament.last_day = first_day, first_day + timedelta(days=day)
        tournament.save()
        change.say("timetable", gettext_noop("Set the timetable."))


def _play(session: Session, skills: Mapping[int, float], random: Random, by: Actor) -> list[int]:
    """Play every table to its end. Returns those who came first."""
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        game, rules = change.tournament.game, change.tournament.rules
        hands, penalties, firsts = [], [], []
        tables = list(session.tables.prefetch_related("seats"))
        for table in tables:
            stints = tuple(seat.stint for seat in table.seats.all())
            results = game.demo_results(random, [skills[s.player or 0] for s in stints], rules)
            hands += [Hand(table=table, number=n, content=r) for n, r in enumerate(results, 1)]
            fouls = []
            if offence := game.demo_foul(random):
                hand = random.randrange(len(results))
                loser = random.choice([s for s in stints if s.seat != game.winner(results[hand])])
                fouls = [Foul(0, offence, loser.player, session=session.number, hand=hand + 1)]
            penalties += [penalty_from(foul, session, by) for foul in fouls]
            play = Play(stints, tuple(results))
            outcome = game.reckon(play, rules)
            firsts += [line.player for line in outcome.lines if line.place == 1]
            if fouls:
                outcome = game.reckon(replace(play, rulings=tuple(game.rule(fouls, rules))), rules)
            table.confirmed, table.confirmed_by = True, by.name
            table.confirmed_figures = stored_figures(outcome.figures)
        Hand.objects.bulk_create(hands)
        Penalty.objects.bulk_create(penalties)
        fields = ["confirmed", "confirmed_by", "confirmed_figures", "revision"]
        Table.objects.bulk_create(
            tables, update_conflicts=True, unique_fields=["id"], update_fields=fields
        )
        session.state = Session.State.ENDED
        session.save()
        text = gettext_noop("Invented the results of session %(session)s.")
        change.say("demo", text, session=session.number)
    return firsts
