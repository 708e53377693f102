from django.urls import path

from clubs.rankings.views import manage, public, tournament

LIST = "rankings/<slug:ranking>/"

urlpatterns = [
    path("rankings/", public.index, name="rankings"),
    path(LIST, public.listing, name="ranking"),
    path(LIST + "events/", public.events, name="ranked-events"),
    path(LIST + "events/<int:number>/", public.event, name="ranked-event"),
    path(LIST + "people/<slug:id>/", public.person, name="ranking-person"),
    path(LIST + "export/<slug:kind>/", public.export, name="ranking-export"),
    path("manage/rankings/", manage.lists, name="manage-rankings"),
    path(LIST + "manage/", manage.overview, name="manage-ranking"),
    path(LIST + "manage/settings/", manage.settings, name="ranking-settings"),
    path(LIST + "manage/events/new/", manage.event, name="new-ranked-event"),
    path(LIST + "manage/events/<int:number>/", manage.event, name="manage-ranked-event"),
    path("t/<slug:slug>/players/id/<int:id>/at-stake/", tournament.at_stake, name="at-stake"),
    path("t/<slug:slug>/manage/seating/seeding/", tournament.seeding_page, name="seeding"),
]
