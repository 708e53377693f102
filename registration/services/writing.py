"""The organiser's own letters to entrants."""

from django.utils.translation import gettext as _

from registration import roll
from registration.mail import outbox
from registration.models import Mail
from registration.services.common import changing
from tournament.errors import Refused
from tournament.models import Tournament
from tournament.rights import Actor

AUDIENCES = ("all", "accepted", "waiting", "owing")
LONGEST_SUBJECT = 150


def recipients(lines: list[roll.Line], audience: str) -> dict[str, str]:
    """The address of each form, by the code of its link."""
    chosen = roll.filtered(lines, audience)
    return {line.entrant.code: line.email for line in chosen if line.entrant}


def write(tournament: Tournament, to: str, subject: str, text: str, *, by: Actor) -> int:
    """One message for each form, with its link and what it still owes. Returns how many."""
    with changing(tournament, by, even_if_final=True) as (_change, sign_up):
        if not outbox.enabled():
            raise Refused("no-mail", _("This site sends no e-mail. Use your own mail program."))
        codes = recipients(roll.everybody(sign_up), to)
        outbox.queue(tournament, codes, Mail.Kind.LETTER, subject=subject, text=text)
        return len(codes)


def send_again(tournament: Tournament, *, by: Actor) -> None:
    """Whatever could not be sent, and their standing to all who have not heard of it."""
    with changing(tournament, by, even_if_final=True) as (_change, sign_up):
        outbox.retry(tournament)
        outbox.tell(sign_up, list(sign_up.registrations.all()))
