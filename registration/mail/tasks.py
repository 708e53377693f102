"""The job that sends what is due. Its arguments, its result and the log hold no address."""

import logging
import smtplib
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.core.mail import get_connection
from django.utils import timezone
from django.utils.translation import gettext as _

from registration import roll
from registration.mail.messages import compose
from registration.models import Entrant, Mail, SignUp, Status
from registration.queries import sign_up_of
from tournament import jobs

# Seconds to wait after each failed try. The organiser hears of the first, and we stop at the last.
WAITS = (5, 20, 60, 300, 900, 3600, 3 * 3600, 8 * 3600, 24 * 3600)
# A mail whose job has died while sending it is due again after this long.
LEASE = timedelta(minutes=5)

log = logging.getLogger(__name__)


@jobs.task
def deliver(run: jobs.Run, *, site: str) -> dict[str, int]:
    sent, server = 0, get_connection()
    down: OSError | None = None
    due = run.tournament.mails.order_by("id")
    while mail := due.filter(due_at__lte=timezone.now()).first():
        own = Mail.objects.filter(pk=mail.pk)
        mail.attempts += 1
        claim = {"attempts": mail.attempts, "due_at": timezone.now() + LEASE}
        if not own.filter(due_at=mail.due_at).update(**claim):
            continue
        sign_up = sign_up_of(mail.tournament_id)
        if not (sign_up and (lines := _addressed(mail, sign_up))):
            own.delete()
            continue
        # A server that does not answer is waited for once, and not for each mail.
        if down := down or _open(server):
            _postpone(mail, down)
            continue
        try:
            server.send_messages([compose(mail, sign_up, lines, site)])
        except (OSError, ValueError) as error:  # smtplib's and ssl's errors are OSErrors
            _postpone(mail, error)
            _close(server)
        else:
            sent += 1
            _note_told(mail, lines)
            own.delete()
    _close(server)
    return {"sent": sent}


def _addressed(mail: Mail, sign_up: SignUp) -> list[roll.Line]:
    """Empty where there is nothing to say any more, or nobody to say it to."""
    lines = roll.with_code(sign_up, mail.code)
    if mail.kind == Mail.Kind.STATUS and not any(line.untold for line in lines):
        return []
    if mail.kind == Mail.Kind.CONFIRM:
        return [line for line in lines if line.standing == Status.UNCONFIRMED]
    return lines


def _note_told(mail: Mail, lines: list[roll.Line]) -> None:
    for line in lines:
        if line.entry and line.entrant:
            own = Entrant.objects.filter(pk=line.entrant.pk, code=mail.code)
            own.update(told=line.standing, changed_at=timezone.now())


def _postpone(mail: Mail, error: Exception) -> None:
    hopeless = isinstance(error, ValueError) and not isinstance(error, OSError)
    cause = str(error) or type(error).__name__
    if isinstance(error, smtplib.SMTPRecipientsRefused):
        [(code, reply)] = error.recipients.values()
        hopeless, cause = code >= 500, f"{code} {reply.decode(errors='replace')}"
    due_at = None
    if not hopeless and mail.attempts <= len(WAITS):
        due_at = timezone.now() + timedelta(seconds=WAITS[mail.attempts - 1])
    Mail.objects.filter(pk=mail.pk).update(due_at=due_at, error=cause.replace("\0", "")[:200])
    log.warning("An e-mail was not sent, at try %s: %s", mail.attempts, type(error).__name__)


def _open(server: Any) -> OSError | None:
    try:
        server.open()
    except OSError as error:
        return error
    except UnicodeError:  # its text would quote a part of the password
        return OSError(_("EMAIL_URL holds a letter that cannot be sent to a mail server."))
    return None


def _close(server: Any) -> None:
    with suppress(OSError):
        server.close()
