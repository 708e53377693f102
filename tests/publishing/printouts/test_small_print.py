"""No name prints below 7 pt, in any document of either game."""

import pytest

from organising.services.hand_overs import hand_over
from publishing.printouts.catalogue import offered
from publishing.printouts.layouts.page_frame import PageFrame
from publishing.printouts.orders import Edition, PrintRequest, source_of
from publishing.printouts.rendering.canvas import Canvas
from publishing.printouts.rendering.geometry import PAPERS
from publishing.printouts.rendering.text_fitting import line_height, width
from tests import duels
from tests import factories as f
from tests.publishing.printouts.reading import LONG
from tournament.rights import CONSOLE

NAMES = [
    LONG,
    "María de los Ángeles Fernández de Córdoba y Álvarez de Toledo",
    "Wolfeschlegelsteinhausenbergerdorffwelchevoralternwaren",
    "爱新觉罗·毓嶦欧阳司马诸葛上官慕容皇甫尉迟长孙",
]
TEAM = "Mahjong- und Kartenspielgemeinschaft Niederösterreich-Süd"


def field(count):
    return [
        {"name": f"{NAMES[n % 4]} {n}", "team": f"{TEAM} {n // 4}", "country": "GB"}
        for n in range(count)
    ]


def mahjong():
    event = f.make_tournament(players=field(11), seated=0)
    f.seat(event, 1, [[1, 2, 3, 4], [5, 6, 7, 8]], byes=[9, 10])
    hand_over(f.table(event), 1, f.player(event, 11), from_hand=2, by=CONSOLE)
    f.play(f.table(event), f.win(8, 0), f.win(8, 1))
    referee = f.make_staff(event, name=LONG).actor
    for number in (1, 2, 3, 4):
        f.penalise(event, number, "late-claim", by=referee)
    f.finish(f.table(event, 1, 2))
    f.edit(f.session(event, 2), method="final", finalists=4, carry="halved")
    f.seat(event, 2, [[5, 6, 7, 8]], byes=[1, 2, 3, 4, 9, 10, 11])
    f.finish(f.table(event, 2))
    return event


def knockout():
    event = duels.make(players=field(33), sessions=5, seated=0)
    duels.pair(event, 1, "knockout", finalists=32)
    hand_over(f.table(event), 1, f.player(event, 33), from_hand=2, by=CONSOLE)
    for seat in f.table(event).seats.all():
        f.penalise(event, seat.player.number, "warning")
    f.finish(f.table(event), 7, 3)
    return event


def round_robin():
    event = duels.make(players=field(14))
    f.finish(f.table(event), 7, 3)
    return event


@pytest.mark.parametrize("make", [mahjong, knockout, round_robin])
def test_every_name_has_seven_points_and_keeps_to_its_box(db, monkeypatch, make):
    event, write, seen, faults = make(), Canvas.text, set(), set()

    def watched(canvas, box, text, *args, **options):
        before = len(canvas.lines)
        write(canvas, box, text, *args, **options)
        if any(name in str(text) for name in (*NAMES, TEAM)):
            lines = canvas.lines[before:]
            seen.add(document.slug)
            tall = len(lines) * line_height(lines[0].size) > box.height + 0.01
            wide = any(width(x.text, x.size, x.bold) > box.width + 0.01 for x in lines)
            if lines[0].size < 7 or tall or wide:
                faults.add((document.slug, round(lines[0].size, 1), str(text)[:12]))

    monkeypatch.setattr(Canvas, "text", watched)
    for document in offered(source_of(event)):
        if document.slug != "bracket" or make is knockout:
            for part in Edition(event, PrintRequest(document.slug)).parts:
                for paper in PAPERS.values():
                    for page in part.pages(PageFrame(paper, event.name, "", has_logo=True)):
                        page.ink()
    assert sorted(faults) == []
    assert seen >= {"sheets", "seating", "results", "standings", "cards", "badges"}
