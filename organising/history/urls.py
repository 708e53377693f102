from django.urls import path

from organising.history import views

_MANAGE = "t/<slug:slug>/manage/"

urlpatterns = [
    path(f"{_MANAGE}history/", views.history, name="history"),
    path(f"{_MANAGE}history/<int:revision>/undo/", views.undo, name="undo"),
]
