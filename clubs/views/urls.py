from django.urls import include, path

from clubs.views import (
    evenings,
    files,
    game,
    joining,
    lists,
    night,
    pad,
    person,
    seasons,
    secretary,
    site,
)

play = [
    path("", night.play, name="club-play"),
    path("who/", night.attendance, name="club-attendance"),
    path("tables/", night.tables, name="club-tables"),
    path("games/<int:number>/", game.game, name="club-play-game"),
    path("pad/<int:number>/", pad.pad, name="club-pad"),
    path("pad/<int:number>/state/", pad.state, name="club-pad-state"),
    path("pad/<int:number>/entries/", pad.entries, name="club-pad-entries"),
]

manage = [
    path("", secretary.overview, name="club-manage"),
    path("members/", secretary.members, name="club-members"),
    path("seasons/", seasons.seasons, name="club-seasons"),
    path("seasons/new/", seasons.season, name="club-new-season"),
    path("seasons/<int:id>/", seasons.season, name="club-season"),
    path("files/", files.files, name="club-files"),
    path("settings/", secretary.settings, name="club-settings"),
]

_CLUB = "c/<slug:slug>/"

urlpatterns = [
    path("manage/new-club/", site.new_club, name="new-club"),
    path("manage/demo-club/", site.new_demo_club, name="new-demo-club"),
    path(_CLUB, evenings.home, name="club"),
    path(f"{_CLUB}evenings/", evenings.evenings, name="club-evenings"),
    path(f"{_CLUB}evenings/<slug:day>/", evenings.evening, name="club-evening"),
    path(f"{_CLUB}games/<int:number>/", evenings.game, name="club-game"),
    path(f"{_CLUB}ladder/", lists.ladder, name="club-ladder"),
    path(f"{_CLUB}ratings/", lists.ratings, name="club-ratings"),
    path(f"{_CLUB}records/", lists.records, name="club-records"),
    path(f"{_CLUB}downloads/<slug:kind>/", lists.download, name="club-download"),
    path(f"{_CLUB}people/<int:number>/", person.person, name="club-person"),
    path(f"{_CLUB}join/", joining.join, name="club-join"),
    path(f"{_CLUB}join/<slug:code>/", joining.join, name="club-join-by-code"),
    path(f"{_CLUB}play/", include(play)),
    path(f"{_CLUB}manage/", include(manage)),
]
