"""Whatever a reader is given, it gives a result or a sentence, and never a traceback."""

import copy
import io
import json
import os
from collections import Counter
from random import Random

import pytest
from django.test import RequestFactory
from PIL import Image, ImageOps

from games.mcr.judge.guide import GUIDE
from games.mcr.judge.notation import hand_from_json, read_hand, write_hand
from games.mcr.judge.report import report_hand
from games.messages import Breach
from games.sixtysix.cards import read_card, read_cards
from games.sixtysix.count import Pile, count_deal
from games.sixtysix.moves import read_moves, write_moves
from games.sixtysix.replay import replay
from organising.importing.parsers import cells
from organising.importing.parsers.countries import country
from publishing.printouts.forms import read_numbers
from publishing.printouts.pictures import as_logo
from scoring.desk.sheet_format import number_in
from scoring.read_model import record_of
from scoring.referee.receiving import receive
from tests import factories as f
from tournament.errors import Refused
from tournament.registry import GAMES

TIMES = int(os.environ.get("WINDROUND_FUZZ", "1"))
# Digits that are none to int(), letters that change in length, and what cannot be stored.
ODD = [*"²½٣①１İßﬁ\0\ud800\u200b\u202e\n\t %{}<'\"\\-−+.,;:/e😀", "9" * 5000, "%(x)s", "nan", ""]
VALUES = [None, True, -1, 0, 1, 3, 8, 17, 2**70, 1.5, "", "1", "²", "x" * 600, [], [1], [[]], {}]


def mangled(dice, text, parts):
    for _ in range(dice.randint(1, 3)):
        at = dice.randint(0, len(text))
        part = dice.choice(ODD if dice.random() < 0.3 else parts)
        text = text[:at] + part + text[at + dice.randint(0, 2) :]
    return text


def with_a_wrong_value(dice, whole):
    holder = whole = copy.deepcopy(whole)
    while True:
        key = dice.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and dice.random() < 0.8):
            holder[key] = dice.choice(VALUES)
            return whole
        holder = holder[key]


def fuzz(read, make, tries):
    dice, outcomes, faults = Random(TIMES), Counter(), {}
    for _ in range(tries * TIMES):
        given = make(dice)
        try:
            read(given)
            outcomes["read"] += 1
        except (Breach, Refused, cells.BadCell) as refusal:
            assert str(refusal)
            outcomes["refused"] += 1
        except Exception as error:
            faults.setdefault(repr(error)[:40], ascii(given)[:400])
    assert faults == {}
    assert outcomes["read"] and outcomes["refused"], "the input tried only one path"


def test_tile_notation():
    hands = [write_hand(entry.example) for entry in GUIDE.values()]

    def read(text):
        hand = read_hand(text)
        assert read_hand(write_hand(hand)) == hand
        report_hand(hand)

    fuzz(read, lambda dice: mangled(dice, dice.choice(hands), "0123456789mpsz[]()+ "), 1000)


def test_hands_as_json():
    hand = {"hand": "456p789s1z", "win": "1z", "melds": ["123m"], "concealed_kongs": ["5555z"]}
    hand |= {"seat": "S", "prevalent": "E", "flowers": 2, "self_drawn": True, "kong": False}
    fuzz(lambda x: report_hand(hand_from_json(x)), lambda d: with_a_wrong_value(d, hand), 200)


@pytest.mark.parametrize("rulebook", GAMES["sixty-six"].rulebooks)
def test_card_notation(rulebook):
    rules = GAMES["sixty-six"].rulebooks[rulebook].rules
    words = [*map(str, rules.deck.cards), "exchange", "close", "close-early", "out", "2:out"]
    words += ["marry-KS", "marry-QH", "1:close", "2:exchange", "marry-AH", "♥10"]

    def make(dice):
        text = " ".join(dice.sample(words, dice.randint(0, dice.choice([6, 28]))))
        return mangled(dice, text, words) if dice.random() < 0.3 else text

    def play(text):
        moves = read_moves(text)
        assert read_moves(write_moves(moves)) == moves
        replay(rules, read_card("QD"), moves, leader=0)

    def count(text):
        cards = read_cards(text)
        count_deal(rules, (Pile(cards[:2], []), Pile(cards[2:], [])), claimant=len(text) % 2)

    fuzz(play, make, 300)
    fuzz(count, make, 300)


@pytest.mark.parametrize(
    "read",
    [
        cells.whole,
        cells.fraction,
        cells.ordinal,
        cells.ema_number,
        number_in,
        read_numbers,
        country,
    ],
)
def test_cells(read):
    usual = ["12", "−46", "(8)", "1.234", "1½", "7/3", "Round 3", "04090055", "1e2", "3,7", "DE"]
    fuzz(read, lambda dice: mangled(dice, dice.choice(usual), "0123456789 "), 1000)


@pytest.mark.filterwarnings("ignore:::PIL")
@pytest.mark.parametrize("form", ["PNG", "JPEG", "WEBP", "GIF"])
def test_pictures(form):
    file, turned = io.BytesIO(), Image.Exif()
    turned.update({0x0112: 6, 0x010F: "Camera", 0x011A: 72.0})
    Image.linear_gradient("L").resize((8, 8)).convert("RGB").save(file, form, exif=turned)

    def make(dice):
        data = bytearray(file.getvalue())
        for _ in range(dice.randint(0, 3)):
            data[dice.randrange(len(data))] = dice.choice([0, 1, 2, 255, dice.randrange(256)])
        return bytes(data[: dice.choice([None, None, None, dice.randrange(len(data))])])

    fuzz(as_logo, make, 60)


@pytest.mark.parametrize("form", ["JPEG", "WEBP"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_turned_photo_with_a_tag_of_the_wrong_type_is_still_a_logo(form, orientation):
    file, tags = io.BytesIO(), Image.Exif()
    tags.update({0x0112: orientation, 0x010F: "Camera"})
    Image.linear_gradient("L").rotate(30).resize((8, 4)).save(file, form, exif=tags)
    upright = ImageOps.exif_transpose(Image.open(file)).convert("RGB")
    # The camera's make, a text, is now filed as the bits per sample.
    assert file.getvalue().count(b"\x01\x0f\x00\x02") == 1
    odd = file.getvalue().replace(b"\x01\x0f\x00\x02", b"\x01\x02\x00\x02")
    assert Image.open(io.BytesIO(as_logo(odd))).tobytes() == upright.tobytes()


def test_entries_from_a_phone(db):
    tournament = f.make_tournament()
    referee = f.make_staff(tournament)
    foul = {"offence": "false-hu-under-8", "player": 1, "hand": 1, "note": "", "points": None}
    entries = [
        {"kind": "result", "number": 1, "content": f.win(8, 1, 2, tiles="", fans={}), "seen": None},
        {"kind": "insert", "number": 1, "content": f.win(8, 1), "seen": "1"},
        {"kind": "penalty", "foul": foul, "known": 0, "win_stands": True},
        {"kind": "seats", "players": [2, 1, 3, 4]},
        {"kind": "cancel", "penalty": "1", "reason": "A slip"},
    ]

    def make(dice):
        place = {"key": f"{dice.getrandbits(99):032}", "session": 1, "table": 1}
        return with_a_wrong_value(dice, dice.choice(entries) | place)

    def read(entry):
        request = RequestFactory().post("/", json.dumps(entry), "application/json")
        request.user = referee.user
        answer = json.loads(receive(request, tournament, referee.actor).content)
        assert len(record_of(tournament).standings) == 8
        if answer.get("outcome") != "saved":
            raise Refused(answer["code"], answer["detail"])

    fuzz(read, make, 40)
