from django.urls import path

from clubs.people.views import career, manage, players

urlpatterns = [
    path("people/<slug:id>/", career.career, name="person"),
    path("people/<slug:id>/manage/", manage.details, name="manage-person"),
    path("manage/people/", manage.listing, name="manage-people"),
    path("t/<slug:slug>/players/id/<int:id>/career/", career.of_player, name="player-career"),
    path("t/<slug:slug>/manage/people/", players.everyone, name="people"),
    path("t/<slug:slug>/manage/people/<int:id>/", players.one, name="player-person"),
]
