"""The kinds of file that a tournament of some game can import, in the order to import them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from django.utils.translation import gettext_noop

from games.game import Game
from organising.importing import penalties, players, results, seating, totals
from organising.importing.parsers import layouts
from organising.importing.parsers.matching import Layout
from organising.importing.rows import Source, Write
from scoring.resultfiles import result_file


@dataclass(frozen=True)
class Kind:
    title: str  # not yet translated
    layout: Layout
    plan: Callable[[Source], Write]
    options: tuple[str, ...] = ()  # those that matter for this kind


def kinds_of(game: Game[Any]) -> dict[str, Kind]:
    played = layouts.results(
        game.result_kind, game.result_column, game.result_fields, result_file(game).required
    )
    kinds = [
        Kind(gettext_noop("Players"), layouts.PLAYERS, players.plan, ("as_written",)),
        Kind(gettext_noop("Seating"), layouts.seating([s.code for s in game.seats]), seating.plan),
        Kind(game.words.results, played, results.plan, ("finish",)),
    ]
    if game.takes_totals:
        kinds.append(Kind(gettext_noop("Totals"), layouts.TOTALS, totals.plan, ("as_written",)))
    kinds.append(
        Kind(gettext_noop("Penalties"), layouts.PENALTIES, penalties.plan, ("as_written",))
    )
    names = result_file(game).names
    return {
        one.layout.kind: replace(
            one, layout=replace(one.layout, also=names.get(one.layout.kind, {}))
        )
        for one in kinds
    }
