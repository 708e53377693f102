"""Each room lists its own routes in full."""

from django.urls import include, path

urlpatterns = [
    path("", include("tournament.urls")),
    path("", include("scoring.urls")),
    path("", include("publishing.urls")),
    path("", include("organising.urls")),
    path("", include("windround.plugins.mcr.urls")),
    path("", include("windround.plugins.sixtysix.urls")),
    # Last, since it answers every address under /api/ that nothing else has.
    path("", include("windround.api.urls")),
]
