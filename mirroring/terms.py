"""One site writes at a time. These begin and end its turn, and need the tournament's lock."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from mirroring import receipts
from mirroring.models import Mirror, MirrorCode
from mirroring.packing import ms
from tournament import history
from tournament.errors import Gone, Refused
from tournament.models import Tournament
from tournament.models.tournament import new_mark
from tournament.rights import CONSOLE, Actor, Right
from tournament.services.checks import validate

# Phones name hands by id. Those that a dead writer gave out must never come to mean other hands.
IDS_PASSED_OVER = 1_000_000


def locked(slug: str) -> Tournament | None:
    return Tournament.objects.select_for_update(no_key=True).filter(slug=slug).first()


def lock(tournament: Tournament) -> None:
    try:
        tournament.refresh_from_db(from_queryset=Tournament.objects.select_for_update(no_key=True))
    except Tournament.DoesNotExist:
        raise Gone("gone", _("Someone has just removed this. Load the page again.")) from None


def begin(
    tournament: Tournament, *, mark: str, sent_ms: int, complete: bool, by: Actor = CONSOLE
) -> None:
    """`mark` and `sent_ms` are the last writer's. `complete`: it has stopped, and all is here."""
    end = {"mark": mark, "revision": tournament.revision, "sent_ms": sent_ms}
    end["changed_ms"] = ms(tournament.changed_at)
    receipts.move_to_mark(tournament, own_mark := new_mark())
    _store(
        tournament,
        run_at="",
        past_terms=[*tournament.past_terms, end],
        mark=own_mark,
        last_id=tournament.last_id + (0 if complete else IDS_PASSED_OVER),
    )
    MirrorCode.objects.filter(slug=tournament.slug).update(may_take=False, in_step=False, mark="")
    # Should the other site be writing too, sending to it will show that.
    unsettled = [Mirror.State.TAKING, Mirror.State.HANDING]
    mirrors = Mirror.objects.filter(tournament=tournament, state__in=unsettled)
    mirrors.update(state=Mirror.State.SENDING, problem="")
    if not Mirror.objects.filter(
        tournament=tournament, state=Mirror.State.SENDING, url=tournament.public_address
    ).exists():
        set_public_address(tournament, "", by=by)


def end(tournament: Tournament, site: str) -> None:
    """From now on `history.change` refuses, and names that site."""
    _store(tournament, run_at=site)
    MirrorCode.objects.filter(slug=tournament.slug).update(may_take=False)


def renew_pages(tournament: Tournament) -> None:
    """Public pages are kept by the mark, and must now say that nothing updates them."""
    receipts.move_to_mark(tournament, mark := new_mark())
    _store(tournament, mark=mark)


def _store(tournament: Tournament, **values: object) -> None:
    Tournament.objects.filter(pk=tournament.pk).update(**values)
    vars(tournament).update(values)


def set_public_address(tournament: Tournament, url: str, *, by: Actor) -> None:
    with history.change(tournament, by=by, needs=Right.MANAGE, even_if_final=True) as change:
        tournament.public_address = url
        try:
            validate(tournament)  # as copies and restores will
        except Refused:
            message = _("QR codes need an address with a full name or a number, unlike %(site)s.")
            raise Refused("bad-address", message % {"site": url}) from None
        tournament.save()
        if url:
            text = gettext_noop("QR codes for the public now lead to %(site)s.")
            change.say("public-address", text, site=url)
        else:
            change.say("public-address", gettext_noop("QR codes now lead to the hall’s address."))
