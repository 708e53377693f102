"""A club of invented people, with a year of evenings behind it and a game under way."""

from collections.abc import Mapping
from datetime import date, timedelta
from random import Random

from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from clubs.evenings import tonight
from clubs.models import Season
from clubs.services.founding import create_club
from clubs.services.game_rows import NewGame, add_games
from clubs.services.members import add_members
from games.table import Play, Result, Stint
from organising.demo import people
from scoring.models import Hand
from seating.mixing import table_sizes
from tournament import history
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.registry import DEFAULT, GAMES
from tournament.rights import Actor, Right

MOST_MEMBERS, MOST_EVENINGS = 200, 520
TURNOUT = 0.6


def make_demo_club(
    slug: str,
    *,
    by: Actor,
    game: str = DEFAULT,
    players: int = 22,
    evenings: int = 40,
    seed: int = 1,
) -> Tournament:
    least = len(GAMES[game].seats)
    if not (least <= players <= MOST_MEMBERS and 0 <= evenings <= MOST_EVENINGS):
        message = _("A demo club has %(least)s to %(most)s members, and up to %(days)s evenings.")
        facts = {"least": least, "most": MOST_MEMBERS, "days": MOST_EVENINGS}
        raise Refused("bad-demo", message % facts)
    random = Random(seed)
    with transaction.atomic():
        club = create_club(slug, by=by, game=game, name="Demo Club", city="Jade Harbour")
        names = [one["name"] for one in people.invent(players, random, teams=False)]
        skills = {p.pk: random.lognormvariate(0, 0.2) for p in add_members(club, names, by=by)}
        with history.change(club, by=by, needs=Right.MANAGE) as change:
            days = [tonight(club) - timedelta(weeks=n) for n in reversed(range(evenings))]
            _play(club, days, skills, random)
            if days:
                awards = Season.objects.get(tournament=club).table_points
                first = days[len(days) // 2]
                Season.objects.create(name=_("This season"), first_day=first, table_points=awards)
            change.say("demo", gettext_noop("Invented the club’s games."))
    return club


def _play(club: Tournament, days: list[date], skills: Mapping[int, float], random: Random) -> None:
    game = club.game
    least, most = len(game.seats), len(game.all_seats)
    games: list[NewGame] = []
    for day in days:
        there = [player for player in skills if random.random() < TURNOUT]
        there = there if len(there) >= least else list(skills)
        for _sitting in range(2):
            drawn = iter(random.sample(there, len(there)))
            for size in table_sizes(len(there), least, most):
                winds = random.choice([1, 2, 2, 4]) if game.wind_rounds else None
                games.append(NewGame(day, len(games), [next(drawn) for _ in range(size)], winds))
    hands = []
    for table, one in zip(add_games(club, games), games, strict=True):
        results = _results(club, one, skills, random)
        if one is games[-1]:
            results = results[: len(results) // 2]
        hands += [Hand(table_id=table.pk, number=n, content=r) for n, r in enumerate(results, 1)]
    Hand.objects.bulk_create(hands)


def _results(
    club: Tournament, one: NewGame, skills: Mapping[int, float], random: Random
) -> list[Result]:
    game, rules = club.game, club.rules
    if not one.winds:
        return game.demo_results(random, [skills[player] for player in one.players], rules)
    # Each hand is taken from a usual table of those who play it.
    play = Play(tuple(map(Stint, range(len(one.players)), one.players)), wind_rounds=one.winds)
    invented: dict[tuple[int, ...], list[Result]] = {}
    results: list[Result] = []
    for number in range(1, game.most_results_at(play) + 1):
        out = game.sitting_out(play, number)
        seats = tuple(seat for seat in range(play.size) if seat not in out)
        if not invented.get(seats):
            own = [skills[one.players[seat]] for seat in seats]
            invented[seats] = game.demo_results(random, own, rules)
        result = invented[seats].pop()
        named = {name: seats[result[name]] for name in game.seat_fields if result[name] is not None}
        results.append({**result, **named})
    return results
