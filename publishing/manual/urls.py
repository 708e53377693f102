from django.urls import path, re_path

from publishing.manual import views

urlpatterns = [
    path("manual/", views.page, name="manual"),
    re_path(r"^manual/(?P<name>pictures/[\w-]+\.webp)$", views.picture, name="manual-picture"),
    path("manual/<path:name>/", views.page, name="manual-page"),
]
