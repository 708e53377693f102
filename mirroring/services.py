"""What people do with mirrors. Callers of `start` and `fetch` must be the site's administrator."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import transaction
from django.utils.translation import gettext as _

from mirroring import codes, large_batches, terms
from mirroring.addresses import site_of
from mirroring.models import Mirror, MirrorCode, SignIn
from mirroring.packing import ms
from mirroring.peer import Peer, TakenOver
from mirroring.receiving import Conflict
from mirroring.sending import Sender, give_way
from mirroring.transport import Unreachable
from organising.backups import retention
from organising.services import deleting
from tournament.errors import Gone, Refused
from tournament.models import Tournament, journal
from tournament.rights import Actor

State = Mirror.State
MOST_MIRRORS = 10  # of one tournament


def invite(slug: str, *, replace: bool = False) -> str:
    """A code for another site. Where this one runs the tournament, the code can fetch it.

    With `replace`, this site stops writing, and takes whatever the code's holder sends.
    """
    with transaction.atomic():
        tournament = terms.locked(slug)
        if tournament and replace:
            retention.automatic(tournament, "mirror")
            terms.end(tournament, tournament.run_at or _("another site"))
            Tournament.objects.filter(pk=tournament.pk).update(past_terms=[])
            MirrorCode.objects.filter(slug=slug).delete()
            Mirror.objects.filter(tournament=tournament).exclude(state=State.ENDED).delete()
        return codes.issue(slug, tournament)


def invite_new(slug: str) -> str:
    """For a stranger's tournament, whose name may by chance be that of one that is run here."""
    if Tournament.objects.filter(slug=slug, run_at="").exists():
        message = _("This site runs a tournament of that name. Use its own page “Mirror”.")
        raise Refused("slug-taken", message, "slug")
    return invite(slug)


def revoke(slug: str, number: int | None = None) -> int:
    """One code, or all. Returns how many there were."""
    own = MirrorCode.objects.filter(slug=slug)
    return (own if number is None else own.filter(pk=number)).delete()[0]


def start(tournament: Tournament, url: str, code: str, *, passwords: bool = True) -> Mirror:
    """A site that does not answer is tried until it does. Meanwhile `problem` says so."""
    peer = _peer(url, code, tournament.slug)
    tournament.check_run_here()
    problem, taken = "", None
    others = Mirror.objects.filter(tournament=tournament).exclude(url=peer.url)
    if others.count() >= MOST_MIRRORS:
        message = _("A tournament has %(most)s mirrors at most.") % {"most": MOST_MIRRORS}
        raise Refused("too-many-mirrors", message)
    try:
        peer.position(tournament)
    except Unreachable as silence:
        problem = silence.message
    except TakenOver as news:
        taken = news
    with transaction.atomic():
        terms.lock(tournament)
        tournament.check_run_here()
        others.filter(code=peer.code).delete()  # the same site, at its earlier address
        mirror = _link(tournament, peer, State.SENDING, passwords=passwords, problem=problem)
    if taken:
        give_way(mirror, taken.past_terms)
        message = _(
            "%(site)s has taken this tournament over, so this site takes no more changes. Its "
            "mirror’s status lists those that only it has."
        )
        raise Conflict(taken.code, message % {"site": peer.url})
    return mirror


def fetch(url: str, code: str, slug: str = "") -> Mirror:
    """Bring a tournament here to run it, and keep the site that had it up to date.

    That site stops writing only once this one has shown that it can hold the tournament. Should the
    link fail after that, the mirror is still TAKING, and the sender goes on asking.
    """
    peer = _peer(url, code, slug)
    _check_may_replace(Tournament.objects.filter(slug=peer.slug).first())
    batch = peer.fetch(take=False)
    with large_batches.prepared(batch, peer.slug, peer.url) as apply, transaction.atomic():
        _check_may_replace(old := terms.locked(peer.slug))
        tournament = apply(old)
        MirrorCode.objects.filter(slug=peer.slug).delete()
        # The other site's staff sign in there with their own accounts.
        mirror = _link(tournament, peer, State.TAKING, passwords=False)
    return _try_now(mirror)


def _check_may_replace(tournament: Tournament | None) -> None:
    if tournament and not tournament.run_at:
        message = _("This site runs a tournament “%(slug)s” of its own. Delete that one first.")
        raise Conflict("own-tournament", message % {"slug": tournament.slug})


def _peer(url: str, pasted: str, slug: str) -> Peer:
    within, code, named = codes.read(pasted)
    if slug and slug != named:
        message = _("This code is for “%(other)s”. Ask for one for “%(slug)s”.")
        raise Refused("other-tournament", message % {"other": named, "slug": slug}, "code")
    return Peer(site_of(url or within), code, named)


