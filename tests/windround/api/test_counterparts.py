"""The API does what the screens do: a new page or button needs its route, or a reason."""

import ast
import inspect
import sys

from tests.support.routes import routes
from tests.windround.api.counterparts import OPERATIONS, REASONS, SERVICES
from windround.api import routing


def pages():
    return [(name, view) for route, name, view in routes() if "api/" not in route[:6]]


def operations():
    pages()  # loading the routes declares them
    return [one for methods in routing.OPERATIONS.values() for one in methods.values()]


def refuses_posts(view):
    """By Django's `require_safe` or the like, under however many other decorators."""
    allowed = inspect.getclosurevars(view).nonlocals.get("request_method_list")
    if allowed is not None and "POST" not in allowed:
        return True
    return hasattr(view, "__wrapped__") and refuses_posts(view.__wrapped__)


def services_named_in(modules):
    """A service is a function that is told `by` whom."""
    found = set()
    for module in map(sys.modules.get, modules):
        for node in ast.walk(ast.parse(inspect.getsource(module))):
            thing = vars(module).get(getattr(node, "id", None))
            if isinstance(node, ast.Attribute):
                owner = vars(module).get(getattr(node.value, "id", None))
                thing = getattr(owner, node.attr, None) if inspect.ismodule(owner) else None
            if not inspect.isfunction(thing) or thing.__module__ in modules:
                continue
            if "by" in inspect.getfullargspec(thing).kwonlyargs:
                found.add(f"{thing.__module__}.{thing.__name__}")
    return found


def test_every_page_that_takes_a_post_has_its_operations_or_a_reason():
    listed = [*OPERATIONS, *" ".join(REASONS.values()).split()]
    assert {name for name, view in pages() if not refuses_posts(view)} - {*listed} == set()
    assert {*listed} - {name for name, _view in pages()} == set()
    assert len(listed) == len({*listed})


def test_the_operations_that_stand_for_pages_exist():
    assert {*" ".join(OPERATIONS.values()).split()} - {one.name for one in operations()} == set()


def test_every_service_that_a_page_calls_is_called_by_the_api_too():
    of_pages = services_named_in({inspect.unwrap(view).__module__ for _name, view in pages()})
    of_api = services_named_in({one.handler.__module__ for one in operations()})
    assert len(of_pages) > 80
    assert of_pages - of_api == SERVICES.keys()
    assert {*SERVICES.values()} <= of_api
