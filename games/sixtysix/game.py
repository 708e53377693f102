"""Sixty-Six, as the site sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games import fouls
from games.fouls import Foul, Offence, Ruling
from games.game import GROUP_SETTINGS, BuiltIn, Game, Link, Method, SeatName, Vocabulary
from games.messages import Breach, Phrase, gettext_noop
from games.sixtysix import demo, final_score, offences, ranking, results, sheet
from games.sixtysix.match import check_open
from games.sixtysix.rulebook import SCHNAPSEN, SIXTY_SIX, Rulebook
from games.standings import SessionPlay, Tally
from games.table import Exact, Outcome, Play, Result, SignedTotals


class SixtySix(Game[Rulebook]):
    slug = "sixty-six"
    package = "sixtysix"
    name = gettext_noop("Sixty-Six")
    words = Vocabulary(
        result=gettext_noop("Deal"),
        results=gettext_noop("Deals"),
        result_in_a_sentence=gettext_noop("deal"),
        seat=gettext_noop("Seat"),
        points=gettext_noop("Difference"),
        table_points=gettext_noop("Matches won"),
        table_points_short=gettext_noop("Won"),
        sheet=gettext_noop("Match sheet"),
        tie_break=gettext_noop("Opponents"),
        tie_break_note=gettext_noop(
            "Players rank by matches won, then by the difference in game points, "
            "then by the matches that their opponents won."
        ),
        totals=final_score.WORDS,
    )
    seats = (
        SeatName("1", gettext_noop("Deals first"), "1"),
        SeatName("2", gettext_noop("Leads first"), "2"),
    )
    result_kind = "deals"
    result_column = "deal"
    result_fields = results.FIELDS
    seat_fields = ("player",)
    most_results = 250  # the longest match, to 99, has 197 deals and its draws
    takes_totals = True
    totals_sum_to_zero = False
    allows_empty_chair = False
    session_minutes = 45
    methods = (
        Method(
            "swiss",
            gettext_noop("Swiss"),
            gettext_noop("Players with as many wins meet, but not twice where that can be helped."),
            by_rank=True,
            free=True,
        ),
        Method(
            "round-robin",
            gettext_noop("Round robin"),
            gettext_noop("Everybody meets everybody."),
            goes_on=True,
        ),
        Method(
            "groups",
            gettext_noop("Groups"),
            gettext_noop("A round robin in each group. Its best go on to a knockout."),
            goes_on=True,
            asks=GROUP_SETTINGS,
            leads_to=ranking.KNOCKOUT,
        ),
        Method(
            ranking.KNOCKOUT,
            gettext_noop("Knockout"),
            gettext_noop("Seeded by rank. Winners go on, and the placing heads the standings."),
            by_rank=True,
            finalists=True,
            goes_on=True,
            asks=("third_place",),
        ),
    )
    links = (Link("deal-judge", gettext_noop("Deal judge")),)
    pages = (
        Link("cross-table", gettext_noop("Cross-table")),
        Link("bracket", gettext_noop("Bracket")),
    )
    rulebook_breaches = frozenset(
        {"no-draws", "points-range", "tricks-range", "tricks-without-points", "game-points-range"}
    )
    rulebooks = {
        "sixty-six": BuiltIn(
            gettext_noop("Sixty-Six"),
            gettext_noop("24 cards. The last trick is worth 10, and a draw carries a point."),
            SIXTY_SIX,
        ),
        "schnapsen": BuiltIn(
            gettext_noop("Schnapsen"),
            gettext_noop(
                "20 cards. The last trick wins a deal that nobody claimed, marriages are allowed "
                "to the end, and a close fixes the opponent's count."
            ),
            SCHNAPSEN,
        ),
    }

    def check_result(self, result: Mapping[str, Any], rules: Rulebook) -> Result:
        return results.check(result, rules)

    def check_entry(self, play: Play, number: int, result: Result, rules: Rulebook) -> None:
        check_open(results.match_of(play.results[: number - 1], rules))
        if number > len(play.results) and sheet.forfeits(play):
            text = gettext_noop("The match was declared forfeit, so no deal can follow.")
            raise Breach("match-forfeit", text)

    def check_totals(self, totals: SignedTotals, rules: Rulebook) -> None:
        final_score.check(totals, rules)

    def doubt_totals(self, points: tuple[int, ...], rules: Rulebook) -> Phrase | None:
        return final_score.doubt(points, rules)

    def describe(self, result: Result, names: Sequence[str]) -> Phrase:
        return results.describe(result, names)

    def reckon(self, play: Play, rules: Rulebook) -> Outcome:
        return sheet.reckon(play, rules)

    def offences(self, rules: Rulebook) -> Mapping[str, Offence]:
        return offences.OFFENCES

    def check_foul(self, foul: Foul, rules: Rulebook) -> Foul:
        return fouls.check(foul, offences.OFFENCES, self.most_results)

    def rule(self, fouls: Sequence[Foul], rules: Rulebook) -> list[Ruling]:
        return [offences.rule(foul, rules) for foul in fouls]

    def bye(self, rules: Rulebook) -> Exact:
        return 1

    def rank_keys(
        self, tallies: Mapping[int, Tally], sessions: Sequence[SessionPlay]
    ) -> Mapping[int, tuple[Exact, ...]]:
        return ranking.rank_keys(tallies, sessions)

    def demo_results(
        self, random: Random, skills: Sequence[float], rules: Rulebook
    ) -> list[Result]:
        return demo.table(random, skills, rules)

    def demo_foul(self, random: Random) -> str | None:
        return demo.foul(random)
