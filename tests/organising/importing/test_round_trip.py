"""Export, then import into an empty tournament: no standing changes."""

from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from random import Random

import pytest

from games.fouls import Foul
from organising.importing.kinds import kinds_of
from organising.services.seats import hand_over
from scoring.models import Hand
from scoring.read_model import record_of
from scoring.services.rulings import give_penalty
from scoring.services.tables import end_table
from scoring.services.totals import rule_on_totals, save_totals
from tests import factories as make
from tests.organising.importing.helpers import exported, load
from tournament import history
from tournament.errors import Refused
from tournament.rights import CONSOLE, Right
from tournament.services import tournaments

pytestmark = pytest.mark.django_db
SESSIONS = 5


class Weekend:
    """A small event at which much goes wrong. `seen` counts what did."""

    def __init__(self, seed, game, rulebook):
        self.dice, self.seen = Random(seed), Counter()
        people = [{"name": f"=Player {n}", "team": f"Team {n % 3}"} for n in range(1, 14)]
        people += [{"name": f"Spare {n}", "status": "substitute", "team": "Team 1"} for n in (1, 2)]
        self.event = event = make.make_tournament(
            players=people, sessions=SESSIONS, seated=0, game=game, rulebook=rulebook
        )
        self.game, self.size = event.game, len(event.game.seats)
        fields = {n: self.dice.sample(range(1, 15), 14) for n in range(1, SESSIONS + 1)}
        for session, field in fields.items():
            tables = [field[at : at + self.size] for at in range(0, 3 * self.size, self.size)]
            make.seat(event, session, tables, byes=[n for n in field[12:] if n < 14][:1])
        for session, field in fields.items():
            for number in (1, 2, 3):
                self.play(make.table(event, session, number), field[13])
        self.penalise(None, event.player_set.all(), team=event.team_set.first().pk)
        make.edit(make.player(event, 1), struck=True, status="withdrawn")
        make.edit(make.player(event, 2), status="substitute")
        make.edit(make.player(event, 14), status="")

    @contextmanager
    def attempt(self, what):
        try:
            yield
            self.seen[what] += 1
        except Refused:
            pass

    def play(self, table, idle):
        dice, event = self.dice, self.event
        if dice.random() < 0.6:
            to = dice.choice([None, None, make.player(event, 15), make.player(event, idle)])
            with self.attempt("substitute" if to else "empty chair"):
                hand_over(table, 0, to, from_hand=dice.choice([1, 1, 3, 9]), by=CONSOLE)
        seats = list(table.seats.all())
        empty = {seat.seat for seat in seats if seat.player is None}
        results = self.game.demo_results(dice, [1] * self.size, event.rules)
        results = [r for r in results if empty.isdisjoint(map(r.get, self.game.seat_fields))]
        results = results[: dice.choice([0, 2, 13, 99, 99])]
        with history.change(table, by=CONSOLE, needs=Right.MANAGE) as change:
            change.say("play", "Played.")
            Hand.objects.bulk_create(
                Hand(table=table, number=n, content=self.game.check_result(result, event.rules))
                for n, result in enumerate(results, 1)
            )
        if dice.random() < 0.5:
            with self.attempt("gong"):
                end_table(table, by=CONSOLE)
        if dice.random() < 0.6:
            points = [dice.randint(-99, 99) for _ in range(3)]
            points.append(dice.choice([0, 0, 6]) - sum(points))
            shares = [(s.seat, s.from_hand, 17) for s in seats if s.from_hand > 1]
            with self.attempt("totals"):
                totals = save_totals(table, points, shares=shares[: dice.randint(0, 1)], by=CONSOLE)
                stands, accepted = dice.random() < 0.4, dice.random() < 0.4
                rule_on_totals(totals, stands=stands, accepted=accepted, by=CONSOLE)
        for _ in range(dice.randint(0, 3)):
            self.penalise(table.session.number, [seat.player for seat in seats if seat.player])

    def penalise(self, session, players, team=None):
        dice = self.dice
        offence = dice.choice(list(self.game.offences(self.event.rules).values()))
        slug = "other" if team else offence.slug
        foul = Foul(
            0,
            slug,
            None if team else dice.choice(players).pk,
            team,
            session,
            hand=session and dice.choice([None, 2, 12]),
            points=20 if slug == "other" or "points" in offence.needs else None,
            table_points=Fraction(1, 2) if "table_points" in offence.allows else None,
            victim=dice.choice(players).pk,
            minutes=dice.choice([5, 12, 20]),
            dead=dice.random() < 0.5,
        )
        with self.attempt("penalty"):
            give_penalty(self.event, foul, by=CONSOLE, win_stands=True)


@pytest.mark.parametrize(
    ("seed", "game", "rulebook", "form"),
    [
        (1, "mcr", "club", "csv"),
        (5, "mcr", "ema", "json"),
        (3, "mcr", "green-book", "xlsx"),
        (4, "sixty-six", "sixty-six", "csv"),
    ],
)
def test_export_then_import_changes_no_standing(seed, game, rulebook, form):
    weekend = Weekend(seed, game, rulebook)
    event = weekend.event
    expected = {"substitute", "gong", "penalty"}
    assert set(weekend.seen) == expected | ({"empty chair", "totals"} if game == "mcr" else set())
    copy = tournaments.create("copy", sessions=SESSIONS, game=game, rulebook=rulebook, by=CONSOLE)
    files = {kind: exported(event, kind, form) for kind in kinds_of(event.game)}
    for kind, data in files.items():
        load(copy, kind, data, as_written=True)
    assert make.standings(copy) == make.standings(event)
    for kind in (*files, "standings", "teams", "tables"):
        assert exported(copy, kind) == exported(event, kind), kind

    revisions = record_of(event).revision, record_of(copy).revision
    for kind in files:
        for tournament in (event, copy):
            load(tournament, kind, exported(event, kind))
    assert (record_of(event).revision, record_of(copy).revision) == revisions


def test_a_table_that_the_gong_ended_after_13_hands_and_a_final_come_back_as_they_were():
    event = make.make_tournament(players=4)
    make.play(make.table(event), *[make.win(8 + n, n % 4) for n in range(13)])
    end_table(make.table(event), by=CONSOLE)
    make.penalise(event, 1, "other", session=None, points=31)
    make.seat(event, 2, [[4, 3, 2, 1]])
    make.finish(make.table(event, 2))
    copy = tournaments.create("copy", sessions=2, by=CONSOLE)
    for tournament in (event, copy):
        make.edit(make.session(tournament, 2), method="final", finalists=4, carry="halved")
    for kind in kinds_of(event.game):
        load(copy, kind, exported(event, kind))
    table = record_of(copy).table(1, 1)
    assert (table.finished, len(table.hands)) == (True, 13)
    assert make.standings(copy) == make.standings(event)
