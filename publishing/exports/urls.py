from django.urls import path

from publishing.exports import views

urlpatterns = [
    path("t/<slug:slug>/export/<slug:kind>/", views.public_export, name="public-export"),
    path("t/<slug:slug>/manage/export/", views.exports, name="exports"),
    path("t/<slug:slug>/manage/export/<slug:kind>/", views.export, name="export"),
]
