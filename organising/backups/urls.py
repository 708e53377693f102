from django.urls import path

from organising.backups import views

_MANAGE = "t/<slug:slug>/manage/"

urlpatterns = [
    path(f"{_MANAGE}backups/", views.backups, name="backups"),
    path(f"{_MANAGE}backups/download/", views.download, name="backup"),
    path(f"{_MANAGE}backups/<slug:name>/download/", views.download, name="backup-kept"),
    path(f"{_MANAGE}backups/<slug:name>/restore/", views.go_back, name="backup-restore"),
]
