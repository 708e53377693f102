from django.urls import path

from windround.plugins.mcr.judge import table_views, views

urlpatterns = [
    path("judge/", views.judge, name="judge"),
    path("judge/fans/", views.fans, name="fans"),
    path("judge/wall/", views.wall, name="wall"),
    path(
        "t/<slug:slug>/referee/sessions/<int:session>/tables/<int:table>/judge/",
        table_views.table_judge,
        name="table-judge",
    ),
]
