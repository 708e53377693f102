from django.urls import include, path

import windround.api.routes  # noqa: F401
from windround.api import reference, routing, strays

urlpatterns = [
    path("", include("windround.api.public_urls")),
    path("api/v1/", reference.page, name="api-reference"),
    path("api/v1/schema/", reference.schema, name="api-schema"),
    *routing.urlpatterns(),
    path("api/<path:rest>", strays.answer),
]