def _link(tournament: Tournament, peer: Peer, state: str, **more: object) -> Mirror:
    fresh = {"code": peer.code, "state": state, "problem": "", "mark": "", "answered_at": None}
    own = Mirror.objects.update_or_create(
        tournament=tournament, url=peer.url, defaults=fresh | more
    )
    own[0].tournament = tournament
    return own[0]


def _try_now(mirror: Mirror) -> Mirror:
    sender = Sender(mirror)
    try:
        sender.step()
        sender.store()
    except Refused as refusal:
        sender.store(refusal.message)
    return Mirror.objects.select_related("tournament").get(pk=mirror.pk)


def stop(mirror: Mirror, *, by: Actor) -> None:
    """The other site keeps what it has."""
    tournament = mirror.tournament
    with transaction.atomic():
        terms.lock(tournament)
        own = Mirror.objects.filter(pk=mirror.pk)
        if own.filter(state__in=[State.HANDING, State.TAKING]).exists():
            message = _("The hand-over is not finished. Wait for the link, or take over here.")
            raise Conflict("handing-over", message)
        own.delete()
        if tournament.public_address == mirror.url and not tournament.run_at:
            terms.set_public_address(tournament, "", by=by)


def clear_leftovers(mirror: Mirror) -> None:
    Mirror.objects.filter(pk=mirror.pk).update(leftovers=[])


def hand_over(mirror: Mirror) -> Mirror:
    """Stop writing, and have the other site go on. It is still HANDING if the link fails midway."""
    tournament = mirror.tournament
    if mirror.state != State.HANDING:
        tournament.check_run_here()
        # With the link down, the hall must not be left with nowhere to write.
        Sender(mirror).step()
        with transaction.atomic():
            terms.lock(tournament)
            tournament.check_run_here()
            sending = Mirror.objects.filter(pk=mirror.pk, state=State.SENDING)
            if not sending.update(state=State.HANDING):
                raise Conflict("not-sending", _("Nothing is sent to that site any more."))
            terms.end(tournament, mirror.url)
    return _try_now(mirror)


def take_over(tournament: Tournament, *, by: Actor) -> None:
    """Make this copy the one that writes, without the consent of the site that did."""
    ended = Mirror.objects.filter(tournament=tournament, state=State.ENDED, url=tournament.run_at)
    # That site sends nothing here, so it would never learn that it must stop.
    feeding = MirrorCode.objects.filter(tournament=tournament).exclude(mark="")
    successor = None if feeding.exists() else ended.first()
    if successor:
        _check_has_gone(successor, tournament)
    with transaction.atomic():
        terms.lock(tournament)
        if not tournament.run_at:
            raise Conflict("run-here", _("This site runs the tournament already."))
        fed = feeding.last()
        # Where the code has been revoked, phones send again all since the last change here.
        mark, sent_ms = (fed.mark, fed.sent_ms) if fed else ("", ms(tournament.changed_at))
        terms.begin(tournament, mark=mark, sent_ms=sent_ms, complete=False, by=by)
        if successor:  # should it come back, its refusals show on the overview
            own = Mirror.objects.filter(pk=successor.pk)
            own.update(state=State.SENDING, mark="", answered_at=None, leftovers=[])


def _check_has_gone(mirror: Mirror, tournament: Tournament) -> None:
    try:
        Peer(mirror.url, mirror.code, tournament.slug).position(tournament)
    except TakenOver:
        message = _(
            "%(site)s still answers, and would go on taking changes too. Make a code on its page "
            "“Mirror”, and fetch the tournament with it under “All tournaments”, then “Mirrors”."
        )
        raise Conflict("still-run-there", message % {"site": mirror.url}) from None
    except Refused:
        pass


def remove_copy(tournament: Tournament) -> Path:
    """Returns its backup. Its codes die with it."""

    @contextmanager
    def lock() -> Iterator[None]:
        terms.lock(tournament)
        if not tournament.run_at:
            raise Conflict("run-here", _("This site runs the tournament already."))
        yield

    backup = deleting.remove(tournament, lock)
    sweep()
    return backup


def sweep() -> None:
    """Forget the codes and sign-ins of tournaments that have been deleted."""
    for model in (Mirror, MirrorCode, SignIn):
        own = journal.plain(model).exclude(tournament=None)
        own.exclude(tournament__in=Tournament.objects.all()).delete()


def find(tournament: Tournament, number: int) -> Mirror:
    if found := Mirror.objects.filter(tournament=tournament, pk=number).first():
        return found
    raise Gone("no-mirror", _("Someone has just removed this. Load the page again."))
