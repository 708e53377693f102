from typing import Any

from django.apps import AppConfig
from django.core import checks


class WindroundConfig(AppConfig):
    name = "windround"


@checks.register("plugins")
def check_plugins(**_options: Any) -> list[checks.Error]:
    from windround.plugin_checks import faults  # it loads every app, which few commands need

    return [checks.Error(fault, id="windround.E001") for fault in faults()]
