"""Chromium, looking at the site as a phone in the hall does: over plain HTTP."""

import os
import re
import shutil
from contextlib import suppress

import pytest
from django.conf import settings
from django.test import Client

from tests.support.needs import need
from tests.support.servers import HALL

PROGRAMS = [
    *("chromium", "chromium-browser", "google-chrome", "chrome"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
]
RULES = f"MAP {HALL} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
LAPTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 360, "height": 740}, "is_mobile": True, "has_touch": True}
# A stall can cost a page its own timeout and a retry. Below a minute, after which the hall's
# screen fetches itself and would hide a stream that has failed.
PATIENCE_MS = 45_000
# Halfway through a transition, a colour may have any contrast.
END_TRANSITIONS = """() => document.getAnimations()
    .filter((one) => one instanceof CSSTransition).forEach((one) => one.finish())"""


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker("browser")


def pytest_configure(config):
    config.addinivalue_line("markers", "browser: drives Chromium")


@pytest.fixture(scope="session", autouse=True)
def shared_fonts(pytestconfig):
    """Cutting takes seconds, so all workers and runs keep the result in pytest's cache."""
    with suppress(OSError, AttributeError):  # no links on Windows, no cache without its plugin
        (settings.DATA_DIR / "fonts").symlink_to(pytestconfig.cache.mkdir("fonts"))


@pytest.fixture(scope="session")
def cut_fonts(shared_fonts):
    """No page should wait for the cutting."""
    from publishing.pages import fonts

    for name in fonts.files():
        fonts.content(name)


@pytest.fixture(scope="session")
def browser(request):
    programs = filter(None, [os.environ.get("CHROMIUM"), *PROGRAMS])
    found = next(filter(None, map(shutil.which, programs)), None)
    need(found, "needs Chromium: apt install chromium, or set CHROMIUM to its path")
    request.getfixturevalue("cut_fonts")
    from playwright.sync_api import expect, sync_playwright

    # Playwright keeps an event loop in this thread, which Django takes for async code.
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        flags = [f"--host-resolver-rules={RULES}", "--no-proxy-server", "--disable-gpu"]
        browser = playwright.chromium.launch(executable_path=found, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def new_page(browser, site):
    """Opens a page in a browser of its own. An error in its console fails the test."""
    contexts, errors = [], []

    def watch(page):
        page.allowed_errors = []
        page.on("pageerror", lambda error: errors.append((page, str(error))))
        page.on("console", lambda said: said.type == "error" and errors.append((page, _text(said))))

    def new_page(*, phone=False, user=None, **options):
        device = PHONE if phone else LAPTOP
        context = browser.new_context(**{"base_url": site.url, "locale": "en", **device, **options})
        context.set_default_timeout(PATIENCE_MS)
        context.on("page", watch)
        contexts.append(context)
        if user:
            context.add_cookies([_session_cookie(user) | {"url": site.url}])
        return context.new_page()

    yield new_page
    unexpected = [
        text
        for page, text in errors
        if not any(re.search(allowed, text) for allowed in page.allowed_errors)
    ]
    for context in contexts:
        context.close()
    assert not unexpected, "errors in the browser's console:\n" + "\n".join(unexpected)


def _text(message):
    return f"{message.text} ({message.location.get('url', '')})"


def _session_cookie(user):
    client = Client()
    client.force_login(user)
    name = settings.SESSION_COOKIE_NAME
    return {"name": name, "value": client.cookies[name].value}


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture(scope="session")
def axe():
    """`axe(page)` fails on any accessibility violation."""
    from axe_playwright_python.sync_playwright import Axe

    checker = Axe()

    def axe(page):
        page.wait_for_load_state()
        page.evaluate(END_TRANSITIONS)
        results = checker.run(page, options={"resultTypes": ["violations"], "preload": False})
        assert not results.violations_count, f"{page.url}\n{results.generate_report()}"

    return axe
