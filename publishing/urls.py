from django.urls import include, path

urlpatterns = [
    path("", include("publishing.pages.urls")),
    path("", include("publishing.live.urls")),
    path("", include("publishing.manual.urls")),
    path("", include("publishing.exports.urls")),
    path("", include("publishing.printouts.urls")),
]
