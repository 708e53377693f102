from django.urls import include, path

urlpatterns = [
    path("", include("scoring.referee.urls")),
    path("", include("scoring.desk.urls")),
]
