"""An organiser's day, in small. Each step says what it is about to try."""

import os
import shutil
import socket
import struct
from collections.abc import Iterator
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pypdf
import xlsxwriter
from playwright.sync_api import Browser, Page, expect, sync_playwright

from bundling.trial.computers import PATIENCE_SECONDS, Linux, check, wait_for

PLAYERS = ["Zoë Crane", "李梅", *(f"Jade Otter {number}" for number in range(3, 9))]
RESETS = 500


def steps(computer: Linux) -> Iterator[str]:
    yield "A double click starts the site"
    window, link = computer.double_click()
    check("/welcome/" in link, f"It opened {link}, which makes no organiser.")
    window.says("To stop")
    port = urlsplit(link).port or 0

    yield "Make the demo, and import a workbook"
    computer.run("demo", "--players", "16", "--sessions", "2", "--played", "1")
    computer.run("create", "cup", "--sessions", "2")
    with xlsxwriter.Workbook(computer.work / "les entrées.xlsx") as workbook:
        workbook.add_worksheet().write_column(0, 0, ["Name", *PLAYERS])
    computer.run("import", "cup", "players", "les entrées.xlsx")

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=os.environ.get("CHROMIUM") or shutil.which("chromium"),
            args=["--no-proxy-server", "--disable-gpu", "--disable-background-networking"],
        )
        expect.set_options(timeout=PATIENCE_SECONDS * 1000)
        yield from _in_the_browser(computer, browser, link)

    yield "Back up and restore"
    computer.run("backup", "cup", "-o", "cup.windround")
    computer.run("restore", "cup.windround", "--as", "copy")
    hands = computer.run("export", "cup", "hands")
    check("\n1,1,1,12," in hands, f"The hand is not in the export:\n{hands}")
    check(computer.run("export", "copy", "hands") == hands, "The restored hands differ.")

    yield f"Reset {RESETS} connections, as a hall's Wi-Fi does"
    reset_connections(port)
    check(answers(port, "/t/cup/"), f"The site has stopped answering.\n{window.text}")
    check("Traceback" not in window.text, window.text)

    yield "Stop with Ctrl-C"
    window.press_ctrl_c()
    wait_for(lambda: "Windround has stopped." in window.text, "the site to stop")
    check(not answers(port, "/t/cup/"), "The site still answers.")
    check("Traceback" not in window.text, window.text)

    yield "Start again while another program has the port"
    with socket.create_server(("127.0.0.1", port)):
        window, link = computer.double_click()
    moved = urlsplit(link).port or 0
    check(moved > port and answers(moved, "/t/copy/"), f"It opened {link}.")

    yield "Print"
    computer.run("print", "cup", "sheets", "-o", "sheets.pdf")
    pages = pypdf.PdfReader(computer.work / "sheets.pdf").pages
    check(len(pages) == 4, f"Four tables gave {len(pages)} sheets.")
    check(any("Zoë Crane" in page.extract_text() for page in pages), "A name is not on a sheet.")


def _in_the_browser(computer: Linux, browser: Browser, link: str) -> Iterator[str]:
    def new_page(address: str) -> Page:
        page = browser.new_page(base_url=link.partition("/welcome/")[0], locale="en")
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(address)
        return page

    yield "Make the organiser"
    page = new_page(link)
    page.get_by_label("Your name").fill("Organiser")
    page.get_by_label("Sign-in name").fill("organiser")
    _give_password(page, "nine gates wait", "Make my account")

    yield "Schedule, as a job"
    page.goto("/t/cup/manage/")
    for name in ("Choose how to seat", "Seat the players", "Publish 2 drafts"):
        _press(page, name)

    yield "Enter a hand, and see it live"
    viewer = new_page("/t/cup/sessions/1/tables/1/")
    expect(viewer.get_by_role("main")).not_to_contain_text("+36")
    page.goto("/t/cup/referee/#/1/1")
    for seat in (0, 1):
        page.locator(".mcr-place").nth(seat).click()
    for name in ("12", "Save"):
        page.get_by_role("button", name=name, exact=True).click()
    expect(page.locator(".ref-status")).to_have_text("All saved")
    expect(viewer.get_by_role("main")).to_contain_text("+36")

    yield "A second double click opens the running site, where a lost password is replaced"
    second, again = computer.double_click()
    check(second.process.wait(PATIENCE_SECONDS) == 0, second.text)
    check(urlsplit(again).netloc == urlsplit(link).netloc, f"It opened another site, {again}.")
    page = new_page(again)
    _press(page, "Set a new password")
    _give_password(page, "thirteen orphans", "Set the password and sign in")


def _press(page: Page, name: str) -> None:
    main = page.get_by_role("main")
    main.get_by_role("button", name=name).or_(main.get_by_role("link", name=name)).first.click()


def _give_password(page: Page, password: str, button: str) -> None:
    page.get_by_label("New password", exact=True).wait_for()
    for field in page.get_by_label("New password").all():
        field.fill(password)
    _press(page, button)
    expect(page.get_by_role("link", name="New tournament").first).to_be_visible()


def reset_connections(port: int) -> None:
    for _ in range(RESETS):
        with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
            connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def answers(port: int, path: str) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=PATIENCE_SECONDS)
    try:
        connection.request("GET", path)
        return connection.getresponse().status == 200
    except OSError:
        return False
    finally:
        connection.close()
