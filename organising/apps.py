from importlib import import_module

from django.apps import AppConfig


class OrganisingConfig(AppConfig):
    name = "organising"

    def ready(self) -> None:
        import_module("organising.backups.triggers")  # for its signal receivers
