from django.urls import include, path

from tournament import languages

urlpatterns = [
    path("language/<str:language>/", languages.switch, name="language"),
    path("", include("tournament.accounts.urls")),
    path("", include("tournament.jobs.urls")),
]
