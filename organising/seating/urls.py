from django.urls import path

from organising.seating.views import changes, groups, overview, session, wishes

HOME = "t/<slug:slug>/manage/seating/"

urlpatterns = [
    path(HOME, overview.page, name="seating"),
    path(HOME + "publish/", overview.publish, name="seating-publish"),
    path(HOME + "found/<slug:key>/", overview.found, name="seating-found"),
    path(HOME + "wishes/", wishes.page, name="seating-wishes"),
    path(HOME + "groups/", groups.page, name="seating-groups"),
    path(HOME + "add-sessions/", groups.add_sessions, name="seating-add-sessions"),
    path(HOME + "repair/", changes.repair, name="seating-repair"),
    path(HOME + "changes/<int:revision>/", changes.made, name="seating-changes"),
    path(HOME + "<int:number>/", session.page, name="seating-session"),
    path(HOME + "<int:number>/at-once/", overview.seat_at_once, name="seating-at-once"),
    path(HOME + "<int:number>/swap/", session.swap, name="seating-swap"),
    path(HOME + "<int:number>/tie/", session.tie, name="seating-tie"),
    path(HOME + "<int:number>/rerank/", changes.rerank, name="seating-rerank"),
]
