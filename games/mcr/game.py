"""Mahjong Competition Rules, as the site sees it."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from games import fouls
from games.fouls import Foul, Offence, Ruling
from games.game import GROUP_SETTINGS, Game, Link, Method, SeatName, Vocabulary
from games.mcr import demo, hands, rotation, rulings, sheet, winds
from games.mcr.rulebook import BUILT_IN, Rulebook
from games.messages import Breach, Phrase, gettext_noop
from games.standings import Tally
from games.table import WIND_ROUNDS, Exact, Outcome, Play, Result, out_seats


class Mcr(Game[Rulebook]):
    slug = "mcr"
    package = "mcr"
    name = gettext_noop("Mahjong Competition Rules")
    words = Vocabulary(
        result=gettext_noop("Hand"),
        results=gettext_noop("Hands"),
        result_in_a_sentence=gettext_noop("hand"),
        seat=gettext_noop("Wind"),
        points=gettext_noop("Points"),
        table_points=gettext_noop("Table points"),
        table_points_short=gettext_noop("TP"),
        sheet=gettext_noop("Score sheet"),
    )
    seats = tuple(SeatName(w.letter, winds.NAMES[w], winds.LETTERS[w]) for w in winds.Wind)
    extra_seats = (
        SeatName("5", gettext_noop("Fifth"), "5"),
        SeatName("6", gettext_noop("Sixth"), "6"),
        SeatName("7", gettext_noop("Seventh"), "7"),
    )
    wind_rounds = range(1, WIND_ROUNDS + 1)
    has_ema_numbers = True
    draw = hands.DRAW
    result_kind = "hands"
    result_column = "hand"
    result_fields = ("value", "winner", "discarder", "flowers", "chicken")
    seat_fields = ("winner", "discarder")
    most_results = winds.HANDS
    takes_totals = True
    allows_empty_chair = True
    session_minutes = 120
    methods = (
        Method(
            "fixed",
            gettext_noop("Fixed schedule"),
            gettext_noop("Drawn up beforehand, so that as few players as possible meet twice."),
            free=True,
        ),
        Method("random", gettext_noop("Random"), gettext_noop("A plain draw."), free=True),
        Method(
            "rank",
            gettext_noop("By rank"),
            gettext_noop("Ranks 1 to 4 at the first table, 5 to 8 at the second, and so on."),
            by_rank=True,
        ),
        Method(
            "swiss",
            gettext_noop("Swiss"),
            gettext_noop("Near ranks play together, but not twice where that can be helped."),
            by_rank=True,
            free=True,
        ),
        Method(
            "groups",
            gettext_noop("Groups"),
            gettext_noop("Each group has its own schedule and standings, and its best go on."),
            goes_on=True,
            asks=GROUP_SETTINGS,
            leads_to="semi-finals",
        ),
        Method(
            "semi-finals",
            gettext_noop("Semi-finals"),
            gettext_noop("The leaders play at tables of equal strength, for places in the final."),
            by_rank=True,
            finalists=True,
            carries=True,
            leads_to="final",
        ),
        Method(
            "final",
            gettext_noop("Final"),
            gettext_noop("The leaders play each other, and finish above everyone else."),
            by_rank=True,
            finalists=True,
            carries=True,
        ),
    )
    rulebooks = BUILT_IN
    rulebook_breaches = frozenset({"under-minimum"})
    links = (
        Link("judge", gettext_noop("Hand judge")),
        Link("fans", gettext_noop("The 81 fans")),
        Link("wall", gettext_noop("At the table")),
    )

    @property
    def longest_sheet(self) -> int:
        return rotation.MOST_PLAYERS * WIND_ROUNDS

    def most_results_at(self, play: Play) -> int:
        return sheet.hands_at(play)

    def sitting_out(self, play: Play, number: int) -> Sequence[int]:
        return rotation.sitting_out(number, sheet.players_at(play))

    def notice_minutes(self, rules: Rulebook) -> int:
        return rules.notice_minutes

    def check_result(self, result: Mapping[str, Any], rules: Rulebook) -> Result:
        return hands.check(result, rules)

    def check_entry(self, play: Play, number: int, result: Result, rules: Rulebook) -> None:
        players = sheet.players_at(play)
        for seat in {result["winner"], result["discarder"]} - {None}:
            if seat >= players:
                raise Breach("unknown-seat", gettext_noop("This table has no such seat."))
            if seat not in rotation.by_wind(number, players):
                text = gettext_noop("The winner or the discarder sits out hand %(hand)s.")
                raise Breach("sits-out", text, hand=number)
        if result["winner"] in sheet.dead_seats(play, number):
            text = gettext_noop("The winner’s hand is dead in hand %(hand)s, so it cannot win.")
            raise Breach("dead-hand", text, hand=number)
        if result["winner"] in out_seats(play, number):
            text = gettext_noop(
                "The winner is out of this session. Hand the seat over to whoever plays there."
            )
            raise Breach("out-of-session", text)

    def describe(self, result: Result, names: Sequence[str]) -> Phrase:
        return hands.describe(result, names)

    def reckon(self, play: Play, rules: Rulebook) -> Outcome:
        return sheet.reckon(play, rules)

    def offences(self, rules: Rulebook) -> Mapping[str, Offence]:
        return rulings.offences(rules)

    def check_foul(self, foul: Foul, rules: Rulebook) -> Foul:
        offences = rulings.offences(rules)
        foul = fouls.check(foul, offences, self.longest_sheet)
        # "Out of this session" with no session would be recorded and cost nothing.
        if foul.session is None and rulings.rule([foul], rules)[0].out:
            raise fouls.lacking("session", offences[foul.offence])
        return foul

    def rule(self, fouls: Sequence[Foul], rules: Rulebook) -> list[Ruling]:
        return rulings.rule(fouls, rules)

    def bye(self, rules: Rulebook) -> Exact:
        return rules.bye

    def tie_breaks(self, tally: Tally, rules: Rulebook) -> tuple[Exact, ...]:
        if not rules.best_session_breaks_ties:
            return ()
        return (max((line.table_points for line in tally.lines.values()), default=0),)

    def winner(self, result: Result) -> int | None:
        seat: int | None = result["winner"]
        return seat

    def demo_results(
        self, random: Random, skills: Sequence[float], rules: Rulebook
    ) -> list[Result]:
        return demo.table(random, skills, rules)

    def demo_foul(self, random: Random) -> str | None:
        return demo.foul(random)
