from typing import Any

from django.urls import URLPattern, path

from games.catalogue import GAMES
from games.game import Game
from windround.api.public import PublicResultView, StandingsView
from windround.api.results import InsertView
from windround.api.schema import describe_results

TOURNAMENT = "api/v1/tournaments/<slug:slug>"
TABLE = f"{TOURNAMENT}/sessions/<int:session>/tables/<int:table>"


def _results(game: Game[Any]) -> list[URLPattern]:
    kind, name = game.result_kind, f"api-{game.result_column}"
    one, insert = (
        describe(type(f"{kind.title()}View", (base,), {"kind": kind})).as_view()
        for describe, base in zip(
            describe_results(game), (PublicResultView, InsertView), strict=True
        )
    )
    return [
        path(f"{TABLE}/{kind}/<int:number>/", one, name=name),
        path(f"{TABLE}/{kind}/<int:number>/insert/", insert, name=f"{name}-insert"),
    ]


urlpatterns = [
    path(f"{TOURNAMENT}/standings/", StandingsView.as_view(), name="api-standings"),
    *(route for game in GAMES.values() for route in _results(game)),
]
