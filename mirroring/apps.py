from importlib import import_module

from django.apps import AppConfig


class MirroringConfig(AppConfig):
    name = "mirroring"

    def ready(self) -> None:
        for name in ("background", "middleware", "webspace.watching"):  # for their signal receivers
            import_module(f"mirroring.{name}")
        slots, views = map(import_module, ("publishing.pages.slots", "mirroring.views"))
        slots.PARTS["settings-tabs"].append(views.settings_tab)
        slots.PARTS["overview"].append(views.overview_notice)
