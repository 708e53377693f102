"""The wording of each mail. None holds anything that was typed into the public form."""

from collections import Counter
from email.utils import formataddr

from django.conf import settings
from django.core.mail import EmailMessage
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from registration import roll
from registration.models import Mail, SignUp, Status
from registration.models.entrants import CONFIRM_WITHIN


def compose(mail: Mail, sign_up: SignUp, lines: list[roll.Line], site: str) -> EmailMessage:
    tournament, entrant = sign_up.tournament, lines[0].entrant
    assert entrant
    known = entrant.language in dict(settings.LANGUAGES)
    with translation.override(entrant.language if known else settings.LANGUAGE_CODE):
        standings = Counter(line.standing for line in lines)
        owing = [line.person for line in lines if line.owes]
        news = lines[0].standing.label if len(standings) == 1 else _("Your entry")
        subject = {
            Mail.Kind.CONFIRM: _("Confirm your entry"),
            Mail.Kind.LINK: _("Your private link"),
            Mail.Kind.STATUS: _("You have a place")
            if set(standings) == {Status.ACCEPTED}
            else news,
            Mail.Kind.LETTER: mail.subject,
        }[Mail.Kind(mail.kind)]
        context = {
            "mail": mail,
            "sign_up": sign_up,
            "tournament": tournament,
            "standings": dict(standings).items(),
            "several": len(lines) > 1,
            "owing": owing,
            "price": sign_up.price(len(owing)),
            "hours": round(CONFIRM_WITHIN.total_seconds() / 3600),
            "link": site + reverse("sign-up-entry", args=[tournament.slug, mail.code]),
        }
        name = "confirm" if mail.kind == Mail.Kind.CONFIRM else "entry"
        return EmailMessage(
            subject=_header(f"{tournament.name}: {subject}"),
            body=render_to_string(f"registration/mail/{name}.txt", context).strip() + "\n",
            from_email=formataddr((_header(tournament.name), settings.DEFAULT_FROM_EMAIL)),
            to=[entrant.email],
            reply_to=[sign_up.contact] if sign_up.contact else None,
            headers={"Auto-Submitted": "auto-generated"},
        )


def _header(text: str) -> str:
    """One line, with nothing that a mail program would decode as an encoded word."""
    printable = "".join(letter if letter.isprintable() else " " for letter in text)
    return " ".join(printable.split()).replace("=?", "= ?")
