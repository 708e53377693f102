"""Each room and each plug-in lists its own routes in full."""

from django.urls import include, path

from tournament import registry
from tournament.plugins import optional_module

urlpatterns = [
    path("", include("tournament.urls")),
    path("", include("scoring.urls")),
    path("", include("publishing.urls")),
    path("", include("organising.urls")),
]
for slug, plugin in list(registry.PLUGINS.items()):
    try:
        plugin.hooks()
        if own := optional_module(f"{plugin.app}.urls"):
            urlpatterns.append(path("", include(own.urlpatterns)))
    except Exception as error:
        del registry.GAMES[slug], registry.PLUGINS[slug]
        registry.report(plugin.app, error)
# Last, since it answers every address under /api/ that nothing else has.
urlpatterns.append(path("", include("windround.api.urls")))
