from importlib import import_module

from django.apps import AppConfig


class RegistrationConfig(AppConfig):
    name = "registration"

    def ready(self) -> None:
        import_module("registration.hooks")
