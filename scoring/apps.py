from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate


class ScoringConfig(AppConfig):
    name = "scoring"

    def ready(self) -> None:
        import_module("scoring.integrity.guard")  # for its signal receiver
        post_migrate.connect(import_module("scoring.upgrading").after_migrating, sender=self)
