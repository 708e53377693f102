from django.urls import URLPattern, URLResolver, path

from mirroring.webspace.views import webspace

urlpatterns: list[URLPattern | URLResolver] = [
    path("t/<slug:slug>/manage/web-space/", webspace, name="webspace"),
]
