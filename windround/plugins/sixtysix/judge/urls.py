from django.urls import path

from windround.plugins.sixtysix.judge import views

urlpatterns = [
    path("deal-judge/", views.judge, name="deal-judge"),
    path(
        "t/<slug:slug>/referee/sessions/<int:session>/tables/<int:table>/deal-judge/",
        views.table_judge,
        name="table-deal-judge",
    ),
]
