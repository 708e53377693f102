"""A small event in a browser, on a fresh site: from the first link to the EMA report."""

import csv
import io
import re
import shutil

import pytest
from django.conf import settings
from python_calamine import CalamineWorkbook

from tests.support.loading import loaded

ANIMALS = ["Crane", "Carp", "Panda", "Magpie", "Otter", "Tiger", "Heron", "Lynx"]
LIST = "First name\tLast name\tCountry\tEMA number\n" + "".join(
    f"Jade\t{name}\tNED\t0809000{number}\n" for number, name in enumerate(ANIMALS, 1)
)
NO_SHOW, SUBSTITUTE = "8", "9"


def press(page, name):
    """A button, or a link that looks like one."""
    main = page.get_by_role("main")
    wanted = {"name": name, "exact": isinstance(name, str)}
    found = main.get_by_role("button", **wanted).or_(main.get_by_role("link", **wanted))
    loaded(found.first).click()


def menu(page, name):
    pages = page.get_by_role("navigation", name="Staff pages")
    link = pages.get_by_role("link", name=name)
    loaded(pages.get_by_role("link", name="Overview"))
    if not link.count():
        pages.get_by_text("More").click()
    link.click()


def paste(page, text):
    from playwright.sync_api import expect

    loaded(page.get_by_label("Or paste")).fill(text)
    expect(page.get_by_role("heading", name="What will change")).to_be_visible()
    page.locator("button[name=confirm]").click()
    expect(page.locator("#messages")).to_contain_text("Undo")


def set_up(page, link):
    page.goto(link)
    page.get_by_label("Your name").fill("Organiser")
    page.get_by_label("Sign-in name").fill("organiser")
    for field in page.get_by_label("New password").all():
        field.fill("nine gates wait")
    press(page, "Make my account")
    press(page, "New tournament")
    page.get_by_text("Date, place and web address").click()
    facts = {"Name": "Jade Cup", "First day": "2027-02-06", "Last day": "2027-02-06"}
    for label, value in (facts | {"City": "Utrecht", "Sessions": "2"}).items():
        page.get_by_label(label, exact=True).fill(value)
    page.get_by_label("Country").select_option("NL")
    page.get_by_role("radio", name="EMA (2010)").check()
    press(page, "Make the tournament")
    press(page, "Upload or paste a list")
    paste(page, LIST)
    menu(page, "Overview")
    press(page, "Choose how to seat")
    press(page, "Seat the players")
    press(page, "Publish 2 drafts")


def check_in(phone):
    """Everyone but the last, who is ticked by mistake and taken back."""
    from playwright.sync_api import expect

    def is_its_stream(answer):
        return "/events/" in answer.url and "/check-in/" in answer.request.headers["referer"]

    with phone.expect_response(is_its_stream):
        phone.goto("/t/jade-cup/manage/check-in/")
    fetched = []
    phone.on("request", lambda r: r.url == phone.url and r.method == "GET" and fetched.append(r))
    for name in ANIMALS:
        phone.get_by_role("button", name=name).tap(position={"x": 250, "y": 25})
        expect(phone.locator("#messages")).to_contain_text(f"Checked in Jade {name}.")
    assert len(fetched) <= 1  # as the stream opens; a tap brings only its own row
    press(phone, "Undo")
    expect(phone.locator("#arrivals")).to_have_text("7 of 8 are here")
    assert phone.evaluate("document.documentElement.scrollWidth") == 360


def enter_totals(page, server, session):
    """The lower a player's number, the better they do, but the substitute beats them all."""
    tables = {}
    seating = server.get("/t/jade-cup/export/seating/?format=csv").text.lstrip("\ufeff")
    for row in csv.DictReader(io.StringIO(seating)):
        if row["session"] == str(session):
            tables.setdefault(row["table"], []).append(row["player"])
    earned, lines = {}, ["session,table,player,points"]
    for table, players in tables.items():
        assert len(players) == 4 and NO_SHOW not in players
        order = sorted(players, key=lambda number: (number != SUBSTITUTE, number))
        for number, figures in zip(order, [(4, 60), (2, 10), (1, -20), (0, -50)], strict=True):
            earned[number] = figures
            lines.append(f"{session},{table},{number},{figures[1]}")
    page.goto("/t/jade-cup/manage/import/?kind=totals")
    paste(page, "\n".join(lines))
    menu(page, "Overview")
    return earned


