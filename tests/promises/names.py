"""Every module, class and function of a release, with its arguments, as one line each.

`games.table:sitting stints seat hand= *why` takes `hand` at will, and `why` only by name.
An argument after a slash, such as `/text`, is given only by its place.
"""

import ast
import inspect
from importlib import import_module
from pathlib import Path

from tests.promises.history_sentences import PACKAGES
from tests.support.servers import ROOT

FOLDER = Path(__file__).with_name("python_names")
ANY = object()


def _arguments(function, *, method):
    given = function.args
    places = [*given.posonlyargs, *given.args]
    needed = len(places) - len(given.defaults)
    words = [one.arg + "=" * (place >= needed) for place, one in enumerate(places)]
    words[: len(given.posonlyargs)] = ["/" + word for word in words[: len(given.posonlyargs)]]
    static = "staticmethod" in map(ast.unparse, function.decorator_list)
    named = zip(given.kwonlyargs, given.kw_defaults, strict=True)
    return words[method and not static :] + [f"*{a.arg}" + "=" * bool(d) for a, d in named]


def _lines(prefix, body, *, method=False):
    for node in body:
        if isinstance(node, ast.ClassDef) and node.name[0] != "_" and not method:
            yield prefix + node.name
            yield from _lines(f"{prefix}{node.name}.", node.body, method=True)
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef) and node.name[0] != "_":
            # A decorator may change what is called, so only the name is held.
            plain = set(map(ast.unparse, node.decorator_list)) <= {"staticmethod", "classmethod"}
            yield " ".join([prefix + node.name, *_arguments(node, method=method) * plain])


def record(version, root=ROOT):
    lines = set()
    for path in (path for package in PACKAGES for path in (root / package).rglob("*.py")):
        parts = path.relative_to(root).with_suffix("").parts
        if not {"migrations", "__main__", "asgi"} & set(parts):
            module = ".".join(parts).removesuffix(".__init__") + ":"
            lines |= {module, *_lines(module, ast.parse(path.read_text("utf-8")).body)}
    (FOLDER / f"{version}.txt").write_text("\n".join(sorted(lines)) + "\n", "utf-8")


def check(line):
    """Raises if a program that uses this name in this way would break."""
    name, *words = line.split()
    module, _, path = name.partition(":")
    owner = thing = import_module(module)
    for part in filter(None, path.split(".")):
        owner, thing = thing, getattr(thing, part)
    if words:
        bare = inspect.isclass(owner) and inspect.isfunction(inspect.getattr_static(owner, part))
        signature, first = inspect.signature(thing), [ANY] * bare
        names = {word: word.strip("*/=") for word in words}
        needed = [word for word in words if not word.endswith("=")]
        by_place = [word for word in needed if word[0] == "/"]
        signature.bind(*first, *by_place, **{names[w]: ANY for w in needed if w[0] != "/"})
        places = [names[word] for word in words if word[0] != "*"]
        bound = signature.bind(*first, *places, **{names[w]: ANY for w in words if w[0] == "*"})
        assert all(bound.arguments.get(place, place) == place for place in places)
