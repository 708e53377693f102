"""The settings and the entries are in the history. Addresses, answers and mail are not."""

from registration.models.entrants import Entrant, Mail
from registration.models.entries import Registration, Status
from registration.models.sign_up import SignUp

__all__ = ["Entrant", "Mail", "Registration", "SignUp", "Status"]
