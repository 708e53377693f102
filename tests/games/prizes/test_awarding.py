from datetime import date

import pytest

from games.mcr import prizes as mcr
from games.mcr.game import Mcr
from games.prizes import Category, Competitor, Event, PlayedSession, decide
from games.sixtysix import prizes as sixtysix
from games.sixtysix.game import SixtySix
from games.table import Play, SignedTotals, Stint

RULES = next(iter(Mcr.rulebooks.values())).rules
SEATS = tuple(Stint(seat, seat + 1) for seat in range(4))
SATURDAY, SUNDAY = date(2030, 5, 4), date(2030, 5, 5)


def win(player, value, **more):
    return {"value": value, "winner": player - 1, "discarder": player % 4, **more}


def table(*hands, **more):
    play = Play(SEATS, hands, **{"ended": True} | more)
    return play, Mcr().reckon(play, RULES)


BY_TOTALS = table(signed=SignedTotals((30, 10, -10, -30)))
PLAYERS = [
    Competitor(1, 1, 9, 90, {1: (4, 50), 2: (1, -10), 3: (4, 50)}, groups={"country": ["DK"]}),
    Competitor(2, 2, 8, 70, {1: (2, 10), 2: (4, 60), 3: (2, 0)}, groups={"tag": ["Junior"]}),
    Competitor(3, 3, 4, -20, {1: (1, 0), 2: (2, 0), 3: (1, -20)}, groups={"country": ["FR"]}),
    Competitor(4, 3, 4, -20, {1: (0, -60), 3: (9, 0)}, [3], {"country": ["DK"], "tag": ["junior"]}),
]


def event(*tables, days=(SATURDAY, SATURDAY, SUNDAY)):
    sessions = [PlayedSession(n, day, [table()]) for n, day in enumerate(days, 1)]
    sessions[0] = PlayedSession(1, days[0], tables or [table()])
    teams = [Competitor(11, 1, 17, 160), Competitor(12, 2, 8, -40)]
    return Event(PLAYERS, teams, sessions, RULES, {own.slug: own for own in mcr.CATEGORIES})


def winners(event, *categories, **settings):
    """For each contest: its places with their winners, or why it has none."""
    categories = [
        Category(n, **c) if isinstance(c, dict) else Category(n, c)
        for n, c in enumerate(categories)
    ]
    return [
        str(contest.undecided or "")
        or {place: [w.id for w in who] for place, who in contest.awards}
        for contest in decide(categories, event, **settings)
    ]


@pytest.mark.parametrize(
    ("category", "expected"),
    [
        ({"kind": "places", "places": 3}, [{1: [1], 2: [2], 3: [3, 4]}]),
        ({"kind": "places", "places": 2, "struck": {1}}, [{1: [2], 2: [3, 4]}]),
        ("teams", [{1: [11]}]),
        ("session", [{1: [1]}, {1: [2]}, {1: [1]}]),  # player 4's bye wins nothing
        ({"kind": "session", "subject": "2", "places": 2}, [{1: [2], 2: [3]}]),
        ({"kind": "session", "subject": "9"}, ["The tournament has no such session or day."]),
        ("day", [{1: [2]}, {1: [1]}]),
        ("country", [{1: [1]}, {1: [3]}]),
        ({"kind": "tag", "subject": "JUNIOR", "places": 2}, [{1: [2], 2: [4]}]),
        ("club", ["Nobody who has played belongs to this country, club or tag."]),
        ({"kind": "named", "named": (4, 77)}, [{1: [4, 77]}]),
        ("chicken-hands", ["None has been entered."]),
        ("threes", ["This game has no such category."]),
    ],
)
def test_each_kind_of_category(category, expected):
    assert winners(event(), category) == expected


def test_a_session_or_a_day_waits_for_its_tables_and_its_date():
    unfinished = event(table(ended=False))
    assert winners(unfinished, "day") == ["Session 1 is not finished.", {1: [1]}]
    assert winners(event(days=(SATURDAY, None)), "day") == [
        "Session 2 has no date. Give it one on the timetable."
    ]


def test_ties_are_shared_or_parted_by_the_standings():
    played = event(table(win(3, 40), win(2, 40), win(2, 12), win(4, 40)))
    assert winners(played, "highest-hand") == [{1: [2, 3, 4]}]
    two = {"kind": "highest-hand", "places": 2}
    assert winners(played, two, ties="standings") == [{1: [2], 2: [3, 4]}]


def test_one_prize_a_person_passes_a_prize_down_but_never_costs_a_place():
    played = event(table(win(1, 88), win(2, 40), win(3, 20)))
    chosen = "highest-hand", "places", {"kind": "tag", "subject": "junior"}, "teams"
    assert winners(played, *chosen) == [{1: [1]}, {1: [1]}, {1: [2]}, {1: [11]}]
    assert winners(played, *chosen, one_each=True) == [{1: [2]}, {1: [1]}, {1: [4]}, {1: [11]}]
    assert winners(played, "session", one_each=True) == [{1: [1]}, {1: [2]}, {1: [3]}]


def test_chicken_hands_cannot_be_decided_from_totals_unless_those_are_left_out():
    chicken = win(3, 8, chicken=True)
    played = event(table(chicken, chicken, win(1, 8, chicken=True), win(1, 8)), BY_TOTALS)
    assert winners(played, "chicken-hands") == [
        "This cannot be decided from totals. Tables entered by totals: 1 of 4."
    ]
    assert winners(played, {"kind": "chicken-hands", "skip_totals": True}) == [{1: [3]}]


def test_the_categories_of_sixty_six():
    game = SixtySix()
    rules = game.rulebooks["sixty-six"].rules

    def match(*deals):
        results = tuple(game.check_result(deal, rules) for deal in deals)
        play = Play(SEATS[:2], results)
        return play, game.reckon(play, rules)

    def out(seat, points):
        return {"ending": "out", "player": seat, "game_points": points}

    tables = [match(out(0, 3), out(0, 3), out(0, 1)), match(*[out(1, 1)] * 5, out(0, 2), out(1, 2))]
    own = {category.slug: category for category in sixtysix.CATEGORIES}
    played = Event(PLAYERS, [], [PlayedSession(1, None, tables)], rules, own)
    assert winners(played, "deals-won", "threes", "to-nil") == [{1: [2]}, {1: [1]}, {1: [1]}]
