from django.urls import include, path

urlpatterns = [
    path("", include("clubs.views.urls")),
    path("", include("clubs.people.urls")),
    path("", include("clubs.rankings.urls")),
]
