"""What programs may rely on, as one fact a line. A release may add lines, and never lose one."""

import inspect
import itertools
import json
from importlib import import_module

from django.conf import settings
from django.core.management import get_commands, load_command_class
from django.core.management.base import BaseCommand

from tests.support.routes import routes as all_routes

# The modules that the manual offers as libraries.
LIBRARIES = [
    *(f"games.mcr.judge.{name}" for name in ("choices", "hand", "notation", "report", "verdict")),
    *(f"games.sixtysix.{name}" for name in ("cards", "moves", "replay", "rulebook")),
    "seating.field",
    "seating.schedule",
]
PROSE = {"description", "summary", "title", "example", "examples", "tags"}


def commands():
    djangos = {action.dest for action in BaseCommand().create_parser("", "")._actions}
    for name, room in get_commands().items():
        if room not in settings.ROOMS:
            continue
        parser = load_command_class(room, name).create_parser("windround", name)
        actions = [action for action in parser._actions if action.dest not in djangos]
        needed = [action.dest for action in actions if action.required and action.nargs != "*"]
        # Where one of several options is needed, each of them makes a call that works.
        groups = [one._group_actions for one in parser._mutually_exclusive_groups if one.required]
        for chosen in itertools.product(*groups):
            yield f"{name} needs {' '.join([*needed, *(one.dest for one in chosen)]) or 'nothing'}"
        places = [action for action in actions if not action.option_strings]
        for action in actions:
            for word in action.option_strings or [f"argument {places.index(action) + 1}"]:
                yield f"{name} {word}" + " VALUE" * (action.nargs != 0)
                yield from (f"{name} {word} may be {choice}" for choice in action.choices or ())


def routes():
    return (route for route, _name, _view in all_routes())


def openapi():
    from windround.api.reference import description

    schema, asked = json.loads(json.dumps(description(), default=str)), ""
    for path, methods in schema["paths"].items():
        for method, operation in methods.items():
            name, parameters = operation.pop("operationId"), operation.pop("parameters", [])
            yield f"{name} is {method.upper()} {path}"
            yield f"{name} needs {sorted(one['name'] for one in parameters if one.get('required'))}"
            for one in parameters:
                yield from _facts(f"{name} {one['in']} {one['name']}", one["schema"])
            yield from _facts(name, operation)
            asked += json.dumps(operation.get("requestBody"))
    for name, shape in schema["components"]["schemas"].items():
        yield from _facts(name, shape)
        # An answer may gain a field that it always has. A request may not.
        if f'/{name}"' in asked:
            yield f"{name} needs {sorted(shape.get('required', []))}"


def _facts(place, value, *, named=False):
    if isinstance(value, dict):
        for key, part in value.items():
            if named or key not in PROSE:
                yield from _facts(f"{place} {key}", part, named=key == "properties" and not named)
    elif isinstance(value, list):
        for part in value:
            yield from _facts(place, part)
    else:
        yield f"{place} = {value}"


def python():
    for module in map(import_module, LIBRARIES):
        for name, thing in vars(module).items():
            if name.isupper():
                yield f"{module.__name__}.{name}"
            elif callable(thing) and getattr(thing, "__module__", "") == module.__name__:
                yield from _callable(f"{module.__name__}.{name}", thing)


def _callable(name, thing):
    if "._" in name:
        return
    yield name
    if inspect.isclass(thing):
        for member in vars(thing):
            part = getattr(thing, member, None)
            yield from _callable(f"{name}.{member}", part if inspect.isroutine(part) else None)
    if inspect.isfunction(thing) or inspect.ismethod(thing) or hasattr(thing, "__match_args__"):
        arguments = inspect.signature(thing).parameters.values()
        yield f"{name} needs {[one.name for one in arguments if one.default is one.empty]}"
        for place, one in enumerate(arguments, 1):
            yield f"{name} takes {one.name}" + f" in place {place}" * (one.kind < one.KEYWORD_ONLY)


KINDS = {"commands": commands, "routes": routes, "openapi": openapi, "python": python}
