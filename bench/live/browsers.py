"""Real browsers among the crowd. Their pages must end the same as a fresh load."""

import os
import shutil
from collections.abc import Callable, Sequence

from bench.live.viewers import Look

# Clocks tick, and the hall's screen turns its pages.
CONTENT = """() => {
  const live = document.getElementById("live").cloneNode(true);
  live.querySelectorAll("[data-clock]").forEach((clock) => clock.remove());
  live.querySelectorAll(".screen-slide").forEach((slide) => slide.removeAttribute("hidden"));
  const tree = (node) => node.nodeValue ?? [
    node.nodeName,
    [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort(),
    [...node.childNodes].map(tree),
  ];
  return JSON.stringify([document.title, tree(live)]);
}"""
PATIENCE_MS = 20_000


def differing(looks: Sequence[Look], play: Callable[[], object]) -> list[str]:
    """Opens each page and has hands played. Names those that end wrong, or never changed."""
    from playwright.sync_api import TimeoutError, sync_playwright

    program = os.environ.get("CHROMIUM") or shutil.which("chromium")
    flags = ["--host-resolver-rules=MAP hall.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=flags)

        def opened(look: Look):
            page = browser.new_page(locale=look.language, bypass_csp=True)
            page.route("**/*.woff2", lambda route: route.abort())  # slow to cut, on a new site
            page.goto(f"http://hall.test:{look.port}{look.path}", timeout=6 * PATIENCE_MS)
            return page

        pages = [opened(look) for look in looks]
        before = [page.evaluate(CONTENT) for page in pages]
        play()
        wrong = []
        for look, page, was in zip(looks, pages, before, strict=True):
            fresh = opened(look)
            right = fresh.evaluate(CONTENT)
            fresh.close()
            try:
                same = f"(right) => ({CONTENT})() === right"
                page.wait_for_function(same, arg=right, polling=200, timeout=PATIENCE_MS)
            except TimeoutError:
                wrong.append(f"{look.path} differs")
            if was == right:
                wrong.append(f"{look.path} never changed")
        return wrong
