"""Ramsch: three play with 120 card points, and whoever takes the most loses that many."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any

from games.fouls import Foul, Offence, Ruling
from games.game import BuiltIn, Game, Link, Method, SeatName, Vocabulary
from games.messages import Breach, Phrase, gettext_noop
from games.table import (
    Outcome,
    Play,
    PlayerResult,
    Result,
    one_line_each,
    seat_of,
    share_places,
    sitting,
)

SEATS = range(3)
LEAST, MOST = 40, 120  # the card points that a loser can have
TABLE_POINTS = (2, 1, 0)
MOST_ROUNDS = 24
OFFENCES = (
    Offence(
        "deduction",
        gettext_noop("Deduction"),
        gettext_noop("Points come off at the table."),
        needs=frozenset({"points", "session"}),
    ),
    Offence("disqualified", gettext_noop("Disqualification"), gettext_noop("The player cheated.")),
)


@dataclass(frozen=True)
class Rulebook:
    rounds: int = field(
        default=6, metadata={"label": gettext_noop("Rounds at a table"), "range": (1, MOST_ROUNDS)}
    )


class Ramsch(Game[Rulebook]):
    slug = "ramsch"
    name = gettext_noop("Ramsch")
    words = Vocabulary(
        result=gettext_noop("Round"),
        results=gettext_noop("Rounds"),
        result_in_a_sentence=gettext_noop("round"),
        seat=gettext_noop("Seat"),
        points=gettext_noop("Points"),
        table_points=gettext_noop("Table points"),
        table_points_short=gettext_noop("TP"),
        sheet=gettext_noop("Score sheet"),
    )
    seats = (
        SeatName("F", gettext_noop("Forehand"), "F"),
        SeatName("M", gettext_noop("Middlehand"), "M"),
        SeatName("R", gettext_noop("Rearhand"), "R"),
    )
    result_kind, result_column = "rounds", "round"
    result_fields, seat_fields = ("loser", "points"), ("loser",)
    most_results = MOST_ROUNDS
    takes_totals = allows_empty_chair = False
    session_minutes = 40
    methods = (
        Method(
            "fixed",
            gettext_noop("Fixed schedule"),
            gettext_noop("As few players as possible meet twice."),
            free=True,
        ),
        Method(
            "swiss",
            gettext_noop("Swiss"),
            gettext_noop("Near ranks play together."),
            by_rank=True,
            free=True,
        ),
    )
    rulebooks = {
        "ramsch": BuiltIn(
            gettext_noop("Ramsch"), gettext_noop("Six rounds at a table."), Rulebook()
        )
    }
    links = (Link("ramsch-scoring", gettext_noop("Scoring Ramsch")),)

    def check_result(self, result: Mapping[str, Any], rules: Rulebook) -> Result:
        loser, points = result.get("loser"), result.get("points")
        if type(loser) is not int or loser not in SEATS:
            raise Breach("no-loser", gettext_noop("Name the player who took the most card points."))
        if type(points) is not int or not LEAST <= points <= MOST:
            text = gettext_noop("The loser has %(least)s to %(most)s card points.")
            raise Breach("bad-points", text, least=LEAST, most=MOST)
        return {"loser": loser, "points": points}

    def check_entry(self, play: Play, number: int, result: Result, rules: Rulebook) -> None:
        if number > rules.rounds:
            raise Breach(
                "over", gettext_noop("A table plays %(rounds)s rounds."), rounds=rules.rounds
            )

    def describe(self, result: Result, names: Sequence[str]) -> Phrase:
        values = {"name": names[result["loser"]], "points": result["points"]}
        return Phrase(gettext_noop("%(name)s loses %(points)s"), values)

    def reckon(self, play: Play, rules: Rulebook) -> Outcome:
        payments = tuple(
            tuple(-result["points"] * (seat == result["loser"]) for seat in SEATS)
            for result in play.results[: rules.rounds]
        )
        charges = {
            ruling.foul.id: tuple(
                -ruling.deducted * (seat == seat_of(play.stints, ruling.foul.player))
                for seat in SEATS
            )
            for ruling in play.rulings
        }
        sums = tuple(sum(row[seat] for row in payments) for seat in SEATS)
        totals = tuple(sums[seat] + sum(row[seat] for row in charges.values()) for seat in SEATS)
        finished = play.ended or len(payments) == rules.rounds
        return Outcome(finished, payments, sums, totals, _lines(play, payments, totals), charges)

    def offences(self, rules: Rulebook) -> Mapping[str, Offence]:
        return {offence.slug: offence for offence in OFFENCES}

    def rule(self, fouls: Sequence[Foul], rules: Rulebook) -> list[Ruling]:
        return [_ruling(foul) for foul in fouls]

    def bye(self, rules: Rulebook) -> int:
        return 1

    def demo_results(
        self, random: Random, skills: Sequence[float], rules: Rulebook
    ) -> list[Result]:
        losers = random.choices(SEATS, [1 / skill for skill in skills], k=rules.rounds)
        return [{"loser": loser, "points": random.randint(45, 90)} for loser in losers]


def _ruling(foul: Foul) -> Ruling:
    if foul.offence == "disqualified":
        verdict = Phrase(gettext_noop("Disqualified: no table points, and last place."))
        return Ruling(foul, disqualified=True, verdict=(verdict,))
    verdict = Phrase(gettext_noop("Points deducted: %(n)s."), {"n": foul.points})
    return Ruling(foul, deducted=foul.points or 0, verdict=(verdict,))


def _lines(
    play: Play, payments: Sequence[Sequence[int]], totals: Sequence[int]
) -> tuple[PlayerResult, ...]:
    """Each person has the points of their own rounds. A seat that changed hands wins nothing."""
    points: Counter[int | None] = Counter()
    for number, row in enumerate(payments, 1):
        for seat in SEATS:
            if stint := sitting(play.stints, seat, number):
                points[stint.player] += row[seat]
    for ruling in play.rulings:
        points[ruling.foul.player] -= ruling.deducted
    out = {seat_of(play.stints, one.foul.player) for one in play.rulings if one.disqualified}
    scores = [min(totals) - 1 if seat in out else totals[seat] for seat in SEATS]
    places = share_places(scores, TABLE_POINTS)
    changed = {stint.seat for stint in play.stints if stint.from_hand > 1}
    return one_line_each(
        PlayerResult(
            stint.player,
            stint.seat,
            points.pop(stint.player, 0),
            table_points=0 if stint.seat in changed else places[stint.seat][1],
            place=None if stint.seat in changed else places[stint.seat][0],
            substitute=stint.substitute,
            for_player=stint.for_player,
        )
        for stint in play.stints
        if stint.player is not None
    )
