"""One table kept by two referees, in either game. A sheet is a string: a letter for each win."""

from scoring.queries import table_now
from scoring.read_model import record_of
from scoring.services.hands import insert_hand, remove_hand, save_hand, version_of
from tests import duels
from tests import factories as make
from tests.scoring.referee.phone import Phone
from tournament.registry import GAMES

DRAW = "-"
RESULTS = {
    "mcr": {DRAW: make.DRAW}
    | {letter: make.win(8 + n, n % 4, (n + 1) % 4) for n, letter in enumerate("abcdefx")},
    # Nobody reaches 7 before "f", even with a point carried from a draw.
    "sixty-six": {DRAW: duels.DRAW, "x": duels.out(1, 2) | {"ending": "failed-close"}}
    | {letter: duels.out(n % 2, n // 2 + 1) for n, letter in enumerate("abcdef")},
}
OPPONENT_HAS = {1: "33 or more", 2: "Under 33", 3: "No trick"}


class TwoPhones:
    """`phone` is in a browser. The other referee, Bea, always reaches the server."""

    def __init__(self, new_page, game, saved="ab"):
        self.game, self.results = GAMES[game], RESULTS[game]
        self.tournament = make.make_tournament(game=game)
        self.user = make.make_staff(self.tournament, name="Ana").user
        self.bea = make.make_staff(self.tournament, name="Bea").actor
        self.bea_enters(saved)
        self.phone = Phone(new_page(phone=True, user=self.user))
        self.page = self.phone.page

    @property
    def table(self):
        return make.table(self.tournament)

    @property
    def sheet(self):
        rules = self.tournament.rules
        known = {name: self.game.check_result(one, rules) for name, one in self.results.items()}
        return "".join(
            next(name for name, one in known.items() if self.game.alike(one, result))
            for result in record_of(self.tournament).table(1, 1).play.results
        )

    def offline(self, offline=True):
        self.page.context.set_offline(offline)

    def enters(self, letters):
        for letter in letters:
            result = self.results[letter]
            if letter == DRAW:
                self.phone.tap("Draw", "Save")
            elif "value" in result:
                self.phone.win(result["value"], result["winner"] + 1, result["discarder"] + 1)
            else:
                column = self.page.get_by_role("group", name=f"Player {result['player'] + 1}")
                column.locator(f".sx-{result['ending']}").tap()
                has = OPPONENT_HAS[result["game_points"]]
                self.page.locator(".sx-has").get_by_role("button", name=has).tap()
                self.phone.tap("Save")

    def opens_line(self, number):
        self.phone.tap("Sheet")
        self.page.get_by_role("button", name=f"{self.game.words.result} {number}:").tap()

    def by_numbers(self, letter):
        result = self.results[letter]
        seats = {name: result.get(name) for name in self.game.seat_fields}
        return result | {name: seat + 1 for name, seat in seats.items() if seat is not None}

    def bea_enters(self, letters):
        make.play(self.table, *(self.results[letter] for letter in letters), by=self.bea)

    def bea_puts_in(self, number, letter):
        insert_hand(self.table, number, self.results[letter], by=self.bea, seen=self._seen(number))

    def bea_corrects(self, number, letter):
        save_hand(self.table, number, self.results[letter], by=self.bea, seen=self._seen(number))

    def bea_removes(self, number):
        remove_hand(self.table, number, by=self.bea, seen=self._seen(number))

    def _seen(self, number):
        return version_of(self.table, table_now(self.table).hand(number))
