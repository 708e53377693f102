import io
import json
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import Any, cast

from django.core.management.base import BaseCommand, CommandError

from games.mcr.judge.choices import READY_SETS, FanChoices
from games.mcr.judge.hand import Hand
from games.mcr.judge.notation import FLAGS, hand_from_json, read_hand, write_hand
from games.mcr.judge.report import Report, report_hand
from games.mcr.judge.tiles import write_tiles
from games.mcr.judge.verdict import Outcome, Verdict, is_waiting, waits
from games.messages import Breach
from windround.plugins.mcr.judge import lines


class Command(BaseCommand):
    help = (
        "Score an MCR hand. Write melds in [ ], concealed kongs in ( ) and the winning tile "
        'after + or last: windround hand "[123m] (5555z) 456p789s1z +1z". '
        "Thirteen tiles give every winning tile."
    )
    needs_database = False
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("tiles", nargs="*", metavar="TILES", help="digits, then m, p, s or z")
        add("--jsonl", metavar="FILE", help="score one JSON hand a line; - is standard input")
        add("--win", metavar="TILE", help="the winning tile, in place of +")
        add("--self-drawn", action="store_true", help="the winner drew the winning tile")
        for name in ("--seat", "--prevalent"):
            add(name, type=str.upper, choices=list("ESWN"), default="E", help="default: E")
        add("--flowers", type=int, default=0, metavar="N")
        add("--last-of-kind", action="store_true", help="the other three copies lie face up")
        add("--last-of-wall", action="store_true", help="the wall's last tile or last discard")
        add("--kong", action="store_true", help="a replacement tile if self-drawn, else robbed")
        add("--rules", choices=list(READY_SETS), default="green-book", help="default: green-book")
        add("--json", action="store_true", help="answer as --jsonl does")

    def handle(self, *args: Any, **options: Any) -> None:
        choices = READY_SETS[options["rules"]]
        if bool(options["tiles"]) == bool(options["jsonl"]):
            raise CommandError('Give either tiles, as in "123m456p789s1122z +2z", or --jsonl FILE.')
        circumstances = {key: options[key] for key in (*FLAGS, "seat", "prevalent", "flowers")}
        if options["jsonl"]:
            if options["win"] or Hand((), **circumstances) != Hand(()):
                raise CommandError("With --jsonl, each line says how its own hand was won.")
            self.score_file(options["jsonl"], choices)
            return
        text = " ".join(options["tiles"]) + (f" +{options['win']}" if options["win"] else "")
        try:
            hand = read_hand(text, **circumstances)
            if options["json"]:
                self.stdout.write(json.dumps(_as_json(hand, choices)))
            else:
                self.stdout.write("\n".join(_as_text(hand, report_hand(hand, choices))))
        except Breach as breach:
            raise CommandError(str(breach)) from breach

    def score_file(self, name: str, choices: FanChoices) -> None:
        """A hand that cannot exist gets its answer. A line that is no hand also fails the run."""
        unreadable, first = 0, ""
        with ExitStack() as files:
            try:
                stream = sys.stdin.buffer if name == "-" else Path(name).open("rb")  # noqa: SIM115
            except OSError as error:
                raise CommandError(f"Cannot read {name}: {error.strerror}.") from error
            text = files.enter_context(lines.as_text(cast(io.BufferedReader, stream)))
            for number, line in lines.numbered_lines(text):
                try:
                    answer = lines.answer(hand_from_json(lines.read_json(line)), choices)
                except Breach as breach:
                    answer = {"error": str(breach)}
                    if breach.code == "bad-json":
                        unreadable += 1
                        first = first or f"{name}, line {number}: {breach}"
                self.stdout.write(json.dumps(answer))
                if name == "-":
                    self.stdout.flush()  # A program may wait for this answer before it goes on.
        if unreadable:
            raise CommandError(f"{first} Lines that could not be read: {unreadable}.")


def _as_json(hand: Hand, choices: FanChoices) -> dict[str, Any]:
    answer = lines.answer(hand, choices)
    if is_waiting(hand):
        answer["waits"] = {
            write_tiles([tile]): {"discard": lines.figures(won), "self_drawn": lines.figures(drawn)}
            for tile, won, drawn in waits(hand, choices)
        }
    return answer


def _as_text(hand: Hand, report: Report) -> Iterator[str]:
    yield write_hand(hand)
    yield str(report.headline)
    for fan, times, points, groups in report.lines:
        name = fan.name if times == 1 else f"{fan.name} × {times}"
        yield f"{points:5}  {name:<34}{' '.join(map(write_tiles, groups))}".rstrip()
    for tile, on_discard, self_drawn in report.waits:
        yield f"  {write_tiles([tile])}  {_worth(on_discard)} on a discard, " + (
            f"{_worth(self_drawn)} self-drawn"
        )
    if report.not_counted:
        yield "Not counted:"
        yield from (f"  {reason.why}" for reason in report.not_counted)
    yield from map(str, report.cautions)


def _worth(verdict: Verdict) -> str:
    return f"{verdict.total}" + ("" if verdict.outcome is Outcome.HU else " (no Hu)")
