"""A page shows before its scripts and fonts have arrived, and a click does not wait for them."""

from contextlib import contextmanager


def loaded(control):
    """A control of the page that a click has led to, once that page's scripts have run."""
    control.wait_for(state="attached")
    control.page.wait_for_load_state()
    return control


def wait_for_fonts(page):
    """Before measuring. A browser asks for a font only when it lays out a text."""
    page.evaluate("async () => { document.body.offsetHeight; await document.fonts.ready }")


@contextmanager
def held_back(page, address):
    """Requests for that address get no further until the block ends."""
    held, over = [], False
    page.route(address, lambda route: route.continue_() if over else held.append(route))
    yield
    over = True
    for route in held:
        route.continue_()
