from importlib import import_module
from typing import Any

from django.apps import AppConfig

from tournament import signals


class MirroringConfig(AppConfig):
    name = "mirroring"

    def ready(self) -> None:
        """The rest is imported when it is needed, since it would double every command's start."""
        for name in ("addresses", "webspace.watching"):  # for their signal receivers
            import_module(f"mirroring.{name}")
        signals.serving.connect(_start_sending)
        import_module("mirroring.slots").register()


def _start_sending(**_signal: Any) -> None:
    import_module("mirroring.background").start()
