from django.urls import URLPattern, path, re_path

from publishing.pages import fonts, stylesheet
from publishing.pages.views import facts, overview, players, prizes, standings, tables


def _standings(kind: str, below: str) -> list[URLPattern]:
    at, view = f"t/<slug:slug>/standings/{below}", standings.standings
    return [
        path(at, view, {"kind": kind}, name=kind),
        path(f"{at}after/<int:after>/", view, {"kind": kind}, name=f"{kind}-after"),
        path(f"{at}now/", view, {"kind": kind, "in_play": True}, name=f"{kind}-now"),
    ]


urlpatterns = [
    path("", overview.index, name="index"),
    path("t/<slug:slug>/", overview.home, name="home"),
    *_standings("standings", ""),
    *_standings("team-standings", "teams/"),
    *_standings("country-standings", "countries/"),
    path("t/<slug:slug>/groups/", standings.groups, name="groups"),
    path("t/<slug:slug>/tables/", tables.session, name="tables"),
    path("t/<slug:slug>/sessions/<int:number>/", tables.session, name="session"),
    path("t/<slug:slug>/sessions/<int:session>/tables/<int:table>/", tables.table, name="table"),
    path("t/<slug:slug>/me/", players.me, name="me"),
    path("t/<slug:slug>/players/<int:number>/", players.player, name="player"),
    path("t/<slug:slug>/players/id/<int:id>/", players.player, name="player-by-id"),
    path("t/<slug:slug>/prizes/", prizes.prizes, name="prizes"),
    path("t/<slug:slug>/statistics/", facts.statistics, name="statistics"),
    path("t/<slug:slug>/timetable/", facts.timetable, name="timetable"),
    path("t/<slug:slug>/rulebook/", facts.rulebook, name="rulebook"),
    path("assets/site-<slug:digest>.css", stylesheet.serve, name="stylesheet"),
    re_path(r"^assets/(?P<name>[\w-]+\.woff2)$", fonts.serve, name="font"),
    path("favicon.ico", stylesheet.favicon),
]
