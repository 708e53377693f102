"""The tournaments, the club and the ranking list of a release's record."""

import io
from datetime import date
from fractions import Fraction

from django.core.management import call_command
from PIL import Image

from clubs.evenings import tonight
from clubs.people.rights import AT_CONSOLE
from clubs.rankings import services as rankings
from clubs.services.members import add_members, note_attendance
from organising.demo import make_demo
from organising.history.undoing import undo
from organising.prizes import categories
from organising.prizes import services as giving
from organising.seating import strengths, wishes
from organising.services import clock, entrants, programme
from organising.services.seats import hand_over
from penalties.services.protests import lodge_protest
from penalties.services.rulings import cancel_penalty
from publishing.printouts.services import set_logo
from scoring.read_model import record_of
from scoring.services.finals import make_final
from scoring.services.hands import save_hand
from scoring.services.referrals import refer
from scoring.services.sheets import let_lines_count
from scoring.services.tables import confirm_table, end_table, renew_code
from scoring.services.tokens import issue_token
from tests import factories as make
from tests.clubs import club_factories as clubs
from tests.clubs.events import read
from tests.factories import DRAW, EAST, NORTH, SOUTH, WEST, win
from tests.registration.helpers import MEAL, enter, make_sign_up
from tournament.errors import Refused
from tournament.rights import CONSOLE

NAMES = ["Jade Crane", "李梅", "Šťastný Otter", "=Paper Tiger", "Heron", "Lynx", "Carp", "Panda"]


def play_all():
    final = make_demo("final", by=CONSOLE, players=4, sessions=1, played=1)
    make_final(final, by=CONSOLE)
    cards = make_demo("cards", by=CONSOLE, game="sixty-six", players=5, sessions=3, played=2)
    ranked(prized := signed_up_and_prized())
    return [under_way(), final, cards, prized, club()]


def signed_up_and_prized():
    made = make_sign_up("cup", places=4, questions=[MEAL], back_up_addresses=True)
    for name in NAMES[:5]:
        enter(made, name, email="entries@example.org", country="DK", answers={"meal": "Vegan"})
    figures = {player.pk: 100.0 * player.number for player in made.player_set.all()}
    strengths.seed(made, figures, source="Last year", even=False, by=CONSOLE)
    call_command("schedule", "cup", "--session", 1, "--method", "random", "--seed", 1, **quiet())
    make.play(table := make.table(made), win(12, EAST, SOUTH))
    make.finish(table, 30, 10, -10, -30)
    let_lines_count(table, by=CONSOLE)
    categories.add(made, "places", {"places": 1}, by=CONSOLE)
    named = categories.add(made, "named", {"title": "Fair play"}, by=CONSOLE)
    categories.rule_on(named, make.player(made, 2), True, by=CONSOLE)
    make_final(made, by=CONSOLE)
    giving.begin(made, by=CONSOLE)
    giving.call(made, giving.waiting(record_of(made))[0].key, by=CONSOLE)
    return make.edit(made, first_day=date(2024, 3, 2), last_day=date(2024, 3, 2))


def ranked(tournament):
    ranking = rankings.create("national", by=AT_CONSOLE)
    rankings.add_tournament(ranking, tournament, by=AT_CONSOLE)
    read(ranking, "events", "event,first_day,players,countries\n1,2024-01-06,24,3\n")
    read(ranking, "results", "event,player,place\n1,Paper Dragon,2\n")


def club():
    made = clubs.make_club()
    clubs.load(made, clubs.file_of("1 2024-01-04 2 A:30 B:-10 C:-20 D:8 E:-8"))
    [guest] = add_members(made, ["Visiting Crane"], by=CONSOLE, guests=True)
    note_attendance(made, tonight(made), came=[guest.pk, *clubs.ids(made, "ABC")], by=CONSOLE)
    make.play(clubs.start(made, "ABCDE", winds=1), win(12, EAST, SOUTH))
    return made


def quiet():
    return {"stdout": io.StringIO(), "stderr": io.StringIO()}


def under_way():
    players = [
        {"name": name, "team": f"Team {n % 2 + 1}", "country": "NL", "ema_id": f"0809000{n}"}
        for n, name in enumerate(NAMES)
    ]
    reserve = {"name": "Paper Dragon", "status": "substitute"}
    made = make.make_tournament(players=[*players, reserve], sessions=3)
    referee = make.make_staff(made).actor
    issue_token(made, "referee", "Scanner", by=CONSOLE)
    programme.announce(made, "Tea is in the hall.", by=CONSOLE)
    programme.save_break(
        made, None, {"title": "Tea", "starts_at": made.changed_at, "minutes": 15}, by=CONSOLE
    )
    Image.new("RGB", (8, 8), "green").save(logo := io.BytesIO(), "PNG")
    set_logo(made, logo.getvalue(), by=CONSOLE)
    wishes.pin(make.player(made, 1), 1, by=CONSOLE)

    clock.start(make.session(made), by=CONSOLE)
    first, second = make.table(made), make.table(made, number=2)
    hands = make.play(first, win(12, EAST, SOUTH), DRAW, win(24, WEST, flowers=2), by=referee)
    save_hand(first, 1, win(14, EAST, SOUTH), by=referee, seen=hands[0].version)
    hand_over(first, NORTH, make.player(made, 9), from_hand=4, by=CONSOLE)
    make.play(first, win(8, NORTH, EAST))
    make.penalise(made, 2, "false-hu-under-8", hand=2)
    cancel_penalty(make.penalise(made, 3, "late-claim", hand=3), by=CONSOLE)
    end_table(first, by=CONSOLE)
    confirm_table(first, by=CONSOLE)
    make.finish(second, 10, 10, 10, -30)
    lodge_protest(second, "Hand 7 was miscounted.", by=CONSOLE)
    late = {"kind": "result", "session": 1, "table": 1, "number": 5, "content": DRAW}
    refer(made, late, Refused("confirmed", "The table is confirmed."), by=referee)
    make.penalise(made, 5, "other", session=None, table_points=Fraction(1, 2), note="Left early")

    entrants.withdraw(make.player(made, 8), by=CONSOLE)
    undo(made.entries.first(), by=CONSOLE)
    call_command("schedule", "open", "--session", 2, "--method", "rank", "--seed", 1, **quiet())
    make.play(make.table(made, 2), win(30, SOUTH))
    renew_code(make.table(made, 2), by=CONSOLE)
    return make.edit(made, hidden_from=2)
