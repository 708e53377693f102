"""What sign-up shows on the pages of the packages below."""

from django.template import Context
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from organising import next_step
from publishing.pages import navigation, slots
from registration import roll
from registration.mail import outbox
from registration.models import SignUp, Status
from registration.queries import Opening, sign_up_of
from registration.views.public import event_page
from scoring.read_model import Record


def _part(name: str, context: Context, **more: object) -> str:
    frame = {"tournament": context["tournament"], "request": context.get("request")}
    return render_to_string(f"registration/parts/{name}.html", frame | more)


def _overview(context: Context) -> str:
    if not (sign_up := sign_up_of(context["tournament"].pk)) or Opening.of(sign_up).over:
        return ""
    lines, mails = roll.everybody(sign_up), sign_up.tournament.mails
    failed = mails.exclude(error="").count()
    undecided, untold = (len(roll.filtered(lines, name)) for name in ("undecided", "untold"))
    untold = 0 if outbox.under_way(sign_up.tournament) else untold
    return _part("overview", context, undecided=undecided, untold=untold, failed=failed)


def _owing(context: Context) -> str:
    """Beside each name at the check-in. The entries are loaded once for the page."""
    if (found := context.render_context.get("owing")) is None:
        found = context.render_context["owing"] = {}
        if (sign_up := sign_up_of(context["tournament"].pk)) and sign_up.charges:
            unpaid = sign_up.registrations.filter(status=Status.ACCEPTED, paid=False)
            found.update({entry.player_id: entry for entry in unpaid})
    entry = found.get(context["player"].pk)
    return _part("owing", context, entry=entry) if entry else ""


def _deleting(context: Context) -> str:
    sign_up = sign_up_of(context["tournament"].pk)
    lost = sign_up and not sign_up.back_up_addresses and roll.living(sign_up.tournament).exists()
    return _part("deleting", context) if lost else ""


def _step(record: Record) -> next_step.Step | None:
    seated = any(session.tables for session in record.sessions)
    if record.published or seated or any(player.checked_in for player in record.active):
        return None
    if not (sign_up := sign_up_of(record.tournament.id)) or (opening := Opening.of(sign_up)).closed:
        return None
    if sign_up.registrations.exists() and not sign_up.tournament.entrants.exists():
        return None  # people signed up on another site, and the tournament has come here for play
    buttons = (
        next_step.Button(_("See the entries"), "sign-up-list"),
        next_step.Button(_("See the event’s page"), "home"),
        next_step.Button(_("Make the seating"), "seating"),
    )
    counts = {"playing": opening.playing, "waiting": len(opening.waiting)}
    text = _("With a place: %(playing)s. Waiting: %(waiting)s. Seat them once sign-up has closed.")
    title = _("Sign-up is open") if opening.open else _("Sign-up has not opened yet")
    return next_step.Step("sign-up", title, text % counts, buttons)


def register() -> None:
    slots.HOMES.append(event_page)
    slots.PARTS["overview"].append(_overview)
    slots.PARTS["check-in-row"].append(_owing)
    slots.PARTS["delete"].append(_deleting)
    next_step.PREPARING.append(_step)
    label = gettext_lazy("Sign-up")
    page = navigation.Page("sign-up-list", label, "edit", used_with=(SignUp.objects.all(),))
    navigation.add_page(page, before="players")
