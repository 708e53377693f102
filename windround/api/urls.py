from django.urls import path

import windround.api.views  # noqa: F401
from windround.api import exceptions, reference, routing

urlpatterns = [
    path("api/v1/", reference.page, name="api-reference"),
    path("api/v1/schema/", reference.schema, name="api-schema"),
    *routing.urlpatterns(),
    path("api/<path:rest>", exceptions.not_found),
]
