"""The tournaments of a release's record."""

import io
from fractions import Fraction

from django.core.management import call_command
from PIL import Image

from organising.demo import make_demo
from organising.history.undoing import undo
from organising.seating import wishes
from organising.services import clock, entrants, programme
from organising.services.seats import hand_over
from penalties.services.protests import lodge_protest
from penalties.services.rulings import cancel_penalty
from publishing.printouts.services import set_logo
from scoring.services.finals import make_final
from scoring.services.hands import save_hand
from scoring.services.referrals import refer
from scoring.services.tables import confirm_table, end_table, renew_code
from scoring.services.tokens import issue_token
from tests import factories as make
from tests.factories import DRAW, EAST, NORTH, SOUTH, WEST, win
from tournament.errors import Refused
from tournament.rights import CONSOLE

NAMES = ["Jade Crane", "李梅", "Šťastný Otter", "=Paper Tiger", "Heron", "Lynx", "Carp", "Panda"]


def play_all():
    final = make_demo("final", by=CONSOLE, players=4, sessions=1, played=1)
    make_final(final, by=CONSOLE)
    cards = make_demo("cards", by=CONSOLE, game="sixty-six", players=5, sessions=3, played=2)
    return [under_way(), final, cards]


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
    quiet = {"stdout": io.StringIO(), "stderr": io.StringIO()}
    call_command("schedule", "open", "--session", 2, "--method", "rank", "--seed", 1, **quiet)
    make.play(make.table(made, 2), win(30, SOUTH))
    renew_code(make.table(made, 2), by=CONSOLE)
    return make.edit(made, hidden_from=2)
