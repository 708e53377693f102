from django.urls import include, path

from windround.plugins.sixtysix import views

urlpatterns = [
    path("t/<slug:slug>/bracket/", views.bracket, name="bracket"),
    path("t/<slug:slug>/cross-table/", views.cross_table, name="cross-table"),
    path("", include("windround.plugins.sixtysix.judge.urls")),
]
