"""The sentences that a released history may hold, each as it was first worded."""

import ast
from pathlib import Path

from tests.support.servers import ROOT
from tournament.sentence_codes import code_of

LISTED = Path(__file__).with_suffix(".txt")
PACKAGES = (
    "games",
    "mirroring",
    "clubs",
    "registration",
    "organising",
    "penalties",
    "publishing",
    "scoring",
    "seating",
    "tournament",
    "windround",
)
# Their phrases become parts of other modules' sentences.
PARTS = {"offences.py", "rulings.py", "hands.py", "results.py"}


def _called(node, name):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == name


def marked(root=ROOT, *, only_history=False):
    for path in (path for package in PACKAGES for path in (root / package).rglob("*.py")):
        text = path.read_text("utf-8")
        part = path.name in PARTS and path.is_relative_to(root / "games")
        if "gettext_noop(" in text and (not only_history or part or ".say(" in text):
            nodes = list(ast.walk(ast.parse(text)))
            refusals = {arg for node in nodes if _called(node, "Breach") for arg in node.args}
            for node in nodes:
                if _called(node, "gettext_noop") and not (only_history and node in refusals):
                    yield getattr(node.args[0], "value", "")


def listed():
    return LISTED.read_text("utf-8").splitlines()


def record(root=ROOT):
    first = {code_of(text): text for text in [*marked(root, only_history=True), *listed()] if text}
    LISTED.write_text("\n".join(sorted(first.values())) + "\n", "utf-8")
