"""Setting and removing the organiser's logo."""

from base64 import b64encode

from games.messages import gettext_noop
from publishing.models import Logo
from publishing.printouts import pictures
from tournament import history
from tournament.models import Tournament
from tournament.rights import Actor, Right


def set_logo(tournament: Tournament, content: bytes, *, by: Actor) -> None:
    picture = b64encode(pictures.as_logo(content)).decode()
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        logo = Logo.objects.filter(tournament=tournament).first() or Logo()
        logo.picture = picture
        logo.save()
        change.say("set-logo", gettext_noop("Set the logo."))


def remove_logo(tournament: Tournament, *, by: Actor) -> history.Change:
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        Logo.objects.filter(tournament=tournament).delete()
        change.say("remove-logo", gettext_noop("Removed the logo."))
    return change
