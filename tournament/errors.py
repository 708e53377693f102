"""Why a service did not do what it was asked. Nothing was written."""

from django.db import OperationalError

from games.messages import Breach
from tournament.formatting import say


class Refused(Exception):
    """A code for programs, a sentence for people, and the form field at fault if there is one."""

    status = 400

    def __init__(self, code: str, message: str, field: str | None = None) -> None:
        super().__init__(message)
        self.code, self.message, self.field = code, str(message), field

    @staticmethod
    def of(breach: Breach) -> "Refused":
        return Refused(breach.code, say(breach.phrase))


class Forbidden(Refused):
    status = 403


class Gone(Refused):
    status = 404


class RunElsewhere(Refused):
    """This site holds only a copy of the tournament."""

    status = 409


class Paused(OperationalError):
    """A large write is under way. A refusal would be a lasting answer, but this is tried again."""
