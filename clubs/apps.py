from importlib import import_module

from django.apps import AppConfig


class ClubsConfig(AppConfig):
    name = "clubs"

    def ready(self) -> None:
        import_module("clubs.people.receivers")  # for its signal receivers
        import_module("clubs.preloading")
        import_module("clubs.people.slots").register()
        import_module("clubs.slots").register()
        import_module("clubs.front_page").register()
