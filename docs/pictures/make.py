"""Remake the manual's pictures: python docs/pictures/make.py

It needs the tests' libraries and Chromium, and uses a site of its own with invented players.
"""

import io
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page, sync_playwright

HERE = Path(__file__).resolve().parent
WINDROUND = [sys.executable, "-u", str(HERE.parents[1] / "manage.py")]
LAPTOP = {"viewport": {"width": 1100, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 700}, "is_mobile": True, "has_touch": True}
KINDS = ["Crane", "Carp", "Panda", "Magpie", "Otter", "Tiger", "Heron"]
NAMES = [f"{colour} {kind}" for colour in ("Jade", "Amber") for kind in KINDS][:13]
LIST = "Name\tCountry\tClub\nPaper Dragon\tNED\tEast Wind\nSilver Moth\tFrance\tPlum Blossom"


@contextmanager
def site() -> Iterator[tuple[str, dict[str, str]]]:
    """Gives the link that makes the first account, and the environment for commands."""
    with tempfile.TemporaryDirectory() as data:
        env = {name: value for name, value in os.environ.items() if not name.endswith("_URL")}
        # The address is only shown, in place of this computer's own.
        env |= {"WINDROUND_DATA": data, "WINDROUND_URL": "http://10.0.0.2:8000"}
        serve = [*WINDROUND, "serve", "--host", "127.0.0.1", "--port", "8642"]
        with subprocess.Popen(serve, env=env, stdout=subprocess.PIPE, text=True) as server:
            try:
                found = (re.search(r"/welcome/\S+", line) for line in server.stdout or ())
                yield next(filter(None, found))[0], env
            finally:
                server.terminate()


def save(page: Page, name: str, height: int = 720) -> None:
    page.mouse.move(0, 0)
    page.wait_for_timeout(1200)  # for fonts, flags and what scripts draw
    whole = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
    part = whole.crop((0, 0, whole.width, min(height, whole.height)))
    part.thumbnail((1100, height), Image.Resampling.LANCZOS)
    part.save(HERE / f"{name}.webp", quality=72, method=6)


def visit(page: Page, address: str, name: str, height: int = 720) -> None:
    page.goto(address)
    save(page, name, height)


def press(page: Page, name: str) -> None:
    page.get_by_role("button", name=name).or_(page.get_by_role("link", name=name)).first.click()


def pub_evening(page: Page, link: str) -> None:
    page.goto(link)
    page.get_by_label("Your name").fill("Organiser")
    page.get_by_label("password").first.fill("nine gates wait")
    press(page, "Make my account")
    page.get_by_role("link", name="New club").wait_for()
    visit(page, page.url, "start", 560)
    press(page, "New tournament")
    page.get_by_label("Name", exact=True).fill("Thursday at the Lantern")
    page.locator("[name=text]").fill("\n".join(NAMES))
    page.get_by_role("radio", name="EMA").first.check()
    press(page, "Make the tournament")
    page.get_by_role("button", name="Seat and publish").wait_for()
    visit(page, page.url, "pub-evening", 560)
    page.goto(page.url + "import/")
    page.get_by_label("Or paste").fill(LIST)
    page.get_by_role("heading", name="What will change").wait_for()
    page.get_by_role("heading", name="What will change").scroll_into_view_if_needed()
    save(page, "import")


def tournament(page: Page, phone: Page) -> None:
    visit(page, "/t/demo/manage/", "overview", 640)
    visit(page, "/t/demo/manage/seating/3/", "seating", 640)
    visit(page, "/t/demo/manage/printouts/", "printouts", 640)
    visit(phone, "/t/demo/players/3/", "player")
    phone.goto("/t/demo/manage/check-in/")
    for row in (0, 1, 3):
        phone.locator("[data-search] button").nth(row).tap()
        phone.wait_for_timeout(600)
    save(phone, "check-in")
    screen = page.context.new_page()
    screen.set_viewport_size({"width": 1280, "height": 720})
    screen.goto("/t/demo/screen/?show=standings")
    press(screen, "Click once")
    save(screen, "screen")
    screen.close()
    page.goto("/t/demo/manage/sessions/3/")
    press(page, "Start the clock")
    page.get_by_role("timer").wait_for()
    visit(page, "/t/demo/manage/sessions/3/", "session")
    desk(page)
    phone.goto("/t/demo/referee/#/3/1")
    for winner, discarder, value in [(0, 2, "12"), (1, 3, "16")]:
        phone.locator(".mcr-place").nth(winner).tap()
        phone.locator(".mcr-place").nth(discarder).tap()
        phone.get_by_role("button", name=value, exact=True).tap()
        if winner == 0:
            press(phone, "Save")
    save(phone, "pad")


def desk(page: Page) -> None:
    page.goto("/t/demo/desk/sessions/3/tables/2/")
    numbers = re.findall(r"(?m)^\s*[ESWN]\s+(\d+)", page.locator("main").inner_text())
    for line, (value, *seats) in enumerate([(12, 0, 2), (9, 3, 1), (24, 1, 0)], 1):
        page.locator(f"[name=value-{line}]").fill(str(value))
        for column, seat in zip(("winner", "discarder"), seats, strict=True):
            page.locator(f"[name={column}-{line}]").fill(numbers[seat])
    page.keyboard.press("Tab")
    page.set_viewport_size({"width": 1100, "height": 900})
    page.evaluate("scrollTo(0, 0)")
    save(page, "desk", 900)


def main() -> None:
    programs = [os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome"]
    with site() as (link, env), sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(filter(None, map(shutil.which, programs)), None)
        )
        options = {"base_url": "http://127.0.0.1:8642", "locale": "en"}
        page = browser.new_context(**options, **LAPTOP).new_page()
        page.set_default_timeout(90_000)
        pub_evening(page, link)
        for demo in ("demo --players 24 --sessions 4", "demo club --club --players 12"):
            subprocess.run([*WINDROUND, *demo.split()], env=env, check=True)
        signed_in = page.context.storage_state()
        phone = browser.new_context(storage_state=signed_in, **options, **PHONE).new_page()
        tournament(page, phone)
        visit(phone, "/c/club/play/", "club")


if __name__ == "__main__":
    main()
