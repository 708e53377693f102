"""Every `windround` command in the manual is run as it stands, and every link leads somewhere."""

import io
import re
import shlex
from importlib.util import find_spec
from pathlib import Path

import pytest
import xlwt
from django.core.management import call_command, get_commands

from organising.prizes import categories
from tests import factories as make
from tests.clubs.events import played
from tests.support.servers import ROOT
from tournament.rights import CONSOLE

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
OURS = re.compile(r"(?:WINDROUND_\w+=\S+ )?(?:windround|python3 run\.py)(?: (.*))?$")
# These need a process of their own, or rewrite the checkout.
RUN_ELSEWHERE = {
    "": "tests/windround/test_run.py",
    "test": "tests/windround/test_run.py",
    "--help": "tests/windround/test_command.py",
    "serve": "tests/windround/test_command.py",
    "open": "tests/windround/laptop/test_double_click.py",
    "bundle": "tests/bundling/test_bundling.py",
    "catalogues": "tests/windround/test_catalogues.py",
    "mirror": "tests/mirroring/test_serving.py",
}
WITH_WORDS = ["templates", "games", "tournament", "scoring", "publishing", "organising"]
WITH_WORDS += ["registration", "mirroring", "clubs", "windround"]
NOT_TRANSLATED = {"Extract All", "More info", "Run anyway", "Open Anyway", "Run as a Program"}
NOT_TRANSLATED |= {"windround", "Excel", "CSV"}

pytestmark = pytest.mark.no_database


def commands_of(page):
    for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", page.read_text("utf-8")):
        for line in block.splitlines():
            if found := OURS.match(line.removeprefix("$ ")):
                yield shlex.split(found[1] or "", comments=True) or [""]


def an_event_under_way():
    make.finish(make.table(make.make_tournament(players=24, sessions=3, seated=3)))


def prizes_to_give():
    make.finish(make.table(tournament := make.make_tournament(players=4, sessions=1)))
    categories.add(tournament, "places", {"places": 1}, by=CONSOLE)


def files_to_read():
    make.make_tournament("spring")
    sheet = (book := xlwt.Workbook()).add_sheet("Entries")
    for row, name in enumerate(["Name", "Paper Dragon"]):
        sheet.write(row, 0, name)
    book.save("registrations.xls")
    Path("hands.csv").write_text("session,table,hand,value,winner,discarder\n1,1,1,12,1,2\n")


def a_field_to_seat():
    make.finish(make.table(make.make_tournament(players=64, sessions=8)))


def hands_to_judge():
    Path("hands.jsonl").write_text('{"hand": "2277m4499p33s116z", "win": "6z"}\n')


def events_to_rank():
    played("spring")
    Path("events.csv").write_text("event,first_day,players,countries\n1,2025-03-01,24,3\n")
    Path("results.csv").write_text("event,player,place\n1,Paper Dragon,2\n")


# What a page's reader has at hand.
SCENES = {
    **dict.fromkeys(["backups.md", "hall.md", "printouts.md"], an_event_under_way),
    "files.md": files_to_read,
    "prizes.md": prizes_to_give,
    "rankings.md": events_to_rank,
    "seating.md": a_field_to_seat,
    "judge.md": hands_to_judge,
}


@pytest.mark.parametrize("page", [p for p in PAGES if any(commands_of(p))], ids=lambda p: p.name)
def test_its_commands_run(page, db, tmp_path, monkeypatch, request):
    monkeypatch.chdir(tmp_path)
    SCENES.get(page.name, lambda: None)()
    for name, *arguments in commands_of(page):
        if name in RUN_ELSEWHERE:
            named = [word for word in arguments if word.startswith("tests/")]
            assert all((ROOT / path).exists() for path in [RUN_ELSEWHERE[name], *named])
            continue
        if name == "print":
            request.getfixturevalue("pango")
        said = io.StringIO()
        call_command(name, *arguments, stdout=said, stderr=said)
        assert said.getvalue()
        if "-o" in arguments:
            assert Path(arguments[arguments.index("-o") + 1]).stat().st_size


def test_the_seating_example_runs():
    example = (
        (ROOT / "docs/reference/seating.md")
        .read_text("utf-8")
        .split("```python\n")[1]
        .split("```")[0]
    )
    exec(example, names := {})
    assert len({names[wind] for wind in ("east", "south", "west", "north")}) == 4


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_all_that_it_names_exists(page):
    text = page.read_text("utf-8")
    for name in re.findall(r"`(?:windround|python3 run\.py) ([a-z]+)", text):
        assert name in {*get_commands(), "test", "bundle"}
    for module in re.findall(r"python -m ([\w.]+\w)", text):
        assert find_spec(module), module
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
        target = page.parent / path if path else page
        assert target.exists(), path
        if heading:
            titles = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert heading in [re.sub(r"[^\w -]", "", one).replace(" ", "-") for one in titles]


def test_the_contents_list_every_page():
    contents = ROOT / "docs/README.md"
    listed = re.findall(r"\]\(([^)#]+\.md)", contents.read_text("utf-8"))
    assert set(PAGES[1:]) - {contents.parent / path for path in listed} == {contents}


@pytest.mark.parametrize("reader", ["organiser", "referee", "club", "federation"])
def test_the_steps_name_real_buttons(reader):
    """What is bold, and is no sentence, is the name of a page, a button or a field."""
    files = [
        file
        for folder in WITH_WORDS
        for ending in ("py", "html")
        for file in (ROOT / folder).glob(f"**/*.{ending}")
    ]
    source = "".join(file.read_text("utf-8") for file in files).replace("%(session)s", "1")
    words = set(
        re.findall(r"""(?:_\(|text\(|noop\(|lazy\(|translate )["']([^"\n]+?)["'][ ),]""", source)
    )
    for page in ROOT.glob(f"docs/{reader}/*.md"):
        named = set(re.findall(r"\*\*(\w[^*]*[^*.,])\*\*(?!\w)", page.read_text("utf-8")))
        assert named - words - NOT_TRANSLATED == set(), page.name
