from django.urls import path, re_path

import windround.api.views  # noqa: F401
from windround.api import exceptions, reference, routing

urlpatterns = [
    path("api/v1/", reference.page, name="api-reference"),
    path("api/v1/schema/", reference.schema, name="api-schema"),
    *routing.urlpatterns(),
    path("api/<path:rest>", exceptions.not_found),
    re_path(r"^api/(?P<rest>[^\n]*\n[\s\S]*)$", exceptions.not_found),  # `path` stops at a line end
]
