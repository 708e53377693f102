"""The rules that a tournament's state must keep, however it came about. `rules` lists them.

Imports the shared modules of `games`, and no single game.
"""

from games.integrity.facts import Contest, SessionFacts, TableFacts, TournamentFacts
from games.integrity.findings import Finding, Rule
from games.integrity.rules import RULES, check_session, check_table, check_tournament

__all__ = [
    "RULES",
    "Contest",
    "Finding",
    "Rule",
    "SessionFacts",
    "TableFacts",
    "TournamentFacts",
    "check_session",
    "check_table",
    "check_tournament",
]
