from importlib import import_module

from django.apps import AppConfig


class MirroringConfig(AppConfig):
    name = "mirroring"

    def ready(self) -> None:
        import_module("mirroring.webspace.watching")  # for its signal receiver