@pytest.mark.slow
def test_from_the_first_link_to_the_ema_report(windround, new_page, axe):
    from playwright.sync_api import expect

    shutil.copytree(settings.DATA_DIR / "fonts", windround.data / "fonts")  # cut already
    server = windround.serve()
    page = new_page(base_url=server.url, timezone_id="Europe/Amsterdam")
    page.set_default_timeout(60_000)  # the seating is a job, which starts a process
    step = page.locator("#next-step")
    set_up(page, server.wait_for(r"/welcome/\S+")[0])

    phone = new_page(phone=True, base_url=server.url)
    page.goto("/t/jade-cup/manage/staff/?role=organiser")
    phone.goto(page.locator("#join-link").inner_text())
    phone.get_by_label("Your name").fill("At the door")
    press(phone, "Join")
    expect(page.get_by_role("link", name="At the door")).to_be_visible()
    menu(page, "Overview")
    check_in(phone)
    phone.close()

    expect(step).to_contain_text("Not here yet: Jade Lynx.")
    press(page, "Who is missing?")
    press(page, "Withdraw 1 player")
    expect(step).to_contain_text("still seats players who have left: Jade Lynx")
    axe(page)
    press(page, "Change single seats")
    press(page, re.compile("Jade Lynx"))
    press(page, "Add a substitute")
    page.get_by_label("Name", exact=True).fill("Paper Dragon")
    press(page, "Add")
    taker = page.get_by_label("Who takes the seat?")
    taker.select_option(taker.get_by_role("option", name="Paper Dragon").get_attribute("value"))
    press(page, "Hand over the seat")
    press(page, "Start the clock")
    press(page, "Set extra time")
    expect(page.get_by_text("+5 min")).to_be_visible()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"(1:59|2:00):\d\d"))
    gong = page.get_by_role("timer").get_attribute("data-ends-at")

    page.goto("about:blank")
    server.kill()
    server = windround.serve(port=server.port)
    assert "/welcome/" not in server.output
    page.goto("/t/jade-cup/manage/")
    expect(page.get_by_role("timer")).to_have_attribute("data-ends-at", gong)
    press(page, "End session 1")
    expect(step).to_contain_text("Collect the results of session 1")
    first = enter_totals(page, server, 1)

    press(page, "Repair the seating")
    press(page, re.compile("substitute", re.I))
    page.get_by_role("button", name="Repair the seating").click()
    menu(page, "Overview")
    press(page, "Start session 2")
    press(page, "End session 2")
    expect(step).to_contain_text("Collect the results of session 2")
    second = enter_totals(page, server, 2)
    press(page, "Make it final")
    page.get_by_role("button", name="Make it final").click()
    press(page, "Results and reports")
    press(page, "Check and download")
    with page.expect_download() as download:
        press(page, "Download the report")

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(download.value.path().read_bytes()))
    header, *rows = workbook.get_sheet_by_name("MCR template", load_merged_cells=False).to_python()
    report = [dict(zip(header, row, strict=True)) for row in rows]
    assert {row["EMA number"]: (row["Table points"], row["Score"]) for row in report} == {
        f"0809000{n}": (first[n][0] + second[n][0], first[n][1] + second[n][1]) for n in "1234567"
    } | {"": second[SUBSTITUTE]}  # who stood in for the no-show at first, and then filled a place
    names = {(row["Player's last name"], row["Country"]) for row in report}
    assert names == {(name.upper(), "NED") for name in ANIMALS[:7]} | {("PAPER DRAGON", "")}
    assert list(windround.data.glob("backups/jade-cup-*/*_session_*"))
