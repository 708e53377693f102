"""A referee's thumb."""

from contextlib import contextmanager

from playwright.sync_api import expect

from scoring.read_model import record_of
from tests.support.servers import eventually

COUNT = """() => {
  window.taps = window.clicks = 0;
  window.onpointerup = () => window.taps++;
  window.onclick = () => window.clicks++;
}"""


class Phone:
    """Taps by what the screen says, and counts the taps."""

    def __init__(self, page, address="/t/open/referee/#/1/1"):
        self.page = page
        # A cut network and a refused request are both logged by the browser.
        page.allowed_errors.append("Failed to load resource")
        page.goto(address)
        expect(page.locator(".ref-bar, .ref-hall")).to_be_visible()

    def tap(self, *targets):
        """A number is a player's place on the drawing. Returns how many taps the page got."""
        self.page.evaluate(COUNT)
        for target in targets:
            if isinstance(target, int):
                found = self.page.locator(".mcr-place", has_text=f"Player {target}")
            else:
                found = self.page.locator("#referee :is(button, a)").filter(
                    has=self.page.get_by_text(target, exact=True)
                )
                found = found.or_(self.page.get_by_role("button", name=target, exact=True))
            found.first.tap()
        # A tap's click follows its touch. Until then the screen still says "All saved".
        return eventually(lambda: self.page.evaluate("(n) => clicks >= n && taps", len(targets)))

    def win(self, value, winner, discarder="Self-drawn"):
        return self.tap(winner, discarder, str(value), "Save")

    def go(self, table):
        self.page.locator(".ref-back").tap()
        self.tap(f"Table {table}")

    def says(self, text, where="#referee"):
        expect(self.page.locator(where)).to_contain_text(text)

    def status(self, text):
        expect(self.page.locator(".ref-status")).to_have_text(text)

    def figures(self, *figures):
        expect(self.page.locator(".mcr-figure")).to_have_text(list(figures))

    @contextmanager
    def losing_the_answer(self, site):
        """The server saves the block's entry, and the phone hears nothing until `unroute`."""
        lost = []

        def drop(route):
            request = route.request
            if request.method == "POST" and not lost:
                path = request.url.removeprefix(site.url)
                headers = request.all_headers() | {"host": site.url.removeprefix("http://")}
                lost.append(site.request("POST", path, headers, request.post_data_buffer))
            route.abort()

        self.page.route("**/entries/", drop)
        with self.page.expect_event("requestfailed", lambda _: bool(lost)):
            yield
        assert b'"saved"' in lost[0].body


def stored(tournament, table=1):
    """(value, winner, discarder) by seats, as the server holds them."""
    results = record_of(tournament).table(1, table).play.results
    return [(hand["value"], hand["winner"], hand["discarder"]) for hand in results]
