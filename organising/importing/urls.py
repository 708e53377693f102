from django.urls import path

from organising.importing.views import import_page

urlpatterns = [
    path("t/<slug:slug>/manage/import/", import_page, name="import"),
]
