"""The public pages: the judge, the 81 fans, and the wall."""

import re
from collections.abc import Callable
from itertools import groupby
from typing import Any
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.mcr.judge.fans import FANS, TABLE
from games.mcr.judge.guide import GUIDE
from games.mcr.judge.tiles import ALL_TILES, tile_name, write_tiles
from games.mcr.judge.wall import break_wall
from games.mcr.rulebook import Rulebook
from scoring.judging import named_tournament
from windround.plugins.mcr.judge import wall_diagram
from windround.plugins.mcr.judge.evaluation import hear
from windround.plugins.mcr.judge.forms import TICKED_FANS, WINDS, HandForm, OpenForm, WallForm

View = Callable[[HttpRequest], HttpResponse]

KEYPAD = [
    [{"tile": tile, "code": write_tiles([tile]), "name": tile_name(tile)} for tile in suit]
    for _suit, suit in groupby(ALL_TILES, lambda tile: tile // 10)
]


def open_to_all(view: View) -> View:
    guarded = require_safe(view)
    guarded.public = True  # type: ignore[attr-defined]
    return guarded


def judge_page(
    request: HttpRequest, template: str, form: HandForm, context: dict[str, Any], status: int = 200
) -> TemplateResponse:
    """The whole page, or for its script just the part that changes with the hand."""
    if request.method != "POST" and request.GET.get("only") == "ruling":
        template = "ruling"
    elif form.ticking:
        context["ticks"] = [(fan, form[fan.slug]) for fan in TICKED_FANS]
    link = (
        f"{reverse('judge')}?{urlencode(form.public_query())}" if context["hearing"].report else ""
    )
    context |= {"form": form, "keypad": KEYPAD, "link": link}
    if form.is_valid():
        context |= {"circumstances": form.circumstances_in_words(), "winds": form.winds_in_words()}
    return TemplateResponse(request, f"mcr/judge/{template}.html", context, status=status)


@open_to_all
def judge(request: HttpRequest) -> HttpResponse:
    event, rules = named_tournament(request), None
    if event and isinstance(event.rules, Rulebook):
        rules = event.name, event.rules.fans, event.rules.minimum
    elif request.GET.get("t"):
        raise Http404
    form = OpenForm(request.GET, rules)
    return judge_page(request, "judge", form, {"hearing": hear(form), "event": event})


@open_to_all
def fans(request: HttpRequest) -> HttpResponse:
    entries = []
    for fan in TABLE:
        entry = GUIDE[fan.slug]
        query: dict[str, object] = {"tiles": entry.tiles, "seat": "S"}
        query |= entry.circumstances or {}
        if tournament := request.GET.get("t"):
            query["t"] = tournament[:100]
        entries.append(
            {
                "fan": fan,
                "definition": _(entry.definition),
                # Without numbers, so that a search for 8 finds the fans of 8 points.
                "words": re.sub(r"\d+", "", _(entry.definition)),
                "example": entry.example,
                "link": f"{reverse('judge')}?{urlencode(query)}",
                "holds": ", ".join(_(FANS[slug].name) for slug in fan.excludes),
                "holds_in_its_sets": ", ".join(
                    _(FANS[slug].name) for slug in fan.excludes_in_its_sets
                ),
            }
        )
    context = {"entries": entries, "event": named_tournament(request)}
    return TemplateResponse(request, "mcr/judge/fans.html", context)


@open_to_all
def wall(request: HttpRequest) -> HttpResponse:
    form = WallForm({"first": "7", "second": "7"} | request.GET.dict(), label_suffix="")
    context: dict[str, Any] = {"form": form, "event": named_tournament(request)}
    if form.is_valid():
        broken = break_wall(form.cleaned_data["first"], form.cleaned_data["second"])
        names = dict(WINDS)
        facts = {
            "thrower": names[broken.thrower],
            "count": broken.counted,
            "side": names[broken.start.side],
            "stack": broken.start.number,
        }
        context |= {
            "stacks": wall_diagram.stacks(broken),
            "sides": wall_diagram.sides(broken),
            "who": _("%(thrower)s throws second.") % facts,
            "where": _(
                "Count %(count)s stacks from the right end of %(thrower)s’s wall. "
                "The deal starts at stack %(stack)s of %(side)s’s wall."
            )
            % facts,
        }
    return TemplateResponse(request, "mcr/judge/wall.html", context)
