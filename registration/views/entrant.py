"""The private link. Opening it changes nothing, since mail scanners open every link."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from registration import roll
from registration.forms.entry import ChangeForm
from registration.mail import outbox
from registration.models import SignUp, Status
from registration.queries import Opening, erasure_at, seating_is_out
from registration.services import entering, entries, erasing
from registration.services.common import SIGN_UP
from registration.views.public import page
from tournament.accounts.decorators import open_door
from tournament.accounts.forms import show_refusal
from tournament.errors import Refused, RunElsewhere


@open_door
def entry(request: HttpRequest, slug: str, code: str) -> HttpResponse:
    sign_up = get_object_or_404(SignUp.objects.select_related("tournament"), tournament__slug=slug)
    tournament, opening = sign_up.tournament, Opening.of(sign_up)
    if not (lines := roll.with_code(sign_up, code)):
        if tournament.private:
            raise Http404
        return page(request, "dead_link", opening, status=404)
    action, _colon, key = request.POST.get("do", "").partition(":")
    seated = seating_is_out(tournament)
    forms = {
        line.key: ChangeForm(
            sign_up,
            line,
            request.POST if (action, key) == ("save", line.key) else None,
            details=not (seated and line.person.player_id),
        )
        for line in lines
    }
    chosen = [line.key for line in lines if key in (line.key, "all")]
    if chosen and (action != "save" or (key in forms and forms[key].is_valid())):
        try:
            code = _do(request, sign_up, code, action, chosen, forms[chosen[0]])
        except RunElsewhere:  # the page says why
            messages.error(request, _("Nothing was changed"))
            return redirect(request.path)
        except Refused as refusal:
            if action != "save":
                messages.error(request, refusal.message)
                return redirect(request.path)
            show_refusal(forms[key], refusal)
        else:
            if lines := roll.with_code(sign_up, code):
                outbox.seen(lines)
                return redirect("sign-up-entry", slug, code)
            return redirect("sign-up", slug)
    owing = [line.person for line in lines if line.owes]
    unconfirmed = lines[0].standing == Status.UNCONFIRMED
    response = page(
        request,
        "entry",
        opening,
        people=[(line, forms[line.key], opening.positions.get(line.person.pk)) for line in lines],
        unconfirmed=unconfirmed,
        earlier=roll.entered_with(sign_up, lines[0].email).items() if unconfirmed else (),
        email=lines[0].email,
        withdrawable=sum(line.active for line in lines),
        waiting_together=sum(line.standing == Status.WAITING for line in lines) > 1,
        owing=owing,
        price=sign_up.price(len(owing)),
        link=request.build_absolute_uri(request.path),
        mails=outbox.enabled(),
        erasure_at=erasure_at(tournament, sign_up) if tournament.first_day else None,
    )
    response["X-Robots-Tag"] = "noindex"
    return response


def _do(
    request: HttpRequest, sign_up: SignUp, code: str, action: str, keys: list[str], form: ChangeForm
) -> str:
    """Returns the code of the link to go on with."""
    tournament = sign_up.tournament
    if action == "confirm":
        first = entering.confirm(tournament, code)
        if first != code or len(roll.with_code(sign_up, code)) < len(keys):
            text = _(
                "Someone on this form had signed up already. Their first entry stands, with the "
                "details and answers that it had."
            )
            messages.warning(request, text)
        return first
    if action == "save":
        entries.edit(tournament, keys[0], form.person(form.changes()), by=SIGN_UP)
        messages.success(request, _("Your changes are saved."))
    elif action == "withdraw":
        entries.withdraw(tournament, keys, by=SIGN_UP)
    elif action == "rejoin":
        entries.rejoin(tournament, keys, by=SIGN_UP)
    elif action == "erase" and erasing.erase_own(tournament, keys):
        messages.success(request, _("The entry is erased."))
    elif action == "erase":
        text = _(
            "Your address and answers are erased here. The tournament is run on another site now, "
            "so ask its organiser to erase your entry there."
        )
        messages.warning(request, text)
    return code
