"""Giving and taking back one bye."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from tournament import history
from tournament.errors import Refused
from tournament.models import Bye, Player, Session
from tournament.rights import Actor, Right


def give_bye(session: Session, player: Player, *, by: Actor) -> None:
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        facts = {"name": player, "session": session.number}
        if not change.tournament.player_set.filter(pk=player.pk, status="").exists():
            raise Refused("not-playing", _("%(name)s is not in the field.") % facts)
        if session.seats.filter(player=player).exists():
            raise Refused("seated", _("%(name)s has a seat in session %(session)s.") % facts)
        if not session.byes.filter(player=player).exists():
            Bye.objects.create(session=session, player=player)
        change.say("bye", gettext_noop("Gave %(name)s a bye in session %(session)s."), **facts)


def take_bye(session: Session, player: Player, *, by: Actor) -> None:
    with history.change(session, by=by, needs=Right.MANAGE) as change:
        session.byes.filter(player=player).delete()
        text = gettext_noop("Took back the bye of %(name)s in session %(session)s.")
        change.say("bye", text, name=player, session=session.number)
