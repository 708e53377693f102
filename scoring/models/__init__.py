"""Hands, totals, settled queries, phones' entries and API tokens. Imports no service or view."""

from scoring.models.phones import Call, CodeRenewal, Referral
from scoring.models.requests import Allowance, Receipt
from scoring.models.results import Hand, Totals
from scoring.models.settlements import Settlement
from scoring.models.tokens import AccountToken

__all__ = [
    "AccountToken",
    "Allowance",
    "Call",
    "CodeRenewal",
    "Hand",
    "Receipt",
    "Referral",
    "Settlement",
    "Totals",
]
