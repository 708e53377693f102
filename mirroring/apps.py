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
        parts = import_module("publishing.pages.slots").PARTS
        parts["settings-tabs"].append(lambda context: _views().settings_tab(context))
        parts["overview"].append(lambda context: _views().overview_notice(context))
        parts["copy"].append(lambda context: _views().public_notice(context))
        parts["delete"].append(lambda context: _views().deletion_notice(context))


def _views() -> Any:
    return import_module("mirroring.views")


def _start_sending(**_signal: Any) -> None:
    import_module("mirroring.background").start()
