from django.urls import URLPattern, URLResolver, path

from mirroring import endpoint, protocol, views
from mirroring.webspace.views import webspace

urlpatterns: list[URLPattern | URLResolver] = [
    path(protocol.PATH, endpoint.endpoint, name="mirror-endpoint"),
    path("mirrors/", views.mirrors, name="mirrors"),
    path("t/<slug:slug>/manage/settings/mirror/", views.mirror, name="mirror"),
    path("t/<slug:slug>/manage/web-space/", webspace, name="webspace"),
]
