"""Checks stored tournaments against the rules of `games.integrity`.

Imports the read model and services, and no screen.
"""

from scoring.integrity.findings import key_of, queries_at, verify
from scoring.integrity.notices import Notice, notices
from scoring.integrity.wording import cause, sentence

__all__ = ["Notice", "cause", "key_of", "notices", "queries_at", "sentence", "verify"]
