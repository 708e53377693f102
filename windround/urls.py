"""Each app and each plug-in lists its own routes in full."""

from django.urls import include, path

from tournament import registry
from tournament.plugins import optional_module

urlpatterns = [
    path("", include("tournament.urls")),
    path("", include("scoring.urls")),
    path("", include("publishing.urls")),
    path("", include("organising.urls")),
    path("", include("registration.urls")),
    path("", include("clubs.urls")),
    path("", include("mirroring.urls")),
]
for slug, plugin in list(registry.PLUGINS.items()):
    with registry.leaving_out_if_broken(slug):
        registry.hooks_of(slug)
        if own := optional_module(f"{plugin.app}.urls"):
            urlpatterns.append(path("", include(own.urlpatterns)))
# Last, since it answers every address under /api/ that nothing else has.
urlpatterns.append(path("", include("windround.api.urls")))
