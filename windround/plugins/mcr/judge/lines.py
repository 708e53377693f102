"""`windround hand --jsonl`: one hand a line in, one answer a line out."""

import codecs
import io
import json
from collections.abc import Iterator
from typing import Any, TextIO

from games.mcr.judge.choices import FanChoices
from games.mcr.judge.hand import Hand
from games.mcr.judge.verdict import Verdict, judge, open_points
from games.messages import Breach

MAX_LINE = 65_536


def as_text(stream: io.BufferedReader) -> TextIO:
    """UTF-8, or the UTF-16 that PowerShell's `>` writes."""
    wide = stream.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(stream, "utf-16" if wide else "utf-8-sig", errors="replace")


def numbered_lines(text: TextIO) -> Iterator[tuple[int, str]]:
    """Lines that are not blank. One past the limit is cut short, and never held whole."""
    number = 0
    while line := text.readline(MAX_LINE + 1):
        number += 1
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE)
        if line.strip():
            yield number, line.removesuffix("\n")


def read_json(line: str) -> object:
    if len(line) > MAX_LINE:
        raise Breach("bad-json", "A line holds at most %(limit)s characters.", limit=MAX_LINE)
    try:
        return json.loads(line.lstrip("\ufeff"))
    except json.JSONDecodeError as error:
        text = "This is not JSON (%(cause)s, column %(column)s). Give one whole hand a line."
        raise Breach("bad-json", text, cause=error.msg, column=error.colno) from error
    except (ValueError, RecursionError) as error:
        text = "This JSON is nested too deeply, or holds too long a number."
        raise Breach("bad-json", text) from error


def figures(verdict: Verdict) -> dict[str, Any]:
    return {"fans": verdict.fans, "total": verdict.total}


def answer(hand: Hand, choices: FanChoices) -> dict[str, Any]:
    verdict = judge(hand, choices)
    found = figures(verdict)
    if points := open_points(hand, verdict, choices):
        found["open_points"] = {point.choice: figures(point.otherwise) for point in points}
    return found
