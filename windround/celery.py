"""The Celery app with every task loaded, for `windround worker` and `celery -A windround`."""

from importlib import import_module
from pathlib import Path

from django.apps import apps
from django.conf import settings

from windround import startup

startup.set_up()
app = import_module("tournament.jobs.queue").app
app.conf.imports = [
    ".".join([config.name, *file.relative_to(config.path).with_suffix("").parts])
    for config in apps.get_app_configs()
    if config.name in settings.ROOMS
    for file in Path(config.path).rglob("tasks.py")
]
